"""Gives commands to the units that they name, one after another, or to the whole army."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from rules.core.game.answers import Action
from rules.core.orders.steps import PASS
from rules.core.refusals import Ambiguous, Illegal, Malformed, Refusal
from rules.core.table.geometry import HAIR
from rules.core.text.words import listing, quoted
from rules.play.language.commands import ATTACKS, Command, is_for_the_army
from rules.play.language.one_unit import MOST_OFFERS, Progress, to_unit
from rules.play.language.phrases import Noun
from rules.play.language.situation import Situation
from rules.play.language.vocabulary import Do
from rules.play.language.whole_army import WITHOUT_A_UNIT, to_the_army
from rules.play.order_queue import Queue

_TOGETHER = (
    Do.MOVE,
    Do.RUN,
    Do.SIDESTEP,
    Do.RETREAT,
    Do.TURN,
    Do.FACE,
    Do.CHARGE,
    Do.HOLD,
    Do.REFORM,
)
_AS_A_WINNER: dict[str, str] = {Do.RETREAT: "fall back", Do.MOVE: "advance"}
"""With no unit, these are what all the winners of a fight do."""


def obey(progress: Progress, commands: Sequence[Command]) -> Progress:
    runs = [list(run) for _, run in groupby(commands, key=lambda each: id(each.subjects))]
    for index, run in enumerate(runs):
        try:
            progress = to_the_army(progress, run) or _to_units(progress, run)
        except Refusal as refusal:
            if index < len(runs) - 1:  # An offer must not leave out the rest of what was said.
                refusal.offers = tuple(_finished(progress, refusal.offers, runs[index + 1 :]))
            raise
    return progress


def _finished(
    progress: Progress, offers: Sequence[str], later: Sequence[Sequence[Command]]
) -> Iterator[str]:
    queue = progress.queue
    for offer in offers:
        with suppress(Refusal):
            begun = replace(queue, lines=()).with_text(offer)
            yield str(
                obey(replace(progress, queue=begun), [each for run in later for each in run]).queue
            )


def _to_units(progress: Progress, run: Sequence[Command]) -> Progress:
    situation, first = Situation(progress.queue), run[0]
    if not first.subjects:
        return _to_whoever_can(progress, run)
    if is_for_the_army(first) or first.verb in WITHOUT_A_UNIT:
        return _for_one_unit_alone(progress, run)
    left_out = {id for noun in first.excepted for id in situation.own_units(noun)}
    named: dict[str, bool] = {}
    for noun in first.subjects:
        ids = _members(situation, noun)
        if len(ids) > 1 and len(first.subjects) == 1 and _is_one_of(situation, first, ids):
            return _to_one_of(progress, run, ids, situation.which(noun, ids))
        is_certain = (len(noun.ids) == 1 and not noun.brigade) or (
            len(ids) == 1 and not noun.quantity
        )
        named |= {id: is_certain or named.get(id, False) for id in ids if id not in left_out}
    if not named:
        raise Illegal("That leaves no unit to give the order to.")
    vague = any(
        noun.position or noun.nearest or noun.quantity or noun.brigade for noun in first.subjects
    )
    progress = replace(progress, inferred=progress.inferred or vague or not all(named.values()))
    done = _to_each(progress, run, named)
    for noun in first.subjects[1:]:  # Part of a crowd may be left out, but not all of it.
        if _ordered(done.queue).isdisjoint(situation.own_units(noun)):
            raise Illegal(f"No unit that {quoted(noun.text)} could be can do that now.")
    return done


def _ordered(queue: Queue) -> set[str]:
    subjects = (clause.subject or "" for line in queue.lines for clause in line.given)
    return {id for subject in subjects for id in subject.split()}


def _is_one_of(situation: Situation, command: Command, ids: Sequence[str]) -> bool:
    """Say whether a subject that fits several units means just one of them."""
    noun = command.subjects[0]
    is_singular = not (noun.plural or noun.quantity or noun.brigade or noun.ids)
    has_a_point = any(each.noun and each.noun.point for each in command.objects)
    fills_one_place = situation.is_deploying and has_a_point and not noun.ids
    names = {situation.battle.units[id].name for id in ids}
    shares_a_word = len(names) > 1 and bool(noun.named) and noun.emblems is None
    return is_singular or fills_one_place or (shares_a_word and not noun.quantity)


def _for_one_unit_alone(progress: Progress, run: Sequence[Command]) -> Progress:
    """Read "R1 pass" as a hold, and "R1 auto deploy" as its usual place."""
    verb = {"pass": Do.HOLD, Do.DONE: Do.HOLD, "auto deploy": Do.DEPLOY}.get(run[0].verb or "")
    if not verb:
        raise Malformed(f"{quoted(run[0].said)} is for your whole army, and takes no unit.")
    return _to_units(replace(progress, inferred=True), [replace(run[0], verb=verb), *run[1:]])


def _members(situation: Situation, noun: Noun) -> list[str]:
    noun = replace(noun, landmark=None) if noun.named else noun
    if noun.is_place or noun.pronoun or (noun.nearest and noun.is_named):
        raise Malformed(
            f"Say which unit {quoted(noun.text)} is, as in `{situation.side.unit_id(1)}`."
        )
    ids, queue = situation.own_units(noun), situation.queue
    if noun.brigade and len(ids) == 1:
        if not queue.ruleset.has_brigades:
            raise Illegal(
                f"{queue.ruleset.title} has no brigades. List the units, as in `R1 R2 R3`."
            )
        phase = next(each for each in queue.ruleset.turns.phases if each.action is Action.MOVE)
        return list(phase.together(queue.battle, queue.battle.units[ids[0]]))
    if noun.brigade and not (noun.is_named or noun.quantity):
        raise Malformed(f"Say which brigade, as in `{ids[0]} brigade`.")
    if noun.quantity and queue.plan is None and (decision := queue.ruleset.decision(queue.start)):
        ids = [id for id in ids if id in decision.units] or ids
    return [id for id in ids if id not in _ordered(queue)] if noun.quantity == "rest" else ids


def _to_whoever_can(progress: Progress, run: Sequence[Command]) -> Progress:
    """Find the unit for a command that names none."""
    queue, first = progress.queue, run[0]
    situation = Situation(queue)
    verb = _AS_A_WINNER.get(first.verb or "", first.verb)
    if (
        len(run) == 1
        and first.is_bare
        and verb != Do.SHOOT
        and situation.allows(step := situation.step(verb or ""))
        and step
    ):
        return replace(progress, queue=situation.require(step))
    if first.verb == "general" and first.objects and first.objects[0].noun:
        return _to_units(
            progress,
            [replace(first, subjects=[first.objects[0].noun], objects=first.objects[1:]), *run[1:]],
        )
    decision = queue.ruleset.decision(queue.start) if queue.plan is None else None
    army = [unit.id for unit in queue.start.army(queue.side)]
    ids = [id for id in army if decision and id in decision.units] or army
    if first.verb == Do.CAST:  # If no caster can act, a caster's refusal says why.
        casters = [id for id in army if queue.start.units[id].abilities]
        ids = [id for id in ids if id in casters] or casters or ids
    if len(ids) == 1:
        return to_unit(
            replace(progress, inferred=progress.inferred or not (decision and decision.reaction)),
            run,
            tuple(ids),
        )
    why = Ambiguous(f"Say which unit, as in `{ids[0]} {first.said or first.verb}…`.")
    if first.verb in (*ATTACKS, Do.CAST, "rally", "join", "pursue"):
        return _to_one_of(progress, run, ids, why)
    why.offers = ("pass",) if first.verb == Do.HOLD and situation.allows(PASS) else ()
    raise why


def _to_one_of(
    progress: Progress, run: Sequence[Command], ids: Sequence[str], why: Ambiguous
) -> Progress:
    able, refusals = [], []
    for id in ids:
        try:
            able.append(to_unit(replace(progress, inferred=True), run, (id,)))
        except Refusal as refusal:
            refusals.append(refusal)
    unsure = [offer for each in refusals if isinstance(each, Ambiguous) for offer in each.offers]
    if len(able) == 1 and not unsure:
        return able[0]
    if not able and not unsure:
        raise max(refusals, key=lambda each: len(each.offers))
    why.offers = (*(str(each.queue) for each in able), *unsure)[:MOST_OFFERS]
    raise why


def _to_each(progress: Progress, run: Sequence[Command], named: dict[str, bool]) -> Progress:
    """`named` says of each unit whether it must obey. One that is only part of a crowd need not."""
    situation, skipped = Situation(progress.queue), dict[str, Refusal]()
    ids = _front_first(situation, list(named)) if run[0].verb in (Do.MOVE, Do.RUN) else list(named)
    targets = [each for each in run[0].objects if each.noun and each.noun.ids and not each.arc]
    paired = run[0].verb in ATTACKS and len(targets) == len(ids) > 1 and targets == run[0].objects
    done: list[str] = []
    for group in _brigades(situation, run, ids):
        done += group
        own = (
            [replace(run[0], objects=[targets[ids.index(group[0])]]), *run[1:]]
            if paired and len(group) == 1
            else run
        )
        try:
            progress = to_unit(progress, own, group, in_a_crowd=len(ids) > 1)
        except Refusal as refusal:
            if len(group) == len(ids) and all(named.values()):
                raise
            if any(named[id] for id in group) or isinstance(refusal, Malformed):
                refusal.offers = tuple(
                    _with_the_others(
                        progress,
                        refusal.offers,
                        run,
                        {id: named[id] for id in ids if id not in done},
                    )
                )
                raise refusal.about(listing(group)) from None
            skipped |= dict.fromkeys(group, refusal)
    if len(skipped) == len(ids):
        raise next(iter(skipped.values()))
    if skipped:
        note = f"⚠ That leaves out {listing(skipped)}. {next(iter(skipped.values())).message}"
        progress = replace(progress, notes=(*progress.notes, note))
    return progress


def _with_the_others(
    progress: Progress, offers: Sequence[str], run: Sequence[Command], others: dict[str, bool]
) -> Iterator[str]:
    """Finish each offer with the units that are still to be told. The last leaves one unit out."""
    for offer in (*offers[:2], str(progress.queue)):
        with suppress(Refusal):
            queue = replace(progress.queue, lines=())
            begun = replace(progress, queue=queue.with_text(offer) if offer else queue)
            lenient = dict.fromkeys(others, False)
            if text := str((_to_each(begun, run, lenient) if others else begun).queue):
                yield text


def _front_first(situation: Situation, ids: list[str]) -> list[str]:
    """Order some units so that those in front make room for those behind."""
    blocks = {id: situation.piece(id).block for id in ids if id in situation.shown}

    def in_the_way(id: str) -> int:
        lane = (
            blocks[id].strip_ahead(2 * situation.queue.ruleset.views.near) if id in blocks else None
        )
        return sum(
            bool(lane and other != id and lane.within(HAIR, block.shrunk(0.1)))
            for other, block in blocks.items()
        )

    return sorted(ids, key=in_the_way)


def _brigades(
    situation: Situation, run: Sequence[Command], ids: list[str]
) -> Iterator[tuple[str, ...]]:
    """Gather units into as few orders as the game allows."""
    queue, left = situation.queue, list(ids)
    shares = (
        queue.ruleset.has_brigades
        and not situation.is_deploying
        and all(each.verb in _TOGETHER for each in run)
    )
    phase = next((each for each in queue.ruleset.turns.phases if each.action is Action.MOVE), None)
    while left:
        group = [left.pop(0)]
        while shares and phase and group[0] in situation.shown:
            able = phase.companions(queue.battle, [queue.battle.units[id] for id in group])
            if not (
                joining := next((id for id in left if any(unit.id == id for unit in able)), None)
            ):
                break
            group.append(joining)
            left.remove(joining)
        yield tuple(group)
