"""The order that ends a little to one side of where another does."""

from collections.abc import Sequence

from rules.brigades import previews, verbs
from rules.brigades.battle import Battle
from rules.brigades.mechanics.table.shapes import merged
from rules.brigades.verbs import DeployInShape, Form, Instruction
from rules.core.game import nudges
from rules.core.game.answers import Nudge
from rules.core.game.refereed import where
from rules.core.orders import grammar
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Block

STEP = 2


def nudged(battle: Battle, side: Side, clauses: Sequence[Instruction], nudge: Nudge) -> str:
    """One `to` or `deploy` takes the place of the move. Its units, shape and commander stay."""
    stance, first = _stance(battle, side, clauses), clauses[0]
    deploying = isinstance(first.step, DeployInShape)
    start = None if deploying else merged(u.footprint for u in battle.each(first.units)).centre
    goal = nudges.shifted(stance, nudge, STEP, STEP, start)
    place = where(goal, faces=not battle.units[first.units[0]].is_character)
    if isinstance(first.step, DeployInShape):
        steps = [f"deploy {place}" + (f" in {first.step.shape}" if first.step.shape else "")]
    else:
        forms = [f"form {each.step.shape}" for each in clauses if isinstance(each.step, Form)]
        named = [f" by {each.by}" for each in clauses if each.by]
        steps = [*forms[-1:], "".join([f"to {place}", *named[:1]])]
    order = f"{' '.join(first.units)} {'; '.join(steps)}"
    after = _stance(battle, side, verbs.read(battle, side, grammar.parse(order, verbs.VERBS)))
    if not nudges.noticeable(stance, after, nudge, start):
        raise Illegal(f"{first.units[0]} can go no further that way.")
    return order


def _stance(battle: Battle, side: Side, clauses: Sequence[Instruction]) -> Block:
    rehearsal = previews.rehearse(battle, side, clauses)
    if not rehearsal.can_nudge:
        raise Illegal("That order has no move to adjust.")
    whole = merged(rehearsal.battle.units[id].footprint for id in clauses[0].units)
    return whole.bounds.at(whole.centre)
