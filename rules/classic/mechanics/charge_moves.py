"""Moving the chargers, once all are declared (K13 to K15, K26, K34)."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.classic.battle import Battle, DeclaredCharge, Referee
from rules.classic.mechanics import (
    casualties,
    charges,
    leadership,
    melee,
    missiles,
    psychology_tests,
    routs,
    running,
    standing,
)
from rules.classic.mechanics.march import March
from rules.classic.mechanics.strikes import Strike
from rules.classic.unit import Unit
from rules.core.chance.dice import LooseDice
from rules.core.game.questions import Answer
from rules.core.game.standing_orders import ASK
from rules.core.ranked.battle import put
from rules.core.ranked.contacts import Contact
from rules.core.refusals import if_legal
from rules.core.table.geometry import HAIR, Edge
from rules.core.table.scene import Stroke
from rules.core.text.words import inches, percent


def resolve(referee: Referee) -> None:
    """Make the declared charges. Every answer comes first, since a rout can panic a charger."""
    battle = referee.battle
    psychology_tests.before_charges(referee)
    alarms = psychology_tests.alarms(battle)
    declared, battle.charges = battle.charges, ()
    for charge in declared:
        if not _called_off(battle, charge):
            _answer(referee, charge, declared)
    for charge in declared:
        unit, target = battle.units[charge.charger], battle.units[charge.target]
        if not _called_off(battle, charge) and run_in(referee, charge) and target.fleeing:
            contact = Contact(unit.id, Edge.FRONT, target.id, charge.edge)
            casualties.strike(referee, melee.free_strike(battle, unit, target, contact))
    psychology_tests.after_charges(referee, alarms)


def run_in(referee: Referee, charge: DeclaredCharge) -> bool:
    """Move a charger, with no dice, and say whether it arrives."""
    battle = referee.battle
    unit, target = battle.units[charge.charger], battle.units[charge.target]
    start, in_reach = unit.block.centre, charges.arrives(battle, charge)
    if target.moved or target.broke:  # It has run, or gone off in pursuit, since the declaration.
        afresh = charges.reaching(battle, unit, target)
        charge, in_reach = afresh or charge, bool(afresh)
    unit.moved = True
    if place := in_reach and charges.place(battle, unit, target, charge.edge):
        referee.record(put(unit, place, "charge", f"{unit} charges {target} in the {charge.edge}."))
        unit.charged = True
        if not target.fleeing:
            battle.engage(Contact(unit.id, Edge.FRONT, target.id, charge.edge))
    else:
        end = March(battle, unit, unit.reach).dash(target.block.middle(charge.edge))
        why = "finds no room against" if in_reach else "falls short of"
        text = f"{unit} {why} {target.id} after {inches(start.distance_to(end.centre))}"
        referee.record(put(unit, end, "failed charge", f"{text}, and is unformed."))
        battle.unform(unit)
    referee.draw(Stroke.CHARGE, unit, start, unit.block.centre)
    return unit.charged


def run_all_in(battle: Battle) -> None:
    """Make every declared charge as if nobody shot, for looking ahead."""
    declared, battle.charges = battle.charges, ()
    for charge in declared:
        run_in(Referee(battle, LooseDice(0)), charge)


def shot_at_charger(battle: Battle, charge: DeclaredCharge) -> Strike | None:
    """Give the volley that a charge's target has time for, if it shoots and passes its test."""
    unit, target = battle.units[charge.charger], battle.units[charge.target]
    missile = target.missile
    if not missile or charge.distance <= unit.reach / 2 + HAIR:
        return None
    arrives = charges.arrives(battle, charge)
    distance = min(charge.distance, missile.range) if arrives else charge.distance
    return if_legal(missiles.aim, battle, target, unit, distance)


def _called_off(battle: Battle, charge: DeclaredCharge) -> bool:
    unit, target = battle.units[charge.charger], battle.units[charge.target]
    return unit.destroyed or unit.fleeing or target.destroyed


def _answer(referee: Referee, charge: DeclaredCharge, declared: Sequence[DeclaredCharge]) -> None:
    """Have a charge's target shoot, hold or run. It can run only from its first charger."""
    battle = referee.battle
    unit, target = battle.units[charge.charger], battle.units[charge.target]
    if target.moved or target.broke:
        return
    test = f"test {percent(leadership.nerve_of(target).chance)}"
    answers: dict[Answer, Callable[[], None]] = {}
    if (shot := shot_at_charger(battle, charge)) and shot.chain.chance:
        shoot = Answer("shoot", "Stand and shoot", detail=test, also=("fire",))
        answers[shoot] = partial(_stand_and_shoot, referee, target, unit, shot)
    answers[Answer("hold", "Hold", (target.block,), also=("stand", "stay"))] = lambda: None
    is_first = charge is next(each for each in declared if each.target == target.id)
    may_run = is_first and standing.choice(battle, target, standing.CHARGED) in ("run", ASK)
    if may_run and (flight := running.way(battle, target, declared)) and flight.end:
        fate = "is caught" if running.is_caught(battle, charge, flight) else "escapes"
        detail = f"it {fate} ({test}, or it routs)"
        run = Answer("run", "Run away", (flight.end,), detail, also=("flee",))
        answers[run] = partial(running.run, referee, target, unit, flight)
    question = f"{unit} charges {target} in the {charge.edge}. What does {target.id} do?"
    referee.ask(standing.CHARGED, target, question, answers)()


def _stand_and_shoot(referee: Referee, target: Unit, unit: Unit, shot: Strike) -> None:
    if leadership.passes(referee, target, "stand", f"tries to stand and shoot at {unit.id}"):
        missiles.take_aim(referee, shot)
        missiles.shoot(referee, shot)
        routs.test_after_shooting(referee, unit)
