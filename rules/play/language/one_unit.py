"""Gives one unit, or one brigade, its commands, and works out what to offer if they are refused."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from rules.core.orders.steps import HOLD, Face, GoTo, Step
from rules.core.refusals import Ambiguous, Refusal
from rules.play.language import actions, nearest_turns, search, standstill
from rules.play.language.commands import Command
from rules.play.language.phrases import Noun, out_of_place
from rules.play.language.situation import Instead, Situation
from rules.play.language.vocabulary import Do, Link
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
        tried.offers = _nearest(progress, situation, tried)
        raise tried
    return replace(progress, queue=tried, last_target=situation.last_target)


def _nearest(progress: Progress, situation: Situation, refusal: Refusal) -> tuple[str, ...]:
    """Offer what comes nearest to steps that were each understood, but are refused together."""
    fresh, steps = replace(situation, steps=()), situation.steps

    def first_of(ways: Iterable[Sequence[Step | None]]) -> tuple[str, ...]:
        return tuple(islice(_offers(progress, fresh, Instead(refusal, ways), ()), 1))

    is_placed = situation.ids[0] in fresh.shown and not fresh.is_deploying
    can_move = is_placed and steps[:1] and steps[0].moves
    ways: list[Sequence[Step | None]]
    ways = [(*lead, *steps) for lead in search.lead_ins(fresh)] if can_move else []
    if steps[1:] and isinstance(last := steps[-1], Face):
        ways.insert(0, nearest_turns.then_facing(fresh, steps[:-1], last))
    ways += [steps[-1:]] if steps[1:] and isinstance(steps[-1], GoTo) else []
    # A crowd leaves out a unit that cannot obey, so the search would seldom be of use.
    searches = is_placed and not situation.in_a_crowd
    part = first_of(nearest_turns.largest_part(fresh, steps)) if searches else ()
    ways += nearest_turns.making_room(fresh, steps) if searches else ()
    return (*part, *first_of(ways)) or first_of([steps[:-1], [situation.step("rally")]])


def _is_spare(progress: Progress, situation: Situation, later: Sequence[Command]) -> bool:
    """Say whether a unit's other steps can be given without the `hold` that comes before them."""
    try:
        return bool(later and to_unit(progress, later, situation.ids, begun=situation))
    except Refusal:
        return False


def _offers(
    progress: Progress, situation: Situation, instead: Instead, later: Sequence[Command]
) -> Iterator[str]:
    """List each way that is legal. An offer must not leave out the rest of what was said."""
    seen = set()
    for way in instead.ways:
        if way and situation.allows(*way):
            for text in _finished(progress, situation, way, later):
                if text not in seen:
                    seen.add(text)
                    yield text


def _finished(
    progress: Progress, situation: Situation, way: Sequence[Step | None], later: Sequence[Command]
) -> Sequence[str]:
    def after(steps: Sequence[Step | None]) -> Situation:
        return replace(situation, steps=(*situation.steps, *filter(None, steps)))

    try:
        if later and later[0].verb in (Do.FACE, Do.TURN):
            match actions.meant(after(way), later[0]).steps:
                case [Face() as face]:
                    way, later = nearest_turns.then_facing(situation, way, face), later[1:]
        if not situation.allows(*way):
            return ()
        queue = to_unit(progress, later, situation.ids, begun=after(way)).queue
        is_idle = isinstance(way[-1], GoTo) and standstill.goes_nowhere(queue, queue.lines[-1])
        return () if is_idle else (str(queue),)
    except Ambiguous as unsure:
        return unsure.offers
    except (Refusal, Instead):
        return ()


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
