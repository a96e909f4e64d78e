"""Reads a table as spreadsheets save it: any separator, any column order, titles and gaps."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from rules.core.refusals import Malformed
from rules.core.text import spelling
from rules.core.text.faults import Faults
from rules.core.text.words import listing, quoted

_SEPARATORS = ",;\t|"
_LATEST_HEADER = 30
_FEWEST_HEADINGS, _MOST_COLUMNS = 3, 60
_NO_ENTRY = r"(grand )?totals?:?|sep=.?|```\w*"
_RULED_LINE = r"[-–—=:_+ ]*"
_FEWEST_STATS = 3
_RULE_HEADING = (
    r"\b(?:sv|ld|ws|bs|min|max|(?:save|ward|armou?r|rule|special|keyword|trait|weapon|equipment"
    r"|gear|option|upgrade|spell|mount|move|movement|range|attack|wound|hit|shot|limit|size|base"
    r"|type|strength|toughness|leadership|initiative|morale|damage)s?|abilit(?:y|ies))\b"
)
_RULE_CELL = r"""\d{1,2} ?(?:\+|["”″]|cm)|\d*d[36](?:\+\d)?"""
_CELL_START = rf"""(?m)((?:^|[{_SEPARATORS}])[ "]*)"""
"""A spreadsheet may split a row at another separator than the file's own."""
_FORMULA = r"(?=[-=+@])"
NONE = "-"
"""A row has this for a stat that every entry must give, where the sheet says that it has none."""
NOTHING = ("", NONE, "–", "—", "−", "n/a", "na", "none", "null")

Headings = Mapping[str, str]
"""This gives the column that each accepted heading stands for."""
Row = dict[str, str]
"""A row has its cells that are not empty, by column."""


@dataclass(frozen=True)
class Spreadsheet:
    title: str
    headings: Mapping[str, str]
    """This has each column's heading, as it was written."""
    rows: Mapping[int, Row]
    """The rows are kept by line number."""
    passed_over: list[str]
    """This has a sentence for each row or column that was taken for somebody's own notes."""


def has_header(text: str, headings: Headings) -> bool:
    return _find_header(text, headings) is not None


def read(text: str, headings: Headings, required: Collection[str]) -> Spreadsheet:
    if not (found := _find_header(text, headings)):
        raise Malformed(f"I see no row of headings. It needs: {', '.join(required)}.")
    separator, start = found
    rows = {
        number: [re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", cell) for cell in cells]
        for number, cells in _rows(text, separator)
    }
    header = rows.pop(start)
    columns = _columns(header, start, headings, required)
    faults, title, entries, passed_over = Faults(), "", {}, []
    for number, cells in rows.items():
        said = [c for c in cells if c.lower() not in NOTHING and not re.fullmatch(_RULED_LINE, c)]
        if not said or cells == header or re.fullmatch(_NO_ENTRY, cells[0], re.I):
            continue
        is_comment = cells[0].startswith("#")
        with faults.at(f"Line {number}"):
            if number > start and not is_comment and len(_row(columns, cells, separator)) > 1:
                entries[number] = cells
            elif _has_stats(cells) and not is_comment:
                where = "above the headings" if number < start else "not in the headings' columns"
                raise Malformed(f"{quoted(said[0])} has stats, but they are {where}.")
            elif number < start and not title:
                title = said[0]
            else:
                passed_over.append(f"Line {number}, {quoted(said[0])}, is not read as an entry.")
    for heading, cells in _own_columns(header, columns, entries.values()):
        with faults.at(f"Line {start}"):
            _require_notes(heading, cells)
        passed_over.append(f"The column {quoted(heading or cells[0])} is not read.")
    faults.refuse()
    body = {
        number: _dashes(columns, cells, required) | _row(columns, cells, separator)
        for number, cells in entries.items()
    }
    written = {column: cell for column, cell in zip(columns, header, strict=True) if column}
    return Spreadsheet(title, written, body, passed_over)


def defused(text: str, headings: Headings) -> str:
    """Put an apostrophe before whatever would start a formula. `read` takes it off."""
    separator, _ = _find_header(text, headings) or (",", 0)
    safe = io.StringIO()
    csv.writer(safe, delimiter=separator).writerows(
        [re.sub(f"{_CELL_START}{_FORMULA}", r"\1'", cell.strip()) for cell in cells]
        for cells in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    )
    return safe.getvalue()


def whole_number(cell: str) -> int | str:
    """Read `7`, `7.0`, `7,00` or `7 pts` as 7, and a dash as 0. Validation names the rest."""
    if cell == NONE:
        return 0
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


def _row(columns: Sequence[str], cells: Sequence[str], separator: str) -> Row:
    if len(cells) > len(columns):
        hint = f"Put quotes round a cell that has {quoted(separator)} in it."
        raise Malformed(f"It has more cells than headings. {hint}")
    pairs = zip(columns, cells, strict=False)
    return {key: cell for key, cell in pairs if key and cell.lower() not in NOTHING}


def _dashes(columns: Sequence[str], cells: Sequence[str], required: Collection[str]) -> Row:
    """A book prints a dash for a stat that a unit lacks. An empty cell may be a slip."""
    pairs = zip(columns, cells, strict=False)
    stats = set(required) - {"name", "cost"}
    return {key: NONE for key, cell in pairs if key in stats and cell and cell.lower() in NOTHING}


def _has_stats(cells: Sequence[str]) -> bool:
    parts = re.split(f"[{_SEPARATORS}]", ",".join(cells))
    return sum(part.strip(' +"').isdigit() for part in parts) >= _FEWEST_STATS


def _own_columns(
    header: Sequence[str], columns: Sequence[str], rows: Collection[Sequence[str]]
) -> Iterator[tuple[str, list[str]]]:
    """Give the heading and the cells of each unknown column that has something in it."""
    for place, (heading, column) in enumerate(zip(header, columns, strict=True)):
        cells = [row[place] for row in rows if row[place:] and row[place].lower() not in NOTHING]
        if cells and not column and not heading.startswith("#"):
            yield heading, cells


def _require_notes(heading: str, cells: Sequence[str]) -> None:
    has_rolls = any(re.fullmatch(_RULE_CELL, cell, re.I) for cell in cells)
    if has_rolls or re.search(_RULE_HEADING, heading.replace("_", " "), re.I):
        raise Malformed(
            f"The column {quoted(heading or cells[0])} looks like rules, and this game has no such "
            "column. Use the template's heading for it, or start its heading with # to keep it as "
            "a note."
        )


def _find_header(text: str, headings: Headings) -> tuple[str, int] | None:
    """Find the separator and the line that give the most known headings."""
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
    """Name the column under each heading, or give "" for a heading that is nothing like ours."""
    if len(header) > _MOST_COLUMNS:
        raise Malformed(f"Line {number}: A sheet has at most {_MOST_COLUMNS} columns.")
    columns = [_column(cell, headings) for cell in header]
    faults = []
    for cell, column in zip(header, columns, strict=True):
        near = (
            None if column or cell.startswith("#") else spelling.nearest(cell, headings, whole=True)
        )
        if near and headings[near] not in columns:
            faults.append(f"There is no column called {quoted(cell)}. Did you mean {near}?")
        if column and columns.count(column) > 1:
            faults.append(f"Two columns give the {column}. Rename one.")
    if missing := [column for column in required if column not in columns]:
        own = [quoted(cell) for cell, key in zip(header, columns, strict=True) if cell and not key]
        unknown = f" I do not know {listing(own, 'or')}." if own else ""
        faults.append(f"These columns are missing: {', '.join(missing)}.{unknown}")
    if faults:
        raise Malformed("\n".join(f"Line {number}: {fault}" for fault in dict.fromkeys(faults)))
    return columns
