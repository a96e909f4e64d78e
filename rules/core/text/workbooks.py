"""Reads an Excel workbook's sheets as the CSV that Excel would save for them."""

import csv
import io
import re
import warnings
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from rules.core.refusals import Malformed
from rules.core.text import archives
from rules.core.text.words import quoted

MOST_UNPACKED = 2 * 1024 * 1024
"""This bounds the XML alone, so that a picture in a workbook does no harm."""
MOST_SHEETS, MOST_ROWS, MOST_COLUMNS = 20, 500, 60
_MERGED = rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,2})(\d{1,3}):[A-Z]+(\d+)"'

Cells = dict[tuple[int, int], str]
"""These are the cells that show something, by row and column."""


def sheets(raw: bytes) -> dict[str, str] | None:
    """Give each visible sheet that is not empty, by its name, or None if this is no workbook."""
    parts = archives.members(raw)
    if "xl/workbook.xml" not in parts:
        return None
    if sum(len(part) for name, part in parts.items() if "/media/" not in name) > MOST_UNPACKED:
        raise Malformed(
            f"The workbook unpacks to over the limit of {MOST_UNPACKED // 2**20} MB. "
            "Save the one sheet as CSV."
        )
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
            return {name: _as_csv(cells) for name, cells in _sheets(raw, parts) if cells}
    except Malformed:
        raise
    except Exception as error:  # The library has no one kind of error for a damaged file.
        raise Malformed("That workbook is damaged. Save it again, or as CSV.") from error


def _sheets(raw: bytes, parts: Mapping[str, bytes]) -> Iterator[tuple[str, Cells]]:
    import openpyxl

    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=data_only).worksheets
        for data_only in (True, False)
    )
    if len(values) > MOST_SHEETS:
        raise Malformed(f"A workbook has at most {MOST_SHEETS} sheets. Save the one as CSV.")
    for sheet, as_typed in zip(values, formulas, strict=True):
        if sheet.sheet_state == "visible":
            cells = _cells(sheet, as_typed)
            _fill_merged(cells, parts[vars(sheet)["_worksheet_path"]])
            yield sheet.title, cells


def _cells(sheet: Any, as_typed: Any) -> Cells:
    cells = {}
    for shown, typed in zip(_rows(sheet), _rows(as_typed), strict=True):
        for cell, source in zip(shown, typed, strict=True):
            if source.value is None:
                continue
            where = f"Cell {source.coordinate} of {quoted(sheet.title)}"
            if cell.row > MOST_ROWS or cell.column > MOST_COLUMNS:
                raise Malformed(f"{where} is past row {MOST_ROWS} or column {MOST_COLUMNS}.")
            cells[cell.row, cell.column] = _shown(cell, where)
    return {place: text for place, text in cells.items() if text}


def _rows(sheet: Any) -> Iterator[Any]:
    """A sheet's stated size is often wrong. Rows that are only formatted may run far down."""
    sheet.reset_dimensions()
    return islice(sheet.iter_rows(max_col=2 * MOST_COLUMNS), 10 * MOST_ROWS)


def _shown(cell: Any, where: str) -> str:
    value = cell.value
    if cell.data_type == "e" or (value is None and cell.data_type == "n"):
        raise Malformed(f"{where} is a formula with no result. Put it right, and save again.")
    if value is not None and cell.is_date:
        raise Malformed(
            f"{where} has become a date, as `1-3` or `3/1` does. Type an apostrophe before it."
        )
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, int | float):
        return str(value or "")
    pattern = cell.number_format.partition(";")[0].replace('"', "").replace("\\", "")
    if pattern.endswith("%"):
        return f"{value * 100:.10g}%"
    return f"{value:.10g}" + ("+" if pattern.endswith("+") else "")


def _fill_merged(cells: Cells, xml: bytes) -> None:
    """A cell that is merged down several rows speaks for each of them."""
    for letters, top, bottom in re.findall(_MERGED, xml)[:MOST_ROWS]:
        column = sum((code - ord("@")) * 26**n for n, code in enumerate(reversed(letters)))
        if text := cells.get((int(top), column)):
            cells |= {
                (row, column): text for row in range(int(top), min(int(bottom), MOST_ROWS) + 1)
            }


def _as_csv(cells: Cells) -> str:
    rows, columns = (range(1, max(ends) + 1) for ends in zip(*cells, strict=True))
    text = io.StringIO()
    csv.writer(text).writerows([cells.get((row, each), "") for each in columns] for row in rows)
    return text.getvalue()
