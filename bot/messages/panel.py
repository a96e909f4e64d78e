"""The private panel: pick a unit, pick an order, look at it, nudge it, and confirm."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from bot.games.session import Session
from bot.messages import pickers, plan_sheet
from bot.messages.message import (
    Button,
    Choice,
    Menu,
    Message,
    Row,
    Style,
    Upload,
    menus_of,
    rows_of,
)
from bot.messages.presses import (
    ConfirmOrder,
    NudgeOrder,
    OpenPanel,
    OpenStandingOrders,
    PickUnit,
    PreviewOrder,
)
from bot.messages.text import BADGES, MAX_CONTENT, code, escape, prose
from rules.core.game.answers import Action, Lens, Nudge, Option, Slot
from rules.core.game.battle import BaseBattle
from rules.core.orders.grammar import parse
from rules.core.refusals import Malformed, Refusal, if_legal
from rules.core.sides import Side
from rules.core.text.words import clip
from rules.play import plans

_NUMBERED = 14
"""Options past this many go into a menu."""
_GHOSTS = 8
"""Any more would hide the ground, and each other."""
_NUDGES = {
    Nudge.TURN_LEFT: "↺ Turn",
    Nudge.FORWARD: "Further",
    Nudge.TURN_RIGHT: "Turn ↻",
    Nudge.LEFT: "← Shift",
    Nudge.BACK: "Shorter",
    Nudge.RIGHT: "Shift →",
}


@dataclass(frozen=True)
class Panel:
    session: Session
    side: Side
    planning: bool
    """Whether Confirm adds to the plan, rather than giving the order now."""

    @classmethod
    def for_user(
        cls, session: Session, user_id: int, planning: bool, side: Side | None = None
    ) -> Self:
        """Open a player's panel. One who is not to act gets the panel for planning."""
        side = session.player(user_id, side)
        decision = session.decision
        assert decision
        if decision.secret and not planning:
            return cls(session, session.acting(user_id, side), planning=False)
        return cls(session, side, planning or side not in decision.sides)

    def out_of_turn(self, notice: str = "") -> Message:
        """Show the plan to a player who asked for their orders when it is not their turn."""
        can_plan = plans.open_moments(self.session.ruleset, self.session.state, self.side)
        waiting = "It is not your turn" + (", but you can plan ahead." if can_plan else ".")
        return self.home(f"{notice}\n{waiting}".strip())

    def home(self, notice: str = "") -> Message:
        if self.planning:
            return plan_sheet.sheet(self.session, self.side, self._press, notice)
        session, decision = self.session, self.session.decision
        assert decision
        ruleset, state, plan = session.ruleset, session.state, session.seats[self.side].plan
        if plan.stopped:
            notice = f"{notice}\n⚠ Your plan stopped. {prose(plan.stopped)}".strip()
        if decision.reaction:
            return self.unit(decision.units[0], notice)

        lines = [notice, f"{BADGES[self.side]} **{decision.moment.label}**"]
        roster = session.battle.roster(self.side)
        units = [unit for unit in roster if unit.side is self.side and unit.id in decision.units]
        if not units:
            lines.append(escape(decision.prompt))
        elif len(units) <= pickers.MOST_UNIT_BUTTONS:
            for unit in units:  # In secret, the picture alone would not say which are placed.
                where = f" · {escape(unit.condition)}" if decision.secret else ""
                lines.append(f"**{unit.id}** {escape(unit.name)}{where}")

        listed = {unit.id for unit in units}
        others = [each for each in session.battle.options(self.side) if each.unit not in listed]
        orders = pickers.orders(others, self._press.to(PreviewOrder), "Other orders…")
        pages = []
        if plans.open_moments(ruleset, state, self.side):
            pages.append(Button("Plan ahead", replace(self._press, planning=True)))
        if ruleset.standing(state, self.side):
            pages.append(Button("Standing orders", self._press.to(OpenStandingOrders)))
        rows = [*pickers.units(units, self._press), orders, pages]
        return self._message(lines, rows, Upload.board(ruleset.scene(state, self.side)))

    def standing(self, notice: str = "") -> Message:
        """What the army does in the enemy's turn. Picking another choice takes effect at once."""
        offered = self.session.ruleset.standing(self.session.state, self.side)
        lines = [notice, f"{BADGES[self.side]} **Your secret standing orders**"]
        lines += [f"- {escape(option.label)}" for option, in_force in offered if in_force]
        others = [option for option, in_force in offered if not in_force]
        example = f"{self.side.unit_id(1)} {others[0].order}"
        lines.append(f"-# For one unit alone, use `/order`, as in {code(example)}.")
        menus = menus_of("Change one…", self._press.to(ConfirmOrder), _choices(others, whole=True))
        return Message("\n".join(lines).strip(), rows=[*menus, [Button("Back", self._press)]])

    def unit(self, unit_id: str, notice: str = "") -> Message:
        """A close-up, with a numbered ghost for each of the unit's best moves."""
        ruleset = self.session.ruleset
        state, options = self._options(unit_id)
        moves = [option for option in options if option.action in (Action.MOVE, Action.DEPLOY)]
        options = moves + [option for option in options if option not in moves]
        unit = next(line for line in ruleset.views.roster(state, self.side) if line.id == unit_id)

        lines = [notice, f"**{unit.id} {escape(unit.name)}** · {escape(unit.condition)}"]
        if not options:
            lines.append(f"It has no order left to {'plan' if self.planning else 'give'}.")
        numbered = list(enumerate(options[:_NUMBERED], 1))
        lines += [f"**{number}** {escape(option.label)}" for number, option in numbered]
        picks = [
            Button(str(n), self._press.to(PreviewOrder, o.text), Style.primary) for n, o in numbered
        ]
        rows = rows_of([*picks, Button("Back", self._press)])
        if more := options[_NUMBERED:]:
            rows.append([Menu("More…", self._press.to(PreviewOrder), _choices(more, whole=True))])
        placed = moves or any(p.id == unit_id for p in ruleset.scene(state, self.side).pieces)
        lens = Lens(unit_id, orders=tuple(o.order for o in moves[:_GHOSTS])) if placed else None
        return self._message(lines, rows, Upload.board(ruleset.scene(state, self.side, lens)))

    def preview(self, order: str, notice: str = "") -> Message:
        ruleset, state = self.session.ruleset, self._state_for(order)
        as_given = plans.as_given(ruleset, order) if self.planning else order
        preview = ruleset.preview(state, self.side, as_given)
        lines = [notice, f"**Preview** {code(clip(order, 200))}", *map(prose, preview.lines)]
        if self.planning:
            moment = plans.schedule(ruleset, self.session.state, self.side, order).moment
            now = self.session.decision
            due = now and now.moment == moment and self.side in now.sides
            caveat = (
                "It is your turn, so the plan starts at once"
                if due
                else "It is drawn as if the enemy stood still"
            )
            lines.append(f"-# For {moment.label}. {caveat}.")

        rows: list[Row] = []
        if preview.can_nudge:
            faces = all(ghost.piece.faces for ghost in preview.scene.ghosts)
            nudges = [
                Button(label, self._press.to(NudgeOrder, order, nudge=nudge))
                for nudge, label in _NUDGES.items()
                if faces or nudge not in (Nudge.TURN_LEFT, Nudge.TURN_RIGHT)
            ]
            rows += [nudges[:3], nudges[3:]] if faces else [nudges]
        with ThreadPoolExecutor(1) as aside:  # The painter draws while the rules think.
            board = aside.submit(Upload.board, preview.scene)
            if preview.unit and (further := self._next_steps(state, preview.unit, order)):
                rows.append(
                    [Menu("And then…", self._press.to(PreviewOrder, order), _choices(further))]
                )
        confirm = Button(
            "Add to plan" if self.planning else "Confirm",
            self._press.to(ConfirmOrder, order),
            Style.success,
        )
        back = self._press.to(PickUnit, preview.unit) if preview.unit else self._press
        return self._message(lines, [*rows, [confirm, Button("Back", back)]], board.result())

    def nudged(self, order: str, nudge: Nudge) -> Message:
        try:
            return self.preview(
                str(self.session.ruleset.nudge(self._state_for(order), self.side, order, nudge))
            )
        except Refusal as refusal:
            return self.preview(order, f"⚠ {prose(refusal.message)}")

    @property
    def _press(self) -> OpenPanel:
        game = self.session.game
        return OpenPanel(game.id, game.revision, self.side, self.planning)

    def _options(self, unit_id: str) -> tuple[BaseBattle[Any], list[Option]]:
        """The state to draw, and the unit's options in it."""
        ruleset, now = self.session.ruleset, self.session.state
        if not self.planning:
            return now, self.session.battle.options(self.side, unit_id)
        # A plan reaches into the next of each phase, so gather what the unit could do in each.
        moments = set(plans.open_moments(ruleset, now, self.side).values())
        if own := if_legal(plans.schedule, ruleset, now, self.side, f"{unit_id} hold"):
            moments.add(own.moment)
        shown, moved, options = now, False, []
        for moment in sorted(moments):
            with suppress(Refusal):  # The unit may have no part in that phase.
                state = self._state_before(Slot(moment, unit_id, idle=False))
                due = [
                    option
                    for option in ruleset.options(state, self.side, unit_id)
                    if (slot := if_legal(plans.schedule, ruleset, now, self.side, option.order))
                    and slot.moment == moment
                ]
                if moved:  # Only one state is drawn, and every ghost has to be legal in it.
                    due = [option for option in due if option.action is not Action.MOVE]
                elif moved := any(option.action is Action.MOVE for option in due):
                    shown = state
                options += due
        return shown, options

    def _next_steps(self, state: BaseBattle[Any], unit_id: str, order: str) -> list[Option]:
        """The steps that could follow an order. One that is as long as an order may be has none."""
        ruleset = self.session.ruleset
        try:
            if self.planning:
                found = ruleset.options(state, self.side, unit_id, order)
            else:
                found = self.session.battle.options(self.side, unit_id, order)
            for step in found:
                parse(f"{order}; {step.words}", ruleset.verbs)
        except Malformed:
            return []
        return found

    def _state_for(self, order: str) -> BaseBattle[Any]:
        if not self.planning:
            return self.session.state
        return self._state_before(
            plans.schedule(self.session.ruleset, self.session.state, self.side, order)
        )

    def _state_before(self, slot: Slot) -> BaseBattle[Any]:
        session = self.session
        plan = session.seats[self.side].plan
        return plans.state_before(session.ruleset, session.state, self.side, plan, slot)

    def _message(self, lines: Sequence[str], rows: Sequence[Row], board: Upload) -> Message:
        content = clip("\n".join(line for line in lines if line), MAX_CONTENT)
        return Message(content, (board,), [row for row in rows if row])


def _choices(options: Sequence[Option], whole: bool = False) -> tuple[Choice, ...]:
    return tuple(Choice(each.label, each.text if whole else each.words) for each in options)
