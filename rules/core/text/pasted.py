"""Takes the decoration off a pasted list, and cuts it into lines and phrases."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.core.refusals import Malformed

MOST_LINES = 200
LONGEST_LINE = 2000

_FIGURE = r"\d[,.]\d{3}(?!\d)|\d{1,5}(?:\.\d\d?)?"
_PRICE = (
    rf"(?<![\w.])(?<!\d,)(?:(?:{_FIGURE}) ?/ ?)?(?:{_FIGURE})"
    r"[ -]?(?:points?|pts?|p|gp|gold(?! [a-z]))\b\.?"
)
_WIDTH = r"\b(\d{1,4})[ -]?(?:models? )?wide\b|\b(?:width|frontage|ranks of):? ?(\d{1,4})\b"
_LABEL = (
    r"(army name|army|name|title|faction|points|gold|size|draft|total[a-z ]*) ?: ?"
    r"|(total(?: points| cost| gold)?) (?=\d)"
)
_MARK = r"[-–—−*+•·▪◦‣●○■>.]"
_NUMBERING = r"(\d{1,2})[.)] "
_BULLET = rf"(?:{_MARK} ?|[#=]+ ?|{_NUMBERING}|[RB]\d{{1,2}}[.:)]? )*"
_HEADING = r"#{2,}|# ?\+\+|\+.*\+$|==.*==$"
_COMMENT = r"(?:^|(?<=\s))//|^\W*notes? ?:"
_ROSTER = r"""\s*(?:(?:```|//).*\n\s*)?(?:<\?xml|<!doctype|<roster|<html|\[?\s*\{\s*")"""
_JOINS = r"(?:with|w/|on|led by|(?:retinue|mount|spells?|options?|selections|equipment|models) ?:)"
_COUNTS = (
    r"(?P<count>\d{1,9})(?: ?[x×] | ?×| )(?P<name>.+)",
    r"(?P<name>.+?) (?:[x×] ?)?(?P<count>\d{1,9})[x×]?",
    r"[x×](?P<count>\d{1,9}) (?P<name>.+)",
    r"(?P<count>\d{1,9})x(?P<name>\D.+)",
)
_SPELLING_MARKS = "\u200c\u200d"
"""They cannot be seen, but they are part of words in Persian and other scripts."""


@dataclass(frozen=True)
class Line:
    number: int
    indent: int
    bullet: str
    """These marks come before its text, without any numbering."""
    hashed: bool
    """It starts with `#`, which makes a heading to some people and a comment to others."""
    label: str
    """The line says that it is this, such as "faction"."""
    text: str
    is_marked: bool = False
    """It has the marks that builders give a heading, as in `++ Core ++` or `### Core`."""

    def __str__(self) -> str:
        return f"Line {self.number}"

    def is_under(self, other: "Line") -> bool:
        """Say whether it is indented under the other. One space may be a slip, or align counts."""
        marked = self.bullet not in ("", other.bullet) and len(self.bullet) >= len(other.bullet)
        return self.indent > other.indent + 1 or (marked and self.indent >= other.indent)

    @property
    def has_a_price(self) -> bool:
        return bool(re.search(_PRICE, self.text, re.I))

    @property
    def continues(self) -> bool:
        return bool(re.match(rf"{_JOINS}\s", self.text, re.I))


def lines(text: str) -> list[Line]:
    if re.match(_ROSTER, text, re.I):
        raise Malformed(
            "That is JSON or XML. Attach the builder's file as it was saved, with no code fence "
            "or comment, or export the list as plain text."
        )
    found: list[Line] = []
    run_on = len(text.strip().splitlines()) == 1
    for number, raw in enumerate(text.splitlines(), 1):
        if len(raw) > LONGEST_LINE:
            raise Malformed(f"Line {number} is over the limit of {LONGEST_LINE} characters.")
        raw = unicodedata.normalize("NFKC", _visible(re.sub(r"```\w*\s*$", "", raw)))
        # A price at the start of a line is padded to line up, which does not set the line in.
        padding = "" if re.match(r" *\d+ [-–—] ", raw) else raw[: len(raw) - len(raw.lstrip())]
        for piece in _pieces(raw if run_on else _uncommented(raw)):
            if line := _line(number, len(padding.expandtabs()), piece, len(found) + 1):
                found.append(line)
        if len(found) > MOST_LINES:
            raise Malformed(f"A list has at most {MOST_LINES} lines.")
    return found


def phrases(text: str) -> list[str]:
    """Split a line into phrases. A price, or a number in brackets, is a phrase of its own."""

    def apart(prices: re.Match[str]) -> str:
        return "".join(f",{figure:g} pts," for figure in figures(prices[0]))

    text = re.sub(_WIDTH, r",\g<0>,", re.sub(_PRICE, apart, text, flags=re.I), flags=re.I)
    pieces = re.split(
        rf"(?:^|(?<=[\s,(])){_JOINS}\s|[,:()\[\]{{}}|+=]|\s[-–—/]\s", text, flags=re.I
    )
    return [phrase for piece in pieces if re.search(r"\w", phrase := piece.strip(" .*_\"“”„'‘’"))]


def figures(text: str) -> list[float]:
    """List every number in a text. `1,000` and `1.000` are a thousand."""
    text = re.sub(r"(?<!\d)(\d)[,. ](?=\d{3}(?!\d))", r"\1", text)
    return [float(each) for each in re.findall(r"\d{1,9}(?:\.\d\d?)?", text)]


def price(phrase: str) -> float | None:
    return figures(phrase)[0] if re.fullmatch(_PRICE, phrase, re.I) else None


def is_figure(phrase: str) -> bool:
    """Say whether a phrase is a count or a price, and names nothing."""
    return number(phrase) is not None or price(phrase) is not None


def has_a_join(name: str) -> bool:
    """Say whether `phrases` would cut a name in two, as it would "Knights on Foot"."""
    return bool(re.search(rf"(?:^|\s){_JOINS}\s", name, re.I))


def keep_whole(line: Line, names: Iterable[str]) -> Line:
    """Hyphenate such names where a line has them. They match just the same."""
    text = line.text
    for name in sorted(names, key=len, reverse=True):
        words = " ".join(f"{re.escape(word.removesuffix('s'))}s?" for word in name.split())
        text = re.sub(rf"\b{words}\b", name.replace(" ", "-"), text, flags=re.I)
    return replace(line, text=text) if line.label in ("", "faction") else line


def counted(phrase: str) -> list[tuple[int | None, str]]:
    """List each way to read a phrase as a count and a name: `20 X`, `20x X`, `X x20` or `X`."""
    found = (re.fullmatch(pattern, phrase, re.I) for pattern in _COUNTS)
    return [*((int(each["count"]), each["name"]) for each in found if each), (None, phrase)]


def number(phrase: str) -> int | None:
    found = re.fullmatch(r"[x×]? ?(\d{1,9}) ?(?:[x×]|models?|strong)?", phrase, re.I)
    return int(found[1]) if found else None


def width(phrase: str) -> int | None:
    found = re.fullmatch(_WIDTH, phrase, re.I)
    return int(found[1] or found[2]) if found else None


def _visible(text: str) -> str:
    """Remove backticks, and the invisible marks that copying leaves in text."""
    shown = (mark for mark in text if unicodedata.category(mark) != "Cf" or mark in _SPELLING_MARKS)
    return "".join(shown).replace("`", "")


def _uncommented(text: str) -> str:
    """A header has no comment, since an army's name may have two slashes in it."""
    return text if re.match(_LABEL, text, re.I) else re.split(_COMMENT, text, flags=re.I)[0]


def _pieces(raw: str) -> list[str]:
    """A command's option holds one line, so a list pasted there arrives with its lines run on."""
    raw = re.sub(r"(?i)(?<=\w) (?=faction:|(?:points|gold): ?\d)", ";", raw)
    ends = r"(?:points|gold): ?\d+ (?!p(?:oin)?ts\b|gold\b)|(?:pts|gold)\] (?![+=]+\s*$)"
    raw = re.sub(f"(?i)({ends})", r"\1;", raw)
    return raw.split(";")


def _line(number: int, indent: int, text: str, position: int) -> Line | None:
    """`position` is its place in the list, which tells numbering from a count: `20. Levy`."""
    text = " ".join(_uncommented(text.strip()).replace("\t", ", ").split())
    text = re.sub(r"\*\*|__", "", text)
    before = re.match(_BULLET, text)
    assert before
    is_count = before[1] and int(before[1]) > position and not re.match(r"\d", text[before.end() :])
    start = before.start(1) if is_count else before.end()
    bullet = "".join(re.findall(_MARK, re.sub(r"\d[.)]", "", text[:start])))
    said, is_marked = text[start:].strip(" +=#,"), bool(re.match(_HEADING, text))
    line = Line(number, indent, bullet, text.startswith("#"), "", said, is_marked)
    if label := re.match(_LABEL, line.text, re.I):
        name = (label[1] or label[2]).lower().strip()
        return replace(line, label=name, text=line.text[label.end() :])
    return line if re.search(r"\w", line.text) else None
