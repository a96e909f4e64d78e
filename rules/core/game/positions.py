"""Sets up the battle that a position file describes."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BeforeValidator, Field

from rules.core.armies.catalogue import by_name
from rules.core.game.battle import BaseBattle
from rules.core.game.turns import Turns
from rules.core.refusals import Malformed
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table, Terrain
from rules.core.text import spelling
from rules.core.text.data_files import Data
from rules.core.text.faults import Faults
from rules.core.text.words import listing

AnyCase = BeforeValidator(lambda text: text.strip().lower() if isinstance(text, str) else text)
UnitId = Annotated[
    str, BeforeValidator(lambda id: str(id).strip().upper()), Field(pattern=r"^[RB][1-9][0-9]?$")
]


class WrittenUnit(Data):
    """One `[[unit]]` of a position file. A ruleset adds its own keys."""

    id: UnitId
    entry: str | None = None


Written = TypeVar("Written", bound=WrittenUnit)


class Position(Data, Generic[Written]):
    """The keys of a position file that describe the battle. A ruleset adds its own."""

    turn: int = Field(1, ge=1)
    phase: Annotated[str | None, AnyCase] = None
    """With none given, the battle is in the first phase of its turn."""
    to_act: Annotated[Side, AnyCase] = Side.RED
    map: str | None = None
    objectives: tuple[Point, ...] | None = Field(None, max_length=12)
    units: tuple[Written, ...] = Field(alias="unit", min_length=1, max_length=48)
    terrain: tuple[Terrain, ...] = Field((), max_length=40)

    @abstractmethod
    def open_ground(self) -> Table:
        """Give the table of a position that names no map."""

    @abstractmethod
    def unit(self, written: Written, battle: Any) -> Any:
        """Make one unit, or refuse it. The battle holds the units that come before it."""

    def battle_fields(self, table: Table) -> dict[str, Any]:
        """Give the fields of the battle that this ruleset's own keys set."""
        return {}

    def settle(self, battle: Any) -> None:
        """Check and set whatever depends on the whole position, such as who is engaged."""

    def set_up(self, kind: type[BaseBattle[Any]], turns: Turns[Any], maps: Sequence[Table]) -> Any:
        table, phases = self._table(maps), [phase.name for phase in turns.phases]
        common: dict[str, Any] = {
            "table": table,
            "armies": {side: side.label for side in Side},
            "units": {},
            "turn": self.turn,
            "phase": self.phase or phases[0],
            "to_act": self.to_act,
        }
        fields = common | self.battle_fields(table)
        if fields["phase"] not in phases:
            raise Malformed(f"A position's phase is {listing(phases, 'or')}.", turns.rule)
        fields["phase"] = turns.named(fields["phase"]).name  # The ruleset's own enum, not text.
        battle = kind(**fields)
        if self.turn > (last := turns.last_turn(battle)):
            text = f"A battle has {last} {turns.noun}s, and not {self.turn}."
            raise Malformed(text, turns.length_rule or turns.rule)
        faults = Faults()
        for written in self.units:
            with faults.at(written.id):
                if written.id in battle.units:
                    raise Malformed("two units have this id.")
                battle.units[written.id] = self.unit(written, battle)
        faults.refuse()
        self.settle(battle)
        return battle

    def _table(self, maps: Sequence[Table]) -> Table:
        known = by_name(maps)
        table = known[spelling.require(self.map, known, "map")] if self.map else self.open_ground()
        objectives = table.objectives if self.objectives is None else self.objectives
        terrain = table.terrain + self.terrain
        return table.model_copy(update={"terrain": terrain, "objectives": objectives})
