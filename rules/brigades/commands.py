"""Hands an order to the rules of the present phase, or says why this is not its moment."""

from collections.abc import Sequence

from rules.brigades import turns, verbs
from rules.brigades.battle import Battle, CommandProgress, PhaseName, Referee
from rules.brigades.mechanics.fighting import volleys
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.mechanics.movement import characters
from rules.brigades.phases.character import follow_army
from rules.brigades.phases.combat import rounds, winner_choices
from rules.brigades.phases.command import activations, initiative, order_rolls
from rules.brigades.phases.command.initiative import Evasion
from rules.brigades.phases.deployment import placement
from rules.brigades.phases.shooting import magic
from rules.brigades.unit import Unit
from rules.brigades.verbs import (
    AUTO_DEPLOY,
    FALL_BACK,
    FIGHT,
    FOLLOW,
    HOLD,
    PASS,
    PRESS_ON,
    PURSUE,
    Back,
    DeployInShape,
    Evade,
    Fire,
    HomeBack,
    Instruction,
    Join,
)
from rules.core.chance.events import Declared
from rules.core.orders.steps import Advance, Charge, GoTo, Step, Use
from rules.core.refusals import Illegal, Malformed, OutOfTurn
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.text.words import centimetres as cm
from rules.core.text.words import listing

_NEED_DISTANCE: dict[Step, str] = {PRESS_ON: "advance 20", FALL_BACK: "back 10"}


def carry_out(referee: Referee, side: Side, clauses: Sequence[Instruction]) -> None:
    battle = referee.battle
    require_due(battle, clauses)
    first = clauses[0]
    if battle.phase is PhaseName.DEPLOYMENT:
        _deploy(referee, side, first)
    elif battle.phase is PhaseName.COMBAT:
        _in_combat(referee, side, first)
    elif passes(first):
        referee.record(
            Declared(
                action="pass", text=f"{side.label} ends the {battle.phase.capitalize()} phase."
            )
        )
        turns.end_phase(referee)
    elif first.step == HOLD:
        hold(referee, first)
    elif battle.phase is PhaseName.COMMAND:
        _command(referee, clauses)
    elif battle.phase is PhaseName.CHARACTER:
        _move_characters(referee, side, first)
    else:
        _shoot(referee, side, first)
    if battle.phase is not PhaseName.DEPLOYMENT:
        turns.take_stock(referee)


def passes(clause: Instruction) -> bool:
    return not clause.units and clause.step in (PASS, HOLD)


def phase_of(battle: Battle, clause: Instruction) -> PhaseName | None:
    """The phase that a step belongs to. `pass` and `hold` belong to any."""
    step = clause.step
    if step in (PASS, HOLD):
        return None
    if isinstance(step, DeployInShape) or step == AUTO_DEPLOY:
        return PhaseName.DEPLOYMENT
    if isinstance(step, Fire | Use):
        return PhaseName.SHOOTING
    won = {unit.id for unit in winner_choices.undecided(battle)}
    falls_back = isinstance(step, Back) and not won.isdisjoint(clause.units)
    if falls_back or step in (FIGHT, PURSUE, PRESS_ON, FALL_BACK):
        return PhaseName.COMBAT
    leads = bool(clause.units) and all(battle.units[id].is_character for id in clause.units)
    return (
        PhaseName.CHARACTER
        if leads or isinstance(step, Join) or step == FOLLOW
        else PhaseName.COMMAND
    )


def require_due(battle: Battle, clauses: Sequence[Instruction]) -> None:
    for clause in clauses:
        phase = phase_of(battle, clause)
        if battle.phase is PhaseName.DEPLOYMENT is not phase:
            example = f"`{battle.to_act.unit_id(1)} deploy x,y` or `auto deploy`"
            raise OutOfTurn(f"The armies are still deploying. Use {example}.", "C4")
        if clause.step in _NEED_DISTANCE and battle.phase is PhaseName.COMMAND:
            unit = listing(clause.units[:1]) or battle.to_act.unit_id(1)
            raise Malformed(f"Say how far, as in `{unit} {_NEED_DISTANCE[clause.step]}`.")
        if phase not in (None, battle.phase):
            raise OutOfTurn(_not_now(battle, phase or battle.phase), "C4")
    if len(clauses) > 1 and not (
        battle.phase is PhaseName.COMMAND and isinstance(clauses[0].step, activations.STEPS)
    ):
        raise Malformed(
            "Only units' moves and charges can be strung together. Give one order at a time."
        )
    if battle.phase is PhaseName.COMMAND and battle.stage is CommandProgress.START:
        raise OutOfTurn("The turn has yet to begin.", "C4")
    if battle.phase is PhaseName.COMBAT and not battle.aftermath and _for_winners(clauses[0]):
        raise OutOfTurn(winner_choices.NOT_WON, "C37")
    forced = initiative.compelled(battle) if battle.phase is PhaseName.COMMAND else None
    if forced and not (clauses[0].units == (forced.unit,) and isinstance(clauses[0].step, Charge)):
        raise OutOfTurn(f"{forced.unit} must charge {forced.target} first.", "C54")


def _for_winners(clause: Instruction) -> bool:
    return clause.step != FIGHT and not leaves_it(clause)


def _not_now(battle: Battle, phase: PhaseName) -> str:
    if phase is PhaseName.DEPLOYMENT:
        return "Deployment is over."
    now = battle.phase.capitalize()
    text = f"That is for the {phase.capitalize()} phase, and this is the {now} phase."
    later = turns.PHASES.index(phase) > turns.PHASES.index(battle.phase)
    if battle.aftermath:
        return f"{text} The winners may {winner_choices.choices(battle)}."
    return f"{text} `pass` goes on." if later else text


def hold(referee: Referee, clause: Instruction) -> None:
    battle = referee.battle
    for unit in (battle.units[id] for id in clause.units):
        if battle.phase is not PhaseName.COMMAND:
            unit.acted = True
        elif unit.is_character:
            raise OutOfTurn(_not_now(battle, PhaseName.CHARACTER), "C42")
        else:
            unit.finished = True
    if not set(clause.units).isdisjoint(battle.faltering):
        battle.faltering = ()
    battle.followers = tuple(each for each in battle.followers if each[0] not in clause.units)
    what = "its fire" if battle.phase is PhaseName.SHOOTING else "its ground"
    for id in clause.units:
        referee.record(Declared(action="hold", unit=id, text=f"{battle.units[id]} holds {what}."))


def _deploy(referee: Referee, side: Side, clause: Instruction) -> None:
    battle = referee.battle
    if isinstance(clause.step, DeployInShape):
        placement.deploy(referee, verbs.only_unit(battle, clause, "R1 deploy 90,15"), clause.step)
    elif clause.units:
        raise Malformed("`auto deploy` places your whole army, and takes no unit.")
    else:
        placement.auto_deploy(referee, side)
    if placement.waiting(battle, side.enemy):
        battle.to_act = side.enemy


def evasion(battle: Battle, clause: Instruction, step: Evade) -> Evasion:
    unit = verbs.only_unit(battle, clause, "R1 evade")
    enemy = battle.present(step.enemy, unit.side.enemy) if step.enemy else None
    return initiative.evasion(battle, unit, step.distance, enemy)


def homing(battle: Battle, clause: Instruction, step: HomeBack) -> tuple[Unit, Unit]:
    unit = verbs.only_unit(battle, clause, "R6 home back")
    named = battle.present(step.character, unit.side) if step.character else None
    return unit, initiative.home_for(battle, unit, named)


def _command(referee: Referee, clauses: Sequence[Instruction]) -> None:
    battle, first = referee.battle, clauses[0]
    if isinstance(first.step, Evade):
        initiative.evade(referee, evasion(battle, first, first.step))
        battle.followers = ()
    elif isinstance(first.step, HomeBack):
        initiative.home_back(referee, *homing(battle, first, first.step))
        battle.followers = ()
    else:
        order_rolls.give(referee, activations.plan(battle, clauses)[0])


def _move_characters(referee: Referee, side: Side, clause: Instruction) -> None:
    battle, step = referee.battle, clause.step
    if step == FOLLOW and not clause.units:
        free = [each for each in battle.characters(side) if characters.may_move(battle, each)]
        referee.record(
            Declared(action="follow", text=f"{side.label}'s characters follow the army.")
        )
        for character in sorted(free, key=lambda each: -(each.profile.command or 0)):
            follow_army.follow(referee, character)
        return
    character = verbs.only_unit(battle, clause, "R9 join R1")
    if not character.is_character:
        raise Illegal(f"{character} is not a character.", "C42")
    characters.require_free(battle, character)
    if isinstance(step, Join):
        characters.join(referee, character, battle.present(step.host, side))
    elif step == FOLLOW:
        follow_army.follow(referee, character)
    else:
        characters.walk(referee, character, _destination(battle, character, step))
    character.acted = True


def _destination(battle: Battle, character: Unit, step: Step) -> Point:
    stand = character.stands[0]
    match step:
        case GoTo(Point() as place):
            return place
        case GoTo(str(name)):
            target = battle.present(name, character.side).footprint
            short = target.centre.distance_to(stand.centre) - target.radius - stand.radius - 1
            return stand.centre.step(stand.centre.bearing_to(target.centre), max(short, 0))
        case Advance(distance) | Back(distance):
            if distance > character.pace:
                raise Illegal(f"{character.id} moves {cm(character.pace)}.", "C5")
            return stand.centre.step(stand.facing + 180 * isinstance(step, Back), distance)
    raise Illegal(
        f"A character has no facing or formation, and does not charge. "
        f"Use `{character.id} to x,y` or `{character.id} join`.",
        "C42",
    )


def shooters(battle: Battle, side: Side, clause: Instruction) -> list[Unit]:
    if clause.units:
        return [battle.units[id] for id in clause.units]
    return [unit for unit in battle.troops(side) if volleys.has_shot(battle, unit)]


def volley(battle: Battle, unit: Unit, step: Fire) -> list[Strike]:
    return volleys.volley(
        battle, unit, battle.present(step.target, unit.side.enemy) if step.target else None
    )


def casting(battle: Battle, clause: Instruction, step: Use) -> magic.Casting:
    return magic.prepare(
        battle, verbs.only_unit(battle, clause, "R9 cast bolt on B3"), step.ability, step.target
    )


def _shoot(referee: Referee, side: Side, clause: Instruction) -> None:
    battle, step = referee.battle, clause.step
    if isinstance(step, Use):
        magic.cast(referee, casting(battle, clause, step))
        return
    assert isinstance(step, Fire)
    units = shooters(battle, side, clause)
    for unit in units:
        volley(battle, unit, step)
    if not units:
        referee.note("No unit has a shot.")
    for unit in units:
        # An earlier volley may have removed the target, or uncovered a nearer one.
        if not battle.result and volleys.has_shot(battle, unit):
            named = next(
                (
                    e
                    for e in volleys.targets(battle, unit)
                    if step.target and e is battle.lookup(step.target, side.enemy)
                ),
                None,
            )
            volleys.fire(referee, volleys.volley(battle, unit, named))
            turns.take_stock(referee)
        unit.acted = True


def engagement(battle: Battle, clause: Instruction) -> tuple[str, ...]:
    """The one that `R1 fight` picks."""
    unit = battle.units[clause.units[0]]
    if battle.aftermath:
        raise OutOfTurn("The winners of the last round must choose first.", "C37")
    found = next((each for each in rounds.due(battle) if (unit.joined or unit.id) in each), None)
    if not found:
        raise Illegal(f"{unit.id} has no round to fight now.", "C29")
    return found


def _in_combat(referee: Referee, side: Side, clause: Instruction) -> None:
    battle = referee.battle
    if leaves_it(clause):
        referee.record(Declared(action="pass", text=f"{side.label} fights on."))
        if side is not battle.to_act or battle.unattended:
            winner_choices.choose_all(referee)
        battle.unattended = battle.unattended or side is battle.to_act
    elif clause.step == FIGHT:
        rounds.fight(referee, engagement(battle, clause))
    else:
        winner_choices.choose_for(referee, battle.each(clause.units), clause.step)


def leaves_it(clause: Instruction) -> bool:
    """Whether it leaves the rest of the Combat phase to standing orders."""
    return not clause.units and clause.step in (PASS, FIGHT)
