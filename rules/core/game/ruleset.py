"""A ruleset: the one object through which every front end plays a game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, cast

from pydantic import TypeAdapter

from rules.core.armies.armoury import Armoury
from rules.core.armies.lists import ArmyList, Choice, Pack
from rules.core.chance import forms
from rules.core.chance.dice import Dice, LooseDice
from rules.core.chance.events import Event, Result
from rules.core.chance.forms import Form
from rules.core.game import auras, rule_notes
from rules.core.game.adjuster import Adjuster
from rules.core.game.answers import (
    Card,
    Outcome,
    Setup,
)
from rules.core.game.battle import AnyBattle
from rules.core.game.playing import Playing
from rules.core.game.positions import Position
from rules.core.game.referee import Referee
from rules.core.glossary.articles import Article
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.terrain import Ground, Table
from rules.core.text import lenient
from rules.core.text.words import listing


class Ruleset(Playing[AnyBattle]):
    """A game subclasses this to name itself and its parts. Every method has a working default.

    It starts, saves and ends battles. `Playing` has the methods for a battle that is under way,
    and these parts: `title`, `turns`, `views`, `standing_orders`, `measure`, `verbs`, `computer`.
    """

    key: str
    about: str
    scenarios: Mapping[str, str]
    """This says what each scenario is about. The first is the default."""
    battle_type: type[AnyBattle]
    armoury_type: type[Armoury]
    position_type: type[Position[Any]]
    adjuster: Adjuster[AnyBattle] = Adjuster()
    forms: Sequence[Form] = ()
    """`/resolve` rolls these for players at a real table."""
    lacks: Mapping[str, tuple[str, str]] = {}
    """For a move that other games have, such as "back", this says why not, and by which rule."""
    has_brigades = False
    """Units that stand together can share one order, as in `R1 R2 advance 20`."""

    @cached_property
    def grounds(self) -> Sequence[Ground]:
        """List the kinds of terrain that it has rules for. By default, its maps show them all."""
        maps = self.armoury().catalogue().maps
        return [kind for kind in Ground if any(table.pieces(kind) for table in maps)]

    def armoury(self, packs: Sequence[Pack] = ()) -> Armoury:
        """Give the factions, armies and maps, as a server that has these packs sees them."""
        return self.armoury_type(packs)

    def faults(self, army: ArmyList, table: Table | None = None) -> list[Illegal]:
        """List every reason why an army, with the pack that it carries, cannot take the field."""
        armoury = self.armoury_type.of(army)
        return armoury.faults(army) or (armoury.table_faults(army, table) if table else [])

    def glossary(self) -> Sequence[Article]:
        return self.armoury().rulebook({})

    def require_size(self, points: int) -> None:
        armoury = self.armoury()
        if not armoury.allows_size(points):
            raise Illegal(f"A {self.title} battle is {armoury.sizes_in_words}, not {points}.")

    def require_armies(self, points: int) -> list[ArmyList]:
        self.require_size(points)
        if not (armies := self.armoury().armies_of(points)):
            sizes = listing(map(str, self.armoury().sizes), "or")
            raise Illegal(f"No ready-made {self.title} army suits {points}. Choose {sizes}.")
        return armies

    def resolve(self, text: str, dice: Dice) -> list[Event]:
        """Roll an attack or a test from the numbers that a player at a real table typed."""
        return forms.resolve(self.forms, text, dice)

    def start(self, setup: Setup) -> Outcome[AnyBattle]:
        units: dict[str, Any] = {}
        for side in Side:
            army = setup.armies[side]
            if faults := self.faults(army, setup.table):
                raise faults[0]
            units |= {unit.id: unit for unit in self._muster(army, side)}
        armies = {side: setup.armies[side].name for side in Side}
        battle = self.battle_type(table=setup.table, armies=armies, units=units)
        battle.turns = setup.turns or self.turns.count
        self.turns.open(battle)
        referee = Referee(battle, LooseDice(0))
        referee.note(f"{self.scenarios[setup.scenario]}. The field is {setup.table.name}.")
        if battle.turns != self.turns.count:
            referee.note(f"The players have agreed on {battle.turns} {self.turns.noun}s.")
        for side in Side:
            referee.note(self._roll_call(battle, side, setup.armies[side]))
        for note in rule_notes.at_the_start(battle):
            referee.note(note)
        self.prepare(referee, setup)
        return referee.outcome()

    def in_muster_order(self, army: ArmyList) -> Sequence[Choice]:
        """List an army's choices in the order in which its units are numbered."""
        return army.units

    def prepare(self, referee: Referee[AnyBattle], setup: Setup) -> None:
        """Set whatever else a new battle needs, such as its scenario. It rolls no dice."""

    def position(self, document: Mapping[str, Any]) -> AnyBattle:
        """Make the battle that a position file describes."""
        position = lenient.validate(self.position_type, document)
        maps = self.armoury_type.catalogue().maps
        battle = cast(AnyBattle, position.set_up(self.battle_type, self.turns, maps))
        auras.spread(battle)
        return battle

    def card(self, battle: AnyBattle, viewer: Side | None, name: str) -> Card:
        """Answer `/unit` with the game's own card, and then the unit's special rules."""
        card, unit = self.views.card(battle, viewer, name), battle.lookup(name, viewer)
        if unit.given_names:
            card = replace(card, title=f"{unit.id} {self.views.line(battle, viewer, unit).name}")
        return card if unit.destroyed else rule_notes.with_rules(card, unit, self.armoury())

    def save(self, battle: AnyBattle) -> bytes:
        return self._adapter.dump_json(battle)

    def load(self, saved: bytes) -> AnyBattle:
        return cast(AnyBattle, self._adapter.validate_json(saved))

    def end(self, battle: AnyBattle, result: Result) -> Outcome[AnyBattle]:
        """Stop the battle for a reason outside the rules, such as a concession."""
        referee = Referee.on_a_copy(battle)
        referee.end(result)
        return referee.outcome()

    @property
    def _adapter(self) -> TypeAdapter[Any]:
        return _adapter_for(cast(type, self.battle_type))

    def _muster(self, army: ArmyList, side: Side) -> list[Any]:
        units = self.armoury_type.of(army).muster(army, side)
        for unit, choice in zip(units, self.in_muster_order(army), strict=False):
            named = (part for part in choice.parts if part.called)
            unit.given_names = tuple(
                (part.entry if choice.retinue else unit.name, part.called) for part in named
            )
        return units

    def _roll_call(self, battle: AnyBattle, side: Side, army: ArmyList) -> str:
        units = "; ".join(f"{unit.id} {self.views.name(unit)}" for unit in battle.army(side))
        return f"{side.label}: {army.name} ({army.faction}). {units}."


@cache
def _adapter_for(battle_type: type) -> TypeAdapter[Any]:
    """A ruleset is sent to other processes, and an adapter cannot be, so it is kept here."""
    return TypeAdapter(battle_type)
