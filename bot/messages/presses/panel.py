"""The presses of the private panel, and of a post's orders."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Any, Concatenate

from bot.messages.presses.press import AnyPress, BattlePress, Fields
from rules.core.game.answers import Nudge
from rules.core.sides import Side


@dataclass(frozen=True)
class PanelPress(BattlePress):
    revision: int = 0
    """This is the revision that the player was looking at."""
    side: Side | None = None
    planning: bool = False

    def to(
        self,
        kind: Callable[Concatenate[int, int, Side | None, bool, Fields], AnyPress],
        *args: Fields.args,
        **kwargs: Fields.kwargs,
    ) -> AnyPress:
        """Make another press for the same page."""
        return kind(self.game_id, self.revision, self.side, self.planning, *args, **kwargs)


class OpenPanel(PanelPress, code="panel"): ...


@dataclass(frozen=True)
class OpenStandingOrders(PanelPress, code="standing"):
    topic: str = ""
    """With a topic, the page has that standing order alone."""


class ShowUnits(PanelPress, code="units"): ...


class AcceptLine(PanelPress, code="line"):
    """It holds no order, since the right one depends on what its player has placed in secret."""


@dataclass(frozen=True)
class PreviewEnding(PanelPress, code="ending"):
    of_turn: bool = False
    """This is true for the end of the turn, and false for the end of the phase."""


@dataclass(frozen=True)
class PickUnit(PanelPress, code="unit"):
    unit: str = ""
    more: int = 0
    """This many rows of the unit's options have been passed over."""


@dataclass(frozen=True)
class PickGroup(PanelPress, code="group"):
    units: str = ""
    """These ids have spaces between them."""
    by: str = ""
    """This character gives the order. Without one, the rules choose."""


@dataclass(frozen=True)
class OrderPress(PanelPress):
    order: str = ""


class PreviewOrder(OrderPress, code="try"): ...


class ConfirmOrder(OrderPress, code="ok"):
    """It gives its order or, while `planning`, adds it to the live plan."""


class DraftOrder(OrderPress, code="draft"): ...


class GiveOrder(OrderPress, code="order"):
    """It is on a public post, and gives its order with no preview."""


@dataclass(frozen=True)
class NudgeOrder(OrderPress, code="nudge"):
    _: KW_ONLY
    nudge: Nudge

    def write_text(self) -> str:
        return f"{list(Nudge).index(self.nudge)}{self.order}"

    @classmethod
    def read_text(cls, text: str) -> dict[str, Any]:
        return {"nudge": list(Nudge)[int(text[0])], "order": text[1:]}


class PlanEdit(StrEnum):
    CLEAR = "clear"
    DROP_LAST = "drop"
    RESUME = "resume"
    PLAY = "play"
    DISCARD = "discard"
    DROP_DRAFTED = "undraft"


@dataclass(frozen=True)
class EditPlan(PanelPress, code="edit"):
    _: KW_ONLY
    edit: PlanEdit
    checksum: str
    """A plan changes within a revision, so this says which plan the button was shown with."""
