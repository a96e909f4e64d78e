"""Takes the decoration off a pasted list, and cuts it into lines and phrases."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.core.refusals import Malformed

MOST_LINES = 200
LONGEST_LINE = 2000

_POINTS = (
    r"(?<![\w,.])(?:\d{1,5} ?/ ?)?(\d[,.]?\d{0,4})[ -]?(?:points?|pts?|p|gp|gold(?! [a-z]))\b\.?"
)
_WIDTH = r"\b(\d{1,4})[ -]?(?:models? )?wide\b|\b(?:width|frontage|ranks of):? ?(\d{1,4})\b"
_LABEL = r"(army name|army|name|title|faction|points|gold|size|notes?|total[a-z ]*) ?: ?"
_BULLET = r"^(?:[-–—−*+•·▪◦‣●○■>#=]+ ?|\d{1,2}[.)] |[RB]\d{1,2}[.:)]? )+"
_JOINS = r"(?:with|w/|on|(?:retinue|mount|spells?|options?|equipment|models) ?:)"
_COUNTS = (
    r"(?P<count>\d{1,9})(?: ?[x×] | ?×| )(?P<name>.+)",
    r"(?P<name>.+?) (?:[x×] ?)?(?P<count>\d{1,9})[x×]?",
    r"[x×](?P<count>\d{1,9}) (?P<name>.+)",
    r"(?P<count>\d{1,9})x(?P<name>\D.+)",
)
_INVISIBLE = dict.fromkeys(map(ord, "`\u200b\u200e\u200f\u2060\ufeff"))


@dataclass(frozen=True)
class Line:
    number: int
    indent: int
    label: str
    """What it says that it is, such as "faction"."""
    text: str

    def __str__(self) -> str:
        return f"Line {self.number}"

    @property
    def points(self) -> int | None:
        found = re.search(_POINTS, self.text, re.I)
        return int(re.sub(r"\D", "", found[1])) if found else None

    @property
    def continues(self) -> bool:
        return bool(re.match(rf"{_JOINS}\s", self.text, re.I))


def lines(text: str) -> list[Line]:
    found = []
    for number, raw in enumerate(text.splitlines(), 1):
        if len(raw) > LONGEST_LINE:
            raise Malformed(f"Line {number} is over the limit of {LONGEST_LINE} characters.")
        raw = unicodedata.normalize("NFKC", re.sub(r"```\w*\s*$", "", raw).translate(_INVISIBLE))
        indent = len(raw) - len(raw.lstrip())
        found += [line for piece in _pieces(raw) if (line := _line(number, indent, piece))]
        if len(found) > MOST_LINES:
            raise Malformed(f"A list has at most {MOST_LINES} lines.")
    return found


def phrases(text: str) -> list[str]:
    """What a line names, without its prices. A number in brackets is a phrase of its own."""
    text = re.sub(_WIDTH, r",\g<0>,", re.sub(_POINTS, ",", text, flags=re.I), flags=re.I)
    pieces = re.split(
        rf"(?:^|(?<=[\s,(])){_JOINS}\s|[,:()\[\]{{}}|+=]|\s[-–—/]\s", text, flags=re.I
    )
    return [phrase for piece in pieces if re.search(r"\w", phrase := piece.strip(" .*_\"“”„'‘’"))]


def has_a_join(name: str) -> bool:
    """Whether `phrases` would cut a name in two, as it would "Knights on Foot"."""
    return bool(re.search(rf"(?:^|\s){_JOINS}\s", name, re.I))


def keep_whole(line: Line, names: Iterable[str]) -> Line:
    """Hyphenate such names where a line has them. They match just the same."""
    text = line.text
    for name in sorted(names, key=len, reverse=True):
        words = " ".join(f"{re.escape(word.removesuffix('s'))}s?" for word in name.split())
        text = re.sub(rf"\b{words}\b", name.replace(" ", "-"), text, flags=re.I)
    return replace(line, text=text) if line.label in ("", "faction") else line


def counted(phrase: str) -> list[tuple[int | None, str]]:
    """Each way to read a phrase as a count and a name: `20 X`, `20x X`, `X x20`, or no count."""
    found = (re.fullmatch(pattern, phrase, re.I) for pattern in _COUNTS)
    return [*((int(each["count"]), each["name"]) for each in found if each), (None, phrase)]


def number(phrase: str) -> int | None:
    found = re.fullmatch(r"[x×]? ?(\d{1,9}) ?(?:[x×]|models?|strong)?", phrase, re.I)
    return int(found[1]) if found else None


def width(phrase: str) -> int | None:
    found = re.fullmatch(_WIDTH, phrase, re.I)
    return int(found[1] or found[2]) if found else None


def _pieces(raw: str) -> list[str]:
    """A command's option holds one line, so a list pasted there arrives with its lines run on."""
    raw = re.sub(r"(?i)(?<=\w) (?=faction:|(?:points|gold): ?\d)", ";", raw)
    raw = re.sub(
        r"(?i)((?:points|gold): ?\d+ (?!p(?:oin)?ts\b|gold\b)|(?:pts|gold)\] )", r"\1;", raw
    )
    return raw.split(";")


def _line(number: int, indent: int, text: str) -> Line | None:
    text = " ".join(text.strip().replace("\t", ", ").split())
    if text.startswith("//"):
        return None
    text = re.sub(_BULLET, "", re.sub(r"\*\*|__", "", text)).strip(" +=#,")
    label = re.match(_LABEL, text, re.I)
    if label:
        return Line(number, indent, label[1].lower(), text[label.end() :])
    return Line(number, indent, "", text) if re.search(r"\w", text) else None
