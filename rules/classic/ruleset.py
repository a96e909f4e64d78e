"""Classic, put together from its parts."""

from collections.abc import Mapping, Sequence

from rules.classic import resolve, victory
from rules.classic.adjuster import ClassicAdjuster
from rules.classic.armies.armoury import ClassicArmoury
from rules.classic.battle import Battle, Referee, Scenario
from rules.classic.computer.player import ClassicComputer
from rules.classic.glossary import facts
from rules.classic.mechanics import standing
from rules.classic.positions import ClassicPosition
from rules.classic.turns import ClassicTurns
from rules.classic.verbs import LACKS, VERBS
from rules.classic.views.views import ClassicViews
from rules.core.game.answers import Setup
from rules.core.game.ruleset import Ruleset
from rules.core.glossary.articles import Article


class Classic(Ruleset[Battle]):
    key = "classic"
    title = "Classic"
    about = "Old-school ranked fantasy: hit, wound and save, six turns, a whole army at a time."
    scenarios: Mapping[str, str] = {
        Scenario.OBJECTIVES.value: (
            "Objectives: keep your army alive, and hold the markers at the end"
        ),
        Scenario.PITCHED.value: "Pitched battle: slay or rout more points than you lose",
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

    def prepare(self, referee: Referee, setup: Setup) -> None:
        victory.set_scenario(referee.battle, Scenario(setup.scenario))

    def glossary(self) -> Sequence[Article]:
        return facts.articles()
