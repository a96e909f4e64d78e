"""What the grammar's clauses are written with.

In a pattern, a space is optional, and a word in capitals stands for one of the `_PARTS`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from rules.core.chance.checks import Amount
from rules.core.refusals import Malformed
from rules.core.text.words import quoted
from rules.notation.attacks.attack import fixed
from rules.notation.attacks.tokens import Choices, Fact, Game, Roll, Rule, Token, Typed

Found = re.Match[str]
Reader = Callable[[Found], Choices]

_PARTS = {
    # A second roll with a target of its own is not one of the list: "+1 to hit and wound on 4s".
    "ROLLS": r"(?P<rolls>ROLL(?: (?:and|&|/|\+) (?:to )?ROLL(?! (?:on )?TARGET))*)",
    "ROLL": r"(?:hit|wound|(?:armour )?save|saving throw|armour|sv)s?\b(?: rolls?\b)?",
    "AMOUNT": r"(?P<amount>DICE|NUMBER)",
    "DICE": r"\d{0,4}d[36](?!\d)(?:\+\d\d?+(?!\+)|\s\+\d\d?+(?!\+| to\b| hit| wound| save))?",
    "VALUE": r"(?P<amount>NUMBER)",
    "NUMBER": r"\d{1,7}+(?!\+|s\b|d\d)",
    "TARGET": r"\d(?:\+|s\b)",
    "ATTACKS": r"(?:attacks?|att?ks?|atts?|shots?|swings?|strikes?|blows?)",
    "DAMAGE": r"(?:damage|dmg|dam)",
    "VERSUS": r"(?:vs\.?|v|versus|against|into)",
    "NATURAL": r"(?:unmodified|natural|nat)",
    "MORTALS": r"(?:mortal (?:wounds|damage)|mortals|mws)",
    # A number before a name is not its value if the name has another after it: "4 damage 2".
    "ALONE": r"(?! (?:of )?-?(?:\d+|\d*d[36](?:\+\d)?) (?:$|,|vs?\b))",
}
_WORD_END = r"(?:(?<=[a-z])(?![a-z])|(?<=\d)(?!\d)|(?<![a-z\d]))"


@dataclass(frozen=True)
class Clause:
    pattern: str
    read: Reader
    game: Game | None = None
    """These words suggest this game."""
    common: bool = False
    """Plain dice notation has these words too, so they do not show that a text is an attack."""

    def tokens(self, found: Found) -> Choices:
        """Read the words that matched, and let each token remember them."""
        typed = found[0].strip()
        return [
            [replace(t, typed=t.typed or typed) if isinstance(t, Typed) else t for t in way]
            for way in self.read(found)
        ]

    @cached_property
    def regex(self) -> re.Pattern[str]:
        pattern = self.pattern
        for name, part in _PARTS.items():
            pattern = pattern.replace(name, part)
        return re.compile(f"(?:{pattern.replace(' ', ' ?')}){_WORD_END}")


def says(*tokens: Token) -> Reader:
    return lambda found: [list(tokens)]


def states(rule: Rule, usual: int = 1) -> Reader:
    return lambda found: [[fact(found, rule, usual)]]


def fact(found: Found, rule: Rule, usual: int = 1) -> Fact:
    """Give a rule with the amount that was typed, or else with its usual one."""
    typed = found.groupdict().get("amount")
    return Fact(rule, amount(typed) if typed else fixed(usual))


def refuses(why: str) -> Reader:
    def read(found: Found) -> Choices:
        raise Malformed(f"{quoted(found[0].strip())} {why}")

    return read


def amount(typed: str) -> Amount:
    if not (found := re.fullmatch(r"(\d*)d([36])(?: ?\+(\d+))?", typed)):
        return fixed(int(typed))
    return Amount(int(found[1] or 1), int(found[2]), int(found[3] or 0))


def rolls_in(typed: str | None) -> list[Roll | None]:
    """List the rolls that some words name, or None alone if they name none."""
    words = {Roll.HIT: "hit", Roll.WOUND: "wound", Roll.SAVE: "sav|armour|sv"}
    return [roll for roll, word in words.items() if re.search(word, typed or "")] or [None]
