"""A player's choice of whether a commander strikes the enemy commander or the unit (G9, G35)."""

from rules.core.game.questions import Answer
from rules.core.game.standing_orders import ASK, StandingOrder
from rules.core.sides import Side
from rules.core.text.words import clip, percent
from rules.regiments.battle import Battle, Referee
from rules.regiments.mechanics import melee
from rules.regiments.mechanics.describe import average
from rules.regiments.mechanics.melee import Blows
from rules.regiments.unit import Unit
from rules.regiments.vocabulary import Stat

DUEL, UNIT = "duel", "unit"
COMMANDER = StandingOrder(
    "commander",
    "When commanders meet",
    {DUEL: "strike the enemy commander", UNIT: "strike the enemy unit", ASK: "ask me each round"},
    "G35",
)
_LONGEST_NAME = 26


def expected(battle: Battle, unit: Unit, viewer: Side | None) -> bool:
    """Say whether a viewer expects a commander to duel. The enemy's standing orders are secret."""
    return unit.side is not viewer or COMMANDER.of(battle.standing, unit.side, unit.id) != UNIT


def has_a_choice(battle: Battle, unit: Unit) -> bool:
    return melee.commanders_blows(battle, unit, True) != melee.commanders_blows(battle, unit, False)


def chosen(referee: Referee, unit: Unit) -> bool:
    """Say whether a unit's commander duels in this round. Its player may be asked."""
    battle = referee.battle
    if not referee.asks(COMMANDER, unit):
        return expected(battle, unit, unit.side)
    duel, other = (melee.commanders_blows(battle, unit, duels) for duels in (True, False))
    if not (duel and other) or duel == other:
        return True
    text = f"Whom does {unit.id} {duel.attacker.profile.name} strike?"
    answers = {_answer(duel): True, _answer(other): False}
    return referee.ask(COMMANDER, unit, text, answers)


def _answer(blows: Blows) -> Answer:
    foe, wounds = blows.defender, blows.strike.wounds
    name = f"{foe.unit.id} {clip(foe.profile.name, _LONGEST_NAME)}"
    harm = f"about {average(wounds.mean, 'wound')}"
    if not foe.is_commander:
        return Answer(UNIT, f"Strike {name}", detail=harm, also=("troops",))
    kills = wounds.at_least(foe.stat(Stat.WOUNDS) - foe.unit.commander_wounds)
    harm += f", {percent(kills)} to kill"
    return Answer(DUEL, f"Duel {name}", detail=harm, also=("strike the commander", "commander"))
