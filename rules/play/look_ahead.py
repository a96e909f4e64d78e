"""The battle as a plan would leave it, for a player who is adding to the plan.

A draft counts as if it were live, and the enemy is taken to stand still.
"""

from contextlib import suppress
from dataclasses import replace

from rules.core.game import closeups
from rules.core.game.answers import Action, Option, Slot
from rules.core.game.battle import AnyBattle
from rules.core.game.ruleset import Ruleset
from rules.core.refusals import Refusal, if_legal
from rules.core.sides import Side
from rules.core.table.scene import Scene
from rules.play import cutting, plans
from rules.play.plans import Plan


def units(ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side) -> tuple[str, ...]:
    """List who can be planned for. In the last phase of all, a unit that has acted cannot."""
    now = ruleset.turns.moment(state)
    later = any(moment > now for moment in plans.open_moments(ruleset, state, side).values())
    return tuple(
        unit.id
        for unit in state.army(side)
        if not unit.destroyed
        if later or if_legal(plans.schedule, ruleset, state, side, f"{unit.id} hold") is not None
    )


def options(
    ruleset: Ruleset[AnyBattle], now: AnyBattle, side: Side, plan: Plan, unit: str
) -> tuple[AnyBattle, list[Option]]:
    """Give the battle to draw, and what a unit could do in the next of each phase."""
    moments = set(plans.open_moments(ruleset, now, side).values())
    if own := if_legal(plans.schedule, ruleset, now, side, f"{unit} hold"):
        moments.add(own.moment)
    shown, moved, found = now, False, list[Option]()
    for moment in sorted(moments):
        with suppress(Refusal):  # The unit may have no part in that phase.
            state = _before(ruleset, now, side, plan, Slot(moment, unit, idle=False))
            due = [
                option
                for option in ruleset.options(state, side, unit)
                if (slot := if_legal(plans.schedule, ruleset, now, side, option.order))
                and slot.moment == moment
            ]
            if moved:  # Only one state is drawn, and every ghost has to be legal in it.
                due = [option for option in due if option.action is not Action.MOVE]
            elif moved := any(option.action is Action.MOVE for option in due):
                shown = state
            is_next_turn = moment.turn > now.turn and ruleset.awaits(now, side)
            found += map(_for_next_turn, due) if is_next_turn else due
    return shown, found


def _for_next_turn(option: Option) -> Option:
    """Mark an option that a player who is to act now could take for one of this turn's."""
    return replace(option, label=f"{option.label} · next turn")


def before_order(
    ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, plan: Plan, order: str
) -> AnyBattle:
    """Give the battle that an order would find. Of several in one text, it is the first."""
    first, *_ = cutting.cut(ruleset, order)
    return _before(ruleset, state, side, plan, ruleset.turns.schedule(state, side, first))


def scene(ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, plan: Plan) -> Scene:
    """Show all of a plan's orders on one board."""
    if runs := list(plans.dry_runs(ruleset, state, side, plans.with_draft_live(plan).orders)):
        return closeups.of_dry_runs(ruleset.views, state, side, runs)
    return ruleset.scene(state, side)


def _before(
    ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, plan: Plan, slot: Slot
) -> AnyBattle:
    return plans.state_before(ruleset, state, side, plans.with_draft_live(plan), slot)
