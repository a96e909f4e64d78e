"""Fights a round of an engagement, and sends back whoever does not win it (C29, C33–C35)."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from rules.brigades import victory
from rules.brigades.battle import Aftermath, Battle, Referee
from rules.brigades.mechanics import lasting, standing_orders
from rules.brigades.mechanics.fighting import casualties, targets
from rules.brigades.mechanics.fighting.melee import Round, cover_against
from rules.brigades.mechanics.movement import retreats
from rules.brigades.mechanics.unit_state import Impetus
from rules.brigades.special import badly_hurt
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Until
from rules.core.chance.events import FightScored, Healed
from rules.core.sides import Side
from rules.core.text.words import centimetres as cm
from rules.core.text.words import count, listing

ROUNDS = 2


def unfinished(battle: Battle) -> list[tuple[str, ...]]:
    return [each for each in battle.layout.engagements if rounds_fought(battle, each) < ROUNDS]


def due(battle: Battle) -> list[tuple[str, ...]]:
    """List the engagements that have a round left. One that has begun is finished first."""
    open_ = unfinished(battle)
    return [each for id in battle.pressing for each in open_ if id in each][:1] or open_


def rounds_fought(battle: Battle, engagement: Sequence[str]) -> int:
    """Count the rounds so far. Fights that merge have only those that both had left (C38)."""
    return max(battle.units[id].rounds for id in engagement)


def title(engagement: Sequence[str]) -> str:
    return " against ".join(
        listing(id for id in engagement if Side.of(id) is side) for side in Side
    )


def fight(referee: Referee, engagement: tuple[str, ...]) -> None:
    battle = referee.battle
    lasting.note_who_is_engaged(battle)
    number = rounds_fought(battle, engagement) + 1
    combat = Round.of(battle, engagement, targets.as_chosen(referee))
    supported = {support.unit: support.friend for support in battle.layout.supports}
    fighting = Counter(contact.stand for contact in battle.layout.contacts)
    outflanked = tuple((unit.id, id) for unit in combat.units for id in unit.impetus.outflanked)
    sheltered = {unit.id for unit in combat.units if _stays(battle, unit)}
    referee.note(f"Round {number}: {title(engagement)}.")
    hits: Counter[str] = Counter()
    for strike in combat.strikes:
        hits[strike.target] += strike.roll(referee)
    hits = Counter({unit.id: min(hits[unit.id], unit.stamina) for unit in combat.units})
    scores = {
        side: combat.head_start(side) + sum(hits[u.id] for u in combat.army(side.enemy))
        for side in Side
    }
    details = [_tally(combat, side, scores[side]) for side in Side]
    for unit in sorted(combat.units, key=lambda unit: scores[unit.side]):
        casualties.wound(referee, unit, hits[unit.id], fighting.__getitem__)
        _regenerate(referee, unit)
        unit.rounds, unit.shot_hits, unit.impetus = number, 0, Impetus()
        unit.unnerving = ()
    for unit in battle.each({strike.unit for strike in combat.strikes}):
        for each in (unit, *battle.retinue(unit)):
            lasting.lapse(each, Until.ROUND)

    left = [side for side in Side if not all(unit.destroyed for unit in combat.army(side))]
    leaders = [side for side in left if scores[side] == max(scores[each] for each in left)]
    winner = leaders[0] if len(leaders) == 1 else None
    high, low = (scores[side] for side in ((winner, winner.enemy) if winner else Side))
    text = "\n".join([_verdict(winner, high, low, len(left)), *details])
    referee.record(FightScored(units=engagement, scores=scores, winner=winner, text=text))
    victory.take_stock(referee)
    if battle.result:
        return
    if not winner:
        _draw(referee, battle.each(engagement), sheltered, supported)
        settle(battle, engagement)
        return
    distance = math.ceil((high - low) / len(combat.army(winner.enemy)))
    if (losers := len(combat.army(winner.enemy))) > 1 and len(left) > 1:
        referee.note(f"A loss by {high - low}, shared among {losers} units, is {cm(distance)}.")
    retreated = retreats.rout(referee, combat.army(winner.enemy), distance, engagement, supported)
    winners = sorted(
        battle.each(u.id for u in combat.army(winner)),
        key=lambda u: not any(fighting[s] for s in u.stands),
    )
    battle.aftermath = Aftermath(
        tuple(u.id for u in winners), engagement, retreated, outflanked, number == 1
    )


def settle(battle: Battle, fought: Sequence[str]) -> None:
    """Close a round: units that have dropped out start afresh, and the rest fight on."""
    engaged = battle.layout.engaged
    # Winners may have advanced into several fights. Each comes before any other (C40).
    pressing = dict.fromkeys((*fought, *battle.pressing))
    battle.aftermath, battle.pressing = None, tuple(id for id in pressing if id in engaged)
    for id in fought:
        if id not in engaged:
            battle.units[id].rounds, battle.units[id].locked = 0, False
            for each in (battle.units[id], *battle.retinue(battle.units[id])):
                lasting.lapse(each, Until.COMBAT)


def end_phase(referee: Referee) -> None:
    """Reset the units that are no longer engaged, and take a stand from any split (C36, C41)."""
    battle = referee.battle
    engaged = battle.layout.engaged
    battle.pressing, battle.unattended = (), False
    for engagement in battle.layout.engagements:
        referee.note(f"The fight of {title(engagement)} goes on next turn.")
    fought_in = {id: bool(unit.rounds) or unit.locked for id, unit in battle.units.items()}
    for unit in battle.units.values():
        unit.rounds, unit.advanced, unit.shot_from = 0, False, None
        unit.locked = unit.id in engaged and fought_in[unit.id]
        if unit.id in engaged or unit.destroyed:
            continue
        badly_hurt.shed_hits(referee, unit)
        unit.impetus, unit.exposed, unit.lowest = Impetus(), False, None
        if not unit.footprint.whole:
            casualties.lose(referee, unit, f"{unit} is still split, and loses a stand.")


def _draw(
    referee: Referee, units: Sequence[Unit], sheltered: set[str], supported: Mapping[str, str]
) -> None:
    battle = referee.battle
    staying = {unit.id for unit in units if unit.id in sheltered or unit.immobile}
    staying |= {
        id
        for id, friend in supported.items()
        if friend in staying and not battle.layout.contacts_of(id)
    }
    for unit in units:
        if unit.id in staying:
            why = "in cover" if unit.id in sheltered else "in support"
            referee.note(f"{unit} holds its place, {'unable to move' if unit.immobile else why}.")
    leaving = [unit for unit in units if unit.id not in staying]
    ways = retreats.headings(battle, leaving, supported)
    for side in (battle.to_act, battle.to_act.enemy):
        own = battle.each(id for id in ways if Side.of(id) is side)
        distance = retreats.roll_fall_back(referee, own[0]) if own else 0
        for unit in own:
            retreats.fall_back(referee, unit, ways[unit.id], distance)
    for unit in leaving:
        retreats.confuse_if_crowded(referee, unit)


def _stays(battle: Battle, unit: Unit) -> bool:
    """Say whether a draw would leave a unit in place. Ask first, as some cover lasts one round."""
    if unit.in_laager:
        return True
    blows = (contact.mirror for contact in battle.layout.contacts_of(unit.id))
    covered = any(cover_against(battle, battle.units[each.unit], each).grade for each in blows)
    return covered and battle.wish(standing_orders.DRAW, unit) == "stay"


def _regenerate(referee: Referee, unit: Unit) -> None:
    if healed := min(max(Situation(unit).values_of(BuiltIn.REGENERATES), default=0), unit.hits):
        unit.hits -= healed
        scores = "scores" if healed == 1 else "score"
        text = f"{unit.id} heals {count(healed, 'hit')}, which still {scores}, "
        text += f"and carries {unit.hits}."
        referee.record(Healed(unit=unit.id, wounds=healed, text=text))


def _verdict(winner: Side | None, high: int, low: int, sides_left: int) -> str:
    """Say who won. A side that is wiped out loses whatever the score."""
    if not winner:
        return f"A draw, {high}–{low}" if sides_left else "A draw, with nobody left in the fight"
    if high <= low:
        return f"{winner.label} wins the fight, with no enemy left in it"
    return f"{winner.label} wins, {high}–{low}"


def _tally(combat: Round, side: Side, score: int) -> str:
    support = combat.support[side]
    shots = combat.head_start(side) - support
    parts = [count(score - support - shots, "hit")]
    parts += [f"{shots} from shooting"] if shots else []
    parts += [f"{count(support, 'stand')} in support"] if support else []
    return f"{side.label}: {', '.join(parts)}"
