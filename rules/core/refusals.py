"""The ways that the rules say no. Each message is written for the player who will read it."""

from collections.abc import Callable
from typing import Self, TypeVar, TypeVarTuple

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")


class Refusal(Exception):
    """Input that was turned down. Nothing was changed and nothing was rolled."""

    def __init__(self, message: str, rule: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule
        """This is the number of the rule that says no, such as "G21"."""
        self.offers: tuple[str, ...] = ()
        """These legal orders may be what was meant, or come nearest to it."""

    def about(self, what: str) -> Self:
        """Make the same refusal, with words in front that say which part of the input it is for."""
        refusal = type(self)(f"{what}: {self.message}", self.rule)
        refusal.offers = self.offers
        return refusal

    def __str__(self) -> str:
        return f"{self.message} (rule {self.rule})" if self.rule else self.message


class Malformed(Refusal):
    """The text cannot be read."""


class Ambiguous(Refusal):
    """The text could mean more than one thing."""


class Illegal(Refusal):
    """The meaning is clear, and the rules forbid it."""


class OutOfTurn(Refusal):
    """The battle is waiting for another player, or for another kind of order."""


def if_legal(rule: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer | None:
    """Ask a rule that would refuse, when only yes or no matters."""
    try:
        return rule(*arguments)
    except Illegal:
        return None
