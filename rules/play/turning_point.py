"""The moment of a battle that a player would name: the blow that did most while it still mattered.

Scores alone will not do, since some games give nothing for a kill, and a lead can change hands on
a dull move. So each order is weighed by the units that it cost each side, and by the score too.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.core.chance.events import Attacked, Declared, Destroyed, Moved, Note, Roll, Wounded
from rules.core.game.battle import AnyBattle, BaseUnit
from rules.core.game.views import Views
from rules.core.sides import Side
from rules.core.text.words import listing, number
from rules.play.chronicle import Episode

_SCORE = 0.4
"""Winning the whole of a battle's score counts as much as destroying this share of an army."""
_SETTLED = 0.25
"""A blow counts for half if its side was already ahead by this share of an army."""
_LEAD_TAKEN = 1.25
_MOST_TOLD = 3
_MOST_ATTACKERS = 2


@dataclass(frozen=True)
class _Fate:
    share: float
    """The unit loses this share of its cost."""
    by_an_attack: str
    otherwise: str


_DESTROYED = _Fate(1, "{by} destroyed {unit}", "{side} lost {unit}")
_RUN_DOWN = _Fate(0.4, "{by} cut down {unit} in flight", "{side} lost {unit} in flight")
_ROUTED = _Fate(0.7, "{by} routed {unit}", "{unit} fled")
_LEADERLESS = _Fate(0.4, "{by} killed the commander of {unit}", "The commander of {unit} died")


@dataclass(frozen=True)
class _Loss:
    unit: str
    fate: _Fate
    share: float
    """The loss is this share of the unit's army."""


@dataclass(frozen=True)
class _Moment:
    before: Episode
    after: Episode
    side: Side
    """This side gained by it."""
    losses: Sequence[_Loss]
    """The enemy suffered these, and the greatest is first."""
    weight: float
    takes_the_lead: bool
    """The side went ahead on the score here, and stayed ahead."""


def tell(episodes: Sequence[Episode], views: Views[AnyBattle], battle: AnyBattle) -> str:
    """Tell the winner's greatest moment or, if there was none, either side's."""
    units, result = battle.units, battle.result
    armies = {side: sum(views.cost(u) for u in units.values() if u.side is side) for side in Side}
    shares = {id: views.cost(unit) / (armies[unit.side] or 1) for id, unit in units.items()}
    moments = list(_moments(episodes, shares))
    winners = [each for each in moments if result and each.side is result.winner]
    if not (best := max(winners or moments, key=lambda each: each.weight, default=None)):
        return "There was none: neither side gained on the other."
    told = _deeds(best, units), *_awards(best), _score(best)
    return f"{best.before.turn}: {' '.join(filter(None, told))}"


def _moments(episodes: Sequence[Episode], shares: Mapping[str, float]) -> Iterator[_Moment]:
    whole_score = max((sum(each.scores.values()) for each in episodes), default=0) or 1
    reds_advantage, fleeing = 0.0, set[str]()
    for index, (before, after) in enumerate(pairwise(episodes)):
        losses = sorted(_losses(after, shares, fleeing), key=lambda loss: -loss.share)
        swing = _SCORE * (after.lead(Side.RED) - before.lead(Side.RED)) / whole_score
        swing += sum(loss.share * (1 if Side.of(loss.unit) is Side.BLUE else -1) for loss in losses)
        side = Side.RED if swing > 0 else Side.BLUE
        advantage = max(reds_advantage if side is Side.RED else -reds_advantage, 0)
        reds_advantage += swing
        suffered = [loss for loss in losses if Side.of(loss.unit) is not side]
        if suffered or after.scores[side] > before.scores[side]:
            stays_ahead = all(each.lead(side) > 0 for each in episodes[index + 1 :])
            takes_the_lead = stays_ahead and before.lead(side) <= 0
            weight = abs(swing) / (1 + advantage / _SETTLED)
            weight *= _LEAD_TAKEN if takes_the_lead else 1
            yield _Moment(before, after, side, suffered, weight, takes_the_lead)


def _losses(episode: Episode, shares: Mapping[str, float], fleeing: set[str]) -> Iterator[_Loss]:
    """List what befell each unit, and keep `fleeing` up to date."""
    fates, was_fleeing = dict[str, _Fate](), set(fleeing)
    tested = {event.unit for event in episode.events if isinstance(event, Roll)}
    for event in episode.events:
        match event:
            case Destroyed(unit=id):
                fates[id] = _RUN_DOWN if id in was_fleeing else _DESTROYED
            case Moved(unit=id, how="flight") if id in tested:  # Others fled by choice.
                fleeing.add(id)
                fates |= {} if id in was_fleeing else {id: _ROUTED}
            case Moved(unit=id, how=how) if how != "flight":
                fleeing.discard(id)
            case Wounded(unit=id, commander_slain=True):
                fates.setdefault(id, _LEADERLESS)
    for id, fate in fates.items():
        if id in shares:
            yield _Loss(id, fate, fate.share * shares[id])


def _deeds(moment: _Moment, units: Mapping[str, BaseUnit]) -> str:
    """Tell who did what to whom or, with no unit lost, what the referee said of the score."""
    events = moment.after.events
    if not moment.losses:
        notes = [e.text.splitlines()[0] for e in events if isinstance(e, Note) and e.text]
        own = [note.rstrip(".:") + "." for note in notes if note.startswith(moment.side.label)]
        return " ".join(own[-_MOST_TOLD:]) or f"{moment.side.label} gained most on the score."
    deeds: dict[tuple[str, _Fate], list[str]] = {}
    for loss in moment.losses[:_MOST_TOLD]:
        aimed = (e.unit for e in events if isinstance(e, Attacked) and e.target == loss.unit)
        ids = [id for id in dict.fromkeys(aimed) if id in units and units[id].side is moment.side]
        by = listing(ids if len(ids) > _MOST_ATTACKERS else (units[id].title for id in ids))
        deeds.setdefault((by, loss.fate), []).append(units[loss.unit].title)
    enemy = moment.side.enemy.label
    return " ".join(
        (fate.by_an_attack if by else fate.otherwise).format(by=by, unit=listing(names), side=enemy)
        + "."
        for (by, fate), names in deeds.items()
    )


def _awards(moment: _Moment) -> list[str]:
    """Say what points were given for, so that a kill is not credited with an objective's."""
    awards = (
        e.text for e in moment.after.events if isinstance(e, Declared) and e.action == "score"
    )
    return [text for text in awards if text.startswith(moment.side.label)][-_MOST_TOLD:]


def _score(moment: _Moment) -> str:
    side, scores = moment.side, moment.after.scores
    score = f"{number(scores[side])} to {number(scores[side.enemy])}"
    if moment.takes_the_lead:
        return f"{side.label} was then ahead for good, at {score}."
    both = ", ".join(f"{each.label} {number(scores[each])}" for each in Side)
    return f"It was then {both}." if scores != moment.before.scores else ""
