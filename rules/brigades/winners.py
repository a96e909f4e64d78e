"""Each winner of a round stands, falls back, pursues or advances (C37)."""

from dataclasses import replace

from rules.brigades import assaults, combat, pursuit, retreats, standing
from rules.brigades.battle import Aftermath, Battle, Referee, Scenario
from rules.brigades.charges import Charge
from rules.brigades.grammar import FALL_BACK, HOLD, PRESS_ON, PURSUE
from rules.brigades.moves import Move
from rules.brigades.profiles import Trait
from rules.brigades.unit import Unit
from rules.core.events import Declared
from rules.core.orders import Step, Word
from rules.core.refusals import Illegal, if_legal
from rules.core.standing_orders import ASK

RELENTLESS = {Trait.FANATIC: "C54", Trait.SPAWN: "C56"}
"""Those that must pursue and advance, and the rule that says so."""


def undecided(battle: Battle) -> list[Unit]:
    """A unit that still touches an enemy fights on, and has no choice."""
    winners = battle.each(battle.aftermath.winners) if battle.aftermath else []
    return [unit for unit in winners if not battle.layout.contacts_of(unit.id)]


def follow_up(battle: Battle, unit: Unit) -> Move:
    """Its pursuit, or if nobody is left to pursue, its advance."""
    aftermath = _aftermath(battle)
    plan = pursuit.plan if aftermath.retreated else pursuit.advance
    return plan(battle, aftermath, unit)


def can_follow_up(battle: Battle, unit: Unit) -> bool:
    return if_legal(follow_up, battle, unit) is not None


def onward(battle: Battle) -> Word:
    return PURSUE if _aftermath(battle).retreated else PRESS_ON


def may_fall_back(unit: Unit) -> bool:
    return not (unit.immobile or unit.in_laager)


def ordained(battle: Battle, unit: Unit) -> Word | None:
    """What a unit does without its owner being asked, if anything."""
    attended = unit.side is battle.active and not battle.unattended
    relentless = unit.has(*RELENTLESS)
    wish = standing.choice(
        battle, standing.PURSUIT if onward(battle) is PURSUE else standing.ADVANCE, unit
    )
    keen = relentless or (wish == onward(battle).word and not attended)
    if keen and can_follow_up(battle, unit):
        return onward(battle)
    if not may_fall_back(unit):
        return HOLD
    if attended or wish == ASK:
        return None
    return FALL_BACK if wish == FALL_BACK.word else HOLD


def check(battle: Battle, unit: Unit, step: Step) -> Move | None:
    """Refuse a choice that is not open. For a pursuit or an advance, give its move."""
    aftermath = _aftermath(battle)
    if unit not in undecided(battle):
        raise Illegal(f"{unit.id} has no choice to make just now.", "C37")
    if step == PURSUE:
        return pursuit.plan(battle, aftermath, unit)
    if step == PRESS_ON:
        return pursuit.advance(battle, aftermath, unit)
    rule = next((rule for trait, rule in RELENTLESS.items() if unit.has(trait)), None)
    if rule and can_follow_up(battle, unit):
        raise Illegal(f"{unit} must {onward(battle).word}.", rule)
    if step == FALL_BACK and not may_fall_back(unit):
        raise Illegal(f"{unit.id} cannot fall back.", "C58")
    return None


def choose(referee: Referee, unit: Unit, step: Step, rehearsing: bool = False) -> None:
    battle = referee.battle
    move, aftermath = check(battle, unit, step), _aftermath(battle)
    battle.aftermath = replace(
        aftermath, winners=tuple(id for id in aftermath.winners if id != unit.id)
    )
    if step == PRESS_ON and isinstance(move, Charge):
        bonus = battle.scenario is Scenario.BREAKTHROUGH and aftermath.first_round
        unit.advanced, unit.rounds = True, 0
        (assaults.arrive if rehearsing else assaults.make)(referee, move, True, bonus)
    elif move:
        pursuit.pursue(referee, aftermath, move)
    elif step == HOLD:
        referee.record(Declared(action="stand", unit=unit.id, text=f"{unit} stands."))
    elif rehearsing:
        referee.note(f"{unit} falls back up to {retreats.FALL_BACK} cm.")
    else:
        _fall_back(referee, unit)


def carry_on(referee: Referee) -> bool:
    """Take the next choice that nobody need be asked for."""
    battle = referee.battle
    waiting = undecided(battle)
    if not waiting:
        combat.settle(battle, _aftermath(battle).fought)
        return True
    asked = False
    for unit in waiting:
        step = ordained(battle, unit)
        # One that would only stand waits, in case it can follow a friend who has yet to choose.
        if step and not (asked and step == HOLD and may_fall_back(unit)):
            choose(referee, unit, step)
            return True
        asked = asked or not step
    return False


def _fall_back(referee: Referee, unit: Unit) -> None:
    battle = referee.battle
    distance = _aftermath(battle).fall_back or retreats.roll_fall_back(referee, unit)
    battle.aftermath = replace(_aftermath(battle), fall_back=distance)
    retreats.fall_back(referee, unit, retreats.headings(battle, [unit], {})[unit.id], distance)
    retreats.confuse_if_crowded(referee, unit)


def _aftermath(battle: Battle) -> Aftermath:
    if not battle.aftermath:
        raise Illegal("That is a choice for the winners of a round of combat.", "C37")
    return battle.aftermath
