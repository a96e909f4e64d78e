"""The presses of a club's events."""

from dataclasses import dataclass

from bot.messages.presses.press import Press
from rules.competitions.competition import Verdict


@dataclass(frozen=True)
class EventPress(Press):
    event_id: int


@dataclass(frozen=True)
class JoinEvent(EventPress, code="join"): ...


@dataclass(frozen=True)
class LeaveEvent(EventPress, code="leave"): ...


@dataclass(frozen=True)
class ShowStandings(EventPress, code="standings"):
    notice_id: int = 0
    """Each of an event's posts has this button, which says which notice the post is."""


@dataclass(frozen=True)
class ShowRound(EventPress, code="round"):
    round: int = 0
    """With 0, it is the latest."""


@dataclass(frozen=True)
class ConfirmDrop(EventPress, code="drop"):
    user_id: int


@dataclass(frozen=True)
class ConfirmCancel(EventPress, code="cancel"): ...


@dataclass(frozen=True)
class ConfirmCorrection(EventPress, code="correct"):
    pairing_id: int
    verdict: Verdict
    agreed_up_to: int
    """This is the id of the newest pairing that the moderator was told would be undone."""
