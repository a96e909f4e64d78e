"""The Combat phase: strikes, the score, and what becomes of the losers (G32, G36 to G39)."""

from collections import Counter
from itertools import chain

from rules.core.chance.events import FightScored
from rules.core.game.phase import Phase
from rules.core.ranked.battle import put
from rules.core.ranked.contacts import Contact
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from rules.regiments import ground, victory
from rules.regiments.battle import Battle, PhaseName, Referee
from rules.regiments.mechanics import casualties, discipline, duels, flight, melee
from rules.regiments.mechanics.combat_score import bonuses, trapped
from rules.regiments.profiles import Lasts
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Trait


class CombatPhase(Phase[Battle]):
    name = PhaseName.COMBAT
    automatic = True

    def finish(self, referee: Referee) -> None:
        battle = referee.battle
        for units in melee.engagements(battle):
            _fight(referee, units)
        for unit in battle.on_table():
            unit.rounds_fought = unit.rounds_fought + 1 if battle.engaged(unit) else 0
        victory.take_stock(referee)
        if not battle.result:
            for unit in battle.on_table():
                casualties.regenerate(referee, unit)
            victory.score_objectives(referee)


def _fight(referee: Referee, units: list[Unit]) -> None:
    battle = referee.battle
    # Position scores as it stood when the blows were struck, whoever falls to them.
    contacts = {unit.id: battle.contacts_of(unit) for unit in units}
    wounds: Counter[tuple[str, bool]] = Counter()
    strikes = [melee.strikes_of(battle, unit, duels.chosen(referee, unit)) for unit in units]
    for strike in chain(*strikes):
        events, caused = strike.roll(referee.dice)
        referee.record(*events)
        wounds[strike.target, strike.at_commander] += caused

    scores = {side: Counter[str]() for side in Side}
    for unit in units:
        suffered = wounds[unit.id, False], wounds[unit.id, True]
        casualties.wound(referee, unit, *suffered)
        scores[unit.side.enemy]["wounds"] += sum(suffered)
    for unit in units:
        scores[unit.side].update({each.name: each.by for each in bonuses(unit, contacts[unit.id])})
    scored = _score(units, scores)
    referee.record(scored)

    margin = abs(scored.scores[Side.RED] - scored.scores[Side.BLUE])
    for unit in units:
        if scored.winner is unit.side.enemy and not unit.destroyed:
            _lose(referee, unit, margin, contacts[unit.id])
    referee.battle.close_up()
    for unit in units:
        _turn_to_face(referee, unit)
        unit.spells = tuple(spell for spell in unit.spells if spell.lasts is not Lasts.COMBAT)


def _score(units: list[Unit], scores: dict[Side, Counter[str]]) -> FightScored:
    totals = {side: sum(scores[side].values()) for side in Side}
    first, second = sorted(Side, key=lambda side: -totals[side])
    winner = first if totals[first] > totals[second] else None
    verdict = f"{winner.label} wins the fight" if winner else "The fight is tied"
    lines = [f"{verdict} {totals[first]}–{totals[second]}"]
    for side in (first, second):
        parts = ", ".join(f"{name} {points}" for name, points in scores[side].items() if points)
        lines.append(f"{side.label}: {parts or 'nothing'}")
    ids = tuple(unit.id for unit in units)
    return FightScored(units=ids, scores=totals, winner=winner, text="\n".join(lines))


def _lose(referee: Referee, unit: Unit, margin: int, fought: list[Contact]) -> None:
    battle = referee.battle
    if why := unit.body.has(Trait.CRUMBLE):
        casualties.wound(referee, unit, discipline.crumble(referee, unit, why))
    elif discipline.holds(referee, unit, margin):
        return
    elif how := trapped(unit, battle.contacts_of(unit)):
        casualties.destroy(referee, unit, how)
    else:
        contacts = battle.contacts_of(unit) or fought
        worst = max(contacts, key=lambda contact: battle.units[contact.enemy].models)
        flight.run(referee, unit, unit.block.outward(worst.edge.opposite))


def _turn_to_face(referee: Referee, unit: Unit) -> None:
    battle = referee.battle
    match battle.contacts_of(unit):
        case [contact] if contact.edge is not Edge.FRONT:
            enemy = battle.units[contact.enemy]
            if place := ground.place_against(battle, unit, enemy, contact.enemy_edge):
                battle.disengage(unit)
                battle.engage(Contact(unit.id, Edge.FRONT, enemy.id, contact.enemy_edge))
                referee.record(put(unit, place, "turn", f"{unit} turns to face {enemy.id}."))
