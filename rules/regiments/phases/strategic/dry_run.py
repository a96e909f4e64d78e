"""What an order would do, shown before it is given."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.core.game.refereed import Rehearsal
from rules.core.orders.order import Clause
from rules.core.sides import Side
from rules.core.table.scene import Arrow, Stroke
from rules.core.text.words import inches, listing, percent
from rules.regiments import foresight, ground, turns
from rules.regiments.battle import TURNS, Battle, PhaseName, Referee
from rules.regiments.mechanics import charges, flight, shooting
from rules.regiments.mechanics.after_charges import Aftermath
from rules.regiments.phases.strategic.activation import Activation
from rules.regiments.unit import Unit
from rules.regiments.views import odds_words


def rehearse(battle: Battle, side: Side, commands: Sequence[Clause]) -> Rehearsal[Battle]:
    referee = foresight.checked(battle, side, commands)
    unit, steps = foresight.read(battle, side, commands)
    if battle.phase is PhaseName.DEPLOYMENT:
        referee.battle.finished = battle.finished
        lines = tuple(event.text for event in referee.events)
        one_step = unit is not None and len(steps) == 1
        return Rehearsal(referee.battle, unit.id if unit else None, lines, can_nudge=one_step)
    if battle.reacting:
        return _answer(referee, battle, battle.units[battle.reacting])
    if battle.phase is PhaseName.CHARGE:
        return _declaration(referee, side, unit)
    if not unit:
        return _passing(battle, side)
    if unit.fleeing:
        return _rallying(battle, [unit], unit.id)

    activation = foresight.rehearse(battle, unit, steps)
    if len(path := tuple(activation.march.path)) > 1:
        activation.battle.arrows += (Arrow(Stroke.MOVE, side, path),)
    free = not (battle.engaged(unit) or unit.winded)
    told = _activation_lines(activation, free)
    return Rehearsal(activation.battle, unit.id, told, _unused_shot(activation), can_nudge=free)


def _declaration(referee: Referee, side: Side, unit: Unit | None) -> Rehearsal[Battle]:
    """No dice were rolled, so the events are just what happens."""
    battle, after = referee.battle, Aftermath(referee.battle)
    lines = [event.text for event in referee.events]
    cautions = list(foresight.fatal_cautions(after, side, *battle.army(side)))
    if not unit or not (charge := battle.charge_by(unit)):
        battle.arrows = after.flights
        return Rehearsal(battle, None, lines, [*cautions, *_forgone(battle, side)])
    target = battle.units[charge.target]
    lines += odds_words.charge_lines(battle, unit, target)
    cautions += _peril(after, unit, target)
    return Rehearsal(battle, unit.id, lines, cautions, also_shows=(target.id,))


def _answer(referee: Referee, before: Battle, unit: Unit) -> Rehearsal[Battle]:
    battle, after, side = referee.battle, Aftermath(referee.battle), unit.side
    charger = battle.units[before.charges_on(unit)[0].charger]
    lines = [event.text for event in referee.events]
    if not after.destroys(unit):
        lines += odds_words.outcome_lines(after, charger, unit, side)
    cautions = [
        *foresight.fatal_cautions(after, side, *battle.army(side)),
        *_peril(after, unit, charger),
        *(_forgone(battle, side) if battle.finished != before.finished else ()),
    ]
    battle.arrows = after.flights
    return Rehearsal(battle, unit.id, lines, cautions, also_shows=(charger.id,))


def _forgone(battle: Battle, side: Side) -> Iterator[str]:
    for unit in battle.army(side):
        if targets := [charge.target for charge in charges.possible(battle, unit)]:
            yield f"{unit.id} gives up its charge on {listing(targets, 'or')}"


def _peril(after: Aftermath, unit: Unit, enemy: Unit) -> Iterator[str]:
    fight = after.fight(unit, enemy)
    if fight and (chance := fight.wiped_out(unit)) >= odds_words.LIKELY:
        yield f"{unit.id} would be destroyed {percent(chance)} of the time"


def _passing(battle: Battle, side: Side) -> Rehearsal[Battle]:
    waiting = turns.waiting(battle, side)
    rallying = _rallying(battle, [unit for unit in waiting if unit.fleeing], None)
    holding = listing(unit.id for unit in waiting if not unit.fleeing)
    given_up = f"gives up this turn's moves, shots and abilities for {holding}"
    lines = [f"{side.label} passes, and {given_up}."] if holding else []
    cautions = [*rallying.cautions, *foresight.foresee(battle, side, "pass").cautions]
    return Rehearsal(rallying.battle, None, [*lines, *rallying.lines], cautions)


def _rallying(battle: Battle, units: list[Unit], shown: str | None) -> Rehearsal[Battle]:
    lines = [f"{unit} tries to rally: {odds_words.rally_chance(unit)} to pass." for unit in units]
    paths = {unit.id: path for unit in units if (path := flight.would_run_off(battle, unit))}
    cautions = [f"If it fails, {id} will flee off the table and be destroyed" for id in paths]
    return Rehearsal(replace(battle, arrows=tuple(paths.values())), shown, lines, cautions)


def _unused_shot(activation: Activation) -> Iterator[str]:
    battle, unit = activation.battle, activation.unit
    enemies = [] if any(activation.attacks) else battle.army(unit.side.enemy)
    if any(shooting.shots(battle, activation.free_shooters, enemy) for enemy in enemies):
        yield f"{unit.id} has a shot that it is not taking"


def _activation_lines(activation: Activation, free: bool) -> Iterator[str]:
    battle, unit = activation.battle, activation.unit
    activation.report_move()
    yield from (event.text for event in activation.referee.events)
    for strikes in activation.attacks:
        for strike in strikes:
            yield f"{strike.title}. {odds_words.strike_toll(strike, battle.units[strike.target])}"
        if len(strikes) > 1:
            yield f"Together: {odds_words.harm_in_brief(strikes)}."
    if not activation.referee.events and not activation.attacks:
        yield f"{unit} holds."
    if not free:
        return
    seen = [e.id for e in battle.army(unit.side.enemy) if ground.sees(battle, unit, e)]
    yield f"Move left: {inches(activation.march.left)}. Sees {listing(seen) or 'no enemy'}."
    if battle.turn == TURNS:  # No Charge phase is left to fear.
        return
    threats = [f"{charge.charger} ({charge.edge})" for charge in foresight.threats(battle, unit)]
    yield (
        f"⚠ Could be charged by {listing(threats)}."
        if threats
        else "No enemy could charge it without moving first."
    )
