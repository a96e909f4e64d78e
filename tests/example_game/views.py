"""What the players see of a battle of Volleys."""

from rules.core.game.answers import Card, Odds
from rules.core.game.views import Views
from rules.core.ranked import ranks
from rules.core.sides import Side
from rules.core.table.scene import Emblem, Piece
from rules.core.text.words import count
from tests.example_game import phases, turns
from tests.example_game.battle import BASE, Battle, Unit


def piece(unit: Unit) -> Piece:
    bases = ranks.bases([unit.models], (BASE, BASE))
    return Piece(unit.id, unit.side, unit.stance, bases, Emblem.MISSILES, faces=False)


class VolleysViews(Views[Battle]):
    def piece(self, battle: Battle, unit: Unit) -> Piece:
        return piece(unit)

    def score(self, battle: Battle, side: Side) -> float:
        return turns.score(battle, side)

    def condition(self, battle: Battle, viewer: Side | None, unit: Unit) -> str:
        return f"{count(unit.models, 'model')} at {unit.at}"

    def odds(self, battle: Battle, viewer: Side | None, name: str, target: str) -> Odds:
        unit = battle.find(name, viewer)
        volley = phases.aim(unit, battle.find(target, unit.side.enemy))
        return Odds(Card(f"{unit} shoots {volley.target}", volley.odds), "Slain", volley.slain)
