"""A table of people in order, such as a league's standings or a server's ratings."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from rendering.canvas.colours import FADED, FRAME, GOLD, PARCHMENT, WHITE, mix
from rendering.canvas.lettering import Face, fitted, font, lettering
from rendering.sheet import MARGIN, TOP, WIDTH, as_png, drawable_name, titled_sheet

_TYPE, _SMALL_TYPE = 30, 24
_ROW = 48
_GAP = 22
_NAME_LEFT = MARGIN + 58
_STRIPE = mix(FRAME, WHITE, 0.06)


@dataclass(frozen=True)
class RankedRow:
    place: int
    name: str
    figures: tuple[str, ...]
    faded: bool = False
    """This is true for somebody who no longer takes part."""
    username: str = ""


@dataclass(frozen=True)
class Ranking:
    title: str
    subtitle: str
    headings: tuple[str, ...]
    """There is one for each figure. The first figure is the one that decides the order."""
    rows: Sequence[RankedRow]


def draw_ranking(ranking: Ranking) -> bytes:
    canvas = titled_sheet(ranking.title, ranking.subtitle, _ROW * (len(ranking.rows) + 1))
    *rights, names_end = _column_edges(ranking)
    for heading, right in zip(ranking.headings, rights, strict=True):
        lettering(heading, Face.PLAIN, _SMALL_TYPE, FADED, "rs").stamp(canvas, (right, TOP + 32))
    has_leader = any(row.place > 1 for row in ranking.rows)
    for index, row in enumerate(ranking.rows):
        top = TOP + _ROW * (index + 1)
        if index % 2 == 0:
            canvas.paste(_STRIPE, (0, top, WIDTH, top + _ROW))
        _draw_row(canvas, row, top + 34, rights, names_end, leads=has_leader and row.place == 1)
    return as_png(canvas)


def _column_edges(ranking: Ranking) -> list[int]:
    """Give the right edge of each column of figures, and then that of the names."""
    edges = [WIDTH - MARGIN]
    for column, heading in reversed(list(enumerate(ranking.headings))):
        widths = [font(Face.BOLD, _TYPE).getlength(row.figures[column]) for row in ranking.rows]
        widest = max([font(Face.PLAIN, _SMALL_TYPE).getlength(heading), *widths])
        edges.append(edges[-1] - round(widest) - _GAP)
    return [*reversed(edges[:-1]), edges[-1]]


def _draw_row(
    canvas: Image.Image,
    row: RankedRow,
    baseline: int,
    rights: Sequence[int],
    names_end: int,
    leads: bool,
) -> None:
    colour = FADED if row.faded else GOLD if leads else PARCHMENT
    place = lettering(str(row.place), Face.BOLD, _TYPE, colour, "rs")
    place.stamp(canvas, (_NAME_LEFT - _GAP, baseline))
    drawn = drawable_name(row.name, row.username)
    name = fitted(drawn, Face.PLAIN, _TYPE, colour, names_end - _NAME_LEFT, "ls")
    name.stamp(canvas, (_NAME_LEFT, baseline))
    for column, (figure, right) in enumerate(zip(row.figures, rights, strict=True)):
        face, shade = (Face.PLAIN, mix(colour, FADED, 0.6)) if column else (Face.BOLD, colour)
        lettering(figure, face, _TYPE, shade, "rs").stamp(canvas, (right, baseline))
