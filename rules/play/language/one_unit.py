"""Gives one unit, or one brigade, its commands, and works out what to offer if they are refused."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from rules.core.orders.steps import HOLD, GoTo, Step
from rules.core.refusals import Refusal
from rules.play.language import actions, search
from rules.play.language.commands import Command
from rules.play.language.phrases import Noun, out_of_place
from rules.play.language.situation import Instead, Situation
from rules.play.language.vocabulary import Link
from rules.play.order_queue import Queue

MOST_OFFERS = 5


@dataclass(frozen=True)
class Progress:
    """The orders that some commands have come to so far."""

    queue: Queue
    inferred: bool = False
    notes: tuple[str, ...] = ()
    last_target: Noun | None = None


def to_unit(
    progress: Progress,
    run: Sequence[Command],
    ids: tuple[str, ...],
    in_a_crowd: bool = False,
    begun: Situation | None = None,
) -> Progress:
    """Give one unit, or one brigade, all of its commands."""
    situation = begun or Situation(progress.queue, ids, (), progress.last_target, in_a_crowd)
    for index, command in enumerate(run):
        try:
            meant = actions.meant(situation, command)
        except Instead as instead:
            instead.refusal.offers = tuple(
                islice(_offers(progress, situation, instead, run[index + 1 :]), MOST_OFFERS)
            )
            raise instead.refusal from None
        steps = _ordered_by(situation, command, meant.steps)
        if steps == (HOLD,) and (
            situation.steps or _is_spare(progress, situation, run[index + 1 :])
        ):
            steps = ()
        target = next(
            (
                each.noun
                for each in command.objects
                if each.noun and not each.noun.pronoun and not each.noun.is_place
            ),
            situation.last_target,
        )
        situation = replace(situation, steps=situation.steps + steps, last_target=target)
        notes = (meant.note,) if meant.note and meant.note not in progress.notes else ()
        progress = replace(
            progress, inferred=progress.inferred or meant.inferred, notes=progress.notes + notes
        )
    if isinstance(tried := situation.attempt(), Refusal):
        fresh = replace(situation, steps=())
        can_move = ids[0] in fresh.shown and situation.steps[:1] and situation.steps[0].moves
        ways = [(*lead, *situation.steps) for lead in search.lead_ins(fresh)] if can_move else []
        ends_somewhere = situation.steps[1:] and isinstance(situation.steps[-1], GoTo)
        ways += [situation.steps[-1:]] if ends_somewhere else []
        ways += [situation.steps[:-1], tuple(filter(None, [situation.step("rally")]))]
        tried.offers = tuple(islice(_offers(progress, fresh, Instead(tried, ways), ()), 1))
        raise tried
    return replace(progress, queue=tried, last_target=situation.last_target)


def _is_spare(progress: Progress, situation: Situation, later: Sequence[Command]) -> bool:
    """Say whether a unit's other steps can be given without the `hold` that comes before them."""
    try:
        return bool(later and to_unit(progress, later, situation.ids, begun=situation))
    except Refusal:
        return False


def _offers(
    progress: Progress, situation: Situation, instead: Instead, later: Sequence[Command]
) -> Iterator[str]:
    seen = set()
    for way in instead.ways:
        if way and situation.allows(*way) and not _goes_nowhere(situation, way):
            begun = replace(situation, steps=(*situation.steps, *filter(None, way)))
            try:
                text = str(to_unit(progress, later, situation.ids, begun=begun).queue)
            except Refusal:
                text = str(begun.require())
            if text not in seen:
                seen.add(text)
                yield text


def _goes_nowhere(situation: Situation, way: Sequence[Step | None]) -> bool:
    if not isinstance(way[-1], GoTo) or not (run := situation.run(*way)):
        return False
    return situation.block(run.battle).centre == situation.block().centre


def _ordered_by(
    situation: Situation, command: Command, steps: tuple[Step, ...]
) -> tuple[Step, ...]:
    """Add the character who is to give an order, in a game where one does."""
    if not (part := command.parts.get(Link.BY)) or not part.noun:
        return steps
    characters = situation.own_units(part.noun)
    if not situation.queue.ruleset.has_brigades or len(characters) > 1 or not steps:
        raise out_of_place(part.text)
    return (*steps[:-1], situation.queue.ruleset.read(f"{steps[-1]} by {characters[0]}")[0].step)
