"""What rulesets ask of a map before a battle: its kinds of terrain, and its other edge."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from rules.core.refusals import Illegal
from rules.core.table.geometry import Point
from rules.core.table.terrain import Ground, Table
from rules.core.text.words import listing


def require_terrain(table: Table, kinds: Sequence[Ground], game: str, rule: str) -> None:
    for piece in table.terrain:
        if piece.kind not in kinds:
            raise Illegal(f"{game} has no rule for {piece.kind}. Use {listing(kinds, 'or')}.", rule)


def turned(table: Table) -> Table:
    """Turn a map round for a choice of edge. Red is always at the bottom, so the map must turn."""

    def across(points: Sequence[Point]) -> tuple[Point, ...]:
        return tuple(Point(round(table.width - x, 6), round(table.depth - y, 6)) for x, y in points)

    terrain = (each.model_copy(update={"outline": across(each.outline)}) for each in table.terrain)
    objectives = tuple(sorted(across(table.objectives)))
    return table.model_copy(update={"terrain": tuple(terrain), "objectives": objectives})


def is_symmetric(table: Table) -> bool:
    """Say whether a map is the same from both edges, so that there is no edge to pick."""

    def layout(seen: Table) -> object:
        return {(each.kind, frozenset(each.outline)) for each in seen.terrain}, {*seen.objectives}

    return layout(table) == layout(turned(table))


def middle_of(table: Table, places: Iterable[Point]) -> Point:
    """Average the table's centre and some places. Mirroring the places mirrors the answer."""
    xs, ys = zip(Point(table.width / 2, table.depth / 2), *places, strict=True)
    return Point(fmean(xs), fmean(ys))
