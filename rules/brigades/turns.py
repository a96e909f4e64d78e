"""The sequence of play: who is to decide, and what happens by itself (C4)."""

from rules.brigades import victory
from rules.brigades.battle import TURNS, Battle, CommandProgress, PhaseName, Referee, Scenario
from rules.brigades.mechanics import one_die
from rules.brigades.mechanics.fighting import volleys
from rules.brigades.mechanics.movement import characters, charges, destinations
from rules.brigades.mechanics.movement.moves import March
from rules.brigades.phases.combat import rounds, winner_choices
from rules.brigades.phases.command import commanders, initiative, upkeep
from rules.brigades.phases.deployment import placement
from rules.brigades.phases.shooting import drive_back, magic
from rules.brigades.unit import Unit
from rules.brigades.verbs import Support
from rules.core.chance.events import PhaseBegan
from rules.core.chance.roll_off import roll_off
from rules.core.game.answers import Decision, Moment
from rules.core.game.whole_turns import Timetable
from rules.core.refusals import if_legal
from rules.core.sides import Side
from rules.core.text.words import listing

PHASES = (PhaseName.COMMAND, PhaseName.CHARACTER, PhaseName.SHOOTING, PhaseName.COMBAT)
HINTS = {
    PhaseName.DEPLOYMENT: "Place one unit, or use `auto deploy` for all the rest.",
    PhaseName.COMMAND: "Units that touch can share an order, as in `R1 R2 advance 20`. "
    "A failed order ends that character's turn, so give the likeliest first.",
    PhaseName.CHARACTER: "Keep characters within 20 cm of the troops that they will order next "
    "turn. "
    "`characters follow` does it for you.",
    PhaseName.SHOOTING: "Each unit shoots at the nearest enemy that it can see. "
    "`the rest shoot` fires them all.",
    PhaseName.COMBAT: "`fight on` fights everything, and leaves pursuit to your standing orders.",
}


def timetable(battle: Battle) -> Timetable[PhaseName]:
    return Timetable(PHASES, battle.first, battle.turns)


def moment(battle: Battle) -> Moment:
    if battle.phase is PhaseName.DEPLOYMENT:
        return Moment(0, 0, "Deployment")
    return timetable(battle).moment(battle.turn, battle.to_act, battle.phase)


def awaited(battle: Battle) -> Side:
    won = battle.aftermath and battle.aftermath.winners
    return Side.of(won[0]) if won else battle.to_act


def decision(battle: Battle) -> Decision | None:
    if battle.result:
        return None
    side, ids = awaited(battle), tuple(unit.id for unit in on_offer(battle))
    prompts = {
        PhaseName.DEPLOYMENT: "Deploy a unit.",
        PhaseName.COMMAND: "Give an order, or pass.",
        PhaseName.CHARACTER: "Move your characters.",
        PhaseName.SHOOTING: "Shoot, and cast spells.",
        PhaseName.COMBAT: "Pick the fight that comes next.",
    }
    prompt = prompts[battle.phase]
    if battle.faltering:
        prompt = f"{listing(ids)} may move at half pace, or hold."
    elif battle.aftermath:
        prompt = f"{listing(ids)} won: {winner_choices.choices(battle)}."
    return Decision(
        (side,),
        moment(battle),
        prompt,
        HINTS[battle.phase],
        ids,
        reaction=side is not battle.to_act,
    )


def on_offer(battle: Battle) -> list[Unit]:
    if battle.phase is PhaseName.COMBAT:
        return winner_choices.undecided(battle)
    if battle.faltering:
        return battle.each(battle.faltering)
    return [unit for unit in battle.army(battle.to_act) if can_act(battle, unit)]


def can_act(battle: Battle, unit: Unit) -> bool:
    if battle.phase is PhaseName.DEPLOYMENT:
        return not unit.stands
    if not unit.on_table:
        return False
    match battle.phase:
        case PhaseName.COMMAND:
            return not unit.is_character and _has_move(battle, unit)
        case PhaseName.CHARACTER:
            return unit.is_character and characters.may_move(battle, unit)
        case PhaseName.SHOOTING:
            return (
                any(magic.possible(battle, unit))
                if unit.sheet.spells
                else volleys.has_shot(battle, unit)
            )
    return unit in winner_choices.undecided(battle)


def _has_move(battle: Battle, unit: Unit) -> bool:
    if unit.id in battle.faltering or initiative.may_home(battle, unit):
        return True
    if commanders.unfit(battle, unit):
        return False
    return (
        bool(commanders.able_to_order(battle, [unit]))
        or may_follow(battle, unit)
        or initiative.can_use(battle, unit)
    )


def may_follow(battle: Battle, unit: Unit) -> bool:
    """Whether it can go into support of a charge that has just been made (C21)."""
    return any(
        if_legal(destinations.into_support, March(battle, [unit]), Support(leader))
        for id, leader in battle.followers
        if id == unit.id
    )


def proceed(referee: Referee) -> bool:
    battle = referee.battle
    if battle.phase is PhaseName.DEPLOYMENT:
        return _open(referee)
    if battle.phase is PhaseName.COMBAT:
        went_on = _fight(referee)
    elif battle.phase is PhaseName.COMMAND and battle.stage is CommandProgress.START:
        upkeep.resolve(referee)
        battle.stage, went_on = CommandProgress.INITIATIVE, True
    elif battle.phase is PhaseName.COMMAND and (charge := initiative.compelled(battle)):
        referee.note(f"{battle.units[charge.unit]} must charge.")
        battle.followers += tuple(
            (id, charge.unit) for id in charges.followers(battle, battle.units[charge.unit])
        )
        charges.make(referee, charge)
        went_on = True
    elif went_on := not any(can_act(battle, unit) for unit in battle.army(battle.to_act)):
        end_phase(referee)
    if went_on:
        take_stock(referee)
    return went_on


def take_stock(referee: Referee) -> None:
    characters.tidy(referee.battle)
    victory.take_stock(referee)


def end_phase(referee: Referee) -> None:
    battle = referee.battle
    if battle.phase is PhaseName.SHOOTING:
        drive_back.resolve(referee)
    elif battle.phase is PhaseName.COMBAT:
        rounds.end_phase(referee)
    victory.take_stock(referee)
    if battle.result:
        return
    if battle.phase is PhaseName.COMBAT and is_last(battle):
        victory.finish(referee, f"turn {battle.turn} was the last")
    else:
        turn_page(battle)
        _announce(referee)


def is_last(battle: Battle) -> bool:
    """Whether the battle ends with this player's turn."""
    return battle.to_act is not battle.first and battle.turn >= battle.turns


def turn_page(battle: Battle) -> None:
    """Go on to the next phase, and forget what lasted only for this one."""
    battle.faltering = battle.followers = ()
    for unit in battle.units.values():
        unit.acted = False
        if battle.phase is PhaseName.COMMAND and unit.side is battle.to_act:
            unit.confused = False
    if battle.phase is PhaseName.CHARACTER:
        battle.foresight = tuple(side for side in battle.foresight if side is not battle.to_act)
    if battle.phase is not PhaseName.COMBAT:
        battle.phase = PHASES[PHASES.index(battle.phase) + 1]
        return
    battle.to_act = battle.to_act.enemy
    battle.turn += battle.to_act is battle.first
    battle.phase, battle.stage, battle.commander = PhaseName.COMMAND, CommandProgress.START, None
    battle.aftermath, battle.pressing, battle.unattended = None, (), False
    for unit in battle.units.values():
        unit.orders, unit.volleys, unit.bespelled = 0, 1, ()
        unit.finished = unit.on_road = unit.homed = False


def _open(referee: Referee) -> bool:
    battle = referee.battle
    if placement.waiting(battle, battle.to_act):
        return False
    if placement.waiting(battle, battle.to_act.enemy):
        battle.to_act = battle.to_act.enemy
        return True
    referee.note("The armies are drawn up.")
    rolls, battle.first = roll_off(referee.dice, "goes first")
    referee.record(*rolls)
    if battle.scenario is Scenario.DUSK:
        face = one_die.roll(referee, "", "length", lambda n: f"{_length(n)} turns each")
        battle.turns = _length(face)
    battle.turn, battle.to_act, battle.phase = 1, battle.first, PhaseName.COMMAND
    _announce(referee)
    return True


def _length(face: int) -> int:
    return TURNS + (face - 1) // 2


def _fight(referee: Referee) -> bool:
    battle = referee.battle
    if battle.aftermath:
        return winner_choices.take_next_choice(referee)
    due = rounds.due(battle)
    if not due:
        end_phase(referee)
    elif len(due) == 1 or battle.unattended:
        rounds.fight(referee, due[0])
    else:
        return False
    return True


def _announce(referee: Referee) -> None:
    battle = referee.battle
    text = f"Turn {battle.turn} · {moment(battle).label}"
    referee.record(PhaseBegan(turn=battle.turn, phase=battle.phase, text=text))
