"""The presses that roll dice again, or that open a rule or a page of help."""

from dataclasses import dataclass

from bot.messages.presses.press import Press


@dataclass(frozen=True)
class RollAgain(Press, code="roll"):
    dice: str


@dataclass(frozen=True)
class ResolveAgain(Press, code="resolve"):
    separator = "/"

    ruleset: str
    numbers: str


@dataclass(frozen=True)
class ShowRule(Press, code="rule"):
    address: str = ""


@dataclass(frozen=True)
class ShowHelp(Press, code="help"):
    topic: str
    ruleset: str = ""
    """With none, the page is about the channel's own game."""


class ShowPolicy(Press, code="policy"): ...
