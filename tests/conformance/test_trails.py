"""In every game, a board tells truly of the orders that led to it."""

import re
from functools import partial

from rules.core.chance.events import Attacked, Destroyed, Healed, Moved
from rules.core.game import closeups
from rules.core.game.answers import Action, Lens
from rules.core.table.scene import Stroke
from rules.play import trail
from tests.support.battles import history, offered, positions, states


def runs(ruleset, length=6):
    """Runs of orders in a battle, each with the scenes before it and after it, and its events."""
    played, seen = history(ruleset)[1], states(ruleset)
    for first in (at for at in range(0, len(played), length) if seen[at].turn):
        run = played[first : first + length]
        orders = [each.outcome.events for each in run]
        steps = map(partial(trail.Order.given_in, ruleset), seen[first:], orders)
        scene = trail.told(ruleset.scene(run[-1].outcome.state, None), list(steps))
        yield ruleset.scene(seen[first], None), scene, orders


def test_losses_and_the_fallen_are_what_happened(ruleset):
    losses = 0
    for before, scene, orders in runs(ruleset):
        events = [event for order in orders for event in order]
        destroyed = {event.unit for event in events if isinstance(event, Destroyed)}
        assert {unit.id for unit in scene.fallen} == destroyed
        healed = {event.unit for event in events if isinstance(event, Healed)}
        had = {piece.id: piece.strength for piece in before.pieces if piece.id not in healed}
        for piece in scene.pieces:
            losses += piece.lost
            if (was := had.get(piece.id)) and was.in_wounds == piece.strength.in_wounds:
                assert piece.lost == was.left - piece.strength.left, piece.id
    assert losses


def test_every_earlier_shot_and_long_move_has_an_arrow(ruleset):
    checked = 0
    for before, scene, (*earlier, _) in runs(ruleset):
        places = {piece.id: piece.block.centre for piece in before.pieces}
        arrows = [arrow for arrow in scene.arrows if arrow.earlier]
        aimed = set()
        for event in (event for order in earlier for event in order):
            if isinstance(event, Moved):
                start, places[event.unit] = places.get(event.unit, event.to), event.to
                if start.distance_to(event.to) > scene.table.width / 15:
                    checked += 1
                    assert any(event.to in arrow.path for arrow in arrows), event
            elif isinstance(event, Attacked) and event.how not in ("melee", "free strike"):
                aimed |= {(event.unit, event.target)} - {(event.unit, event.unit)}
        assert len(aimed) == sum(arrow.stroke in (Stroke.SHOT, Stroke.SPELL) for arrow in arrows)
    assert checked


def test_a_close_up_takes_in_all_that_its_options_name(ruleset):
    for state, decision, side in positions(ruleset):
        pieces = {piece.id: piece for piece in ruleset.scene(state, side).pieces}
        for option in offered(ruleset, state, decision, side, 1):
            if option.unit in pieces:
                focus = {*ruleset.scene(state, side, Lens(option.unit, options=(option,))).focus}
                for id in pieces.keys() & {option.target, *re.split(r"\W", option.label)}:
                    assert {*pieces[id].block.corners} <= focus
                assert not option.point or option.point in focus


def test_a_ghost_has_its_option_s_number_and_a_charge_has_an_arrow(ruleset):
    checked = 0
    for state, decision, side in positions(ruleset):
        options = list(offered(ruleset, state, decision, side, 1)) if state.turn else []
        for unit in {option.unit for option in options} - {None}:
            shown = [option for option in options if option.unit == unit][::-1]
            moves = {str(n): o.order for n, o in enumerate(shown, 1) if o.action is Action.MOVE}
            scene = ruleset.scene(state, side, Lens(unit, orders=(*moves.values(),), options=shown))
            assert {ghost.label for ghost in scene.ghosts} <= moves.keys()
            ends = {arrow.path[-1] for arrow in scene.arrows}
            charged = {o.target for o in shown if o.action is Action.CHARGE}
            assert all(p.block.centre in ends for p in scene.pieces if p.id in charged)
            checked += len(scene.ghosts)
    assert checked


def test_several_orders_on_one_board_have_all_the_ghosts_of_each(ruleset):
    for state, decision, side in positions(ruleset, 1):
        firsts = (ruleset.options(state, side, unit)[:1] for unit in decision.units[:2])
        tried = [ruleset.dry_run(state, side, option.order) for each in firsts for option in each]
        alone = (closeups.of_dry_run(ruleset.views, state, side, run) for run in tried)
        together = closeups.of_dry_runs(ruleset.views, state, side, tried)
        ids = {ghost.piece.id for scene in alone for ghost in scene.ghosts}
        assert {ghost.piece.id for ghost in together.ghosts} == ids
