"""Brigades' answers to the questions that every ruleset is asked."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from shapely.geometry.base import BaseGeometry

from rules.brigades import (
    commands,
    computer,
    glossary,
    ground,
    muster,
    nudging,
    options,
    planning,
    positions,
    previews,
    resolve,
    turns,
    verbs,
)
from rules.brigades.armies.armoury import BrigadesArmoury
from rules.brigades.battle import MOST_TURNS, TURNS, Battle, PhaseName, Referee, Scenario
from rules.brigades.catalogue import catalogue
from rules.brigades.mechanics.fighting import odds_text
from rules.brigades.mechanics.standing_orders import STANDING_ORDERS
from rules.brigades.phases.deployment import placement
from rules.brigades.unit import Unit
from rules.brigades.views import board, cards, shaded_ground
from rules.core.armies.armoury import Armoury
from rules.core.armies.lists import ArmyList, Pack
from rules.core.chance.events import Note, Result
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


class Brigades(Refereed[Battle]):
    key = "brigades"
    title = "Brigades"
    about = "Whole armies of small stands, which move only when their orders get through."
    sizes = (1000, 2000)
    default_points = 1000
    scenarios: Mapping[str, str] = {
        Scenario.PITCHED: f"Pitched battle: {TURNS} turns each",
        Scenario.DUSK: f"Until dusk: a die decides on {TURNS} to {MOST_TURNS} turns each",
        Scenario.BREAKTHROUGH: "Breakthrough: a first-round wipe-out earns a charging advance",
    }
    verbs = verbs.VERBS
    blanket_orders = tuple(planning.BLANKET_ORDERS)
    standing_orders = STANDING_ORDERS
    forms = resolve.FORMS
    battle_type = Battle
    near = 25

    def glossary(self) -> Sequence[Article]:
        return glossary.entries()

    def maps(self, points: int) -> Sequence[Table]:
        return catalogue().maps

    def armies(self) -> Sequence[ArmyList]:
        return catalogue().armies

    def armoury(self, packs: Sequence[Pack] = ()) -> Armoury:
        return BrigadesArmoury(packs)

    def faults(self, army: ArmyList, table: Table | None = None) -> list[Illegal]:
        return muster.faults(army, table)

    def start(self, setup: Setup) -> Outcome[Battle]:
        ground.require_known(setup.table)
        units = {}
        for side, army in sorted(setup.armies.items(), reverse=True):
            if faults := self.faults(army, setup.table):
                raise faults[0]
            troops_first = sorted(muster.sheets(army), key=lambda s: s.profile.type.is_character)
            for number, sheet in enumerate(troops_first, 1):
                units[side.unit_id(number)] = Unit.muster(side.unit_id(number), sheet)
        names = {side: setup.armies[side].name for side in Side}
        battle = Battle(setup.table, names, units, scenario=Scenario(setup.scenario))
        battle.to_act = placement.opener(battle)
        lines = [f"{self.scenarios[setup.scenario]}. The field is {setup.table.name}."]
        for side in Side:
            roll_call = "; ".join(map(str, battle.army(side)))
            lines.append(
                f"{side.label}: {names[side]} ({setup.armies[side].faction}). {roll_call}."
            )
        return Outcome(battle, tuple(Note(text=line) for line in lines))

    def position(self, document: Mapping[str, Any]) -> Battle:
        return positions.set_up(document)

    def decision(self, state: Battle) -> Decision | None:
        return turns.decision(state)

    def awaits(self, state: Battle, side: Side) -> bool:
        return side is turns.awaited(state)

    def options(
        self, state: Battle, side: Side, unit: str | None = None, after: str = ""
    ) -> list[Option]:
        return options.options(state, side, unit, after)

    def can(self, state: Battle, side: Side, unit: str, action: Action) -> bool:
        return options.can(state, side, state.find(unit, side), action)

    def clauses(self, state: Battle, side: Side, order: str) -> list[Clause]:
        steps = super().clauses(state, side, order)
        verbs.require_centimetres(order)
        return steps

    def carry_out(self, referee: Referee, side: Side, steps: Sequence[Clause]) -> None:
        commands.carry_out(referee, side, verbs.read(referee.battle, side, steps))

    def carry_on(self, referee: Referee) -> bool:
        return turns.proceed(referee)

    def late_order(self, state: Battle, side: Side) -> str:
        return "auto deploy" if state.phase is PhaseName.DEPLOYMENT else "pass"

    def end(self, state: Battle, result: Result) -> Outcome[Battle]:
        """A side that gives up scores nothing (C49)."""
        outcome = super().end(state, result)
        outcome.state.conceded = result.winner.enemy if result.winner else None
        return outcome

    def view(self, state: Battle, viewer: Side | None) -> Scene:
        return board.scene(state)

    def field_of_view(self, state: Battle, unit: str) -> BaseGeometry:
        return shaded_ground.field_of_view(
            state, state.units[unit], state.units[unit].sees_all_round
        )

    def reach(self, state: Battle, unit: str) -> BaseGeometry | None:
        return shaded_ground.reach(state, state.units[unit])

    def roster(self, state: Battle, viewer: Side | None) -> list[UnitLine]:
        return board.roster(state)

    def card(self, state: Battle, viewer: Side | None, unit: str) -> Card:
        return cards.unit_card(state, viewer, unit)

    def measure(self, state: Battle, viewer: Side | None, start: str, end: str) -> Card:
        return cards.measure(state, viewer, start, end)

    def odds(self, state: Battle, viewer: Side | None, unit: str, target: str) -> Odds:
        return odds_text.between(state, viewer, unit, target)

    def rehearse(self, state: Battle, side: Side, steps: Sequence[Clause]) -> Rehearsal[Battle]:
        return previews.rehearse(state, side, verbs.read(state, side, steps))

    def nudge(self, state: Battle, side: Side, order: str, nudge: Nudge) -> str:
        clauses = verbs.read(state, side, self.clauses(state, side, order))
        return nudging.nudged(state, side, clauses, nudge)

    def schedule(self, state: Battle, side: Side, order: str) -> Slot:
        return planning.schedule(state, side, order)

    def skip_to(self, state: Battle, side: Side, moment: Moment) -> Battle:
        return planning.skip_to(state, side, moment)

    def foresee(self, state: Battle, side: Side, order: str) -> Forecast[Battle]:
        """Its blanket orders are real orders, and not ways to pass."""
        rehearsal = self.rehearse(state, side, self.clauses(state, side, order))
        return Forecast(rehearsal.battle, order, tuple(rehearsal.cautions))

    def advise(self, state: Battle, side: Side, level: Level, luck: random.Random) -> str:
        return computer.advise(state, side, level, luck)

    def draft(self, state: Battle, side: Side, level: Level, luck: random.Random) -> list[str]:
        return computer.draft(state, side, level, luck)

    def facts(self, state: Battle) -> dict[str, Any]:
        return board.facts(state)
