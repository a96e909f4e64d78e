"""Classic, put together from its parts."""

from collections.abc import Mapping, Sequence

from rules.classic import resolve
from rules.classic.adjuster import ClassicAdjuster
from rules.classic.armies.armoury import ClassicArmoury
from rules.classic.battle import Battle
from rules.classic.computer.player import ClassicComputer
from rules.classic.glossary import facts
from rules.classic.mechanics import standing
from rules.classic.positions import ClassicPosition
from rules.classic.turns import ClassicTurns
from rules.classic.verbs import LACKS, VERBS
from rules.classic.views.views import ClassicViews
from rules.core.game.ruleset import Ruleset
from rules.core.glossary.articles import Article


class Classic(Ruleset[Battle]):
    key = "classic"
    title = "Classic"
    about = "Old-school ranked fantasy: hit, wound and save, six turns, a whole army at a time."
    scenarios: Mapping[str, str] = {
        "objectives": "Objectives: keep your army alive, and hold the markers at the end"
    }
    battle_type = Battle
    armoury_type = ClassicArmoury
    position_type = ClassicPosition
    turns = ClassicTurns()
    views = ClassicViews(turns)
    computer = ClassicComputer(turns)
    adjuster = ClassicAdjuster()
    verbs = VERBS
    lacks = LACKS
    standing_orders = standing.ALL
    forms = resolve.FORMS

    def glossary(self) -> Sequence[Article]:
        return facts.articles()
