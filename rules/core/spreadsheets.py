"""Reads a table as spreadsheets save it: any separator, any column order, titles and gaps."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from rules.core import spelling
from rules.core.faults import Faults
from rules.core.refusals import Malformed
from rules.core.words import quoted

_SEPARATORS = ",;\t|"
_LATEST_HEADER = 30
_FEWEST_HEADINGS, _MOST_COLUMNS = 3, 60
_ASIDE = r"#.*|(grand )?totals?:?"
NOTHING = ("", "-", "–", "—", "n/a", "na", "none", "null")

Headings = Mapping[str, str]
"""The column that each accepted heading stands for."""
Row = dict[str, str]
"""Its cells that are not empty, by column."""


@dataclass(frozen=True)
class Spreadsheet:
    title: str
    rows: Mapping[int, Row]
    """By line number."""


def has_header(text: str, headings: Headings) -> bool:
    return _find_header(text, headings) is not None


def read(text: str, headings: Headings, required: Collection[str]) -> Spreadsheet:
    if not (found := _find_header(text, headings)):
        raise Malformed(f"I see no row of headings. It needs: {', '.join(required)}.")
    separator, start = found
    rows = dict(_rows(text, separator))
    columns = _columns(rows[start], start, headings, required)
    faults, body = Faults(), {}
    for number, cells in rows.items():
        if number <= start or cells == rows[start] or re.fullmatch(_ASIDE, cells[0], re.I):
            continue
        if len(cells) > len(columns):
            hint = f"Put quotes round a cell that has {quoted(separator)} in it."
            faults.add(f"Line {number}", Malformed(f"It has more cells than headings. {hint}"))
        pairs = zip(columns, cells, strict=False)
        body[number] = {key: cell for key, cell in pairs if key and cell.lower() not in NOTHING}
    faults.refuse()
    above = [cell for number, cells in rows.items() if number < start for cell in cells if cell]
    title = next((cell for cell in above if not cell.lower().startswith("sep=")), "")
    return Spreadsheet(title, {number: row for number, row in body.items() if row})


def whole_number(cell: str) -> int | str:
    """`7`, `7.0`, `7,00` or `7 pts` as 7. Anything else is left for validation to name."""
    found = re.fullmatch(r"['+]?(\d{1,6})(?:[.,]00?)?(?: ?(?:pts?|points?|gold))?", cell, re.I)
    return int(found[1]) if found else cell


def items(cell: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;|/\n]", cell) if item.strip()]


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if filled := [place for place, cell in enumerate(cells) if cell.strip()]:
                yield reader.line_num, [cell.strip() for cell in cells[: filled[-1] + 1]]
    except csv.Error as error:
        raise Malformed(f"Line {reader.line_num} is not valid CSV: {error}.") from None


def _find_header(text: str, headings: Headings) -> tuple[str, int] | None:
    """The separator and the line that give the most known headings."""
    scores = {
        (separator, number): len({_column(cell, headings) for cell in cells[:_MOST_COLUMNS]} - {""})
        for separator in _SEPARATORS
        for number, cells in islice(_rows(text[:20_000], separator), _LATEST_HEADER)
        if len(cells) >= _FEWEST_HEADINGS
    }
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= _FEWEST_HEADINGS else None


def _column(cell: str, headings: Headings) -> str:
    heading = re.sub(r"\(.*\)", "", cell[:60]).replace("_", " ")
    return headings.get(spelling.match(heading, headings) or "", "")


def _columns(
    header: Sequence[str], number: int, headings: Headings, required: Collection[str]
) -> list[str]:
    """A column that is nothing like ours is somebody's own notes, and is passed over."""
    if len(header) > _MOST_COLUMNS:
        raise Malformed(f"Line {number}: A sheet has at most {_MOST_COLUMNS} columns.")
    columns = [_column(cell, headings) for cell in header]
    faults = []
    for cell, column in zip(header, columns, strict=True):
        near = None if column else spelling.nearest(cell, headings, whole=True)
        if near and headings[near] not in columns:
            faults.append(f"There is no column called {quoted(cell)}. Did you mean {near}?")
        if column and columns.count(column) > 1:
            faults.append(f"Two columns give the {column}. Rename one.")
    if missing := [column for column in required if column not in columns]:
        faults.append(f"These columns are missing: {', '.join(missing)}.")
    if faults:
        raise Malformed("\n".join(f"Line {number}: {fault}" for fault in dict.fromkeys(faults)))
    return columns
