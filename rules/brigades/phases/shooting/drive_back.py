"""What shooting does to its targets once it is all over (C26, C28, F29)."""

from collections.abc import Sequence
from itertools import chain, repeat

from rules.brigades import victory
from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics.fighting import casualties
from rules.brigades.mechanics.movement import pushes
from rules.brigades.mechanics.table import cover
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.special import badly_hurt
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat
from rules.core.chance.checks import Amount
from rules.core.chance.dice import Dice
from rules.core.chance.events import Modifier, Roll
from rules.core.sides import Side
from rules.core.text.words import centimetres as cm
from rules.core.text.words import count, listing, signed


def resolve(referee: Referee) -> None:
    """Drive back the units that were hit. Hits on engaged units wait for the combat."""
    battle = referee.battle
    engaged = battle.layout.engaged
    struck = [unit for unit in battle.troops() if unit.shot_hits and unit.id not in engaged]
    # The furthest go first, so that a unit is not pushed into a friend who is about to go too.
    for unit in sorted(struck, key=lambda unit: -unit.footprint.gap(_shooter(unit))):
        unit.shot_hits -= unit.undriven
        if unit.shot_hits and unit.on_table and not battle.result:
            _drive(referee, unit)
            victory.take_stock(referee)
        badly_hurt.shed_hits(referee, unit)
    for unit in battle.units.values():
        unit.shot_from, unit.undriven = None, 0


def roll(dice: Dice, unit: str, hits: int, grade: int, changes: Sequence[Modifier] = ()) -> Roll:
    number = max(hits - grade + sum(each.by for each in changes), 0)
    rolled = Amount(number, harmful=True).roll(dice, unit, "drive back", cm)
    basis = count(hits, "hit") + (f", less {grade} for cover" if grade else "")
    basis += "".join(f", {each.name} {signed(each.by)}" for each in changes)
    return rolled.model_copy(update={"basis": basis})


def homeward(referee: Referee, unit: Unit, dice: int) -> None:
    """Drive a unit straight towards its own table edge, as a spell may. It never routs."""
    rolled = Amount(dice, harmful=True).roll(referee.dice, unit.id, "drive back", cm)
    referee.record(rolled)
    _give_ground(referee, unit, rolled, 180 if unit.side is Side.RED else 0)


def is_rooted(unit: Unit) -> bool:
    return unit.in_laager or unit.immobile or bool(unit.has(BuiltIn.DUG_IN))


def _drive(referee: Referee, unit: Unit) -> None:
    if rule := unit.has(BuiltIn.NO_DRIVE_BACK):
        referee.note(f"{unit} holds its ground: it rolls no drive back ({rule}).")
        return
    grade = _best_cover(referee.battle, unit)
    changes = Situation(unit, land=referee.battle.land).modifiers(Stat.DRIVE_BACK, unit.shot_hits)
    if unit.shot_hits + sum(each.by for each in changes) <= grade:
        why = "in cover, " if grade else ""
        rules = f" ({listing(each.name for each in changes)})" if changes else ""
        referee.note(f"{unit} holds its ground: {why}so few hits do not drive it back{rules}.")
        return
    rolled = roll(referee.dice, unit.id, unit.shot_hits, grade, changes)
    referee.note(f"{unit} is under fire.")
    if unit.unnerving:
        first = count(min(len(unit.unnerving), len(rolled.dice)), "die", "dice")
        referee.note(f"The first {first} will confuse it on {min(unit.unnerving)} or more.")
    referee.record(rolled)
    if rolled.result > unit.full_pace and not (unit.in_laager or unit.immobile):
        casualties.destroy(
            referee, unit, f"is driven back more than its pace of {cm(unit.full_pace)}, and routs"
        )
        return
    if unit.has(BuiltIn.DUG_IN):
        referee.note(f"{unit.id} is too heavy to be driven back.")
        return
    _give_ground(referee, unit, rolled, unit.footprint.heading_from(_shooter(unit)))


def _give_ground(referee: Referee, unit: Unit, rolled: Roll, heading: float) -> None:
    least = chain(sorted(unit.unnerving), repeat(casualties.CONFUSES))
    if face := next((f for f, low in zip(rolled.dice, least, strict=False) if f >= low), None):
        casualties.confuse(referee, unit, f"it rolled a {face}")
    if not is_rooted(unit):
        pushes.push(referee, unit, heading, rolled.result, "drive back", "is driven back")


def _shooter(unit: Unit) -> Footprint:
    return Footprint((unit.shot_from or unit.stands[0].advanced(unit.size[1]),))


def _best_cover(battle: Battle, unit: Unit) -> int:
    return max(
        cover.of(battle, unit, stand, _shooter(unit).stands[0]).grade for stand in unit.stands
    )
