"""Closer looks at the board: shaded ground, and ghosts of where orders would leave units."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

import shapely

from rules.core.game.answers import Action, DryRun, Lens, Option, Preview
from rules.core.game.battle import AnyBattle
from rules.core.game.views import Views
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table import shading
from rules.core.table.geometry import Point
from rules.core.table.scene import Area, Arrow, Ghost, Piece, Scene, Shade, Stroke


def through_lens(
    views: Views[AnyBattle],
    battle: AnyBattle,
    viewer: Side | None,
    lens: Lens,
    after_orders: Sequence[AnyBattle],
) -> Scene:
    """`after_orders` holds the battle as each of the lens's orders would leave it."""
    whole = views.board(battle, viewer)
    if not lens.unit:
        sides = [viewer.enemy] if viewer else list(Side)
        threats = _threats(views, battle, whole, sides) if lens.threats else ()
        return replace(whole, areas=tuple(threats))

    unit = battle.find(lens.unit, viewer)
    placed = [piece for piece in whole.pieces if piece.id == unit.id]
    if not placed and not lens.orders:
        raise Illegal(f"{unit} is not on the table.")
    shaded = [*_sight(views, battle, unit.id)] if lens.sight and placed else []
    shaded += _threats(views, battle, whole, [unit.side.enemy]) if lens.threats else []
    ghosts = [
        ghost
        for number, after in zip(lens.numbers, after_orders, strict=True)
        for ghost in _ghosts(views, battle, whole, after, unit.side, viewer, str(number))
    ]
    pieces = [*placed, *(ghost.piece for ghost in ghosts)]
    return replace(
        whole,
        ghosts=tuple(ghosts),
        areas=tuple(shaded),
        arrows=(*(() if lens.orders else whole.arrows), *_charges(lens.options, whole)),
        focus=(*_focus(whole, pieces, views.near), *_named_by(lens.options, whole)),
    )


def preview(
    views: Views[AnyBattle], battle: AnyBattle, side: Side, run: DryRun[AnyBattle]
) -> Preview:
    words = chain(run.lines, (f"⚠ {caution}." for caution in run.cautions))
    return Preview(run.unit, words, of_dry_run(views, battle, side, run), run.can_nudge)


def of_dry_run(
    views: Views[AnyBattle], battle: AnyBattle, side: Side, run: DryRun[AnyBattle]
) -> Scene:
    """Draw a preview: the order's ghosts and arrows, and what its unit would then see."""
    if battle.pause:
        return views.board(run.battle, side)
    # The choice of edge turns the whole map round.
    drawn = battle if run.battle.table == battle.table else run.battle
    before, arrows = views.board(drawn, side), tuple(views.arrows(run.battle))
    ghosts = _ghosts(views, drawn, before, run.battle, side, side)
    scene = replace(before, ghosts=tuple(ghosts), arrows=arrows)
    if not (own := [piece for piece in before.pieces if piece.id == run.unit]):
        return scene  # A unit that is being deployed is shown on the whole table.

    pieces = [*own, *(ghost.piece for ghost in ghosts)]
    beyond = [point for arrow in arrows if arrow not in before.arrows for point in arrow.path]
    if run.can_nudge and pieces[-1].faces:
        beyond.insert(0, pieces[-1].block.advanced(views.near).centre)
    others = (piece for piece in before.pieces if piece.id in run.also_shows)
    focus = (
        *_focus(before, pieces, views.near),
        *map(battle.table.nearest_inside, beyond),
        *(corner for other in others for corner in other.block.corners),
    )
    survives = run.battle.units[own[0].id].on_table
    sight = _sight(views, run.battle, own[0].id) if survives else ()
    return replace(scene, focus=focus, areas=tuple(sight))


def of_dry_runs(
    views: Views[AnyBattle], battle: AnyBattle, side: Side, runs: Sequence[DryRun[AnyBattle]]
) -> Scene:
    """Draw several orders on one board. Each run may start where the one before it ended."""
    before = views.board(battle, side)
    ghosts = {
        ghost.piece.id: ghost
        for run in runs
        for ghost in _ghosts(views, battle, before, run.battle, side, side)
    }
    arrows = dict.fromkeys(arrow for run in runs for arrow in views.arrows(run.battle))
    return replace(before, ghosts=tuple(ghosts.values()), arrows=tuple(arrows))


def _ghosts(
    views: Views[AnyBattle],
    battle: AnyBattle,
    before: Scene,
    after: AnyBattle,
    side: Side,
    viewer: Side | None,
    label: str = "",
) -> list[Ghost]:
    """List a side's pieces that stand somewhere new. `before` is the scene of `battle`."""
    stood = {piece.id: (piece.block, piece.bases) for piece in before.pieces}
    own = (unit for unit in views.shown(after, viewer) if unit.side is side)
    changed = (unit for unit in own if unit.id not in stood or unit != battle.units[unit.id])
    pieces = (views.piece(after, unit) for unit in changed)
    moved = (piece for piece in pieces if stood.get(piece.id) != (piece.block, piece.bases))
    return [Ghost(replace(piece, signs=frozenset()), label) for piece in moved]


def _named_by(options: Sequence[Option], scene: Scene) -> Iterator[Point]:
    """List the corners of the units that some options name, and the places that they head for."""
    # A label may name more than the target, as in "can then shoot R3".
    units = {id for o in options for id in (o.target, *re.findall(r"[RB][0-9]+", o.label))}
    yield from (at for piece in scene.pieces if piece.id in units for at in piece.block.corners)
    yield from (option.point for option in options if option.point)


def _charges(options: Sequence[Option], scene: Scene) -> Iterator[Arrow]:
    places = {piece.id: piece.block.centre for piece in scene.pieces}
    pairs = ((o.unit, o.target) for o in options if o.action is Action.CHARGE)
    for unit, target in dict.fromkeys(pairs):
        if unit in places and target in places:
            yield Arrow(Stroke.CHARGE, Side.of(unit), (places[unit], places[target]))


def _focus(scene: Scene, pieces: Sequence[Piece], near: float) -> tuple[Point, ...]:
    """List the corners of some pieces of one side, and of the enemies that are near them."""
    enemies = [
        other
        for other in scene.pieces
        if any(other.side is not p.side and other.block.within(near, p.block) for p in pieces)
    ]
    return tuple(corner for piece in (*pieces, *enemies) for corner in piece.block.corners)


def _sight(views: Views[AnyBattle], battle: AnyBattle, unit: str) -> Iterator[Area]:
    return shading.areas(Shade.SIGHT, views.field_of_view(battle, battle.units[unit]), battle.table)


def _threats(
    views: Views[AnyBattle], battle: AnyBattle, scene: Scene, sides: Sequence[Side]
) -> Iterator[Area]:
    units = (battle.units[piece.id] for piece in scene.pieces if piece.side in sides)
    ground = shapely.union_all([reach for unit in units if (reach := views.reach(battle, unit))])
    return shading.areas(Shade.THREAT, ground, battle.table)
