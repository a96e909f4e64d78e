"""Gives commands to the units that they name, one after another, or to the whole army."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, islice

from rules.core.game.answers import Action
from rules.core.orders.order import PASSING, THE_REST_HOLD, Blanket, Order
from rules.core.orders.steps import END_TURN, HOLD, PASS, GoTo, Step
from rules.core.refusals import Ambiguous, Illegal, Malformed, Refusal
from rules.core.table.geometry import HAIR
from rules.core.text.words import listing, quoted
from rules.play.language import actions, search
from rules.play.language.moves import takes
from rules.play.language.phrases import Noun, out_of_place
from rules.play.language.sentences import ATTACKS, Command, is_for_the_army
from rules.play.language.situation import Instead, Situation
from rules.play.language.vocabulary import Do, Link
from rules.play.order_queue import Queue

MOST_OFFERS = 5
_BLANKETS = {
    "move": "the rest hold",
    "charge": "no charges",
    "shoot": "no shooting",
    "ability": "no spells",
    "fight": "usual targets",
}
_WITHOUT_A_UNIT = ("go first", "go second", "keep edge", "swap edges", "roll off")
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


@dataclass(frozen=True)
class Progress:
    """The orders that some commands have come to so far."""

    queue: Queue
    inferred: bool = False
    notes: tuple[str, ...] = ()
    last_target: Noun | None = None


def obey(progress: Progress, commands: Sequence[Command]) -> Progress:
    runs = [list(run) for _, run in groupby(commands, key=lambda each: id(each.subjects))]
    for index, run in enumerate(runs):
        try:
            progress = _to_the_army(progress, run) or _to_units(progress, run)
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


def _to_the_army(progress: Progress, run: Sequence[Command]) -> Progress | None:
    """Give a command that is for nobody in particular, or give None if it is for some units."""
    command, situation = run[0], Situation(progress.queue)
    verb, nouns = command.verb or "", command.subjects
    for_all = all(noun.quantity and not noun.is_named and noun.owner != "enemy" for noun in nouns)
    if verb == "follow" and command.is_bare and not any(noun.ids for noun in nouns):
        for_all, nouns = all(noun.plural or noun.quantity for noun in nouns), []
    if len(run) > 1 or not for_all or command.excepted:
        return None
    inferred, orders = bool(nouns), list[Order | Blanket]()
    if verb == Do.HOLD and nouns and command.is_bare:
        orders, inferred = [_the_rest_hold(progress.queue)], nouns[0].quantity == "all"
    elif verb == Do.DEPLOY and command.is_bare:
        orders, inferred = [_word(situation, "auto deploy")], True
    elif verb == Do.DONE:
        is_ready = situation.is_deploying and situation.has("ready")
        orders, inferred = (
            [_word(situation, "ready") if is_ready else _the_rest_hold(progress.queue)],
            True,
        )
    elif verb == "end turn" and (progress.queue.plan is not None or progress.queue.lines):
        orders = _end_of_turn(situation)
    elif verb.startswith("end ") and verb != "end turn":
        orders = [_end_of_phase(progress.queue, verb.removeprefix("end "), command.said)]
    elif verb == "follow" and command.is_bare:
        orders = [Order.to("characters", *_word(situation, verb).steps)]
    elif is_for_the_army(command) or verb in _WITHOUT_A_UNIT:
        orders = [_word(situation, verb)]
    else:
        return None
    takes(command)
    queue = progress.queue
    for order in orders:
        queue = queue.then(order)
    return replace(progress, queue=queue, inferred=progress.inferred or inferred)


def _word(situation: Situation, verb: str) -> Order:
    if not (step := situation.step(verb)):
        raise Illegal(f"{situation.queue.ruleset.title} has no such order as `{verb}`.")
    return Order.to(None, step)


def _the_rest_hold(queue: Queue) -> Order | Blanket:
    blankets = (each for each in queue.ruleset.turns.blankets if each.words == THE_REST_HOLD.words)
    return PASSING if queue.plan is None else next(blankets, PASSING)


def _end_of_turn(situation: Situation) -> list[Order | Blanket]:
    """End a turn in one order if that can be given now, and otherwise a phase at a time."""
    queue, ending = situation.queue, _word(situation, "end turn")
    if ending.steps != (END_TURN,):
        return [_the_rest_hold(queue)]
    if situation.allows(END_TURN):
        return [ending]
    turns, found = queue.ruleset.turns, []
    for blanket in turns.blankets:
        with suppress(Refusal):
            found.append((turns.schedule(queue.start, queue.side, blanket).moment, blanket))
    found.sort(key=lambda each: each[0])
    return [blanket for moment, blanket in found if moment.turn == found[0][0].turn]


def _end_of_phase(queue: Queue, action: str, said: str) -> Order | Blanket:
    turns = queue.ruleset.turns
    now = turns.phase(queue.start)
    is_now = now.action is Action(action) or (
        now.blanket and now.blanket.words == _BLANKETS[action]
    )
    if is_now and queue.plan is None and not queue.lines:
        return PASSING
    for blanket, phase in turns.blankets.items():
        if blanket.words == _BLANKETS[action] or phase.action is Action(action):
            return blanket
    raise Illegal(f"This game has no phase for {quoted(said)} alone. `pass` ends the {now.title}.")


def _to_units(progress: Progress, run: Sequence[Command]) -> Progress:
    situation, first = Situation(progress.queue), run[0]
    if not first.subjects:
        return _to_whoever_can(progress, run)
    if is_for_the_army(first) or first.verb in _WITHOUT_A_UNIT:
        return _for_one_unit_alone(progress, run)
    left_out = {id for noun in first.excepted for id in situation.own_units(noun)}
    named: dict[str, bool] = {}
    for noun in first.subjects:
        ids = _members(situation, noun)
        names = {situation.battle.units[id].name for id in ids}
        is_one = not (noun.plural or noun.quantity or noun.brigade or noun.ids)
        is_one |= (
            not noun.ids
            and any(each.noun and each.noun.point for each in first.objects)
            and situation.is_deploying
        )
        if (
            len(ids) > 1
            and (
                is_one
                or (len(names) > 1 and noun.named and not noun.quantity and noun.emblems is None)
            )
            and len(first.subjects) == 1
        ):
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
    return _to_each(progress, run, named)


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
                f"{queue.ruleset.title} has no brigades. List the units, as in `{ids[0]}-{situation.side.unit_id(int(ids[0][1:]) + 2)}`."
            )
        phase = next(each for each in queue.ruleset.turns.phases if each.action is Action.MOVE)
        return list(phase.together(queue.battle, queue.battle.units[ids[0]]))
    if noun.brigade and not (noun.is_named or noun.quantity):
        raise Malformed(f"Say which brigade, as in `{ids[0]} brigade`.")
    ordered = {
        id for line in queue.lines for clause in line.given for id in (clause.subject or "").split()
    }
    if noun.quantity and queue.plan is None and (decision := queue.ruleset.decision(queue.start)):
        ids = [id for id in ids if id in decision.units] or ids
    return [id for id in ids if id not in ordered] if noun.quantity == "rest" else ids


def _to_whoever_can(progress: Progress, run: Sequence[Command]) -> Progress:
    """Find the unit for a command that names none."""
    queue, first = progress.queue, run[0]
    situation = Situation(queue)
    verb = (
        "fall back"
        if first.verb == Do.RETREAT
        else "advance"
        if first.verb == Do.MOVE
        else first.verb
    )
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
    if len(ids) == 1:
        return _to_group(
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
            able.append(_to_group(replace(progress, inferred=True), run, (id,)))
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
            progress = _to_group(progress, own, group, in_a_crowd=len(ids) > 1)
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


def _to_group(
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
        ways += [situation.steps[:-1], tuple(filter(None, [situation.step("rally")]))]
        tried.offers = tuple(islice(_offers(progress, fresh, Instead(tried, ways), ()), 1))
        raise tried
    return replace(progress, queue=tried, last_target=situation.last_target)


def _is_spare(progress: Progress, situation: Situation, later: Sequence[Command]) -> bool:
    """Say whether a unit's other steps can be given without the `hold` that comes before them."""
    try:
        return bool(later and _to_group(progress, later, situation.ids, begun=situation))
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
                text = str(_to_group(progress, later, situation.ids, begun=begun).queue)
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
