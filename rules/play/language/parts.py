"""Checks and converts the parts of a command, for every verb that has them."""

from collections.abc import Iterator

from rules.core.orders.steps import Aim, Step, written
from rules.core.refusals import Illegal, Malformed, Refusal
from rules.core.text.words import quoted
from rules.play.language import intents, search
from rules.play.language.commands import Command
from rules.play.language.phrases import Phrase, out_of_place
from rules.play.language.situation import Instead, Meant, Situation
from rules.play.language.vocabulary import Kind, Link

TURNS = {"forward": 0, "up": 0, "right": 90, "back": 180, "around": 180, "left": -90}


def takes(command: Command, *kinds: Kind | Link, objects: bool = False) -> None:
    """Refuse any part of a command that its verb has no use for, so that none is dropped."""
    allowed = (*kinds, Link.BY, Kind.TIMES)
    spare = [part for kind, part in command.parts.items() if kind not in allowed]
    for part in [*spare, *([] if objects else command.objects)]:
        verb = quoted(command.said or command.verb or "")
        raise Malformed(f"I can't tell what {quoted(part.text)} means with {verb}.")


def facing_of(situation: Situation, command: Command) -> Aim | None:
    if Link.FACING not in command.parts:
        return None
    if not situation.has("face"):
        raise situation.lacking("turn")
    return aim_of(situation, command.parts[Link.FACING])


def aim_of(situation: Situation, phrase: Phrase) -> Aim:
    if not (token := phrase.token):
        if phrase.arc or phrase.gap or phrase.reach:
            raise out_of_place(phrase.text)
        return intents.aim(situation, phrase.noun)
    if token.measure in ("in", "cm") or token.kind not in (Kind.NUMBER, Kind.DIRECTION):
        raise out_of_place(phrase.text)
    if token.value == "up" or (isinstance(token.value, int | float) and token.measure != "oclock"):
        return 0 if token.value in ("up", 360) else float(token.value)
    turned = 30 * token.value if token.measure else TURNS[token.value]
    return float(round(search.footprint(situation).facing + turned) % 360)


def required(situation: Situation, verb: str, *words: Aim) -> Step:
    if not (step := situation.step(verb, *words)):
        raise Illegal(f"This game has no order such as `{' '.join(map(written, (verb, *words)))}`.")
    return step


def only(command: Command, *kinds: Kind | Link) -> dict[Kind | Link, Phrase]:
    return {kind: part for kind, part in command.parts.items() if kind in kinds}


def steps_of(ways: Iterator[Meant]) -> Iterator[tuple[Step, ...]]:
    """Work out some offers only when they are asked for, and stop at one that is refused."""
    try:
        yield from (way.steps for way in ways)
    except (Refusal, Instead):
        return
