"""The Combat phase: strikes, the score, and what becomes of the losers (G32, G36 to G39)."""

from collections import Counter
from collections.abc import Sequence

from rules.core.chance.events import FightScored, Modifier
from rules.core.ranked.battle import put
from rules.core.ranked.contacts import Contact
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from rules.regiments import ground
from rules.regiments.battle import Referee
from rules.regiments.mechanics import casualties, discipline, flight, melee
from rules.regiments.mechanics.effects import Stat, Trait
from rules.regiments.profiles import Lasts
from rules.regiments.unit import Unit

MOST_RANK_SCORE = 2
FLANK_SCORE = 1
REAR_SCORE = 1


def fight_all(referee: Referee) -> None:
    battle = referee.battle
    for units in melee.engagements(battle):
        _fight(referee, units)
    for unit in battle.on_table():
        unit.rounds_fought = unit.rounds_fought + 1 if battle.engaged(unit) else 0


def disrupted(contacts: Sequence[Contact]) -> bool:
    """G37, for the unit with these contacts."""
    return len(contacts) > 1 or any(contact.edge is not Edge.FRONT for contact in contacts)


def standing(unit: Unit, contacts: Sequence[Contact]) -> list[Modifier]:
    """What a unit adds to the score besides its wounds, once casualties are off (G36)."""
    if unit.destroyed:
        return []
    ranks = 0 if disrupted(contacts) else min(max(unit.ranks - 1, 0), MOST_RANK_SCORE)
    score = {
        "ranks": ranks,
        "flank": FLANK_SCORE * any(contact.enemy_edge.is_flank for contact in contacts),
        "rear": REAR_SCORE * any(contact.enemy_edge is Edge.REAR for contact in contacts),
    }
    for fighter in unit.fighters:  # By name, so that a spell on troops and commander counts once.
        score |= {each.name: each.by for each in fighter.in_melee().changes(Stat.SCORE)}
    return [Modifier(name=name, by=points) for name, points in score.items() if points]


def trapped(unit: Unit, contacts: Sequence[Contact]) -> str | None:
    """Why a unit that breaks is destroyed instead of running, if it is (G39)."""
    edges = {contact.edge for contact in contacts}
    if any(edge.opposite in edges for edge in edges):
        return "breaks with enemies on opposite sides"
    return "breaks, cannot run" if unit.move < 1 else None


def _fight(referee: Referee, units: list[Unit]) -> None:
    battle = referee.battle
    # Position scores as it stood when the blows were struck, whoever falls to them.
    contacts = {unit.id: battle.contacts_of(unit) for unit in units}
    wounds: Counter[tuple[str, bool]] = Counter()
    for strike in [strike for unit in units for strike in melee.strikes_of(battle, unit)]:
        events, caused = strike.roll(referee.dice)
        referee.record(*events)
        wounds[strike.target, strike.at_commander] += caused

    scores = {side: Counter[str]() for side in Side}
    for unit in units:
        suffered = wounds[unit.id, False], wounds[unit.id, True]
        casualties.wound(referee, unit, *suffered)
        scores[unit.side.enemy]["wounds"] += sum(suffered)
    for unit in units:
        scores[unit.side].update({each.name: each.by for each in standing(unit, contacts[unit.id])})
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
