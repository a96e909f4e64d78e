"""What an order would do, shown before it is given."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rules.classic import commands, forfeits, odds_card, turns
from rules.classic.battle import TURNS, Battle, DeclaredCharge, PhaseName, Referee
from rules.classic.commands import Orders
from rules.classic.mechanics import charges, leadership, missiles, routs, sight
from rules.classic.mechanics.charge_odds import Onset
from rules.classic.mechanics.move_order import Move
from rules.classic.mechanics.strikes import Strike
from rules.classic.phases.rallying import Attempt
from rules.classic.unit import Unit
from rules.classic.verbs import END_TURN, PASS
from rules.core.chance.dice import LooseDice
from rules.core.game.refereed import Rehearsal
from rules.core.orders.order import Clause
from rules.core.table.geometry import Edge
from rules.core.text.words import inches, listing, percent


def tried(battle: Battle, steps: Sequence[Clause]) -> Orders:
    """An order, as far as it goes without dice, on a copy of the battle."""
    return Orders(Referee(battle.copy(), LooseDice(0)), steps)


def rehearse(battle: Battle, steps: Sequence[Clause]) -> Rehearsal[Battle]:
    if battle.phase is PhaseName.ROLL_OFF:
        commands.require_roll_off(steps)
        return Rehearsal(battle, None, ("Each side rolls a die, and the higher goes first.",))
    given = tried(battle, steps)
    after = given.battle
    declared = after.charges[len(battle.charges) :]
    shown = [each.target for each in (*declared, *given.rolls) if not isinstance(each, Attempt)]
    for roll in given.rolls:
        if isinstance(roll, Attempt):
            after.units[roll.unit].rows, after.units[roll.unit].block = roll.rows, roll.block
    alone = given.units[0].id if len(given.units) == 1 else None
    can_nudge = bool(alone) and (
        len(given.moves) == 1 if battle.turn else len(given.referee.events) == 1
    )
    lines = chain(_lines(battle, given, declared), forfeits.lines(battle, given, steps))
    warnings = chain(cautions(battle, given, steps), _losses(after, declared))
    return Rehearsal(after, alone, lines, warnings, can_nudge, tuple(shown))


def _lines(before: Battle, given: Orders, declared: Sequence[DeclaredCharge]) -> Iterator[str]:
    after = given.battle
    yield from (event.text for event in given.referee.events)
    for charge in declared:
        yield from odds_card.charge_lines(Onset(after, charge))
    for roll in given.rolls:
        if isinstance(roll, Strike):
            yield from (f"{roll.title}.", odds_card.shot_line(roll, after.units[roll.target]))
        else:
            unit = after.units[roll.unit]
            yield f"{unit} tries to rally: {percent(leadership.nerve_of(unit).chance)}."
            if routs.would_leave(before, before.units[unit.id]) and after.turn < TURNS:
                yield "If it fails, it flees off the table next turn, and is destroyed."
    moving = after.phase in (PhaseName.MOVEMENT, PhaseName.RESERVES) and not after.charges
    if moving and given.whole_army:
        yield from _army_outlook(after, after.army(after.to_act))
    elif moving and len(given.units) > 1:
        yield from _army_outlook(after, given.units)
    elif moving and given.units:
        yield from _outlook(after, given.units[0], given.moves)


def cautions(before: Battle, given: Orders, steps: Sequence[Clause]) -> Iterator[str]:
    """What a player would want to know first. A plan stops when a new one appears."""
    after = given.battle
    for charge in after.charges[len(before.charges) :]:
        yield from _charge_cautions(after, charge)
    for move in given.moves:
        yield from (f"{move.unit.id} is stopped by {each}" for each in move.march.stoppers)
        yield from _exposure(after, move.unit)
    if steps[-1].step in (PASS, END_TURN):
        ordered = {unit.id for unit in given.units} | {move.unit.id for move in given.moves}
        for unit in turns.waiting(before):
            yield from () if unit.id in ordered else _passed_over(before, unit)
    if steps[-1].step == END_TURN and before.phase in (PhaseName.CHARGE, PhaseName.MOVEMENT):
        shooters = (unit for unit in after.army(after.to_act) if missiles.has_a_shot(after, unit))
        yield from (f"{unit.id} has a shot" for unit in shooters)


def _losses(after: Battle, declared: Sequence[DeclaredCharge]) -> Iterator[str]:
    """These stop no plan, since its owner could do nothing about a rout, and chose the charge."""
    for charge in declared:
        if Onset(after, charge).deadly:
            yield f"{charge.charger} will probably be destroyed"
    for id in forfeits.run_off(after):
        yield f"{id} flees off the table as the Charge phase ends, and is destroyed"


def _charge_cautions(battle: Battle, charge: DeclaredCharge) -> Iterator[str]:
    if not charges.arrives(battle, charge):
        yield f"{charge.charger} will fall short, and be unformed"
    elif not Onset(battle, charge).arrives:
        yield f"{charge.charger} will find no room beside the other chargers, and be unformed"
    elif charge.edge is Edge.FRONT and battle.engaged(battle.units[charge.target]):
        yield f"{charge.target} is already fighting"


def _passed_over(battle: Battle, unit: Unit) -> Iterator[str]:
    if battle.phase is PhaseName.CHARGE:
        yield from (f"{unit.id} could charge {c.target}" for c in charges.possible(battle, unit))
    elif battle.phase is PhaseName.SHOOTING:
        yield f"{unit.id} has a shot"
    elif battle.phase is not PhaseName.RALLYING:
        yield from _exposure(battle, unit)


def _enemy_has_a_turn(battle: Battle) -> bool:
    return battle.turn < TURNS or battle.to_act is battle.first


def _exposure(battle: Battle, unit: Unit) -> Iterator[str]:
    for enemy in battle.enemies(unit) if _enemy_has_a_turn(battle) else ():
        in_front = unit.block.arc_of(enemy.block.centre) is Edge.FRONT
        if not in_front and (charge := charges.reaching(battle, enemy, unit)):
            yield f"{charge.charger} could charge {unit.id} in the {charge.edge}"


def _army_outlook(battle: Battle, units: Sequence[Unit]) -> Iterator[str]:
    threats = {unit.id: chargers for unit in units if (chargers := _chargers(battle, unit))}
    yield from (f"{id} could be charged by {chargers}." for id, chargers in threats.items())
    if not threats:
        yield "No enemy could charge any of them."


def _chargers(battle: Battle, unit: Unit) -> str:
    threats = charges.threats(battle, unit) if _enemy_has_a_turn(battle) else []
    return listing(f"{charge.charger} ({charge.edge})" for charge in threats)


def _outlook(battle: Battle, unit: Unit, moves: Sequence[Move]) -> Iterator[str]:
    seen = [e.id for e in battle.enemies(unit) if sight.line(battle, unit, e, unit.sees_all_round)]
    left = f"Move left: {inches(moves[0].march.left)}. " if moves else ""
    yield f"{left}Sees {listing(seen) or 'no enemy'}."
    chargers = _chargers(battle, unit)
    yield f"Could be charged by {chargers}." if chargers else "No enemy could charge it."
