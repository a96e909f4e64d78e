"""A knockout's bracket, with a column for each round."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from PIL import Image, ImageDraw

from rendering.canvas.colours import FADED, FRAME, GOLD, PARCHMENT, WHITE, mix
from rendering.canvas.lettering import Face, fitted
from rendering.sheet import TOP, WIDTH, as_png, drawable_name, titled_sheet

MOST_COLUMNS = 4
"""With more, a phone has no room for a name in each."""
_TYPE = 28
_LINE, _SLOT, _HEADING = 38, 90, 50
_MARGIN, _GAP, _PADDING = 10, 20, 8
_PLATE = mix(FRAME, WHITE, 0.1)
_JOIN = mix(FRAME, FADED, 0.6)


@dataclass(frozen=True)
class Box:
    names: tuple[str | None, str | None]
    settled: bool = False
    winner: int | None = None
    """This is 0 for the upper name, and 1 for the lower."""


@dataclass(frozen=True)
class Column:
    heading: str
    boxes: Sequence[Box | None]
    """Each two lead to one box of the next column. A None takes up no room."""


@dataclass(frozen=True)
class Bracket:
    title: str
    subtitle: str
    columns: Sequence[Column]


Place = tuple[int, int]
"""A place is the number of a column, and of a box in it."""


def draw_bracket(bracket: Bracket) -> bytes:
    columns = bracket.columns
    slots = _slots(columns)
    height = _HEADING + round(_SLOT * (max(slots.values()) + 1))
    canvas = titled_sheet(bracket.title, bracket.subtitle, height)
    pitch = (WIDTH - 2 * _MARGIN + _GAP) // len(columns)
    width = pitch - _GAP

    def left_middle(place: Place) -> tuple[int, int]:
        return _MARGIN + pitch * place[0], TOP + _HEADING + round(_SLOT * (slots[place] + 0.5))

    for index, column in enumerate(columns):
        heading = fitted(column.heading, Face.PLAIN, 26, FADED, width)
        heading.stamp(canvas, (_MARGIN + pitch * index + width / 2, TOP + 38))
    for index, number in slots:
        x, y = left_middle((index, number))
        if (onward := (index + 1, number // 2)) in slots:
            next_x, next_y = left_middle(onward)
            bend = next_x - _GAP // 2
            line = [(x + width, y), (bend, y), (bend, next_y), (next_x, next_y)]
            ImageDraw.Draw(canvas).line(line, _JOIN, 3)
        if box := columns[index].boxes[number]:
            _draw_box(canvas, box, x, y, width)
    return as_png(canvas)


def _slots(columns: Sequence[Column]) -> dict[Place, float]:
    """Put each box level with those that lead to it or, if none does, in the next free slot."""
    slots: dict[Place, float] = {}
    free = count()

    def place(index: int, number: int) -> None:
        feeders = [(index - 1, 2 * number), (index - 1, 2 * number + 1)] if index else []
        for feeder in feeders:
            place(*feeder)
        if columns[index].boxes[number]:
            levels = [slots[each] for each in feeders if each in slots]
            slots[index, number] = sum(levels) / len(levels) if levels else next(free)

    for number in range(len(columns[-1].boxes)):
        place(len(columns) - 1, number)
    return slots


def _draw_box(canvas: Image.Image, box: Box, left: int, middle: int, width: int) -> None:
    draw = ImageDraw.Draw(canvas)
    draw.rounded_rectangle((left, middle - _LINE, left + width, middle + _LINE), 6, _PLATE)
    draw.line((left, middle, left + width, middle), FRAME, 2)
    for line, name in enumerate(box.names):
        face, colour = Face.PLAIN, FADED if box.settled else PARCHMENT
        if line == box.winner:
            face, colour = Face.BOLD, GOLD
        if name or box.settled:
            words = drawable_name(name) if name else "–"
            lettered = fitted(words, face, _TYPE, colour, width - 2 * _PADDING, "ls")
            lettered.stamp(canvas, (left + _PADDING, middle + _LINE * line - 10))
