"""Warbands, put together from its parts."""

from collections.abc import Mapping, Sequence
from functools import cache

from rules.core.game.ruleset import Ruleset
from rules.core.glossary.articles import Article
from rules.warbands import resolve
from rules.warbands.adjuster import WarbandsAdjuster
from rules.warbands.armies.armoury import WarbandsArmoury
from rules.warbands.battle import Battle
from rules.warbands.computer.player import WarbandsComputer
from rules.warbands.glossary.facts import facts
from rules.warbands.positions import WarbandsPosition
from rules.warbands.turns import WarbandsTurns
from rules.warbands.verbs import LACKS, TARGET, VERBS
from rules.warbands.views.views import WarbandsViews


class Warbands(Ruleset[Battle]):
    key = "warbands"
    title = "Warbands"
    about = "Heroes, monsters and loose fantasy units, five rounds, a whole army at a time."
    scenarios: Mapping[str, str] = {"plunder": "Plunder: win objectives, chests and quests"}
    battle_type = Battle
    armoury_type = WarbandsArmoury
    position_type = WarbandsPosition
    turns = WarbandsTurns()
    views = WarbandsViews(turns)
    computer = WarbandsComputer(turns)
    adjuster = WarbandsAdjuster()
    verbs = VERBS
    lacks = LACKS
    standing_orders = (TARGET,)
    forms = resolve.FORMS

    def glossary(self) -> Sequence[Article]:
        return _rulebook()


@cache
def _rulebook() -> Sequence[Article]:
    return WarbandsArmoury().rulebook(facts())
