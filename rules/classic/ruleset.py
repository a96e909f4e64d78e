"""Classic's answers to the questions that every ruleset is asked."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from shapely.geometry.base import BaseGeometry

from rules.classic import (
    commands,
    computer,
    foresight,
    glossary,
    ground,
    odds_card,
    options,
    positions,
    previews,
    resolve,
    turns,
)
from rules.classic.armies.armoury import POINTS, ClassicArmoury, unit_of
from rules.classic.battle import Battle, PhaseName, Referee
from rules.classic.mechanics import march, sight, standing
from rules.classic.phases import deployment
from rules.classic.phases.movement import nudging
from rules.classic.unit import Unit
from rules.classic.verbs import VERBS, Reserve
from rules.classic.views import cards, views
from rules.core.armies.armoury import Armoury
from rules.core.armies.lists import ArmyList, Pack
from rules.core.chance.events import Note
from rules.core.game.answers import (
    Action,
    Card,
    Decision,
    Level,
    Moment,
    Nudge,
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


class Classic(Refereed[Battle]):
    key = "classic"
    title = "Classic"
    about = "Old-school ranked fantasy: hit, wound and save, six turns, a whole army at a time."
    sizes = (POINTS,)
    default_points = POINTS
    scenarios: Mapping[str, str] = {
        "objectives": "Objectives: keep your army alive, and hold the markers at the end"
    }
    verbs = VERBS
    blanket_orders = tuple(foresight.BLANKET_ORDERS)
    standing_orders = standing.ALL
    forms = resolve.FORMS
    battle_type = Battle

    def glossary(self) -> Sequence[Article]:
        return glossary.entries()

    def maps(self, points: int) -> Sequence[Table]:
        return ClassicArmoury.catalogue().maps

    def armies(self) -> Sequence[ArmyList]:
        return ClassicArmoury.catalogue().armies

    def armoury(self, packs: Sequence[Pack] = ()) -> Armoury:
        return ClassicArmoury(packs)

    def faults(self, army: ArmyList, table: Table | None = None) -> list[Illegal]:
        faults = ClassicArmoury.of(army).faults(army)
        if faults or not table:
            return faults
        try:
            ground.require_known(table)
            for side in Side:  # Either edge may fall to it.
                deployment.lay_out(Battle(table, {}, {}), _units(army, side))
        except Illegal as fault:
            return [fault]
        return []

    def start(self, setup: Setup) -> Outcome[Battle]:
        for army in setup.armies.values():
            if faults := self.faults(army, setup.table):
                raise faults[0]
        units = {unit.id: unit for side in Side for unit in _units(setup.armies[side], side)}
        names = {side: setup.armies[side].name for side in Side}
        battle = Battle(setup.table, names, units, to_act=Side.BLUE)
        lines = [f"{self.scenarios[setup.scenario]}. The field is {setup.table.name}."] + [
            f"{side.label}: {army.name} ({army.faction}). {'; '.join(map(str, battle.army(side)))}."
            for side, army in setup.armies.items()
        ]
        return Outcome(battle, tuple(Note(text=line) for line in lines))

    def position(self, document: Mapping[str, Any]) -> Battle:
        return positions.set_up(document)

    def decision(self, state: Battle) -> Decision | None:
        return turns.decision(state)

    def awaits(self, state: Battle, side: Side) -> bool:
        return not state.result and side is state.to_act and state.phase is not PhaseName.COMBAT

    def options(
        self, state: Battle, side: Side, unit: str | None = None, after: str = ""
    ) -> list[Option]:
        if after or not self.awaits(state, side):
            return []
        return options.for_unit(state, state.find(unit, side)) if unit else options.for_army(state)

    def can(self, state: Battle, side: Side, unit: str, action: Action) -> bool:
        fitting = action in (Action.HOLD, turns.ACTIONS.get(state.phase))
        return fitting and self.awaits(state, side) and turns.may_act(state, state.find(unit, side))

    def carry_out(self, referee: Referee, side: Side, steps: Sequence[Clause]) -> None:
        commands.carry_out(referee, steps)

    def carry_on(self, referee: Referee) -> bool:
        return turns.proceed(referee)

    def late_order(self, state: Battle, side: Side) -> str:
        return turns.late_order(state)

    def rehearse(self, state: Battle, side: Side, steps: Sequence[Clause]) -> Rehearsal[Battle]:
        return previews.rehearse(state, steps)

    def nudge(self, state: Battle, side: Side, order: str, nudge: Nudge) -> str:
        if not state.turn:
            return super().nudge(state, side, order, nudge)
        steps = self.clauses(state, side, order)
        match previews.tried(state, steps).moves:
            case [move]:
                unit = state.units[move.unit.id]
                lead = "reserve " * isinstance(steps[0].step, Reserve)
                moves = (lead + step for step in nudging.nudged(state, unit, move, nudge))
                return f"{unit.id} {'; '.join(moves)}"
        raise Illegal("That order has no one move to adjust.")

    def view(self, state: Battle, viewer: Side | None) -> Scene:
        return views.scene(state)

    def field_of_view(self, state: Battle, unit: str) -> BaseGeometry:
        viewer = state.units[unit]
        return sight.field_of_view(state, viewer, viewer.sees_all_round)

    def reach(self, state: Battle, unit: str) -> BaseGeometry | None:
        charger = state.units[unit]
        try:
            march.require_free(state, charger, "charge")
        except Illegal:
            return None
        return sight.field_of_view(state, charger) & charger.block.shape.buffer(charger.reach)

    def roster(self, state: Battle, viewer: Side | None) -> list[UnitLine]:
        return views.roster(state)

    def card(self, state: Battle, viewer: Side | None, unit: str) -> Card:
        return cards.unit_card(state, viewer, unit)

    def measure(self, state: Battle, viewer: Side | None, start: str, end: str) -> Card:
        return cards.measure(state, viewer, start, end)

    def odds(self, state: Battle, viewer: Side | None, unit: str, target: str) -> Odds:
        return odds_card.between(state, viewer, unit, target)

    def schedule(self, state: Battle, side: Side, order: str) -> Slot:
        return foresight.schedule(state, side, order)

    def skip_to(self, state: Battle, side: Side, moment: Moment) -> Battle:
        return foresight.skip_to(state, side, moment)

    def foresee(self, state: Battle, side: Side, order: str) -> Forecast[Battle]:
        order = "pass" if order in self.blanket_orders else order
        return foresight.foresee(state, self.clauses(state, side, order), order)

    def advise(self, state: Battle, side: Side, level: Level, luck: random.Random) -> str:
        return computer.advise(state, level, luck)

    def draft(self, state: Battle, side: Side, level: Level, luck: random.Random) -> list[str]:
        return computer.draft(state, side, level, luck)

    def facts(self, state: Battle) -> dict[str, Any]:
        return views.facts(state)


def _units(army: ArmyList, side: Side) -> list[Unit]:
    recruits = ClassicArmoury.of(army).recruits(army)
    return [unit_of(recruit, side.unit_id(number)) for number, recruit in enumerate(recruits, 1)]
