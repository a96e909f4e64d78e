"""The presses of a challenge and its terms."""

from dataclasses import dataclass
from enum import StrEnum

from bot.messages.presses.press import BattlePress


class ChallengePress(BattlePress): ...


@dataclass(frozen=True)
class Accept(ChallengePress, code="accept"):
    amendments: int = 0
    """This is how often the challenge had been changed when the post was drawn."""


class CallOff(ChallengePress, code="decline"): ...


@dataclass(frozen=True)
class ChooseReadyArmy(ChallengePress, code="army"):
    name: str = ""


class ListOwnArmies(ChallengePress, code="mine"): ...


@dataclass(frozen=True)
class ChooseOwnArmy(ChallengePress, code="own"):
    name: str = ""


@dataclass(frozen=True)
class OpenTerms(ChallengePress, code="terms"):
    term: str = ""
    """The page shows this term's menu."""


@dataclass(frozen=True)
class ChangeTerm(ChallengePress, code="term"):
    term: str
    value: str = ""


class Opponent(StrEnum):
    ANYONE = "anyone"
    PERSON = "person"
    EASY = "easy"
    NORMAL = "normal"
    MYSELF = "myself"


@dataclass(frozen=True)
class ChooseOpponent(ChallengePress, code="against"):
    opponent: Opponent = Opponent.ANYONE


@dataclass(frozen=True)
class InvitePerson(ChallengePress, code="invite"):
    user_id: int = 0


@dataclass(frozen=True)
class Rematch(ChallengePress, code="rematch"):
    revision: int
