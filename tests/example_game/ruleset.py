"""Volleys, put together from its parts."""

from collections.abc import Mapping

from rules.core.game.ruleset import Ruleset
from tests.example_game import resolve
from tests.example_game.armoury import VolleysArmoury
from tests.example_game.battle import Battle
from tests.example_game.positions import VolleysPosition
from tests.example_game.turns import VolleysTurns
from tests.example_game.views import VolleysViews


class Volleys(Ruleset[Battle]):
    key = "volleys"
    title = "Volleys"
    about = "A few bands of shooters, four turns, a whole army at a time."
    scenarios: Mapping[str, str] = {"skirmish": "Skirmish: destroy more than you lose"}
    battle_type = Battle
    armoury_type = VolleysArmoury
    position_type = VolleysPosition
    turns = VolleysTurns()
    views = VolleysViews(turns)
    forms = resolve.FORMS
