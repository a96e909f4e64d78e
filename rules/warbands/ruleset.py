"""Warbands' answers to the questions that every ruleset is asked."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from shapely.geometry.base import BaseGeometry

from rules.core.armies.armoury import Armoury
from rules.core.armies.lists import ArmyList, Pack
from rules.core.chance.events import Note
from rules.core.game.answers import (
    Action,
    Card,
    Decision,
    Level,
    Moment,
    Odds,
    Option,
    Outcome,
    Setup,
    Slot,
    UnitLine,
)
from rules.core.game.refereed import Refereed, Rehearsal
from rules.core.glossary.articles import Article
from rules.core.loose import obstacles
from rules.core.orders.order import Clause
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Block
from rules.core.table.scene import Piece, Scene
from rules.core.table.terrain import Table
from rules.warbands import (
    charges,
    computer,
    deployment,
    fights,
    foresight,
    glossary,
    ground,
    odds_card,
    options,
    positions,
    previews,
    resolve,
    turns,
    verbs,
)
from rules.warbands.armies.armoury import GOLD, WarbandsArmoury
from rules.warbands.battle import Battle, PhaseName, Referee
from rules.warbands.commands import carry_out
from rules.warbands.views import board, cards


class Warbands(Refereed[Battle]):
    key = "warbands"
    title = "Warbands"
    about = "Heroes, monsters and loose fantasy units, five rounds, a whole army at a time."
    sizes = WarbandsArmoury.sizes
    default_points = GOLD
    scenarios: Mapping[str, str] = {"plunder": "Plunder: win objectives, chests and quests"}
    verbs = verbs.VERBS
    blanket_orders = tuple(foresight.BLANKET_ORDERS)
    standing_orders = (fights.TARGET,)
    forms = resolve.FORMS
    battle_type = Battle

    def glossary(self) -> Sequence[Article]:
        return glossary.entries()

    def maps(self, points: int) -> Sequence[Table]:
        return WarbandsArmoury.catalogue().maps

    def armies(self) -> Sequence[ArmyList]:
        return WarbandsArmoury.catalogue().armies

    def armoury(self, packs: Sequence[Pack] = ()) -> Armoury:
        return WarbandsArmoury(packs)

    def faults(self, army: ArmyList, table: Table | None = None) -> list[Illegal]:
        kit = WarbandsArmoury.of(army)
        if (found := kit.faults(army)) or not table:
            return found
        return deployment.misfits(table, [u for side in Side for u in kit.muster(army, side)])

    def start(self, setup: Setup) -> Outcome[Battle]:
        ground.require_playable(setup.table)
        battle = Battle(table=setup.table, armies={}, units={})
        lines = [f"{self.scenarios[setup.scenario]}. The field is {setup.table.name}."]
        for side in Side:
            army = setup.armies[side]
            if faults := self.faults(army, setup.table):
                raise faults[0]
            units = WarbandsArmoury.of(army).muster(army, side)
            battle.armies[side] = army.name
            battle.units |= {unit.id: unit for unit in units}
            roll = "; ".join(map(str, units))
            lines.append(f"{side.label}: {army.name} ({army.faction}). {roll}.")
        return Outcome(battle, tuple(Note(text=line) for line in lines))

    def position(self, document: Mapping[str, Any]) -> Battle:
        return positions.set_up(document)

    def decision(self, state: Battle) -> Decision | None:
        return turns.decision(state)

    def options(
        self, state: Battle, side: Side, unit: str | None = None, after: str = ""
    ) -> list[Option]:
        return [] if after else options.options(state, side, unit)

    def can(self, state: Battle, side: Side, unit: str, action: Action) -> bool:
        due = side in turns.awaited(state) and action in (
            turns.ACTIONS.get(state.phase),
            Action.HOLD,
        )
        return (
            due and (found := state.find(unit, side)).side is side and turns.can_act(state, found)
        )

    def awaits(self, state: Battle, side: Side) -> bool:
        return side in turns.awaited(state) and state.phase is not PhaseName.MORALE

    def carry_out(self, referee: Referee, side: Side, commands: Sequence[Clause]) -> None:
        carry_out(referee, side, commands)

    def carry_on(self, referee: Referee) -> bool:
        return turns.proceed(referee)

    def late_order(self, state: Battle, side: Side) -> str:
        return options.options(state, side, None)[0].order

    def view(self, state: Battle, viewer: Side | None) -> Scene:
        return board.scene(state)

    def stance(self, state: Battle, piece: Piece) -> Block:
        return piece.block.at(state.units[piece.id].bases.centre)

    def field_of_view(self, state: Battle, unit: str) -> BaseGeometry:
        return obstacles.field_of_view(state.units[unit].bases, ground.walls(state.table))

    def reach(self, state: Battle, unit: str) -> BaseGeometry | None:
        return charges.likely_ground(state, state.units[unit])

    def roster(self, state: Battle, viewer: Side | None) -> list[UnitLine]:
        return board.roster(state)

    def card(self, state: Battle, viewer: Side | None, unit: str) -> Card:
        return cards.unit_card(state, viewer, unit)

    def measure(self, state: Battle, viewer: Side | None, start: str, end: str) -> Card:
        return cards.measure(state, viewer, start, end)

    def odds(self, state: Battle, viewer: Side | None, unit: str, target: str) -> Odds:
        return odds_card.between(state, viewer, unit, target)

    def rehearse(self, state: Battle, side: Side, commands: Sequence[Clause]) -> Rehearsal[Battle]:
        return previews.rehearse(state, side, commands)

    def schedule(self, state: Battle, side: Side, order: str) -> Slot:
        return foresight.schedule(state, side, order)

    def skip_to(self, state: Battle, side: Side, moment: Moment) -> Battle:
        return foresight.skip_to(state, moment)

    def advise(self, state: Battle, side: Side, level: Level, luck: random.Random) -> str:
        return computer.advise(state, side, level, luck)

    def draft(self, state: Battle, side: Side, level: Level, luck: random.Random) -> list[str]:
        return computer.draft(state, side, level, luck)

    def facts(self, state: Battle) -> dict[str, Any]:
        return board.facts(state)
