"""Turns any command into a game's own steps, by handing it to the reader for its verb."""

from collections.abc import Callable
from dataclasses import replace

from rules.core.orders.steps import HOLD, written
from rules.core.refusals import Malformed, Refusal
from rules.core.table.geometry import Point
from rules.play.language import attacks, deploying, intents, missiles, moves, turning
from rules.play.language.commands import ATTACKS, Command
from rules.play.language.parts import facing_of, required, takes
from rules.play.language.phrases import out_of_place
from rules.play.language.situation import Instead, Meant, Situation
from rules.play.language.vocabulary import Do, Kind, Link


def meant(situation: Situation, command: Command) -> Meant:
    if not command.verb:
        example = situation.queue.ruleset.turns.phase(situation.queue.start).verbs[:1]
        hint = "".join(
            f", as in `{verb.example.replace('R1', situation.subject)}`" for verb in example
        )
        raise Malformed(f"I see no order for {situation.subject}. Say what it does{hint}.")
    verb = _in_effect(situation, command)
    if situation.is_deploying and verb not in (Do.DEPLOY, "general"):
        situation.require(required(situation, "to", Point(1, 1)))  # It says that it is too early.
    command = replace(
        command,
        verb=verb,
        guessed=command.guessed or (verb != command.verb and not situation.is_deploying),
    )
    read = _READERS.get(verb, _other)(situation, command)
    read = replace(read, inferred=read.inferred or command.guessed)
    times = command.value(Kind.TIMES)
    return (
        replace(read, steps=read.steps * times, inferred=True) if isinstance(times, int) else read
    )


def _in_effect(situation: Situation, command: Command) -> str:
    """Give the verb that a command comes to, as "put R1 on the hill" is a move once play begins."""
    verb, number = command.verb or "", command.token(Kind.NUMBER)
    if situation.is_deploying:
        is_placing = verb in (Do.MOVE, Do.RUN, Do.SIDESTEP, Do.HOLD, Do.REFORM, Do.FLANK)
        return Do.DEPLOY if is_placing and command.objects else verb
    nouns = [each.noun for each in command.objects]
    if (
        verb == Do.CHARGE
        and nouns
        and all(each and each.is_place and not each.named for each in nouns)
    ):
        return Do.RUN  # As in "rush the objective".
    if verb == Do.ATTACK and any(each.text.startswith("into") for each in command.objects):
        return Do.ENGAGE  # As in "smash into B1".
    if verb == Do.CAST and missiles.is_a_throw(command.said) and Kind.ABILITY not in command.parts:
        has_spells = situation.battle.units[situation.ids[0]].abilities
        return verb if has_spells else Do.SHOOT
    if verb == Do.RUN and command.is_bare and _is_answering(situation):
        return "flee"
    if verb in (Do.DEPLOY, Do.REFORM) and command.objects:
        return Do.MOVE
    if verb == Do.DEPLOY and Kind.SHAPE in command.parts:
        return Do.REFORM  # As in "put R1 in column".
    is_a_length = (
        number and not number.measure and number.value < 2 * situation.queue.ruleset.views.near
    )
    if verb == Do.TURN and not command.said and is_a_length and not situation.has("face"):
        return Do.SIDESTEP
    return verb


def _is_answering(situation: Situation) -> bool:
    queue = situation.queue
    return queue.plan is None and queue.ruleset.turns.phase(queue.start).is_reaction(queue.start)


def _hold(situation: Situation, command: Command) -> Meant:
    """A unit that is told to hold or stay somewhere goes there, if it is not there yet."""
    if command.objects and not command.said.startswith(("do", "wont", "no")):
        first = command.objects[0]
        if command.said.startswith("leav") and not first.link:  # As in "leave the woods".
            first = replace(first, link=Link.FROM)
            command = replace(command, objects=[first, *command.objects[1:]])
        is_about_a_unit = first.noun and not (first.noun.is_place or first.gap or first.reach)
        if first.link is Link.TO and is_about_a_unit and not first.arc:  # As in "wait for R2".
            raise Instead(out_of_place(first.text), [[HOLD]])
        if first.link or (first.noun and first.noun.is_place):
            return replace(moves.move(situation, replace(command, verb=Do.MOVE)), inferred=True)
    if command.parts.keys() == {Link.FACING}:
        return turning.turn(situation, replace(command, verb=Do.FACE))
    takes(command, *([Kind.DIRECTION] if command.value(Kind.DIRECTION) == "back" else []))
    is_negated = command.said.endswith(("move", "fire"))  # The unit may have been meant to do more.
    return Meant((HOLD,), inferred=is_negated or Kind.DIRECTION in command.parts)


def _other(situation: Situation, command: Command) -> Meant:
    """Read a verb that takes little more than a unit, such as `join` or `rally`."""
    verb = command.verb or ""
    takes(command, Kind.NUMBER, Kind.WIDE, Link.FACING, objects=True)
    if extra := [
        each
        for index, each in enumerate(command.objects)
        if index
        or not each.noun
        or each.arc
        or each.gap
        or each.reach
        or each.link not in attacks.AT
    ]:
        raise out_of_place(extra[0].text)
    friendly = verb not in ("counter-charge", "pursue")
    noun = command.objects[0].noun if command.objects else None
    found = noun and intents.target(
        situation, noun, lambda id: [situation.step(verb, id)], friendly
    )
    words = (
        [] if not found else [found if isinstance(found, str) else written(found.centre.rounded())]
    )
    words += (
        [f"facing {written(aim)}"] if (aim := facing_of(situation, command)) is not None else []
    )
    words += [
        f"{written(token.value)}{' wide' if kind is Kind.WIDE else ''}"
        for kind in (Kind.NUMBER, Kind.WIDE)
        if (token := command.token(kind)) and token.kind is Kind.NUMBER
    ]
    step = situation.step(verb, *words)
    if step and (isinstance(found, str) or not found):
        if isinstance(why := situation.attempt(step), Refusal) and found:
            raise Instead(why, [[situation.step("toward", words[0])]])
        return Meant((step,), bool(noun) and not intents.is_exact(noun, situation))
    if verb == "pursue" and found and situation.allows(bare := situation.step(verb)) and bare:
        return Meant((bare,))
    if noun and verb in ("join", "support", "follow", "climb", "pursue", "home back"):
        links = {"join": Link.BESIDE, "support": Link.BESIDE, "follow": Link.BEHIND}
        going = Command(
            Do.MOVE,
            objects=[replace(command.objects[0], link=links.get(verb))],
            parts=command.parts,
        )
        near = moves.move(situation, going)
        if verb in ("join", "support"):
            raise Instead(situation.lacking(verb), [near.steps])
        return replace(near, inferred=True)
    if not situation.has(verb):
        raise situation.lacking(verb)
    own = next(each for each in situation.queue.ruleset.verbs if verb in each.phrases)
    friends = (id for id in situation.by_distance(situation.shown) if id not in situation.ids)
    ways = ([situation.step(verb, id)] for id in friends) if not words else [[situation.step(verb)]]
    raise Instead(Malformed(f"Write that like `{own.example}`."), ways)


_READERS: dict[str, Callable[[Situation, Command], Meant]] = {
    **dict.fromkeys((Do.MOVE, Do.RUN, Do.SIDESTEP), moves.move),
    **dict.fromkeys((Do.TURN, Do.FACE), turning.turn),
    **dict.fromkeys((Do.RETREAT, "flee", "evade"), moves.retreat),
    **dict.fromkeys(ATTACKS, attacks.attack),
    Do.DEPLOY: deploying.deploy,
    Do.REFORM: turning.reform,
    Do.FLANK: attacks.flank,
    Do.CAST: attacks.cast,
    Do.HOLD: _hold,
}
