"""Checks and converts the parts of a command, for every verb that has them."""

import math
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


def width_of(situation: Situation, command: Command) -> int | None:
    """Give the models in the front rank, from a width, a number of ranks, or both."""
    wide, deep = command.value(Kind.WIDE), command.value(Kind.DEEP)
    for kind, size in (Kind.WIDE, wide), (Kind.DEEP, deep):
        if kind in command.parts and not (isinstance(size, float) and size >= 1 and size % 1 == 0):
            raise out_of_place(command.parts[kind].text)
    if not isinstance(deep, float):
        return int(wide) if isinstance(wide, float) else None
    models = len(search.piece_as_placed(situation).bases)
    width = int(wide) if isinstance(wide, float) else math.ceil(models / deep)
    if math.ceil(models / width) != deep:
        shape = f"{deep:.0f} ranks{f' of {width}' if wide else ''}"
        raise Illegal(f"{situation.subject}'s {models} models do not make {shape}.")
    return width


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
