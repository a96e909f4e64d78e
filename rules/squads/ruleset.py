"""Squads, put together from its parts."""

from collections.abc import Mapping, Sequence

from rules.core.game.answers import Setup
from rules.core.game.ruleset import Ruleset
from rules.core.glossary.articles import Article
from rules.core.sides import Side
from rules.squads import resolve
from rules.squads.adjuster import SquadsAdjuster
from rules.squads.armies.armoury import SquadsArmoury
from rules.squads.battle import Battle, Referee
from rules.squads.computer.player import SquadsComputer
from rules.squads.glossary.articles import articles
from rules.squads.mechanics.casualties import CASUALTIES
from rules.squads.phases.set_up import compare_bids
from rules.squads.positions import SquadsPosition
from rules.squads.turns import SquadsTurns
from rules.squads.verbs import LACKS, VERBS
from rules.squads.views.views import SquadsViews


class Squads(Ruleset[Battle]):
    key = "squads"
    title = "Squads"
    about = "Science-fiction infantry, tanks and aircraft, five rounds, one unit at a time."
    scenarios: Mapping[str, str] = {"objectives": "Objectives: hold the three markers"}
    battle_type = Battle
    armoury_type = SquadsArmoury
    position_type = SquadsPosition
    turns = SquadsTurns()
    views = SquadsViews(turns)
    computer = SquadsComputer(turns)
    adjuster = SquadsAdjuster()
    verbs = VERBS
    lacks = LACKS
    standing_orders = (CASUALTIES,)
    forms = resolve.FORMS

    def glossary(self) -> Sequence[Article]:
        return articles()

    def prepare(self, referee: Referee, setup: Setup) -> None:
        compare_bids(referee, {side: setup.armies[side].points for side in Side})
