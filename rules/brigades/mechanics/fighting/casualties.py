"""Hits, lost stands, confusion, and the end of a unit."""

from collections.abc import Callable, Sequence

from rules.brigades import victory
from rules.brigades.battle import Referee
from rules.brigades.mechanics import lasting, one_die, stand_names
from rules.brigades.mechanics.standing_orders import CASUALTIES
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.mechanics.unit_state import Role
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Until
from rules.core.chance.events import Destroyed, Wounded
from rules.core.game.questions import Answer
from rules.core.table.geometry import Block
from rules.core.text.words import count

CONFUSES = 6
Worth = Callable[[Block], float]
"""This says how much a unit would rather keep each stand."""


def _alike(stand: Block) -> float:
    return 0


def wound(
    referee: Referee, unit: Unit, hits: int, worth: Worth = _alike, cover: Worth = _alike
) -> None:
    """Inflict hits, and remove a stand for each full set (C2). Those in least cover go first."""
    if not hits or unit.destroyed:
        return
    slain, left = divmod(unit.hits + hits, unit.stand_hits)
    slain = min(slain, len(unit.roles))
    text = f"{unit.id} takes {count(hits, 'hit')}"
    if slain:
        text += f" and loses {count(slain, 'stand')}."
    else:
        text += f", and now carries {left}." if unit.hits else "."
    referee.record(Wounded(unit=unit.id, wounds=hits, slain=slain, text=text))
    unit.hits = left
    survives = slain < len(unit.roles)
    for _ in range(slain):
        ends = _ends(unit, worth, cover)
        _remove(referee, unit, _given_up(referee, unit, ends) if survives else ends[0])


def _ends(unit: Unit, worth: Worth = _alike, cover: Worth = _alike) -> list[int]:
    """List the indexes of the stands that a unit may lose, with the least useful first."""
    if unit.is_wagon:
        worth = cover = _alike
    stands, indexes = unit.stands, range(len(unit.roles))
    bars = [(not unit.footprint.without(i).whole, cover(stands[i])) for i in indexes]
    ends = (index for index in indexes if bars[index] == min(bars))
    return sorted(ends, key=lambda i: (worth(stands[i]), unit.roles[i] is Role.TROOPS, -i))


def _given_up(referee: Referee, unit: Unit, ends: Sequence[int]) -> int:
    """Give the index of the stand that a unit's owner chooses to lose."""
    if way := {"left": 1, "right": -1}.get(referee.wish(CASUALTIES, unit)):
        across = [round(unit.stands[0].locate(stand.centre)[0], 1) for stand in unit.stands]
        return min(ends, key=lambda index: way * across[index])
    if not referee.asks(CASUALTIES, unit):
        return ends[0]
    names, answers = stand_names.of(unit.footprint), {}
    for index in ends:
        kind = "stand" if unit.roles[index] is Role.TROOPS else unit.roles[index]
        label = f"Lose its {names[index]} {kind}"
        answers[Answer(names[index], label, (unit.stands[index],))] = index
    return referee.ask(CASUALTIES, unit, f"Which stand does {unit} lose?", answers)


def lose(referee: Referee, unit: Unit, text: str, *indexes: int) -> None:
    """Remove stands for a reason other than hits. With no indexes, the owner gives one up."""
    referee.record(Wounded(unit=unit.id, wounds=0, slain=len(indexes) or 1, text=text))
    _remove(referee, unit, *(indexes or [_given_up(referee, unit, _ends(unit))]))


def _remove(referee: Referee, unit: Unit, *indexes: int) -> None:
    if len(indexes) == len(unit.roles):
        destroy(referee, unit, "is destroyed")
        return
    unit.roles = tuple(role for index, role in enumerate(unit.roles) if index not in indexes)
    unit.footprint = unit.footprint.without(*indexes)
    lasting.lapse(unit, Until.LOSS)


def destroy(referee: Referee, unit: Unit, how: str) -> None:
    referee.record(Destroyed(unit=unit.id, models=len(unit.roles), text=f"{unit} {how}."))
    unit.roles, unit.footprint, unit.hits = (), Footprint(), 0
    unit.joined, unit.absent, unit.confused = None, False, False
    for character in referee.battle.retinue(unit):
        destroy(referee, character, f"falls with {unit.id}")
    battle = referee.battle
    led = any(each.kind is Kind.GENERAL for each in battle.characters(unit.side))
    if led and not (unit.is_character or unit.raised):
        referee.note(victory.morale(battle, unit.side))


def confuse(referee: Referee, unit: Unit, why: str) -> None:
    """Confuse a unit, unless a special rule forbids it."""
    if not (unit.confused or unit.destroyed or unit.has(BuiltIn.NEVER_CONFUSED)):
        unit.confused = True
        referee.note(f"{unit.id} is {unit.confusion}: {why}.")


def risk_confusion(referee: Referee, unit: Unit, why: str) -> None:
    """Roll to see whether a unit becomes confused (C23)."""
    if unit.confused or unit.destroyed or unit.has(BuiltIn.NEVER_CONFUSED):
        return
    results = f"{unit.id} keeps its order", f"{unit.id} is {unit.confusion}"
    basis = f"{why}; keeps its order on {CONFUSES - 1} or less"
    face = one_die.roll(referee, unit.id, "confusion", lambda n: results[n == CONFUSES], basis)
    unit.confused = face == CONFUSES
