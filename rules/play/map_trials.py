"""Tries a map out, so that no battle can begin on one that it would be stuck on."""

from dataclasses import replace
from typing import Any

from rules.core.armies.lists import ArmyList
from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Setup
from rules.core.game.ruleset import Ruleset
from rules.core.refusals import Illegal, Refusal
from rules.core.sides import Side
from rules.core.table.scene import Scene
from rules.core.table.terrain import Table


def deployed(ruleset: Ruleset[Any], table: Table, army: ArmyList) -> Any:
    """Set an army up on both edges, as a deadline would, or refuse with the cause."""
    dice = LooseDice(0)
    try:
        state = ruleset.play_on(ruleset.start(_setup(ruleset, table, army)), dice).state
        while not state.turn and (decision := ruleset.decision(state)):
            side = decision.sides[0]
            state = ruleset.play(state, side, ruleset.late_order(state, side), dice).state
    except Refusal as refusal:
        text = f"{army.name} cannot deploy on {table.name}. {refusal.message}"
        raise Illegal(f"{text} The deployment zones need more open ground.", refusal.rule) from None
    return state


def scene(ruleset: Ruleset[Any], table: Table, points: int) -> Scene:
    """Describe a map with its deployment zones and its objectives, and no armies."""
    army = ruleset.armoury().armies_of(points)[0]
    board = ruleset.scene(ruleset.start(_setup(ruleset, table, army)).state, None)
    size = f"{table.width:g} × {table.depth:g} {table.measure}"
    places = "; ".join(f"{piece.kind} at {piece.outline[0]}" for piece in table.terrain)
    return replace(
        board, title=table.name, phase=size, scores=(), pieces=(), places=places or "Open ground"
    )


def _setup(ruleset: Ruleset[Any], table: Table, army: ArmyList) -> Setup:
    scenario = "objectives" if "objectives" in ruleset.scenarios else next(iter(ruleset.scenarios))
    return Setup(dict.fromkeys(Side, army), table, scenario)
