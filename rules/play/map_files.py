"""Reads and writes the file of a server's own map. It has the terrain keys of a position file."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import shapely
from pydantic import Field

from rules.core.game.ruleset import Ruleset
from rules.core.refusals import Illegal, Malformed
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table, Terrain, Theme
from rules.core.text import data_files, lenient, spelling
from rules.core.text.allowed_names import RuleName
from rules.core.text.data_files import Data
from rules.core.text.faults import Faults
from rules.core.text.words import listing
from rules.play import map_trials

MOST_BYTES = 32 * 1024
MOST_PIECES, MOST_CORNERS = 30, 300
_BUSIER = 3
"""A map may have this many times the corners of its game's busiest, so that routes stay quick."""


class MapFile(Data):
    name: RuleName
    ruleset: str | None = None
    width: float | None = None
    depth: float | None = None
    theme: Theme | None = None
    objectives: tuple[Point, ...] | None = None
    terrain: tuple[Terrain, ...] = Field((), max_length=MOST_PIECES)


def parse(raw: bytes) -> MapFile:
    text = data_files.read_text(raw, MOST_BYTES)
    return lenient.validate(MapFile, data_files.parse_toml(text.encode()))


def table_of(ruleset: Ruleset[Any], file: MapFile) -> Table:
    """Make a map that the game can be played on, or refuse it with every cause."""
    built_in = ruleset.armoury().catalogue().maps
    if spelling.match(file.name, [table.name for table in built_in]):
        raise Illegal(f"{ruleset.title} has a map called {file.name}. Give yours another `name`.")
    given = {key: value for key, value in file if key != "ruleset" and value is not None}
    table = _usual_table(ruleset, file).model_copy(update=given)
    faults = Faults()
    for place, piece in enumerate(table.terrain, 1):
        with faults.at(f"Terrain {place}"):
            _check_piece(ruleset, table, piece)
    with faults.at("Objectives"):
        _check_objectives(ruleset, table, {len(each.objectives) for each in built_in})
    faults.refuse()
    if (corners := _corners(table)) > (most := most_corners(ruleset)):
        raise Illegal(f"The outlines have {corners} corners in all, and the limit is {most}.")
    for army in ruleset.armoury().armies_of(max(sizes(ruleset, table))):
        map_trials.deployed(ruleset, table, army)
    return table


def most_corners(ruleset: Ruleset[Any]) -> int:
    busiest = max(map(_corners, ruleset.armoury().catalogue().maps))
    return min(_BUSIER * busiest, MOST_CORNERS)


def sizes(ruleset: Ruleset[Any], table: Table) -> list[int]:
    """List the usual sizes of battle that are fought on a table as large as this one."""
    return [points for points in ruleset.armoury().sizes if suits(ruleset, table, points)]


def suits(ruleset: Ruleset[Any], table: Table, points: int) -> bool:
    usual = ruleset.armoury().maps(points)
    return any((each.width, each.depth) == (table.width, table.depth) for each in usual)


def write(ruleset: Ruleset[Any], table: Table) -> str:
    """Write a map's file, with the comments that make it a template."""
    lines = [
        f"# A map for {ruleset.title}. Change it, and give it to /map import.",
        f"# A point is [x, y] from the bottom-left corner, in {table.measure}.",
        f"# The table is {_dimensions(ruleset)}.",
        f"name = {json.dumps(table.name, ensure_ascii=False)}",
        f'ruleset = "{ruleset.key}"',
        f"width = {table.width:g}",
        f"depth = {table.depth:g}",
        f'theme = "{table.theme}"',
        *([f"objectives = {_points(table.objectives)}"] if table.objectives else []),
        "",
        f"# A kind is {listing(ruleset.grounds, 'or')}.",
        f"# A map has at most {MOST_PIECES} pieces, with {most_corners(ruleset)} corners in all.",
    ]
    for piece in table.terrain:
        lines += [
            "",
            "[[terrain]]",
            f'kind = "{piece.kind}"',
            f"outline = {_points(piece.outline)}",
        ]
        lines += [f"level = {piece.level}"] if piece.level > 1 else []
    return "\n".join(lines) + "\n"


def _corners(table: Table) -> int:
    return sum(len(piece.outline) for piece in table.terrain)


def _usual_table(ruleset: Ruleset[Any], file: MapFile) -> Table:
    """Find a built-in map of the size that a file gives. It supplies what the file leaves out."""
    for table in _tables(ruleset).values():
        if file.width in (None, table.width) and file.depth in (None, table.depth):
            return table
    raise Malformed(
        f"A {ruleset.title} table is {_dimensions(ruleset)}. Change `width` and `depth`."
    )


def _tables(ruleset: Ruleset[Any]) -> Mapping[tuple[float, float], Table]:
    """Give a built-in map of each size, with the usual size first."""
    armoury = ruleset.armoury()
    firsts = (armoury.maps(points)[0] for points in (armoury.default_points, *armoury.sizes))
    return {(table.width, table.depth): table for table in firsts}


def _dimensions(ruleset: Ruleset[Any]) -> str:
    return listing(
        (f"{width:g} wide and {depth:g} deep" for width, depth in _tables(ruleset)), "or"
    )


def _check_piece(ruleset: Ruleset[Any], table: Table, piece: Terrain) -> None:
    if piece.kind not in ruleset.grounds:
        kinds = listing(ruleset.grounds, "or")
        raise Illegal(f"{ruleset.title} has no rule for {piece.kind}. Use {kinds}.")
    if not piece.shape.intersection(shapely.box(0, 0, table.width, table.depth)).area:
        raise Illegal(f"the {piece.kind} at {piece.outline[0]} is off the table.")


def _check_objectives(ruleset: Ruleset[Any], table: Table, allowed: set[int]) -> None:
    if len(set(table.objectives)) < len(table.objectives):
        raise Illegal("two are in the same place.")
    if len(table.objectives) not in allowed:
        wanted = listing((str(each or "none") for each in sorted(allowed)), "or")
        raise Illegal(f"a {ruleset.title} map has {wanted}, and this has {len(table.objectives)}.")
    for point in table.objectives:
        if table.margin(point) < 0:
            raise Illegal(f"the one at {point} is off the table.")


def _points(points: Sequence[Point]) -> str:
    return _listed(_listed(f"{value:.15g}" for value in point) for point in points)


def _listed(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"
