"""Units written as a name and one line of stats, as they are pasted from a page or a chat.

Gunship (2)
Vehicle - Aerial | Move: 12"/4" | Attack: 3/0 | Range: 8"/14" | Wound: 4 | Courage: 3 | ...
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.core.refusals import Malformed
from rules.core.text import spelling
from rules.core.text.spreadsheets import NOTHING
from rules.core.text.words import listing, quoted
from rules.squads.profiles import Kind, Subtype
from rules.squads.special.keywords import ADDED, ORIGINAL

LABELS = {
    "minimum_move": ("minimum move", "min move"),
    "move": ("move", "movement", "mv"),
    "attack": ("attack", "attacks", "atk"),
    "range": ("range", "rng"),
    "wound": ("wound", "wounds", "wnd"),
    "courage": ("courage", "crg"),
    "save": ("save", "sv"),
    "cost": ("points", "pts", "cost"),
    "limit": ("quota limit", "limit", "quota"),
    "keywords": ("keywords", "keyword"),
    "type": ("type", "class"),
    "subtype": ("subtype",),
    "models": ("bases",),
}
LONGEST_LINE = 5000
_REQUIRED = {
    "type": "type",
    "move": "Move",
    "attack": "Attack",
    "wound": "Wound",
    "courage": "Courage",
    "save": "Save",
    "cost": "Pts",
}
_FEWEST_STATS = 3

_KEYS = {label: key for key, labels in LABELS.items() for label in labels}
_LABEL = rf"(?P<label>{'|'.join(sorted(_KEYS, key=len, reverse=True))})\.?(?: ?[:=]| ?(?=[-\d]))"
_KIND, _SUBTYPE = (rf"(?:{'|'.join(members)})s?" for members in (Kind, Subtype))
_CLASS = (
    rf"{_KIND}(?: ?[-/:(] ?[a-z]+\)?| {_SUBTYPE})?|{_SUBTYPE} {_KIND}"
    rf"|(?!anti)[a-z]+ ?[-/(] ?{_SUBTYPE}\)?"
)
_COST = r"(?P<value>\d[\d,.]{0,6}) ?(?:pts?|points?)\b\.?(?! ?[:=]| ?\d+(?![\dx]))"
_COUNT = r"[(\[] ?x?\d{1,4} ?[)\]]"
_RUN_ONS = (
    (rf"(?<=[\d%+)]) (?={_LABEL}|{_COST})", "|"),
    (rf"(?<![/\d]) {_COST}", r"|\g<0>"),
    (r"(?<=[^|] )(?<!minimum )(?<!min )(?<!quota )(?=(?:move|mv|points|pts|limit) ?[:=] ?\d)", "|"),
    (rf"({_KIND}|{_SUBTYPE}|\bpts|\bpoints) (?={_LABEL})", r"\1|"),
    (rf"([\d%]|\bpts|\bpoints) (?=[^\W\d][^|()\[\]:]{{0,40}}{_COUNT}[ |:-]*{_KIND})", r"\1|"),
    (rf"({_COUNT})[ :-]*(?={_KIND})", r"\1|"),
    (r"(?<=\d\+) (?=[a-z])", "|"),
)
"""This finds where one cell ends and another starts, when no separator says so."""
_MARKS = str.maketrans(
    dict.fromkeys('"“”„″*_`#\u200e\u200f\u2060')
    | dict.fromkeys("–—−‑‐", "-")
    | dict.fromkeys("\t;·•│¦", "|")
)


@dataclass(frozen=True)
class _Cell:
    text: str
    key: str | None = None
    """Words with no label, such as a name, a keyword or a heading, have no key."""
    value: str = ""


@dataclass
class _Written:
    line: int
    name: str
    cells: list[_Cell] = field(default_factory=list)

    def has(self, key: str | None) -> bool:
        return any(cell.key == key for cell in self.cells)


def has_profiles(text: str) -> bool:
    lines = (line[:LONGEST_LINE] for line in text[:20_000].splitlines())
    stats = {cell.key for line in lines for cell in _cells(line) if cell.value[:1].isdigit()}
    return len(stats - {"cost", "limit"}) >= _FEWEST_STATS


def split(text: str) -> dict[int, str]:
    """Give each unit's name and cells, by the line that it starts on or the next free number."""
    profiles: dict[int, str] = {}
    number = 0
    for unit in _units(text):
        number = max(unit.line, number + 1)
        profiles[number] = "\n".join([unit.name, *(cell.text for cell in unit.cells)])
    return profiles


def read(profile: str) -> dict[str, Any]:
    """Read an entry's fields from one of the profiles that `split` gives."""
    name, *cells = profile.split("\n")
    if not name:
        raise Malformed("These stats have no name. Put one above them, as in `Gunship (2)`.")
    stats: dict[str, Any] = {}
    keywords = []
    for cell in map(_cell, cells):
        if cell.key in (None, "keywords"):
            keywords += (cell.value if cell.key else cell.text).split("/")
        elif cell.key in stats:
            raise Malformed(f"{quoted(name)} has {quoted(cell.text)} as well as another like it.")
        else:
            stats[str(cell.key)] = cell.value
    _require_stats(name, stats, keywords)
    keywords = [word for word in keywords if word.strip().lower() not in NOTHING]
    return {"name": name, "keywords": keywords, **stats}


def _require_stats(name: str, stats: dict[str, Any], keywords: list[str]) -> None:
    for word in keywords:  # A misspelt stat must not pass for a keyword.
        label = re.match(r"([a-z ]+?)[ :=]+\d", word, re.I)
        if label and (near := spelling.nearest(label[1], _KEYS, whole=True)):
            raise Malformed(f"{quoted(name)} has {quoted(word)}. Did you mean {near.title()}?")
        if re.fullmatch(r"[-\d/+% ]*\d[+%]?", word):
            raise Malformed(f"{quoted(name)} has {quoted(word)} with no label, such as `Limit:`.")
    if missing := [label for key, label in _REQUIRED.items() if not stats.get(key)]:
        raise Malformed(f"{quoted(name)} has no {listing(missing, 'or')}.")


def _units(text: str) -> list[_Written]:
    """A unit starts wherever a stat comes round again, and its name is the last thing before."""
    units: list[_Written] = []
    loose: list[tuple[int, _Cell]] = []
    last_line = 0
    for number, line in enumerate(text.splitlines(), 1):
        if len(line) > LONGEST_LINE:
            raise Malformed(f"Line {number} is over the limit of {LONGEST_LINE} characters.")
        for cell in _cells(line):
            if cell.key is None:
                loose.append((number, cell))
                continue
            if not units or (units[-1].has(cell.key) and (loose or number > last_line)):
                start, name = loose.pop() if loose else (number, _Cell(""))
                _close(units, loose, last_line)
                units.append(_Written(start, name.text))
            else:
                units[-1].cells += [each for _, each in loose]
            units[-1].cells.append(cell)
            loose, last_line = [], number
    _close(units, loose, last_line)
    return units


def _close(units: list[_Written], loose: list[tuple[int, _Cell]], last_line: int) -> None:
    """After a unit's last line, plain words are a heading or a note, unless they are a keyword.

    A word such as Spotters may well be a heading, so it is a keyword only right below the stats.
    """
    for number, cell in loose:
        known = ORIGINAL | ADDED if number <= last_line + 1 else ORIGINAL
        if units and (number == last_line or spelling.match(cell.text, known)):
            units[-1].cells.append(cell)
            last_line = number if spelling.match(cell.text, ADDED) else last_line
        elif re.search(_COUNT + "$", cell.text):
            units.append(_Written(number, cell.text))  # It is then refused for having no stats.
        elif near := spelling.nearest(cell.text, ORIGINAL, whole=True):
            hint = f"For a keyword, write {near} among a unit's stats."
            raise Malformed(f"Line {number}: {quoted(cell.text)} belongs to no unit. {hint}")
        elif units and re.search(r"\d", cell.text):
            hint = "Put it among a unit's stats, or start the line with // to keep it as a note."
            raise Malformed(f"Line {number}: {quoted(cell.text)} belongs to no unit. {hint}")


def _cells(line: str) -> Iterator[_Cell]:
    line = " ".join(unicodedata.normalize("NFKC", line.translate(_MARKS)).split())
    if line.startswith("//"):
        return
    line = re.sub(r"^(?:[-+>] ?|\d{1,2}[.)] )+(?=\w)", "", line)
    line = re.sub(rf"({_KIND}) ?, ?({_SUBTYPE})\b", r"\1 - \2", line, flags=re.I)
    line = re.sub(r"(?<!\d),|,(?!\d{1,2}\b(?! ?p))", "|", line)
    for pattern, mended in _RUN_ONS:
        line = re.sub(pattern, mended, line, flags=re.I)
    yield from (_cell(text) for part in line.split("|") if re.search(r"\w", text := part.strip()))


def _cell(text: str) -> _Cell:
    if found := re.fullmatch(rf"{_LABEL} ?(?P<value>.*?)\.?", text, re.I):
        key = _KEYS[found["label"].lower()]
        if key not in ("type", "subtype") or not found["value"][:1].isdigit():
            return _Cell(text, key, found["value"])
    if found := re.fullmatch(_COST, text, re.I):
        return _Cell(text, "cost", found["value"])
    if re.fullmatch(_CLASS, text, re.I):
        return _Cell(text, "type", text)
    if re.fullmatch(_SUBTYPE, text, re.I):
        return _Cell(text, "subtype", text)
    return _Cell(text)
