"""The short forms of other dice bots, rewritten as our notation or refused by name."""

import re

from rules.core.refusals import Malformed
from rules.core.text.words import quoted

_ADVANTAGE = r"(?:with |at )?(?P<word>advantage|disadvantage|adv|disadv|dis)(?![a-z\d])"
_DICE = r"\d*d(?:\d+|%)"
_OPENING = r"^(?P<before>(?:/?roll )?(?:\d+ )?)"
_ALIASES = (
    (r"(?P<n>\d+)wh(?P<t>\d)\+?", r"\g<n>d6 \g<t>+"),
    (r"sr(?P<n>\d+)", r"\g<n>d6 5+"),
    (r"(?:(?P<n>\d+)yz|alien(?P<m>\d+))", r"\g<n>\g<m>d6 6+"),
    (r"snm(?P<n>\d+)", r"\g<n>d6! count 4+"),
    (r"(?:(?P<n>\d+)cod|sp(?P<m>\d+))", r"\g<n>\g<m>d10! count 8+"),
    (r"(?P<n>\d+)cod(?P<t>[89])", r"\g<n>d10!\g<t> count 8+"),
    (r"(?P<n>\d+)codr", r"\g<n>d10! r7 count 8+"),
    (r"sp(?P<n>\d+)t(?P<t>\d+)", r"\g<n>d10! count \g<t>+"),
    (r"dh (?P<n>\d*)d10", r"\g<n>d10!"),
    (r"d6s(?P<n>\d+)", r"\g<n>d6 + d6!"),
    (r"dd(?P<n>\d)(?P<t>\d)", r"d\g<n>*10 + d\g<t>"),
    (r"(?P<n>\d+)df", r"(\g<n>d3 - 2*\g<n>)"),
    (r"dndstats", "6 4d6kh3"),
    (r"age(?= ?[-+]|$)", "3d6"),
    (r"(?:attack|skill|save)(?= ?[-+] ?\d+$)", "d20"),
    (r"half (?:an? |of )?(?P<dice>\d*d\d+)", r"\g<dice>/2"),
    (
        r"(?:the )?(?P<end>highest|best|lowest|worst) (?P<n>\d )?of (?P<dice>\d+d\d+)",
        r"\g<dice> keep \g<n>\g<end>",
    ),
    (r"\+d20", "2d20kh1"),
    (rf"{_ADVANTAGE} (?:on )?(?P<dice>{_DICE})", r"\g<dice> \g<word>"),
    (rf"(?P<dice>{_DICE})(?P<sum>(?: ?[-+] ?[\dd]+)+),? {_ADVANTAGE}", r"\g<dice> \g<word>\g<sum>"),
)
_OTHER_GAMES = (
    r"[-+]?(?:alien\d+s\d+p?|sw\d+|\d+d6l|conan\w*|cd\d*|sil\d*|a5e|\d+wod\d+c?|vtm\w+|cpr|cpd\d+"
    r"|cs \d+$|[\d.]*hs[nkh]\d?|gbs?|fitd\d+|bnw\d+|wng|wfrp\d+|mm|wit|\d+lf\d\w?|dheart(?:gm)?"
    r"|ww\d+(?:c\d+)?|mnm|ol\d+\w*|ess\d*d\w+|tdh\d+\w*|ms\d*|ex\d+(?:t\d+)?|ed\d+(?:e\d+)?|\d*dp)"
    r"|\+d%"
)
_LACKING = (
    (
        rf"{_OPENING}(?P<form>{_OTHER_GAMES})(?![a-z\d])",
        "is a role-playing game's roll that I lack.",
    ),
    (
        rf"{_OPENING}(?P<form>-d(?:20|%))(?!\d)",
        "could be a negative roll or disadvantage. Type “0-d20”, or “d20 disadvantage”.",
    ),
    (
        r"^(?:/?roll )?(?P<form>p|s|nr|ul) (?:\d+ )?\d*d\d",
        "is another bot's flag. Leave it out; for a private roll, set the “private” option.",
    ),
    (
        r"\dd\d.*?(?<![a-z])(?P<form>(?:km|irg?|ds|f|i)\d+|(?<=\d)b\d*|(?<=t\d )b\d*)(?![a-z\d])",
        "is another bot's modifier, which I lack. Put “#” before it if it is a comment.",
    ),
    (
        r"\d (?P<form>! ?[a-z]{3,})(?<!keep)(?<!drop)(?<!count)(?<!total)(?<!reroll)\b",
        "could explode the dice or start a comment. Type “3d6!” to explode, or “#” for a comment.",
    ),
)


def with_comment_marked(text: str) -> str:
    """Read the "!" of "2d6+3 ! sword" as Dice Maiden's comment, since no die can explode there."""
    return re.sub(r"(?i)^([\dd +-]+[-+] ?\d+) ! ?(?=[a-z]{3})", r"\1 #", text)


def split_label(line: str) -> tuple[str, str]:
    """Take the label from the start of a roll, as in "(Fireball) 8d6"."""
    found = re.match(r"\(([^\d()%]+)\) ?(?=\d*d[\d%])", line, re.IGNORECASE)
    return (found[1], line[found.end() :]) if found else ("", line)


def expand(line: str) -> str:
    for pattern, ours in _ALIASES:
        line = re.sub(
            rf"{_OPENING}{pattern}(?![a-z\d])", rf"\g<before>{ours}", line, flags=re.IGNORECASE
        )
    for pattern, why in _LACKING:
        if found := re.search(pattern, line, re.IGNORECASE):
            raise Malformed(f"{quoted(found['form'])} {why}")
    return line
