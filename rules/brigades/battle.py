"""The whole state of a battle, and the questions that every rule asks of it."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from enum import StrEnum
from operator import attrgetter
from typing import cast

from propcache import cached_property

from rules.brigades.ground import Land, land_of
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.mechanics.table.layout import Body, Layout, layout_of
from rules.brigades.mechanics.table.shapes import TOUCH, speck
from rules.brigades.profiles import LONG_EDGE
from rules.brigades.unit import Unit
from rules.core.chance.dice import LooseDice
from rules.core.game import referee as core
from rules.core.game.battle import BaseBattle
from rules.core.game.standing_orders import StandingOrder
from rules.core.refusals import Illegal
from rules.core.sides import Side

TURNS, MOST_TURNS = 6, 8
"""A battle usually lasts the first number of turns, and until dusk at most the second (C49)."""


_PLACING = attrgetter("footprint", "confused", "absent")


class PhaseName(StrEnum):
    DEPLOYMENT = "deployment"
    COMMAND = "command"
    CHARACTER = "character"
    """The rules count this as the end of the Command phase, when characters move."""
    SHOOTING = "shooting"
    COMBAT = "combat"


class CommandProgress(StrEnum):
    """How far a Command phase has got (C4)."""

    START = "start"
    INITIATIVE = "initiative"
    HOMING = "homing"
    ORDERS = "orders"


class Scenario(StrEnum):
    PITCHED = "pitched"
    DUSK = "dusk"
    """A die decides the number of turns (C49)."""
    BREAKTHROUGH = "breakthrough"
    """The optional rule of C40 is in force."""


@dataclass(frozen=True, slots=True)
class Aftermath:
    """A round of combat has been won, and the winners have yet to choose what they do (C37)."""

    winners: tuple[str, ...]
    """These winners have yet to choose."""
    fought: tuple[str, ...]
    retreated: tuple[tuple[str, int], ...]
    """These beaten units survive, and each went so far. With none, the winners may advance."""
    outflanked: tuple[tuple[str, str], ...] = ()
    """The bars on pursuit are lifted for these pairs of a winner and a loser."""
    first_round: bool = False
    fall_back: int | None = None
    """The winners share this one roll for falling back, once it has been made (C39)."""


@dataclass
class Battle(BaseBattle[Unit]):
    units: dict[str, Unit]
    scenario: Scenario = Scenario.PITCHED
    turns: int = TURNS
    phase: PhaseName = PhaseName.DEPLOYMENT
    stage: CommandProgress = CommandProgress.START
    commander: str | None = None
    """This character gave the last order."""
    faltering: tuple[str, ...] = ()
    """These units have just failed a first order, and may move at half pace (C14)."""
    followers: tuple[tuple[str, str], ...] = ()
    """In each pair, the first unit may follow the charge that the second has just made (C21)."""
    aftermath: Aftermath | None = None
    pressing: tuple[str, ...] = ()
    """These units' engagements must be fought before any other, the most urgent first."""
    unattended: bool = False
    """The active player has left the rest of the Combat phase to standing orders."""
    foresight: tuple[Side, ...] = ()
    """These sides have a re-roll in hand from the Foresight spell (C62)."""
    conceded: Side | None = None

    CASUALTY_RULE, ACTIVATION_RULE = "C2", "C15"

    def copy(self) -> "Battle":
        twin = copy(self)
        twin.units = {id: unit.copy() for id, unit in self.units.items()}
        return twin

    def without_standing_orders(self) -> "Battle":
        """Give a view for odds and the computer, which must not use the enemy's secret choices."""
        twin = copy(self)
        twin.standing = {}
        return twin

    def wish(self, order: StandingOrder, unit: Unit) -> str:
        """Give the choice that a unit has been told to make, in advance."""
        return order.of(self.standing, unit.side, unit.id)

    def known_as(self, unit: Unit) -> str:
        named = unit.is_character and unit.kind not in unit.name.casefold()
        return f"{unit.name} {unit.kind}" if named else unit.name

    def present(self, text: str, prefer: Side | None = None) -> Unit:
        """Find a unit as `find` does, and refuse one that is not on the table."""
        unit = self.find(text, prefer)
        if not unit.on_table:
            raise Illegal(f"{unit} is not on the table.", "C10" if unit.absent else "C4")
        return unit

    def each(self, ids: Iterable[str]) -> list[Unit]:
        """List the units with these ids, leaving out any that are not on the table."""
        return [unit for id in ids if (unit := self.units[id]).on_table]

    def troops(self, side: Side | None = None) -> list[Unit]:
        """List the units on the table, without the characters."""
        return [unit for unit in self._on_table(side) if not unit.is_character]

    def characters(self, side: Side) -> list[Unit]:
        return [unit for unit in self._on_table(side) if unit.is_character]

    def _on_table(self, side: Side | None) -> list[Unit]:
        initials = side.label[0] if side else "RB"
        return [unit for id, unit in self.units.items() if id[0] in initials and unit.on_table]

    def enemies_near(self, unit: Unit, distance: float) -> list[Unit]:
        """List the enemy units within a distance, nearest first."""
        near = (enemy for enemy in self.troops(unit.side.enemy) if unit.within(distance, enemy))
        return sorted(near, key=unit.gap)

    def near_enemy(self, side: Side, place: Footprint) -> bool:
        """Say whether a unit could be engaged in a place. It is quicker than a new layout."""
        return any(place.within(2 * LONG_EDGE, e.footprint) for e in self.troops(side.enemy))

    def retinue(self, unit: Unit) -> list[Unit]:
        """List the characters who have joined a unit."""
        return [u for u in self.units.values() if u.joined == unit.id and not u.destroyed]

    def post(self, unit: Unit) -> Footprint:
        """Give what a unit measures from. A character may use its host's, or a point (C63, F3)."""
        if unit.joined:
            return self.units[unit.joined].footprint
        if unit.sheet.mount and unit.is_character:
            return Footprint((speck(unit.stands[0]),))
        return unit.base_at(unit.stands[0]) if unit.is_round else unit.footprint

    def gap(self, one: Unit, other: Unit) -> float:
        gap = self.post(one).gap(self.post(other))
        return gap if gap > TOUCH else 0

    def in_contact(self, one: Unit, other: Unit) -> bool:
        return self.post(one).touches(self.post(other))

    def is_with(self, character: Unit, unit: Unit) -> bool:
        return character.joined == unit.id

    @cached_property
    def land(self) -> Land:
        return land_of(self.table)

    @property
    def layout(self) -> Layout:
        """The rules ask for this very often, so the last answer is kept until a unit changes."""
        now = list(map(_PLACING, self.units.values()))
        then, layout = vars(self).get("_layout", (None, None))
        if now != then:
            bodies = (
                Body(u.id, u.footprint, u.kind, u.name, u.sheet.built_ins, u.confused)
                for u in self.troops()
            )
            layout = layout_of(self.land, tuple(bodies))
            vars(self)["_layout"] = now, layout
        return cast(Layout, layout)

    def engaged(self, unit: Unit) -> bool:
        return (unit.joined or unit.id) in self.layout.engaged


Referee = core.Referee[Battle]


DRY_RUN_DICE = LooseDice(0)
"""A dry run rolls these, so that it gives away none of the battle's own rolls."""
