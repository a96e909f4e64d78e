"""Squads' answers to the questions that every ruleset is asked."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from shapely.geometry.base import BaseGeometry

from rules.core.armies.armoury import Armoury
from rules.core.armies.lists import ArmyList, Pack
from rules.core.chance.dice import LooseDice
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
from rules.core.game.refereed import Refereed, Rehearsal
from rules.core.glossary.articles import Article
from rules.core.loose import obstacles
from rules.core.orders.order import Clause
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Block
from rules.core.table.scene import Piece, Scene
from rules.core.table.terrain import Table
from rules.squads import computer, glossary, ground, positions, resolve, turns, verbs
from rules.squads.armies.armoury import CAPS, DEFAULT_CAP, SquadsArmoury
from rules.squads.battle import Battle, Referee
from rules.squads.mechanics import odds
from rules.squads.mechanics.casualties import CASUALTIES
from rules.squads.phases import bid, deployment
from rules.squads.phases.activations import dry_run, options
from rules.squads.unit import Unit
from rules.squads.views import cards, views


class Squads(Refereed[Battle]):
    key = "squads"
    title = "Squads"
    about = "Science-fiction infantry, tanks and aircraft, five rounds, one unit at a time."
    sizes = CAPS
    default_points = DEFAULT_CAP
    scenarios: Mapping[str, str] = {"objectives": "Objectives: hold the three markers"}
    verbs = verbs.VERBS
    blanket_orders = (dry_run.THE_REST_HOLD,)
    standing_orders = (CASUALTIES,)
    forms = resolve.FORMS
    battle_type = Battle

    def glossary(self) -> Sequence[Article]:
        return glossary.entries()

    def maps(self, points: int) -> Sequence[Table]:
        return SquadsArmoury.catalogue().maps

    def armies(self) -> Sequence[ArmyList]:
        return SquadsArmoury.catalogue().armies

    def armoury(self, packs: Sequence[Pack] = ()) -> Armoury:
        return SquadsArmoury(packs)

    def faults(self, army: ArmyList, table: Table | None = None) -> list[Illegal]:
        faults = SquadsArmoury.of(army).faults(army)
        if faults or not table:
            return faults
        if all(deployment.lay_out(table, _muster(army, side)) for side in Side):
            return []
        return [Illegal(f"{army.name} has too many bases to fit its deployment zone.", "Q16")]

    def start(self, setup: Setup) -> Outcome[Battle]:
        ground.require_known(setup.table)
        for army in setup.armies.values():
            if faults := self.faults(army, setup.table):
                raise faults[0]
        units = {unit.id: unit for side in Side for unit in _muster(setup.armies[side], side)}
        battle = Battle(setup.table, {side: setup.armies[side].name for side in Side}, units)
        referee = Referee(battle, LooseDice(0))
        referee.note(f"{self.scenarios[setup.scenario]}. The field is {setup.table.name}.")
        for side in Side:
            army, listed = setup.armies[side], "; ".join(map(str, battle.army(side)))
            referee.note(f"{side.label}: {army.name} ({army.faction}). {listed}.")
        bid.open_bids(referee, {side: setup.armies[side].points for side in Side})
        return referee.outcome()

    def position(self, document: Mapping[str, Any]) -> Battle:
        return positions.set_up(document)

    def decision(self, state: Battle) -> Decision | None:
        return turns.decision(state)

    def options(
        self, state: Battle, side: Side, unit: str | None = None, after: str = ""
    ) -> list[Option]:
        return options.options(state, side, unit, after)

    def can(self, state: Battle, side: Side, unit: str, action: Action) -> bool:
        return options.can(state, side, state.find(unit, side), action)

    def carry_out(self, referee: Referee, side: Side, commands: Sequence[Clause]) -> None:
        turns.carry_out(referee, side, commands)

    def carry_on(self, referee: Referee) -> bool:
        return turns.proceed(referee)

    def late_order(self, state: Battle, side: Side) -> str:
        return turns.late_order(state, side)

    def view(self, state: Battle, viewer: Side | None) -> Scene:
        return views.scene(state)

    def field_of_view(self, state: Battle, unit: str) -> BaseGeometry:
        viewer = state.units[unit]
        walls = () if viewer.profile.flies else ground.walls(state.table)
        return obstacles.field_of_view(viewer.bases, walls, viewer.facing)

    def reach(self, state: Battle, unit: str) -> BaseGeometry | None:
        reach = dry_run.charge_reach(state, state.units[unit])
        return state.units[unit].bases.surroundings(reach) if reach else None

    def stance(self, state: Battle, piece: Piece) -> Block:
        return piece.block.at(state.units[piece.id].bases.centre)

    def nudge(self, state: Battle, side: Side, order: str, nudge: Nudge) -> str:
        nudged = super().nudge(state, side, order, nudge)
        given = verbs.parse(order)
        if any(isinstance(step, verbs.Run) for step in given):
            nudged = nudged.replace(" to ", " run to ", 1)
        veers = (f"veer {step.heading:g}" for step in given if isinstance(step, verbs.Veer))
        return "; ".join([nudged, *veers])

    def roster(self, state: Battle, viewer: Side | None) -> list[UnitLine]:
        return views.roster(state)

    def card(self, state: Battle, viewer: Side | None, unit: str) -> Card:
        return cards.unit_card(state, viewer, unit)

    def measure(self, state: Battle, viewer: Side | None, start: str, end: str) -> Card:
        return cards.measure(state, viewer, start, end)

    def odds(self, state: Battle, viewer: Side | None, unit: str, target: str) -> Odds:
        return odds.between(state, viewer, unit, target)

    def rehearse(self, state: Battle, side: Side, commands: Sequence[Clause]) -> Rehearsal[Battle]:
        return dry_run.rehearse(state, side, commands)

    def schedule(self, state: Battle, side: Side, order: str) -> Slot:
        return dry_run.schedule(state, side, order)

    def skip_to(self, state: Battle, side: Side, moment: Moment) -> Battle:
        return dry_run.skip_to(state, side, moment)

    def advise(self, state: Battle, side: Side, level: Level, luck: random.Random) -> str:
        return computer.advise(state, side, level, luck)

    def draft(self, state: Battle, side: Side, level: Level, luck: random.Random) -> list[str]:
        return computer.draft(state, side, level, luck)

    def facts(self, state: Battle) -> dict[str, Any]:
        return views.facts(state)


def _muster(army: ArmyList, side: Side) -> list[Unit]:
    recruits = enumerate(SquadsArmoury.of(army).recruits(army), 1)
    return [Unit.muster(side.unit_id(number), each.entry.profile) for number, each in recruits]
