"""A few good orders for each decision, labelled for the tap panel."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.chance.dice import LooseDice
from rules.core.chance.events import Destroyed
from rules.core.game.answers import Action, Option
from rules.core.game.refereed import text_option
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.text.words import clip, listing, percent
from rules.warbands import deployment, ground, odds, odds_card, turns, victory
from rules.warbands.battle import Battle, PhaseName, Quest, Referee
from rules.warbands.charges import ChargeAttempt
from rules.warbands.computer.choices import Choice, ranked
from rules.warbands.fights import Aim
from rules.warbands.magic import Casting, Spell
from rules.warbands.movement import Move
from rules.warbands.shooting import Volley
from rules.warbands.unit import Unit

MOST = 6
_LONGEST_NAME, _LONGEST_LABEL = 30, 80
_AUTO_DEPLOY = text_option(Action.DEPLOY, None, "auto deploy", "Auto deploy")
_HOLDS = {
    PhaseName.MOVE: "Stay put",
    PhaseName.MAGIC: "Cast nothing",
    PhaseName.SHOOT: "Do not shoot",
    PhaseName.CHARGE: "Do not charge",
    PhaseName.FIGHT: "Follow the standing order",
}


def options(battle: Battle, side: Side, name: str | None) -> list[Option]:
    if side not in turns.awaited(battle):
        return []
    if not name:
        return list(_for_the_army(battle, side))
    unit = battle.find(name, side)
    if unit.side is not side or not turns.can_act(battle, unit):
        return []
    if battle.phase is PhaseName.DEPLOYMENT:
        return list(_places(battle, unit))
    choices = ranked(battle, unit, MOST)
    offered = [_option(battle, unit, choice) for choice in choices]
    fighting = battle.phase is PhaseName.MOVE and battle.engaged_with(unit)
    hold = text_option(
        Action.HOLD, unit.id, "hold", "Fight on" if fighting else _HOLDS[battle.phase]
    )
    offered.insert(sum(choice.gain > 0 for choice in choices), hold)
    return offered


def _for_the_army(battle: Battle, side: Side) -> Iterator[Option]:
    def offer(order: str, label: str) -> Option:
        return text_option(Action.DEPLOY, None, order, clip(label, _LONGEST_LABEL))

    match battle.phase:
        case PhaseName.GENERALS:
            yield _AUTO_DEPLOY
            for unit in sorted(battle.army(side), key=lambda each: not each.general):
                if unit.general or unit.is_warlord:
                    yield offer(f"general {unit.id}", f"General: {unit}")
        case PhaseName.EDGES:
            yield offer("keep edge", "Keep this edge")
            yield offer("swap edges", "Take the other edge")
        case PhaseName.DEPLOYMENT:
            referee = Referee(battle.copy(), LooseDice(0))
            deployment.place_the_rest(referee, side)
            lost = [event.unit for event in referee.events if isinstance(event, Destroyed)]
            label = f"Auto deploy: no room, so {listing(lost)} would be destroyed"
            yield offer("auto deploy", label) if lost else _AUTO_DEPLOY
        case PhaseName.FIRST_TURN:
            yield offer("go first", "Go first")
            yield offer("go second", "Go second")
        case _:
            yield text_option(Action.PASS, None, "pass", f"End the {battle.phase.label}")


def _places(battle: Battle, unit: Unit) -> Iterator[Option]:
    marks = {"In its usual place": deployment.post(battle, unit)}
    for kind, points in (("objective", battle.table.objectives), ("chest", battle.chests)):
        marks |= {
            f"Facing the {kind} at {at}": deployment.post(battle, unit, at.x) for at in points
        }
    taken: list[Point] = []
    for label, mark in marks.items():
        if not (bases := deployment.room_near(battle, unit, mark)):
            continue
        at = bases.centre
        if all(at.distance_to(other) > 2 for other in taken):
            taken.append(at)
            yield text_option(Action.DEPLOY, unit.id, f"deploy {at}", label)
    if not taken:
        usual = deployment.post(battle, unit)
        yield text_option(
            Action.DEPLOY, unit.id, f"deploy {usual}", "No room: it would be destroyed"
        )


def _option(battle: Battle, unit: Unit, choice: Choice) -> Option:
    act, ability = choice.act, None
    match act:
        case Casting(_, spell, target):
            label, ability = f"{spell} on {target}: {percent(spell.test.chance)}", spell.value
            label += f", {odds_card.brief(target, act.damage)}" if spell is Spell.BOLT else ""
        case Volley(_, target):
            label = f"Shoot {target}: {odds_card.brief(target, act.damage)}"
        case ChargeAttempt(_, target, test):
            label = f"Charge {clip(str(target), _LONGEST_NAME)}: {percent(test.chance)} to arrive"
            if odds.destroyed_in_charge(unit, target) > odds.LIKELY:
                label += ", then likely destroyed"
        case Aim(_, target):
            label = f"Strike {target}: {odds_card.brief(target, odds.in_melee(unit, target))}"
        case Move(_, end):
            label = choice.label + _gains(battle, replace(unit, bases=end))
    at = None if isinstance(act, Move) else act.target.id
    action = turns.ACTIONS[battle.phase]
    return text_option(action, unit.id, choice.steps, clip(label, _LONGEST_LABEL), at, ability)


def _gains(battle: Battle, moved: Unit) -> str:
    weight = sum(victory.weight_at(moved, at) for at in battle.table.objectives)
    gains = (
        weight and f"adds weight {weight}",
        victory.chest_for(battle, moved) and "takes the chest",
        victory.raids(battle, moved) and not battle.has_done(moved.side, Quest.RAID) and "Raid",
        ground.shelter(battle, moved.bases),
    )
    return f" ({', '.join(told)})" if (told := [gain for gain in gains if gain]) else ""
