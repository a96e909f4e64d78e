"""Boxes that are square to the table. They rule out what is far away before any exact test."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from shapely.geometry.base import BaseGeometry

from rules.core.table.geometry import Point

Box = tuple[float, float, float, float]
"""A box is its left, bottom, right and top."""
Item = TypeVar("Item")


def box_of(points: Iterable[Point], margin: float = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def box_of_line(start: Point, end: Point, margin: float) -> Box:
    (left, bottom), (right, top) = start, end
    left, right = (left, right) if left < right else (right, left)
    bottom, top = (bottom, top) if bottom < top else (top, bottom)
    return left - margin, bottom - margin, right + margin, top + margin


def grown(box: Box, margin: float) -> Box:
    left, bottom, right, top = box
    return left - margin, bottom - margin, right + margin, top + margin


@lru_cache(maxsize=1024)
def bounds(shape: BaseGeometry) -> Box:
    return shape.bounds


def in_box(boxed: Iterable[tuple[Item, Box]], box: Box) -> list[Item]:
    """List the items whose boxes meet a box. For a few dozen, this is quicker than a tree."""
    west, south, east, north = box
    return [
        item
        for item, (left, bottom, right, top) in boxed
        if left <= east and west <= right and bottom <= north and south <= top
    ]
