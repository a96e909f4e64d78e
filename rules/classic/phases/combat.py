"""The Combat phase: the blows, the result, and the push-back (K20, K23 to K25)."""

from collections.abc import Mapping, Sequence

from rules.classic.battle import Battle, PhaseName, Referee
from rules.classic.mechanics import (
    blows,
    casualties,
    leadership,
    psychology,
    psychology_tests,
    routs,
    standing,
)
from rules.classic.mechanics.melee import Round
from rules.classic.phases.turn_phase import TurnPhase
from rules.classic.unit import Unit
from rules.classic.vocabulary import BuiltIn
from rules.core.chance.events import FightScored
from rules.core.ranked.battle import put
from rules.core.sides import Side
from rules.core.table.geometry import Block
from rules.core.text.words import inches, listing

PUSH_BACK = 2


class CombatPhase(TurnPhase):
    name = PhaseName.COMBAT
    prompt = "the fights are next."
    automatic = True

    def finish(self, referee: Referee) -> None:
        battle, fought = referee.battle, set[str]()
        # A panic can break up a fight that is still to come, so each is looked up afresh.
        while units := next((each for each in battle.fights() if each[0].id not in fought), None):
            fought |= {unit.id for unit in units}
            _fight(referee, units)
            battle.close_up()


def _fight(referee: Referee, units: Sequence[Unit]) -> None:
    battle = referee.battle
    psychology_tests.before_blows(referee, units)
    round = Round(battle, units)
    suffered = dict.fromkeys(round.units, 0)
    for step in round.steps():
        slain = {id: unit.pool.slain(suffered[id]) for id, unit in round.units.items()}
        for strike in [each for unit in step for each in round.strikes(unit, slain[unit.id])]:
            suffered[strike.target] += casualties.strike(referee, strike)
    winner = _score(referee, round, suffered)

    losers = [unit for unit in units if winner is unit.side.enemy and battle.engaged(unit)]
    routs.rout(referee, [unit for unit in losers if _breaks(referee, unit, round.foes(unit))])
    still_fighting = [unit for unit in units if battle.engaged(unit)]
    following = [unit for unit in still_fighting if unit.side is winner and _follows(battle, unit)]
    for unit in still_fighting:
        unit.has_fought, unit.won = True, unit.side is winner
        unit.following_up = unit in following
    if winner and still_fighting:
        _push_back(referee, still_fighting, alone=len(units) == 2)


def _score(referee: Referee, round: Round, suffered: Mapping[str, int]) -> Side | None:
    parts = {side: round.scores(side, suffered) for side in Side}
    scores = {side: sum(parts[side].values()) for side in Side}
    best, worst = sorted(Side, key=lambda side: -scores[side])
    winner = best if scores[best] > scores[worst] else None
    won = f"{best.label} wins the round, {scores[best]} to {scores[worst]}."
    lines = [won if winner else f"The round is drawn, at {scores[best]} each."]
    for side in (best, worst):
        sums = ", ".join(f"{name} {by}" for name, by in parts[side].items() if by)
        lines.append(f"{side.label}: {sums or 'nothing'}")
    referee.record(
        FightScored(units=tuple(round.units), scores=scores, winner=winner, text="\n".join(lines))
    )
    return winner


def _breaks(referee: Referee, unit: Unit, foes: Sequence[Unit]) -> bool:
    if leadership.shaken_by_losing(unit, unit.models):
        losses = f"{unit.starting - unit.models} of its {unit.starting} models"
        if not leadership.passes_rout_test(referee, unit, losses, psychology.rout_test(unit, foes)):
            return True
    if cause := psychology.why_it_cannot_lose(unit, foes):
        referee.note(f"{unit} {cause}.")
    return cause is not None


def _follows(battle: Battle, unit: Unit) -> bool:
    if unit.has(BuiltIn.RELENTLESS):
        return True
    edges = (contact.edge for contact in battle.contacts_of(unit))
    may_stay = any(blows.defends_obstacle(battle, unit, edge) for edge in edges)
    return not may_stay or standing.choice(battle, unit, standing.FOLLOW_UP) == "follow"


def _push_back(referee: Referee, units: Sequence[Unit], alone: bool) -> None:
    battle = referee.battle
    winner, *_, loser = sorted(units, key=lambda unit: not unit.won)
    heading = winner.block.outward(battle.contacts_of(winner)[0].edge)

    def pushed(unit: Unit, distance: float = PUSH_BACK) -> Block:
        return unit.block.at(unit.block.centre.step(heading, distance))

    movers = [loser, winner] if winner.following_up else [loser]
    ways = [pushed(unit, distance) for unit in movers for distance in (PUSH_BACK / 2, PUSH_BACK)]
    obstacle = next(filter(None, map(battle.around(winner, loser).obstruction, ways)), None)
    if obstacle or not alone:
        beaten = listing(unit.id for unit in units if not unit.won)
        why = f"{obstacle} is in the way" if alone else "the fight is too crowded"
        referee.note(f"{beaten} would be pushed back, but {why}. Nobody moves, though it counts.")
        return
    referee.record(
        put(loser, pushed(loser), "push-back", f"{loser} is pushed back {inches(PUSH_BACK)}.")
    )
    if winner.following_up:
        referee.record(put(winner, pushed(winner), "follow-up", f"{winner} follows up."))
    else:
        referee.note(f"{winner} stays behind its obstacle, and the fight breaks off.")
        battle.break_off(loser)
