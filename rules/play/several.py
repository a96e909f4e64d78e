"""Orders for several units, or for several phases: the first is given, and the rest are planned.

They travel as short forms in one text, such as `R1 advance 3; R2 shoot B1; the rest hold`.
"""

from dataclasses import replace
from typing import Any

from rules.core.game import closeups
from rules.core.game.answers import DryRun, Preview
from rules.core.game.ruleset import Ruleset
from rules.core.orders.order import Order
from rules.core.sides import Side
from rules.core.table.scene import Ghost
from rules.play.cutting import cut, short
from rules.play.order_queue import Queue, ahead_of
from rules.play.plans import Plan, Planned


def check(
    ruleset: Ruleset[Any], state: Any, side: Side, text: str, plan: Plan | None = None
) -> Queue:
    """Check some short forms, and refuse them all if any one would be refused."""
    return Queue(ruleset, state, side, plan).checked(text)


def begin(ruleset: Ruleset[Any], state: Any, side: Side, text: str, plan: Plan) -> tuple[str, Plan]:
    """Give the order to play now, and the plan with those that follow it at its head."""
    first, *others = cut(ruleset, text)
    if isinstance(first, Order) and len(first) == 1 and not others:
        return text, plan
    queue = check(ruleset, state, side, text)
    now, *later = queue.lines
    planned = [
        Planned(short(line.order), line.slot, _premises(line.run)) for line in later if line.slot
    ]
    return text if queue.as_typed else short(now.given), ahead_of(plan, planned)


def preview(
    ruleset: Ruleset[Any], state: Any, side: Side, text: str, plan: Plan | None = None
) -> Preview:
    """Preview one order or several. With a `plan`, they are shown as additions to it."""
    lines = check(ruleset, state, side, text, plan).lines
    each = [closeups.preview(ruleset.views, line.before, side, line.run) for line in lines]
    if len(each) == 1:
        return each[0]
    ghosts = {ghost.piece.id: Ghost(ghost.piece) for one in each for ghost in one.scene.ghosts}
    scene = replace(
        each[0].scene,
        ghosts=tuple(ghosts.values()),
        arrows=tuple(dict.fromkeys(arrow for one in each for arrow in one.scene.arrows)),
        focus=tuple(point for one in each for point in one.scene.focus),
        areas=(),
    )
    told = (
        ["These are played in order. Any that must wait become your plan."] if plan is None else []
    )
    for one in each:  # A message has room for what each unit does, and for the warnings.
        told += [*one.lines[:1], *(line for line in one.lines[1:] if line.startswith("⚠"))]
    return Preview(None, tuple(told), scene)


def _premises(run: DryRun[Any]) -> tuple[str, ...]:
    return tuple(run.cautions if run.premises is None else run.premises)
