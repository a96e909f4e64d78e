"""Regiments, put together from its parts."""

from collections.abc import Mapping, Sequence

from rules.core.game.answers import Setup
from rules.core.game.ruleset import Ruleset
from rules.core.glossary.articles import Article
from rules.regiments import resolve
from rules.regiments.adjuster import RegimentsAdjuster
from rules.regiments.armies.armoury import RegimentsArmoury
from rules.regiments.battle import Battle, Referee, Scenario
from rules.regiments.computer.player import RegimentsComputer
from rules.regiments.glossary import facts
from rules.regiments.positions import RegimentsPosition
from rules.regiments.turns import RegimentsTurns
from rules.regiments.verbs import LACKS, STANDING_ORDERS, VERBS
from rules.regiments.views.views import RegimentsViews


class Regiments(Ruleset[Battle]):
    key = "regiments"
    title = "Regiments"
    about = "Blocks of fantasy troops, seven turns, one unit at a time."
    scenarios: Mapping[str, str] = {
        Scenario.PITCHED: "Pitched battle: destroy more than you lose",
        Scenario.OBJECTIVES: "Objectives: hold the markers as well",
    }
    battle_type = Battle
    armoury_type = RegimentsArmoury
    position_type = RegimentsPosition
    turns = RegimentsTurns()
    views = RegimentsViews(turns)
    computer = RegimentsComputer(turns)
    adjuster = RegimentsAdjuster()
    verbs = VERBS
    standing_orders = STANDING_ORDERS
    lacks = LACKS
    forms = resolve.FORMS

    def glossary(self) -> Sequence[Article]:
        return facts.articles()

    def prepare(self, referee: Referee, setup: Setup) -> None:
        referee.battle.scenario = Scenario(setup.scenario)
        referee.battle.holders = (None,) * len(setup.table.objectives)
