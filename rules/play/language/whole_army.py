"""Commands that name no unit, such as the end of a phase or of the turn."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rules.core.game.answers import Action
from rules.core.orders.order import PASSING, THE_REST_HOLD, Blanket, Order
from rules.core.orders.steps import END_TURN
from rules.core.refusals import Illegal, Refusal
from rules.core.text.words import quoted
from rules.play.language.commands import Command, is_for_the_army
from rules.play.language.one_unit import Progress
from rules.play.language.parts import takes
from rules.play.language.situation import Situation
from rules.play.language.vocabulary import Do
from rules.play.order_queue import Queue

_BLANKETS = {
    "move": "the rest hold",
    "charge": "no charges",
    "shoot": "no shooting",
    "ability": "no spells",
    "fight": "usual targets",
}
WITHOUT_A_UNIT = ("go first", "go second", "keep edge", "swap edges", "roll off")


def to_the_army(progress: Progress, run: Sequence[Command]) -> Progress | None:
    """Give a command that is for nobody in particular, or give None if it is for some units."""
    command, queue = run[0], progress.queue
    verb, nouns = command.verb or "", command.subjects
    if verb == "follow" and all((each.plural or each.quantity) and not each.ids for each in nouns):
        nouns = []
    for_all = all(each.quantity and not each.is_named and each.owner != "enemy" for each in nouns)
    if len(run) > 1 or not for_all or command.excepted or not (orders := _orders(queue, command)):
        return None
    takes(command)
    if orders == [PASSING] and queue.lines and queue.lines[-1].order == PASSING:
        return replace(progress, inferred=True)  # As in "nothing to shoot, end turn".
    for order in orders:
        queue = queue.then(order)
    is_several = any(each.quantity == "all" for each in nouns)
    return replace(
        progress,
        queue=queue,
        inferred=progress.inferred or is_several or verb in (Do.DONE, Do.DEPLOY),
    )


def _orders(queue: Queue, command: Command) -> list[Order | Blanket]:
    situation, verb = Situation(queue), command.verb or ""
    if verb == Do.DONE and situation.is_deploying and situation.has("ready"):
        return [_word(situation, "ready")]
    if verb == Do.DONE or (verb == Do.HOLD and command.subjects and command.is_bare):
        return [_the_rest_hold(queue)]
    if verb == Do.HOLD and command.said.endswith("fire") and _is_now(queue, "shoot"):
        return [_end_of_phase(queue, "shoot", command.said)]
    if verb == Do.DEPLOY and command.is_bare:
        return [_word(situation, "auto deploy")]
    if verb == "follow" and command.is_bare:
        return [Order.to("characters", *_word(situation, verb).steps)]
    if verb == "end turn" and (queue.plan is not None or queue.lines):
        return _end_of_turn(situation)
    if verb.startswith("end ") and verb != "end turn":
        return [_end_of_phase(queue, verb.removeprefix("end "), command.said)]
    return [_word(situation, verb)] if is_for_the_army(command) or verb in WITHOUT_A_UNIT else []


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
    ended = [line.slot.moment for line in queue.lines if line.slot and not line.slot.unit]
    return [
        blanket
        for moment, blanket in found
        if moment.turn == found[0][0].turn and moment not in ended
    ] or [PASSING]


def _is_now(queue: Queue, action: str) -> bool:
    now = queue.ruleset.turns.phase(queue.start)
    has_its_blanket = now.blanket is not None and now.blanket.words == _BLANKETS[action]
    return now.action is Action(action) or has_its_blanket or action in now.title.casefold()


def _end_of_phase(queue: Queue, action: str, said: str) -> Order | Blanket:
    turns = queue.ruleset.turns
    can_pass = _is_now(queue, action) and queue.plan is None
    if can_pass and not queue.lines:
        return PASSING
    for blanket, phase in turns.blankets.items():
        if blanket.words == _BLANKETS[action] or phase.action is Action(action):
            return blanket
    if can_pass:
        return PASSING
    now = turns.phase(queue.start)
    raise Illegal(f"This game has no phase for {quoted(said)} alone. `pass` ends the {now.title}.")
