"""Breaking, fleeing, pursuit and panic (K25 to K28)."""

from collections.abc import Sequence
from statistics import fmean

from rules.classic.battle import Battle, Referee
from rules.classic.mechanics import casualties, leadership, melee, psychology, standing
from rules.classic.mechanics.march import March
from rules.classic.special import built_in
from rules.classic.unit import Unit
from rules.classic.vocabulary import When
from rules.core.chance.events import Declared
from rules.core.ranked import battle_line
from rules.core.ranked.battle import put
from rules.core.table.geometry import HAIR, TOUCH, Point
from rules.core.table.scene import Stroke
from rules.core.text.words import inches, listing

PANIC_RANGE = 12


def rout(referee: Referee, units: Sequence[Unit]) -> None:
    """Rout some units. Those that break together all run before anybody pursues or panics."""
    battle = referee.battle
    for unit in units:
        unit.fleeing = unit.broke = True
        unit.unformed_until, unit.stupefied = None, False
    witnesses = {
        friend.id: unit.copy()
        for unit in units
        for friend in battle.friends(unit)
        if unit.block.within(PANIC_RANGE + HAIR, friend.block)
    }
    pursued = {contact.enemy: unit for unit in units for contact in battle.contacts_of(unit)}
    for unit in units:
        _break(referee, unit)
    for id, router in pursued.items():
        _pursue(referee, battle.units[id], router)
    panicked = [
        battle.units[id]
        for id, router in witnesses.items()
        if panics(referee, battle.units[id], f"sees {router.id} rout", router)
    ]
    if panicked:
        rout(referee, panicked)


def panics(referee: Referee, unit: Unit, why: str, router: Unit | None = None) -> bool:
    """Test a unit for panic, unless it has no need to, and say whether it fails."""
    if not psychology.may_panic(unit):
        return False
    unit.tested_for_panic = True
    test = psychology.panic_test(unit, router)
    return not leadership.passes(referee, unit, "panic", f"{why}, and tests for panic", test)


def test_after_shooting(referee: Referee, unit: Unit) -> None:
    if not unit.destroyed and leadership.shaken_by_fire(unit):
        losses = f"{unit.shot_down} of {unit.models + unit.shot_down} models to missiles"
        unit.shot_down = 0
        if not leadership.passes_rout_test(referee, unit, losses):
            rout(referee, [unit])


def run_for_the_edge(referee: Referee) -> None:
    battle = referee.battle
    for unit in battle.army(battle.to_act):
        if unit.fleeing and not unit.broke:
            _run(referee, unit, _way_out(battle, unit))


def would_leave(battle: Battle, unit: Unit) -> bool:
    """Say whether a routing unit's next run for the edge takes it off the table."""
    return not battle.around(unit).flight(unit.block, _way_out(battle, unit), unit.reach).end


def _way_out(battle: Battle, unit: Unit) -> float:
    return battle.table.way_out(unit.block.centre, home=battle_line.forward(unit.side.enemy))


def _break(referee: Referee, unit: Unit) -> None:
    battle = referee.battle
    referee.record(Declared(action="rout", unit=unit.id, text=f"{unit} routs!"))
    _drop_standard(referee, unit)
    danger = _danger(battle, unit)
    for contact in battle.contacts_of(unit):
        if not unit.destroyed:
            enemy = battle.units[contact.enemy]
            casualties.strike(referee, melee.free_strike(battle, enemy, unit, contact.mirror))
    battle.break_off(unit)
    if not unit.destroyed:
        _run(referee, unit, danger.bearing_to(unit.block.centre))


def _drop_standard(referee: Referee, unit: Unit) -> None:
    carried = [name.lower() for name in built_in.PRICES if unit.is_a(name)]
    if carried and not unit.has_routed:
        referee.note(f"{unit} loses its {listing(carried)}.")
    unit.has_routed = True


def _danger(battle: Battle, unit: Unit) -> Point:
    """Find what a unit runs from: its opponents, whoever shot it, or else the nearest enemy."""
    if foes := [battle.units[c.enemy].block.centre for c in battle.contacts_of(unit)]:
        among = Point(fmean(foe.x for foe in foes), fmean(foe.y for foe in foes))
        # Between two enemies that balance, it runs to its own rear.
        balanced = among.distance_to(unit.block.centre) < TOUCH
        return unit.block.advanced(1).centre if balanced else among
    nearest = battle.nearest_enemy(unit)
    return unit.shot_from or (nearest.block if nearest else unit.block.advanced(1)).centre


def _run(referee: Referee, unit: Unit, heading: float) -> None:
    flight = referee.battle.around(unit).flight(unit.block, heading, unit.reach)
    referee.draw(Stroke.FLIGHT, unit, *flight.path)
    if flight.end:
        referee.record(put(unit, flight.end, "flight", f"{unit} flees {inches(flight.distance)}."))
    else:
        casualties.destroy(referee, unit, "flees off the table")


def _pursue(referee: Referee, unit: Unit, router: Unit) -> None:
    battle = referee.battle
    if router.destroyed or unit.destroyed or unit.fleeing or battle.engaged(unit):
        return
    if _holds_back(referee, unit, router):
        return
    start = unit.block.centre
    end = March(battle, unit, unit.reach).dash(router.block.centre)
    referee.draw(Stroke.CHARGE, unit, start, end.centre)
    text = f"{unit} pursues {inches(start.distance_to(end.centre))}, and is unformed."
    referee.record(put(unit, end, "pursuit", text))
    unit.moved = True
    battle.unform(unit)
    casualties.strike(referee, melee.free_strike(battle, unit, router))


def _holds_back(referee: Referee, unit: Unit, router: Unit) -> bool:
    if standing.choice(referee.battle, unit, standing.PURSUIT) != "restrain":
        return False
    if psychology.must_pursue(unit, router):
        referee.note(f"{unit} cannot be held back.")
        return False
    test = leadership.nerve_of(unit, When.DRILL)
    return leadership.passes(referee, unit, "restrain", "tries not to pursue", test)
