"""Tells plain words after a roll from notation that could not be read.

Taking "20d6 bolters 4+" as a sum with a comment would be a wrong answer that looks right.
"""

import re
from collections.abc import Sequence

from rules.core.refusals import Malformed
from rules.core.text.words import quoted
from rules.notation.phrases import PLURAL, REROLL
from rules.notation.rolls import Pool, Roll, targets
from rules.notation.scanner import Scanner
from rules.notation.stages import MOST_DICE_IN_A_TEST
from rules.notation.vocabulary import NUMBERED, first_rule_word

# After these words, R1 is one of Red's units and not a re-roll.
_UNIT = re.compile(r"\b(?:for|at|on|by|from|of|to|into|vs\.?|against|unit|charges?) r\d+\b")
_UNIT_ACTING = re.compile(r" (R\d+) [A-Za-z][a-z]")

# What notation looks like, each with the advice that is most likely to help.
_NOTATION = [
    (
        r"(?<![a-z])(?:\d+ ?)?d ?[\d%]+|\b(?:scatter|artillery di(?:ce|e))\b",
        "Put “;” between rolls",
    ),
    (rf"\b(?:{REROLL}|rr\b|r[or]? ?[<=]*\d+)", "Put “r1” or “reroll misses” right after the dice"),
    (r"\b(?:explod(?:es?|ing)\b|e ?\d+)", "Put “e6” or “!” right after the dice"),
    (
        r"\b(?:k[hl]\b|(?:k[hl]?|keep|d[hl]|drop|best|worst) ?\d+|(?:drop )?(?:highest|lowest))",
        "Keep dice as in “4d6kh3” or “2d6kl1”",
    ),
    (
        r"(?:\d+|\b(?:two|three|four|five|six)) ?(?:\+|plus\b|up\b)|[<>=≥≤→][ =]*\d+"
        rf"|\b(?:{PLURAL}|\d+ or\b"
        r"|(?:t|tn|target|on|vs|need(?:s|ing)?|over|under|(?:hit|wound|save)s?)(?: an?)? ?\d+)",
        "Put targets right after the dice, as in “20d6 3+ > 4+ > save 5+”",
    ),
    (r"[/÷] ?\d+", "Divide right after the dice, as in “d6/2”"),
    (
        r"(?:[-+*^]|\b(?:x|plus|minus|times)) ?\d+",
        "Put sums right after the dice, as in “2d6+1”",
    ),
]
# A comment cannot open like a sum, a number, or another bot's modifier such as "f1" or "min2".
_BAD_OPENING = re.compile(r"[-.,:( ]*(?:\d|[*/^!)%]|(?!b\d)[a-z]{1,3}\d|(?:[dekrtx]|ro)\W*$)|[-(]$")
_SIGN = re.compile(r"[+=≥≤→<>±÷^%≠]")
_PUNCTUATION = ",:.-–— "
# The only numbers that a comment may hold: "turn 3", "2nd", "40k" and Blue's units.
_NUMBERED = re.compile(rf"\b(?:{NUMBERED} \d+|\d+(?:st|nd|rd|th)|[34]0k|b\d+)\b")
_TOTAL_TEST = re.compile(
    r"\b(?:charge|cast|casting|spell|psychic|dispel|unbind|test|check|leadership|ld|morale|nerve"
    r"|bravery|battle[- ]?shock|rally|panic|break)\b"
)
# Discord sends mentions and custom emoji in angle brackets.
_MENTION = re.compile(r"<(?:@[!&]?|a?:\w+:)\d+>")


def read_comment(scan: Scanner, rolls: Sequence[Roll]) -> str:
    """Read the rest of the text, and refuse it unless it is words that say nothing about dice."""
    rest, typed = scan.text[scan.at :], scan.typed[scan.at :]
    words = _blank(_UNIT, _blank(_MENTION, rest))
    rule = first_rule_word(words, stages=max(map(targets, rolls)))
    for pattern, advice in _NOTATION:
        if (found := re.search(pattern, words)) and (rule is None or found.start() <= rule):
            raise Malformed(
                f"I cannot read {quoted(typed[found.start() :])} there. "
                f"{advice}, or put “#” before a comment."
            )
    if rule is not None:
        raise Malformed(
            f"I cannot read {quoted(scan.rest.lstrip(_PUNCTUATION), 100)} as part of the roll, and "
            "it may change the result. Work it into the targets, or put “#” before a comment."
        )
    figures = any(character.isnumeric() for character in _blank(_NUMBERED, words))
    if rest[:1].isalnum() or _BAD_OPENING.match(words.strip()) or _SIGN.search(words) or figures:
        raise Malformed(
            f"I cannot read {quoted(scan.rest)}. Write a target as in “20d6 4+” and a sum as in "
            "“2d6+1”, or put “#” before a comment."
        )
    if (test := _TOTAL_TEST.search(words)) and any(map(_counts_a_few_dice, rolls)):
        raise Malformed(
            f"{quoted(test[0])} suggests a total, but that target is for each die. "
            "Write “2d6 total 5+” for the total, or put “#” before a comment."
        )
    if rest and (unit := _UNIT_ACTING.search(scan.typed)) and unit.end(1) == scan.at:
        raise Malformed(
            f"Is {quoted(unit[1])} a unit or a re-roll? Put “#” where the comment starts."
        )
    return scan.rest.lstrip(_PUNCTUATION)


def _counts_a_few_dice(roll: Roll) -> bool:
    if not isinstance(roll, Pool) or not 1 < roll.kept <= MOST_DICE_IN_A_TEST:
        return False
    return targets(roll) == 1 and roll.stages[0].purpose is None


def _blank(innocent: re.Pattern[str], text: str) -> str:
    return innocent.sub(lambda found: "_" * len(found[0]), text)
