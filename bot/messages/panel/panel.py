"""Whose panel it is, and what all of its pages share."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from bot.games import boards
from bot.games.session import Session
from bot.messages.message import Layout, Message, Row, Upload
from bot.messages.presses import OpenPanel
from bot.messages.text import MAX_CONTENT
from rules.core.game.answers import Decision, Option, UnitLine
from rules.core.game.battle import BaseBattle
from rules.core.sides import Side
from rules.core.table.scene import Scene
from rules.core.text.words import clip
from rules.play import look_ahead, plans
from rules.play.plans import Plan


@dataclass(frozen=True)
class Panel:
    session: Session
    side: Side
    planning: bool
    """While this is true, an order goes into the draft of a plan, and is not given now."""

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

    @property
    def decision(self) -> Decision:
        assert self.session.decision
        return self.session.decision

    @property
    def plan(self) -> Plan:
        return self.session.seats[self.side].plan

    @property
    def press(self) -> OpenPanel:
        game = self.session.game
        return OpenPanel(game.id, game.revision, self.side, self.planning)

    @property
    def plan_press(self) -> OpenPanel:
        return replace(self.press, planning=True)

    @property
    def can_plan(self) -> bool:
        return bool(plans.open_moments(self.session.ruleset, self.session.state, self.side))

    @cached_property
    def units(self) -> list[UnitLine]:
        """List the units that could be given an order, now or in the plan."""
        session, ids = self.session, self.decision.units
        if self.planning:
            ids = look_ahead.units(session.ruleset, session.state, self.side)
        return [u for u in session.battle.roster(self.side) if u.side is self.side and u.id in ids]

    def options(self, unit: str) -> tuple[BaseBattle[Any], list[Option]]:
        """Give the battle to draw, and a unit's options in it."""
        session = self.session
        if self.planning:
            return look_ahead.options(session.ruleset, session.state, self.side, self.plan, unit)
        return session.state, session.battle.options(self.side, unit)

    def board(self, scene: Scene) -> Upload:
        return Upload.board(boards.named(self.session, scene))


def page(
    lines: Iterable[str], rows: Iterable[Row], board: Upload | None = None, news: Iterable[str] = ()
) -> Message:
    """Lay a page out as news, picture, lines and buttons, with the buttons by what they pick."""
    above, below = (clip("\n".join(filter(None, each)), MAX_CONTENT) for each in (news, lines))
    uploads = (board,) if board else ()
    return Layout(above, uploads, [row for row in rows if row], prompt=below)
