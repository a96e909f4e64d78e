"""Turns a command to turn or to reform into a game's own steps."""

import math
from dataclasses import replace

from rules.core.orders.steps import HOLD, Aim, Face, Pivot
from rules.core.refusals import Ambiguous, Malformed, Refusal
from rules.core.table.geometry import Point
from rules.core.text.words import quoted
from rules.play.language import intents
from rules.play.language.commands import FORMATION, Command
from rules.play.language.parts import aim_of, facing_of, only, required, takes, width_of
from rules.play.language.phrases import out_of_place
from rules.play.language.situation import Instead, Meant, Situation
from rules.play.language.vocabulary import Do, Kind, Link

_QUARTER = 90
_LEAST_LIKELY_ANGLE = 10
"""A smaller number with no degrees after it may have been meant as a length."""


def turn(situation: Situation, command: Command) -> Meant:
    takes(command, Kind.NUMBER, Kind.AMOUNT, Kind.DIRECTION, Link.FACING, objects=True)
    way, number = command.value(Kind.DIRECTION), command.token(Kind.NUMBER)
    if not situation.has("face"):
        raise situation.lacking("turn")
    if number and number.measure in ("in", "cm"):
        if _is_a_wheel(situation, command) and way in ("left", "right"):
            # At the table, a wheel is measured by how far its outer corner goes.
            takes(command, Kind.NUMBER, Kind.DIRECTION)
            degrees = math.floor(math.degrees(number.value / situation.block().width))
            return Meant((required(situation, "wheel", str(way), min(degrees, 180)),))
        example = f"{situation.subject} left 45"
        raise Malformed(f"A turn is in degrees, as in `{example}`, and not {quoted(number.text)}.")
    if command.objects or Link.FACING in command.parts:
        return _as_a_wheel(situation, command, _to_face(situation, command))
    aim: Aim
    if isinstance(way, int) or (way == "up" and command.verb == Do.FACE):
        takes(command, Kind.DIRECTION)
        aim, inferred = aim_of(situation, command.parts[Kind.DIRECTION]), False
    elif (
        number
        and not way
        and (
            command.verb == Do.FACE or command.parts[Kind.NUMBER].link or number.measure == "oclock"
        )
    ):
        takes(command, Kind.NUMBER)
        aim, inferred = aim_of(situation, command.parts[Kind.NUMBER]), number.measure == "oclock"
    elif command.is_bare and command.verb == Do.FACE:
        aim, inferred = intents.aim(situation, None), True
    elif way == "forward" and len(command.parts) == 1:
        aim, inferred = situation.onward, True
    else:
        return _as_a_wheel(situation, command, _by_an_angle(situation, command))
    return Meant((required(situation, "face", aim),), inferred)


def _is_a_wheel(situation: Situation, command: Command) -> bool:
    return command.said.startswith(("wheel", "whl", "swing")) and situation.has("wheel")


def _as_a_wheel(situation: Situation, command: Command, meant: Meant) -> Meant:
    """In a game that has wheels, "wheel" means one. A pivot is offered if it cannot be made."""
    if not _is_a_wheel(situation, command):
        return meant
    match meant.steps:
        case [Pivot() as pivot]:
            wheel = situation.step("wheel", str(pivot))
        case [Face(Point() | str() as place)]:
            wheel = situation.step("wheel", "toward", place)
        case _:
            return meant
    if wheel and isinstance(why := situation.attempt(wheel), Refusal):
        return replace(meant, inferred=True, note=f"{why.message} This is a pivot instead.")
    return replace(meant, steps=(wheel,)) if wheel else meant


def _to_face(situation: Situation, command: Command) -> Meant:
    aim, *others = *command.objects, *only(command, Link.FACING).values()
    for extra in (*others, *only(command, Kind.NUMBER, Kind.AMOUNT).values()):
        raise Malformed(f"Say what to face or how far to turn, but not also {quoted(extra.text)}.")
    if aim.link is Link.FROM and not (aim.gap or aim.arc or aim.reach):
        at = intents.aim(situation, aim.noun)
        centre = situation.piece(at).block.centre if isinstance(at, str) else at
        assert isinstance(centre, Point)
        away = round(centre.bearing_to(situation.block().centre)) % 360
        return Meant((required(situation, "face", away),))
    if aim.link not in (None, Link.TO, Link.TOWARD, Link.FACING, Link.WITH):
        raise out_of_place(aim.text)
    is_sure = Kind.DIRECTION not in command.parts and (
        aim.token or intents.is_exact(aim.noun, situation)
    )
    return Meant((required(situation, "face", aim_of(situation, aim)),), not is_sure)


def _by_an_angle(situation: Situation, command: Command) -> Meant:
    way, number, amount = (
        command.value(Kind.DIRECTION),
        command.token(Kind.NUMBER),
        command.token(Kind.AMOUNT),
    )
    if number and (amount or number.measure == "oclock" or not 0 <= number.value <= 360):
        raise out_of_place(number.text)
    if way in ("forward", "up"):
        raise out_of_place(command.parts[Kind.DIRECTION].text)
    if amount:
        degrees = (
            _QUARTER
            if amount.text == "quarter"
            else {1: 180, 0.5: 45 if way else 180}.get(amount.value, 15)
        )
    else:
        degrees = number.value if number else 180 if way in ("around", "back") else _QUARTER
    if way in ("left", "right"):
        # Where models can turn where they stand, a "turn" with no angle is that free manoeuvre.
        is_a_turn = command.said == "turn" and not number and degrees == _QUARTER
        if is_a_turn and (step := situation.step(f"{way} turn")):
            return Meant((step,))
        is_sure = (
            bool(number.measure or degrees >= _LEAST_LIKELY_ANGLE)
            if number
            else command.verb == Do.FACE and not amount
        )
        return Meant((required(situation, str(way), degrees),), not is_sure)
    if degrees == 180:
        return replace(_about_face(situation), inferred=bool(amount))
    wheels = _is_a_wheel(situation, command)
    ways = (
        [situation.step("wheel", each, degrees) if wheels else situation.step(each, degrees)]
        for each in ("left", "right")
    )
    raise Instead(Ambiguous("Say which way to turn: left or right."), ways)


def _about_face(situation: Situation) -> Meant:
    ways = [situation.step("about face"), situation.step("right", 180), situation.step("left", 180)]
    known = [step for step in ways if step]
    return Meant((next(filter(situation.allows, known), known[0]),), inferred=False)


def reform(situation: Situation, command: Command) -> Meant:
    takes(command, Kind.NUMBER, *FORMATION, Link.FACING)
    faced = (
        ()
        if (facing := facing_of(situation, command)) is None
        else (required(situation, "face", facing),)
    )
    if not situation.has("reform"):
        raise Instead(situation.lacking("reform"), [faced or [HOLD]])
    sizes = [
        None if token.measure else token.value
        for kind in (Kind.NUMBER, Kind.SHAPE)
        if (token := command.token(kind))
    ]
    sizes += filter(None, [width_of(situation, command)])
    if faced and not sizes:
        return Meant(faced)
    size = sizes[0] if len(sizes) == 1 else None
    if size is None or not (step := situation.step("reform", size)):
        verb = next(each for each in situation.queue.ruleset.verbs if "reform" in each.phrases)
        raise Malformed(f"In this game, say `{verb.example}`. {verb.meaning}")
    return Meant((step, *faced), inferred=False)
