"""Which characters can order which units, and what they must roll (C13–C15)."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import fmean

from rules.brigades.battle import Battle, CommandProgress
from rules.brigades.mechanics import rerolls
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.shapes import SKIN
from rules.brigades.profiles import Kind, Trait
from rules.brigades.unit import Unit
from rules.core.chance.checks import FACES, Nerve
from rules.core.chance.events import Modifier
from rules.core.refusals import Illegal
from rules.core.text.words import centimetres as cm
from rules.core.text.words import listing

RANGES = {Kind.GENERAL: math.inf, Kind.HERO: 60, Kind.WIZARD: 20}
BAND = 20
"""Each full or part band of distance after the first costs 1."""
ENEMY_NEAR = 20
FLYER_RANGE = 20
MOST_ORDERS = 3
BLUNDER = 12
BRIGADE, SPAWN_EXTRA = 4, 2
_LOYALTY = 0.2
"""A better chance must be better by this much to be worth ending a character's turn."""


class OutOfCommandRange(Illegal):
    """The character is too far away, and one with a longer range could give the order (C13)."""


def unfit(battle: Battle, unit: Unit) -> Illegal | None:
    """Say why a unit can neither take an order nor use its initiative, if that is so."""
    if unit.is_character:
        return Illegal(
            f"{unit} is a character, and moves after all orders. `pass` ends them.", "C42"
        )
    if unit.immobile:
        return Illegal(f"{unit} can no longer move.", "C57" if unit.stalled else "C58")
    if battle.engaged(unit):
        if not battle.layout.contacts_of(unit.id):
            return Illegal(f"{unit.id} is engaged, in support.", "F22")
        return Illegal(f"{unit.id} is engaged.", "C14")
    if unit.confused:
        return Illegal(f"{unit.id} is confused, and does nothing this turn.", "C22")
    if unit.orders >= MOST_ORDERS:
        return Illegal(f"{unit.id} has had its {MOST_ORDERS} orders.", "C14")
    if unit.finished:
        return Illegal(
            f"{unit.id} has finished for this turn, and cannot be taken up again.", "C14"
        )
    return None


def require_brigade(battle: Battle, units: Sequence[Unit]) -> None:
    for unit in units:
        if why := unfit(battle, unit):
            raise why
    if len(units) == 1:
        return
    ids = listing(unit.id for unit in units)
    if tank := next((unit for unit in units if unit.has(Trait.TANK)), None):
        raise Illegal(f"{tank} is a tank, and is never part of a brigade.", "C57")
    if len(units) - min(sum(unit.has(Trait.SPAWN) for unit in units), SPAWN_EXTRA) > BRIGADE:
        raise Illegal(f"A brigade is at most {BRIGADE} units; this has {len(units)}.", "C15")
    if len({unit.orders for unit in units}) > 1:
        raise Illegal(f"{ids} have not had the same orders this turn.", "C15")
    if not in_touch(units):
        raise Illegal(f"A brigade's units must touch, and {ids} do not.", "C15")


def in_touch(units: Sequence[Unit]) -> bool:
    return len(shapes.clusters(units, Unit.touches)) <= 1


def brigade_of(battle: Battle, unit: Unit) -> list[Unit]:
    """Find the largest brigade that could take an order with a unit, and keep up with it."""

    def belongs(other: Unit) -> bool:
        same_pace = (other.kind is Kind.ARTILLERY) == (unit.kind is Kind.ARTILLERY)
        alike = same_pace and other.orders == unit.orders
        return alike and not (other.has(Trait.TANK) or other.in_laager or unfit(battle, other))

    if not belongs(unit):
        return [unit]
    others = [other for other in battle.troops(unit.side) if other is not unit and belongs(other)]
    return shapes.clusters([unit, *others], Unit.touches)[0][:BRIGADE]


def could_join(battle: Battle, units: Sequence[Unit]) -> list[Unit]:
    """List the units that could each be added to a brigade, and leave it somebody to order it."""
    near = (
        u for u in battle.troops(units[0].side) if u not in units and any(map(u.touches, units))
    )
    return [unit for unit in near if could_order(battle, [*units, unit])]


def could_order(battle: Battle, units: Sequence[Unit]) -> list[Unit]:
    """List the characters who could order some units as one brigade, if they are one."""
    try:
        require_brigade(battle, units)
    except Illegal:
        return []
    return able_to_order(battle, units)


def able_to_order(battle: Battle, units: Sequence[Unit]) -> list[Unit]:
    return [each for each in battle.characters(units[0].side) if not _unable(battle, each, units)]


def commander_for(battle: Battle, units: Sequence[Unit], named: str | None = None) -> Unit:
    """Pick the one named, or the best chance. The general goes last, as his failure ends all."""
    if named := named or (battle.commander if units[0].orders else None):
        if why := _unable(battle, battle.units[named], units):
            raise why
        return battle.units[named]
    able = able_to_order(battle, units)
    if not able:
        free = [each for each in battle.characters(units[0].side) if not each.finished]
        why = _unable(battle, free[0], units) if free else None
        raise why or Illegal("No character has any more orders to give this turn.", "C14")

    def merit(character: Unit) -> float:
        bias = _LOYALTY if character.id == battle.commander else 0
        bias -= _LOYALTY * 0.75 if character.kind is Kind.GENERAL else 0
        return nerve(battle, character, units).chance + bias

    return max(able, key=merit) if len(able) > 1 else able[0]


def nerve(battle: Battle, character: Unit, units: Sequence[Unit]) -> Nerve:
    modifiers = tuple(
        Modifier(name=name, by=by) for name, by in _modifiers(battle, character, units) if by
    )
    return Nerve(character.profile.command or 0, f"Command {character.profile.command}", modifiers)


def worth_rerolling(nerve: Nerve, faces: Sequence[int], character: Unit, unit: Unit) -> bool:
    """Say whether Foresight could save an order by rolling its higher die again (C62)."""
    blundered = sum(faces) == BLUNDER and (
        character.kind is not Kind.GENERAL or unit.has(Trait.TANK)
    )
    return not nerve.passes(sum(faces)) and not blundered and nerve.passes(min(faces) + 1)


def rescue(battle: Battle, nerve: Nerve, character: Unit, unit: Unit) -> float:
    """Say what a Foresight re-roll in hand adds to the chance of an order."""
    if not rerolls.in_hand(battle, character, "orders"):
        return 0
    return fmean(
        worth_rerolling(nerve, faces, character, unit) and nerve.passes(min(faces) + again)
        for *faces, again in product(FACES, repeat=3)
    )


def begin(battle: Battle, character: Unit, units: Sequence[Unit]) -> None:
    """Turn to a character and some units, and so finish with those that came before (C14, C15)."""
    battle.stage = CommandProgress.ORDERS
    if battle.commander and battle.commander != character.id:
        battle.units[battle.commander].finished = True
    battle.commander = character.id
    for other in left_behind(battle, units):
        other.finished = True
    for unit in units:
        unit.orders += 1


def superseded(battle: Battle, character: str) -> str | None:
    """Find the character who could give more orders, and cannot once this one has begun (C14)."""
    last = battle.commander
    return last if last and last != character and not battle.units[last].finished else None


def left_behind(battle: Battle, units: Sequence[Unit]) -> list[Unit]:
    """List the units that could have had more orders, and cannot once these have had one."""
    return [
        u for u in battle.troops(units[0].side) if u.orders > units[0].orders and not u.finished
    ]


def distance(battle: Battle, character: Unit, units: Sequence[Unit]) -> float:
    return max(battle.post(character).gap(unit.footprint) for unit in units)


def distance_penalty(gap: float) -> int:
    return max(math.ceil((gap - SKIN) / BAND) - 1, 0)


def out_of_range(battle: Battle, character: Unit, unit: Unit) -> Illegal | None:
    reach = FLYER_RANGE if unit.flies else RANGES[character.kind]
    if battle.post(character).within(reach, unit.footprint):
        return None
    gap = cm(distance(battle, character, [unit]), reach)
    text = f"{character} can order {unit.id} within {cm(reach)}, and is {gap} away."
    return Illegal(text, "C44") if unit.flies else OutOfCommandRange(text, "C13")


def _unable(battle: Battle, character: Unit, units: Sequence[Unit]) -> Illegal | None:
    if not character.is_character:
        return Illegal(f"{character} is not a character, and gives no orders.", "C13")
    if character.finished:
        return Illegal(f"{character} has finished giving orders this turn.", "C14")
    if units[0].orders and character.id != battle.commander:
        return Illegal(
            f"{units[0].id} takes all of this turn's orders from {battle.commander}.", "C14"
        )
    return next(filter(None, (out_of_range(battle, character, unit) for unit in units)), None)


def _modifiers(battle: Battle, character: Unit, units: Sequence[Unit]) -> Iterator[tuple[str, int]]:
    gap = distance(battle, character, units)
    bands = distance_penalty(gap)
    trolls = any(unit.has(Trait.TROLL) for unit in units)
    from_a_point = bool(character.sheet.mount) and not character.joined
    away = f"{cm(gap, bands * BAND)} away"
    away += " from the middle of its mount" if from_a_point else ""
    away += ", doubled for trolls" if trolls else ""
    yield away, -2 * bands if trolls else -bands
    yield "second order" if units[0].orders == 1 else "third order", -units[0].orders
    wary = (unit for unit in units if not unit.has(Trait.UNDEAD))
    yield "enemy near", -any(battle.enemies_near(unit, ENEMY_NEAR) for unit in wary)
    yield "dense terrain", -battle.land.dense(stand for unit in units for stand in unit.stands)
    yield "stands lost", -max(unit.lost for unit in units)
    yield "past blunders", -max(unit.penalty for unit in units)
    spawn = sum(unit.has(Trait.SPAWN) for unit in units)
    yield "spawn", -(spawn > 0 and spawn >= len(units) - spawn)
    yield "road", int(all(unit.on_road for unit in units))
