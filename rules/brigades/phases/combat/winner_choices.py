"""Each winner of a round stands, falls back, pursues or advances (C37)."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from rules.brigades.battle import Aftermath, Battle, Referee, Scenario
from rules.brigades.mechanics import standing_orders
from rules.brigades.mechanics.fighting import fight_odds
from rules.brigades.mechanics.movement import charges, retreats
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.mechanics.movement.moves import Move
from rules.brigades.phases.combat import pursuit, rounds, spare_stands
from rules.brigades.special import traits
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.verbs import FALL_BACK, PRESS_ON, PURSUE, Back
from rules.brigades.vocabulary import BuiltIn
from rules.core.chance.events import Declared, Roll
from rules.core.game.standing_orders import ASK
from rules.core.orders.steps import HOLD, Step, Word
from rules.core.refusals import Illegal, if_legal

NOT_WON = "That is a choice for the winners of a round of combat."
OUTMATCHED = 0.7
"""A unit is outmatched if it would lose the round at least this often."""


def undecided(battle: Battle) -> list[Unit]:
    return battle.each(battle.aftermath.winners) if battle.aftermath else []


def follow_up(battle: Battle, unit: Unit) -> Move:
    """Plan a winner's pursuit or, if nobody is left to pursue, its advance."""
    aftermath = _aftermath(battle)
    plan = pursuit.plan if aftermath.retreated else pursuit.advance
    return plan(battle, aftermath, unit)


def can_follow_up(battle: Battle, unit: Unit) -> bool:
    return if_legal(follow_up, battle, unit) is not None


def onward(battle: Battle) -> Word:
    return PURSUE if _aftermath(battle).retreated else PRESS_ON


def in_words(battle: Battle) -> str:
    """List the choices that are open to at least one of the winners."""
    keen = any(can_follow_up(battle, unit) for unit in undecided(battle))
    return f"{onward(battle).word}, stand or fall back" if keen else "stand or fall back"


def relentless(battle: Battle, unit: Unit) -> str | None:
    """Name any rule that makes a winner pursue or advance, after beating these enemies."""
    fought = (battle.units[id] for id in _aftermath(battle).fought)
    beaten = (Situation(unit, enemy) for enemy in fought if enemy.side is not unit.side)
    return next(filter(None, (each.has(BuiltIn.MUST_PURSUE) for each in beaten)), None)


def may_fall_back(unit: Unit) -> bool:
    return not (unit.immobile or unit.in_laager)


def automatic_choice(battle: Battle, unit: Unit) -> Word | None:
    """Give the choice that a winner makes without its owner being asked, if there is one."""
    attended = unit.side is battle.to_act and not battle.unattended
    topic = standing_orders.PURSUIT if onward(battle) is PURSUE else standing_orders.ADVANCE
    wish = battle.wish(topic, unit)
    bound = relentless(battle, unit)
    keen = bound or (wish in (onward(battle).word, "always") and not attended)
    if keen and can_follow_up(battle, unit):
        # In the enemy's turn, a question would hold up both players.
        wary = unit.side is battle.to_act and wish == PRESS_ON.word and not bound
        return None if wary and outmatched_by(battle, unit) else onward(battle)
    if not may_fall_back(unit):
        return HOLD
    if attended or wish == ASK:
        return None
    return FALL_BACK if wish == FALL_BACK.word else HOLD


def outmatched_by(battle: Battle, unit: Unit) -> str | None:
    """Name the enemy that a winner would advance into, if that is much the stronger."""
    move = if_legal(follow_up, battle, unit) if onward(battle) is PRESS_ON else None
    if not isinstance(move, ChargeMove):
        return None
    ends = fight_odds.arrivals(battle, [move], True, earns_bonus(battle))
    loses = 1 - fight_odds.after(ends, unit.id).margin.at_least(0)
    return move.target if loses >= OUTMATCHED else None


def check(battle: Battle, unit: Unit, step: Step) -> Move | None:
    """Refuse a choice that is not open. For a pursuit or an advance, give its move."""
    aftermath = _aftermath(battle)
    if unit not in undecided(battle):
        raise Illegal(f"{unit.id} has no choice to make just now.", "C37")
    if step == PURSUE:
        return pursuit.plan(battle, aftermath, unit)
    if step == PRESS_ON:
        return pursuit.advance(battle, aftermath, unit)
    rule = relentless(battle, unit)
    if rule and can_follow_up(battle, unit):
        raise Illegal(f"{unit} must {onward(battle).word} ({rule}).", traits.cited(rule, "C37"))
    if step != HOLD and not may_fall_back(unit):
        raise Illegal(f"{unit.id} cannot fall back.", "C58")
    return None


def choose_for(
    referee: Referee, units: Sequence[Unit], step: Step, dry_run: bool = False
) -> list[Move]:
    """Make one choice for several winners, and list the moves that it leads to.

    Any winner that cannot take it is left to choose again.
    """
    battle, waiting, made = referee.battle, list(units), []
    if not units:
        raise Illegal(NOT_WON, "C37")
    while able := next((u for u in waiting if not _objection(battle, u, step)), None):
        made.append(choose(referee, able, step, dry_run))
        waiting.remove(able)
    objections = list(filter(None, (_objection(battle, unit, step) for unit in waiting)))
    if len(objections) == len(units):
        raise objections[0]
    for why in objections:
        referee.note(why.message)
    return list(filter(None, made))


def choose_all(referee: Referee, dry_run: bool = False) -> None:
    """Have each winner follow its standing order, or stand if that is to ask."""
    battle = referee.battle
    while waiting := undecided(battle):
        choose(referee, waiting[0], automatic_choice(battle, waiting[0]) or HOLD, dry_run)


def earns_bonus(battle: Battle) -> bool:
    """Say whether an advance would count as a charge (C40)."""
    return battle.scenario is Scenario.BREAKTHROUGH and _aftermath(battle).first_round


def _objection(battle: Battle, unit: Unit, step: Step) -> Illegal | None:
    try:
        check(battle, unit, step)
    except Illegal as why:
        return why
    return None


def choose(referee: Referee, unit: Unit, step: Step, dry_run: bool = False) -> Move | None:
    battle = referee.battle
    move, aftermath = check(battle, unit, step), _aftermath(battle)
    barred = _objection(battle, unit, PURSUE) if step == HOLD and aftermath.retreated else None
    battle.aftermath = replace(
        aftermath, winners=tuple(id for id in aftermath.winners if id != unit.id)
    )
    if step == PRESS_ON and isinstance(move, ChargeMove):
        unit.advanced, unit.rounds, unit.locked = True, 0, False
        (charges.arrive if dry_run else charges.make)(referee, move, True, earns_bonus(battle))
    elif move:
        pursuit.pursue(referee, aftermath, spare_stands.as_chosen(referee, aftermath, move))
    elif step == HOLD:
        fights_on = battle.layout.contacts_of(unit.id)
        text = f"{unit} holds its ground{', and fights on' if fights_on else ''}."
        text += f" {barred.message}" if barred else ""
        referee.record(Declared(action="stand", unit=unit.id, text=text))
    else:
        _fall_back(referee, unit, step.distance if isinstance(step, Back) else None, dry_run)
    return move


def take_next_choice(referee: Referee, dry_run: bool = False) -> bool:
    """Take the next choice that nobody need be asked for."""
    battle = referee.battle
    waiting = undecided(battle)
    if not waiting:
        rounds.settle(battle, _aftermath(battle).fought)
        return True
    asked = False
    for unit in waiting:
        step = automatic_choice(battle, unit)
        # One that would only stand waits, in case it can follow a friend who has yet to choose.
        if step and not (asked and step == HOLD and may_fall_back(unit)):
            choose(referee, unit, step, dry_run)
            return True
        asked = asked or not step
    return False


def _fall_back(referee: Referee, unit: Unit, wish: float | None, dry_run: bool) -> None:
    battle = referee.battle
    rolled = _aftermath(battle).fall_back
    if not dry_run:
        distance = rolled or retreats.roll_fall_back(referee, unit)
        battle.aftermath = replace(_aftermath(battle), fall_back=distance)
        _move_back(referee, unit, distance, wish)
        return
    what_if = Referee(battle.copy(), referee.dice)
    distance = rolled or retreats.FALL_BACK.distribution.highest
    _move_back(what_if, what_if.battle.units[unit.id], distance, wish)
    # A die that the trial rolled for confusion says nothing of the real one.
    certain = list(takewhile(lambda event: not isinstance(event, Roll), what_if.events))
    if not rolled:
        texts = " ".join(event.text for event in certain)
        referee.note(f"{unit.id} may go up to {retreats.FALL_BACK} cm. On the best roll, {texts}")
    else:
        referee.record(*certain)
        unit.footprint = what_if.battle.units[unit.id].footprint


def _move_back(referee: Referee, unit: Unit, distance: int, wish: float | None) -> None:
    heading = retreats.headings(referee.battle, [unit], {})[unit.id]
    retreats.fall_back(referee, unit, heading, distance, wish)
    retreats.confuse_if_crowded(referee, unit)


def _aftermath(battle: Battle) -> Aftermath:
    if not battle.aftermath:
        raise Illegal(NOT_WON, "C37")
    return battle.aftermath
