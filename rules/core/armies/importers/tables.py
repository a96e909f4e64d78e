"""Turns a workbook, or a table copied from a book, into CSV for the usual readers."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import PurePath

from rules.core.armies import which_game
from rules.core.armies.armoury import Armoury
from rules.core.armies.importers.imported import File, FileKind
from rules.core.refusals import Malformed
from rules.core.text import workbooks
from rules.core.text.words import listing, quoted

_FEWEST_HEADINGS, _MOST_HEADINGS, _LATEST_HEADER = 6, 30, 10
_FIGURE = r"[-–—+]?[\d½/+\-–—\"”.]*(?:cm)?"


def as_csv(armouries: Sequence[Armoury], file: File) -> tuple[File, tuple[str, ...]]:
    """Give the file to read and to keep, with notes for the account. Most stay as they are."""
    if file.kind is FileKind.ZIP and (sheets := workbooks.sheets(file.raw)) is not None:
        chosen = _the_one_sheet(armouries, sheets)
        notes = (f"The sheet {quoted(name)} is not read." for name in sheets if name != chosen)
        return _csv_file(file, sheets[chosen]), tuple(notes)
    if file.kind is FileKind.TEXT and (table := _spaced_table(armouries, file.text)):
        return _csv_file(file, table), ()
    return file, ()


def _csv_file(file: File, text: str) -> File:
    return File(text.encode(), f"{PurePath(file.name).stem}.csv")


def _the_one_sheet(armouries: Sequence[Armoury], sheets: dict[str, str]) -> str:
    packs = [name for name, text in sheets.items() if which_game.has_pack(armouries, text)]
    if not (names := packs or list(sheets)):
        raise Malformed("That workbook is empty.")
    if len(names) > 1:
        raise Malformed(
            f"I read one sheet, and cannot choose between {listing(map(quoted, names[:5]))}. "
            "Hide the others, or save the one as CSV."
        )
    return names[0]


def _spaced_table(armouries: Sequence[Armoury], text: str) -> str | None:
    """Read a table whose cells have only spaces between them, if that is what the text is."""
    lines = text.split("\n")
    for start, line in enumerate(lines[:_LATEST_HEADER]):
        header = line.split()
        is_spaced = _FEWEST_HEADINGS <= len(header) <= _MOST_HEADINGS
        if is_spaced and not re.search(r"[\d,;\t|=]", line) and _are_headings(armouries, header):
            rows = [_cells(row, len(header), n) for n, row in enumerate(lines, 1) if n > start + 1]
            table = io.StringIO()
            csv.writer(table).writerows([*([each] for each in lines[:start]), header, *rows])
            return table.getvalue()
    return None


def _are_headings(armouries: Sequence[Armoury], words: Sequence[str]) -> bool:
    return any(each.layout.knows(words) for each in armouries)


def _cells(row: str, columns: int, number: int) -> list[str]:
    """Wide gaps part the cells. With single spaces, only the first cell has more than one word."""
    if not re.search(r"\d.*\d", row):
        return [row]
    if len(cells := re.split(r" {2,}", row.strip())) == columns:
        return cells
    cells = row.strip().rsplit(maxsplit=columns - 1)
    name_has_a_figure = any(re.fullmatch(_FIGURE, word) for word in cells[0].split())
    if len(cells) < columns or name_has_a_figure:
        raise Malformed(
            f"Line {number}: I cannot tell which heading each value is under. "
            "Put two spaces between cells, and a dash in each empty one."
        )
    return cells
