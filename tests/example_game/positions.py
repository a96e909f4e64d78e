"""The keys that a position file of Volleys adds."""

from rules.core.game.positions import Position, WrittenUnit
from rules.core.refusals import Malformed
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table
from tests.example_game.armoury import VolleysArmoury
from tests.example_game.battle import DEPTH, WIDTH, Battle, Unit


class Written(WrittenUnit):
    entry: str
    at: Point


class VolleysPosition(Position[Written]):
    def open_ground(self) -> Table:
        return Table(name="Open ground", width=WIDTH, depth=DEPTH)

    def unit(self, written: Written, battle: Battle) -> Unit:
        unit = VolleysArmoury().any_entry(written.entry).unit(written.id, written.at)
        if not battle.has_room(unit, unit.stance):
            raise Malformed(f"there is no room for it at {written.at}.")
        return unit
