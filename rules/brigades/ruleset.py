"""Brigades, put together from its parts."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules.brigades import ground, resolve
from rules.brigades.adjuster import BrigadesAdjuster
from rules.brigades.armies.armoury import BrigadesArmoury
from rules.brigades.battle import MOST_TURNS, TURNS, Battle, Referee, Scenario
from rules.brigades.computer.player import BrigadesComputer
from rules.brigades.glossary import facts
from rules.brigades.mechanics.standing_orders import STANDING_ORDERS
from rules.brigades.positions import BrigadesPosition
from rules.brigades.turns import BrigadesTurns
from rules.brigades.verbs import LACKS, VERBS
from rules.brigades.views.views import BrigadesViews
from rules.core.armies.lists import ArmyList, Choice
from rules.core.chance.events import Result
from rules.core.game.answers import Outcome, Setup
from rules.core.game.ruleset import Ruleset
from rules.core.glossary.articles import Article
from rules.core.sides import Side
from rules.core.table.terrain import Measure


class Brigades(Ruleset[Battle]):
    key = "brigades"
    title = "Brigades"
    about = "Whole armies of small stands, which move only when their orders get through."
    scenarios: Mapping[str, str] = {
        Scenario.PITCHED: "Pitched battle: destroy more than you lose",
        Scenario.DUSK: f"Until dusk: a die adds up to {MOST_TURNS - TURNS} turns",
        Scenario.BREAKTHROUGH: "Breakthrough: a first-round wipe-out earns a charging advance",
    }
    grounds = tuple(ground.EFFECTS)
    measure = Measure.CENTIMETRES
    has_brigades = True
    battle_type = Battle
    armoury_type = BrigadesArmoury
    position_type = BrigadesPosition
    turns = BrigadesTurns()
    views = BrigadesViews(turns)
    computer = BrigadesComputer(turns)
    adjuster = BrigadesAdjuster()
    verbs = VERBS
    lacks = LACKS
    standing_orders = STANDING_ORDERS
    forms = resolve.FORMS

    def glossary(self) -> Sequence[Article]:
        return facts.articles()

    def in_muster_order(self, army: ArmyList) -> Sequence[Choice]:
        entry = partial(BrigadesArmoury.of(army).entry, army.faction)
        return sorted(army.units, key=lambda choice: entry(choice.entry).type.is_character)

    def prepare(self, referee: Referee, setup: Setup) -> None:
        """The side with more units deploys first."""
        battle = referee.battle
        battle.scenario = Scenario(setup.scenario)
        battle.to_act = max(Side, key=lambda side: len(battle.army(side)))

    def end(self, battle: Battle, result: Result) -> Outcome[Battle]:
        """A side that gives up scores nothing (C49)."""
        outcome = super().end(battle, result)
        outcome.state.conceded = result.winner.enemy if result.winner else None
        return outcome
