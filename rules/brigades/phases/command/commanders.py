"""Which characters can order which units, and what they must roll (C13–C15)."""

import math
from collections.abc import Iterator, Sequence

from rules.brigades.battle import Battle, CommandProgress
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.shapes import SKIN
from rules.brigades.phases.command import order_aids
from rules.brigades.profiles import Kind
from rules.brigades.special import company
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Rerolled, Stat, When
from rules.core.chance.checks import Nerve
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
_ANY_DISTANCE = 1000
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
    if unit.hidden:
        return Illegal(f"{unit} waits in ambush. Bring it on with `{unit.id} ambush at x,y`.")
    if unit.immobile:
        return Illegal(f"{unit} can no longer move.", "C57" if unit.stalled else "C58")
    if battle.engaged(unit):
        if not battle.layout.contacts_of(unit.id):
            return Illegal(f"{unit.id} is engaged, in support.", "F22")
        return Illegal(f"{unit.id} is engaged.", "C14")
    if unit.confused:
        return Illegal(f"{unit.id} is {unit.confusion}, and takes no orders this turn.", "C22")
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
    if why := company.bar_to_brigade(units):
        raise why
    if len(units) == 1:
        return
    ids = listing(unit.id for unit in units)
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
        return alike and not (other.in_laager or unfit(battle, other))

    if not belongs(unit) or unit.has(BuiltIn.NEVER_BRIGADED):
        return [unit]
    others = [other for other in battle.troops(unit.side) if other is not unit and belongs(other)]
    return gathered(shapes.clusters([unit, *others], Unit.touches)[0])


def gathered(group: Sequence[Unit]) -> list[Unit]:
    """Make a brigade of the first of some touching units, with as many as may keep it company."""
    units = [group[0]]
    for other in group[1:]:
        fits = len(units) < company.BRIGADE and any(map(other.touches, units))
        if fits and not company.bar_to_brigade([*units, other]):
            units.append(other)
    return units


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


def can_be_ordered(battle: Battle, units: Sequence[Unit]) -> bool:
    """Say whether anybody is `able_to_order` them. It is asked of every unit after every order."""
    side, every = units[0].side, reversed(battle.units.values())  # Characters are listed last.
    ready = (u for u in every if u.is_character and u.side is side and not u.finished)
    characters = (each for each in ready if each.on_table)
    return any(not _unable(battle, character, units) for character in characters)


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
    return likeliest(battle, able, units)


def likeliest(battle: Battle, able: Sequence[Unit], units: Sequence[Unit]) -> Unit:
    def merit(character: Unit) -> float:
        bias = _LOYALTY if character.id == battle.commander else 0
        bias -= _LOYALTY * 0.75 if character.kind is Kind.GENERAL else 0
        return nerve(battle, character, units).chance + bias

    return max(able, key=merit) if len(able) > 1 else able[0]


def nerve(battle: Battle, character: Unit, units: Sequence[Unit]) -> Nerve:
    return order_aids.at_best(battle, character, _unaided(battle, character, units))


def _unaided(battle: Battle, character: Unit, units: Sequence[Unit]) -> Nerve:
    orders = [_order(battle, character, unit, units) for unit in units]
    again = Situation(character).rerolls(Rerolled.ORDERS)
    if all(loyal := [order.values_of(BuiltIn.LOYAL) for order in orders]):
        return Nerve(min(map(max, loyal)), orders[0].has(BuiltIn.LOYAL) or "", (), again)
    changes = _modifiers(battle, character, units, orders)
    modifiers = tuple(Modifier(name=name, by=by) for name, by in changes if by)
    command = character.profile.command or 0
    return Nerve(command, f"Command {command}", modifiers, again)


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


def finish(battle: Battle, character: Unit) -> None:
    """End a character's orders, and so the turn of every unit that has had one (C14)."""
    character.finished = True
    for unit in battle.troops(character.side):
        unit.finished = unit.finished or unit.orders > 0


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


def command_range(character: Unit, unit: Unit | None = None) -> float:
    """Say how far a character's orders carry, before any rule of the unit that takes them."""
    usual = min(RANGES[character.kind], _ANY_DISTANCE)
    reach = Situation(character, unit).value(Stat.COMMAND_RANGE, int(usual))
    return reach if reach < _ANY_DISTANCE / 2 else math.inf


def order_range(character: Unit, unit: Unit) -> float:
    heard = unit.stat(Stat.ORDER_RANGE, FLYER_RANGE if unit.flies else _ANY_DISTANCE)
    return min(heard, command_range(character, unit))


def out_of_range(battle: Battle, character: Unit, unit: Unit) -> Illegal | None:
    reach = order_range(character, unit)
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
    bars = (company.bar_to_order(character, u) or out_of_range(battle, character, u) for u in units)
    return next(filter(None, bars), None)


def _order(battle: Battle, character: Unit, unit: Unit, units: Sequence[Unit]) -> Situation:
    """Give the situation of one unit of a brigade, as it is about to take an order."""
    facts = company.facts(unit, units) if unit.rules else []
    facts += [] if unit.orders else [When.FIRST_ORDER]
    return Situation(unit, character, facts, battle.land)


def _modifiers(
    battle: Battle, character: Unit, units: Sequence[Unit], orders: Sequence[Situation]
) -> Iterator[tuple[str, int]]:
    gap = distance(battle, character, units)
    bands = distance_penalty(gap)
    from_a_point = bool(character.sheet.mount) and not character.joined
    away = f"{cm(gap, bands * BAND)} away"
    away += " (measured from the middle of the mount)" if from_a_point else ""
    scaled = max((order.modifiers(Stat.DISTANCE_PENALTY, bands) for order in orders), key=_total)
    away += f" ({listing(each.name for each in scaled)})" if scaled else ""
    yield away, -max(bands + _total(scaled), 0)
    yield "second order" if units[0].orders == 1 else "third order", -units[0].orders
    members = list(zip(units, orders, strict=True))
    wary = (unit for unit, order in members if not order.has(BuiltIn.NO_ENEMY_PENALTY))
    yield "enemy near", -any(battle.enemies_near(unit, ENEMY_NEAR) for unit in wary)
    slowed = (u for u, order in members if not (u.hidden or order.has(BuiltIn.NO_TERRAIN_PENALTY)))
    yield "dense terrain", -battle.land.dense(stand for unit in slowed for stand in unit.stands)
    yield "stands lost", -max(unit.lost for unit in units)
    yield "past blunders", -max(unit.penalty for unit in units)
    yield from _at_worst([order.modifiers(Stat.ORDERS) for order in orders])
    command = character.profile.command or 0
    giving = (Situation(character, unit, land=battle.land) for unit in units)
    yield from _at_worst([each.modifiers(Stat.COMMAND, command) for each in giving])
    yield "road", int(all(unit.on_road for unit in units))


def _at_worst(each_unit: Sequence[Sequence[Modifier]]) -> Iterator[tuple[str, int]]:
    """Count each rule once for a brigade, as it bears on the unit that it helps least (C15)."""
    for name in dict.fromkeys(each.name for own in each_unit for each in own):
        yield name, min(_total([each for each in own if each.name == name]) for own in each_unit)


def _total(modifiers: Sequence[Modifier]) -> int:
    return sum(each.by for each in modifiers)
