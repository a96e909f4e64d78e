"""Regiments' answers to the questions that every ruleset is asked."""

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
from rules.core.game.old_ruleset import Forecast
from rules.core.game.refereed import Refereed, Rehearsal
from rules.core.glossary.articles import Article
from rules.core.orders.order import Clause
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.scene import Scene
from rules.core.table.terrain import Table
from rules.regiments import closeups, computer, foresight, glossary, positions, resolve, turns
from rules.regiments.armies import muster
from rules.regiments.armies.armoury import RegimentsArmoury
from rules.regiments.armies.catalogue import catalogue
from rules.regiments.armies.factions import MOST_UNITS
from rules.regiments.battle import Battle, PhaseName, Referee, Scenario
from rules.regiments.phases.deployment import zones
from rules.regiments.phases.strategic import dry_run, options
from rules.regiments.verbs import VERBS, carry_out
from rules.regiments.views import board, cards, odds


class Regiments(Refereed[Battle]):
    key = "regiments"
    title = "Regiments"
    about = "Blocks of fantasy troops, seven turns, one unit at a time."
    sizes = tuple(MOST_UNITS)
    default_points = 1000
    scenarios: Mapping[str, str] = {
        Scenario.PITCHED: "Pitched battle: destroy more than you lose",
        Scenario.OBJECTIVES: "Objectives: hold the markers as well",
    }
    verbs = VERBS
    blanket_orders = tuple(foresight.BLANKET_ORDERS)
    reactions: Mapping[str, Action] = {
        "hold": Action.HOLD,
        "counter-charge": Action.CHARGE,
        "flee": Action.FLEE,
    }
    forms = resolve.FORMS
    battle_type = Battle

    def glossary(self) -> Sequence[Article]:
        return glossary.entries()

    def maps(self, points: int) -> Sequence[Table]:
        large = points > zones.MOST_POINTS_ON_SMALL_TABLE
        size = zones.LARGE_TABLE if large else zones.SMALL_TABLE
        return [table for table in catalogue().maps if zones.size_of(table) is size]

    def armies(self) -> Sequence[ArmyList]:
        return catalogue().armies

    def armoury(self, packs: Sequence[Pack] = ()) -> Armoury:
        return RegimentsArmoury(packs)

    def faults(self, army: ArmyList, table: Table | None = None) -> list[Illegal]:
        return muster.faults(army, table)

    def start(self, setup: Setup) -> Outcome[Battle]:
        for army in setup.armies.values():
            if faults := self.faults(army, setup.table):
                raise faults[0]
        battle = Battle(
            table=setup.table,
            armies={side: setup.armies[side].name for side in Side},
            units={u.id: u for side in Side for u in muster.units(setup.armies[side], side)},
            scenario=Scenario(setup.scenario),
            holders=(None,) * len(setup.table.objectives),
        )
        lines = [f"{self.scenarios[setup.scenario]}. The field is {setup.table.name}."]
        for side in Side:
            army = setup.armies[side]
            units = "; ".join(f"{unit.id} {board.title(unit)}" for unit in battle.army(side))
            lines.append(f"{side.label}: {army.name} ({army.faction}). {units}.")
        return Outcome(battle, tuple(Note(text=line) for line in lines))

    def position(self, document: Mapping[str, Any]) -> Battle:
        return positions.set_up(document)

    def decision(self, state: Battle) -> Decision | None:
        return turns.decision(state)

    def options(
        self, state: Battle, side: Side, unit: str | None = None, after: str = ""
    ) -> list[Option]:
        if after and state.phase is not PhaseName.STRATEGIC:
            return []  # Only an activation has more than one step.
        return options.options(state, side, unit, after)

    def can(self, state: Battle, side: Side, unit: str, action: Action) -> bool:
        return side in turns.awaited(state) and turns.can(state, state.find(unit, side), action)

    def awaits(self, state: Battle, side: Side) -> bool:
        return side in turns.awaited(state) and state.phase is not PhaseName.COMBAT

    def carry_out(self, referee: Referee, side: Side, commands: Sequence[Clause]) -> None:
        carry_out(referee, side, commands)

    def carry_on(self, referee: Referee) -> bool:
        return turns.proceed(referee)

    def late_order(self, state: Battle, side: Side) -> str:
        return turns.late_order(state, side)

    def view(self, state: Battle, viewer: Side | None) -> Scene:
        return board.scene(state, viewer)

    def field_of_view(self, state: Battle, unit: str) -> BaseGeometry:
        return closeups.field_of_view(state, state.units[unit])

    def reach(self, state: Battle, unit: str) -> BaseGeometry | None:
        return closeups.reach(state, state.units[unit])

    def roster(self, state: Battle, viewer: Side | None) -> list[UnitLine]:
        return board.roster(state, viewer)

    def card(self, state: Battle, viewer: Side | None, unit: str) -> Card:
        return cards.unit_card(state, viewer, unit)

    def measure(self, state: Battle, viewer: Side | None, start: str, end: str) -> Card:
        return cards.measure(state, viewer, start, end)

    def odds(self, state: Battle, viewer: Side | None, unit: str, target: str) -> Odds:
        return odds.between(state, viewer, unit, target)

    def rehearse(self, state: Battle, side: Side, commands: Sequence[Clause]) -> Rehearsal[Battle]:
        return dry_run.rehearse(state, side, commands)

    def schedule(self, state: Battle, side: Side, order: str) -> Slot:
        return foresight.schedule(state, side, order)

    def skip_to(self, state: Battle, side: Side, moment: Moment) -> Battle:
        return foresight.skip_to(state, side, moment)

    def foresee(self, state: Battle, side: Side, order: str) -> Forecast[Battle]:
        """Without a rehearsal's odds, since the computer asks this very often."""
        self.clauses(state, side, "pass" if order in self.blanket_orders else order)
        return foresight.foresee(state, side, order)

    def advise(self, state: Battle, side: Side, level: Level, luck: random.Random) -> str:
        return computer.advise(state, side, level, luck)

    def draft(self, state: Battle, side: Side, level: Level, luck: random.Random) -> list[str]:
        return computer.draft(state, side, level, luck)

    def facts(self, state: Battle) -> dict[str, Any]:
        return board.facts(state)
