"""The armies of Volleys. The builder, lists, packs and their glossary pages all come from this."""

from collections.abc import Mapping

from pydantic import Field

from rules.core.armies.armoury import Armoury
from rules.core.armies.factions import BaseEntry, Faction, Recruit
from rules.core.armies.lists import ArmyList
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Piece
from tests.example_game import views
from tests.example_game.battle import DEPTH, WIDTH, Profile, Unit

MOST_MODELS = 6
FROM_THE_EDGE = 3


class Entry(BaseEntry):
    move: int = Field(ge=1, le=12)
    range: int = Field(ge=1, le=36)
    skill: int = Field(ge=2, le=6)

    def unit(self, id: str, at: Point) -> Unit:
        profile = Profile(self.name, self.move, self.range, self.skill, self.cost)
        return Unit(id, profile, self.models[0], at)


class VolleysArmoury(Armoury[Entry, Faction[Entry]]):
    ruleset, package, model = "volleys", "tests.example_game", Faction[Entry]
    sizes, rule, example = (100,), "V5", "Longbows"
    most_units, most_models = 5, MOST_MODELS

    def stats(self, recruit: Recruit[Entry]) -> Mapping[str, int | str]:
        entry = recruit.entry
        return {"Mov": entry.move, "Rng": entry.range, "Skl": f"{entry.skill}+"}

    def piece(self, recruit: Recruit[Entry], unit_id: str) -> Piece:
        return views.piece(recruit.entry.unit(unit_id, Point(0, 0)))

    def muster(self, army: ArmyList, side: Side) -> list[Unit]:
        """The army starts spread evenly along its own edge."""
        y = FROM_THE_EDGE if side is Side.RED else DEPTH - FROM_THE_EDGE
        spacing = WIDTH / (len(army.units) + 1)
        return [
            recruit.entry.unit(side.unit_id(number), Point(round(number * spacing, 1), y))
            for number, recruit in enumerate(self.recruits(army), 1)
        ]
