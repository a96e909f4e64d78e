"""What an order would do, shown before it is given."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rules.core.chance.dice import LooseDice
from rules.core.chance.events import Destroyed
from rules.core.game.refereed import Rehearsal
from rules.core.orders.order import Clause
from rules.core.sides import Side
from rules.core.text.words import listing, percent
from rules.warbands import charges, commands, deployment, fights, odds, odds_card, shooting, victory
from rules.warbands.battle import ROUNDS, Battle, PhaseName, Referee
from rules.warbands.charges import ChargeAttempt
from rules.warbands.commands import Act, Hold
from rules.warbands.fights import Aim
from rules.warbands.magic import Casting
from rules.warbands.movement import Move
from rules.warbands.shooting import Volley
from rules.warbands.unit import Unit

_ACTIONS = {PhaseName.MOVE: "move", PhaseName.MAGIC: "spell", PhaseName.CHARGE: "charge"}
"""A shot that is given up is a caution, which can stop a plan."""


def rehearse(battle: Battle, side: Side, order: Sequence[Clause]) -> Rehearsal[Battle]:
    referee, phase = Referee(battle.copy(), LooseDice(0)), battle.phase
    act, after = commands.declare(referee, side, order), referee.battle
    told = [event.text for event in referee.events if event.event not in ("phase", "destroyed")]
    placing = phase is PhaseName.DEPLOYMENT and after.placing.automatic == battle.placing.automatic
    named = order[0].subject and (act or placing)
    unit = after.lookup(order[0].subject or "", side).id if named else None
    if not act:
        if phase is PhaseName.DEPLOYMENT and not placing:
            deployment.place_the_rest(referee, side)
        lost = [event.unit for event in referee.events if isinstance(event, Destroyed)]
        cautions = [f"{id} has no room, and would be destroyed" for id in lost]
        return Rehearsal(after, unit, tuple(told), cautions, can_nudge=placing and not lost)
    if isinstance(act, ChargeAttempt):
        act.arrive(referee)
        told = []
    return Rehearsal(
        after,
        unit,
        chain(told, _lines(after, act)),
        _cautions(after, act),
        can_nudge=isinstance(act, Move),
        also_shows=() if isinstance(act, Move | Hold) else (act.target.id,),
    )


def _lines(battle: Battle, act: Act) -> Iterator[str]:
    match act:
        case Move(unit):
            yield from _prospects(battle, unit)
        case Casting():
            yield f"{act}. {odds_card.spell_line(act)}"
        case Volley(unit, target):
            yield f"{unit} shoots {target}. {odds_card.toll(target, act.damage)}"
        case ChargeAttempt(unit, target, test):
            yield f"{unit} charges {target}. {odds_card.dash_line(test)} If it arrives:"
            yield from odds_card.fight_lines(battle, unit, target)
        case Aim(unit, target):
            yield from odds_card.fight_lines(battle, unit, target)
        case Hold(units):
            yield from _given_up(battle, units)


def _given_up(battle: Battle, units: Sequence[Unit]) -> Iterator[str]:
    if battle.phase is PhaseName.FIGHT:
        for unit in units:
            if fights.has_a_choice(battle, unit):
                target = fights.pick(battle, unit, battle.engaged_with(unit))
                yield f"As things stand, {unit.id} strikes {target}."
    elif units and (action := _ACTIONS.get(battle.phase)):
        loses = f"gives up its {action}" if len(units) == 1 else f"give up their {action}s"
        yield f"{listing(unit.id for unit in units)} {loses}."
    if battle.phase is PhaseName.MOVE and (exposed := [u.id for u in units if _threats(battle, u)]):
        yield f"After a full move, the enemy could probably charge {listing(exposed, 'or')}."


def _threats(battle: Battle, unit: Unit) -> list[str]:
    if battle.turn == ROUNDS and unit.side is not battle.first:
        return []  # The enemy has no turn left.
    return [
        f"{enemy.id} ({percent(chance)})"
        for enemy in battle.on_table(unit.side.enemy)
        if (chance := charges.threat(battle, enemy, unit.bases)) >= odds.LIKELY
    ]


def _prospects(battle: Battle, unit: Unit) -> Iterator[str]:
    for contest in victory.contests(battle):
        if victory.weight_at(unit, contest.at):
            yield f"{contest}."
    if chest := victory.chest_for(battle, unit):
        yield f"It is in reach of the chest at {chest}."
    if shots := [enemy.id for enemy in shooting.in_reach(battle, unit)]:
        yield f"It could shoot {listing(shots, 'or')}."
    dashes = {e.id: charges.measure(battle, unit, e) for e in charges.in_reach(battle, unit)}
    if chances := [f"{id} ({percent(dash.chance)})" for id, dash in dashes.items()]:
        yield f"It could charge {listing(chances, 'or')}."
    if threats := _threats(battle, unit):
        yield f"After a full move, {listing(threats)} could charge it."


def _cautions(battle: Battle, act: Act) -> Iterator[str]:
    match act:
        case Move(unit, penalty=penalty):
            if penalty:
                yield f"{unit.id} retreats, and cannot cast, shoot or charge this turn"
            yield from (f"{unit.id} is engaged with {e.id}" for e in battle.engaged_with(unit))
        case ChargeAttempt(unit, target, test):
            if test.chance < odds.LIKELY:
                yield f"{unit.id} will probably fall short"
            others = (enemy for enemy in battle.engaged_with(unit) if enemy is not target)
            yield from (f"{unit.id} is also engaged with {enemy.id}" for enemy in others)
            if odds.destroyed_in_charge(unit, target) > odds.LIKELY:
                yield f"{unit.id} will probably be destroyed if it arrives"
            if unit.pool.left * 2 < unit.full_health:
                yield f"{unit.id} is below half strength"
        case Hold(units) if battle.phase is PhaseName.SHOOT:
            yield from (f"{u.id} has a shot" for u in units if any(shooting.in_reach(battle, u)))
