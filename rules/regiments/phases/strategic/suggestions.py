"""Picks the moves to offer. Each is given a dry run, and must do what its label says."""

from collections.abc import Iterable, Iterator, Sequence

from rules.core.orders.steps import Step
from rules.core.refusals import if_legal
from rules.regiments.battle import Battle
from rules.regiments.phases.strategic.activation import Activation
from rules.regiments.phases.strategic.manoeuvres import Ideas, Manoeuvre, alike
from rules.regiments.phases.strategic.ways_out import ways_out


def moves(battle: Battle, so_far: Activation, after: Sequence[Step]) -> Iterator[Manoeuvre]:
    """List legal moves that could follow `after` and end in distinct places, best first."""
    if not battle.free_to_move(so_far.unit):
        return
    unit, ends = battle.units[so_far.unit.id], [so_far.unit.block]
    settled: set[tuple[Step, ...]] = set()

    def sound(ideas: Iterable[Manoeuvre]) -> Iterator[Manoeuvre]:
        for idea in ideas:
            if idea.steps in settled:
                continue
            moved = if_legal(Activation.on_a_copy, battle, unit, (*after, *idea.steps))
            if not moved or any(alike(moved.unit.block, end) for end in ends):
                settled.add(idea.steps)
            elif idea.achieved(moved.battle, moved.unit):
                settled.add(idea.steps)
                ends.append(moved.unit.block)
                yield idea

    ideas = Ideas(so_far)
    yield from sound(ideas.ranked())
    if ideas.nearest and (ideas.is_blocked or len(ends) == 1):
        yield from sound(ways_out(so_far, ideas.nearest[0]))
