"""Turns a command to move into a game's own steps."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from rules.core.orders.steps import Advance, Aim, Face, Step, written
from rules.core.refusals import Ambiguous, Malformed, OutOfTurn, Refusal
from rules.core.table.geometry import turn_between
from rules.core.text.words import quoted
from rules.play.language import intents, search
from rules.play.language.commands import FORMATION, Command
from rules.play.language.lexicon import Token
from rules.play.language.nearest_turns import then_facing
from rules.play.language.parts import TURNS, facing_of, only, required, steps_of, takes
from rules.play.language.phrases import Phrase, out_of_place
from rules.play.language.situation import Instead, Meant, Situation
from rules.play.language.turning import reform, turn
from rules.play.language.vocabulary import Do, Kind, Link


def move(situation: Situation, command: Command) -> Meant:
    if command.parts.keys() & FORMATION:  # As in "advance 20 in column".
        formed = reform(situation, replace(command, objects=[], parts=only(command, *FORMATION)))
        rest: dict[Kind | Link, Phrase] = {
            kind: part for kind, part in command.parts.items() if kind not in FORMATION
        }
        if not rest and not command.objects:
            return formed
        moved = move(
            replace(situation, steps=situation.steps + formed.steps), replace(command, parts=rest)
        )
        return replace(moved, steps=formed.steps + moved.steps)
    takes(command, Kind.NUMBER, Kind.AMOUNT, Kind.DIRECTION, Link.FACING, objects=True)
    command = _with_decimal_comma(command)
    way, number = command.value(Kind.DIRECTION), command.token(Kind.NUMBER)
    if way in ("left", "right") and number and not command.objects and command.verb != Do.SIDESTEP:
        is_too_far = not number.measure and number.value >= 3 * situation.queue.ruleset.views.near
        if is_too_far or number.measure in ("°", "oclock"):
            return replace(turn(situation, command), inferred=is_too_far)
    if way == "around" or (command.verb == Do.SIDESTEP and not way and not command.objects):
        ways = (
            _straight(situation, replace(command, verb=Do.MOVE), each, _length(situation, command))
            for each in ("left", "right")
        )
        if way:
            raise out_of_place(command.parts[Kind.DIRECTION].text)
        raise Instead(Ambiguous("Say which way: left or right."), steps_of(ways))
    distance = _length(situation, command)
    if command.objects:
        return _to_a_place(situation, command, distance)
    return _straight_then_facing(situation, command, way or "forward", distance)


def _straight_then_facing(
    situation: Situation, command: Command, way: object, distance: float | None
) -> Meant:
    facing = facing_of(situation, command)
    try:
        meant = _straight(situation, command, way, distance)
    except Instead as instead:
        if facing is not None:
            instead.ways = (then_facing(situation, each, Face(facing)) for each in instead.ways)
        raise
    if facing is not None and meant.steps:
        return replace(meant, steps=(*meant.steps, required(situation, "face", facing)))
    return meant


def retreat(situation: Situation, command: Command) -> Meant:
    """Every game has its own ways of leaving, and the one that is legal now is meant."""
    takes(command, Kind.NUMBER, Kind.AMOUNT, Kind.DIRECTION, Link.FACING, objects=True)
    distance = _length(situation, command)
    plain = Link.FACING not in command.parts and command.value(Kind.DIRECTION) in (None, "back")
    words: list[Aim] | None = [] if distance is None else [distance]
    if command.objects:
        (first, *others), noun = command.objects, command.objects[0].noun
        to_a_point = (
            noun and noun.point and not others and distance is None and first.link is not Link.FROM
        )
        words = [noun.point] if noun and noun.point and to_a_point else None
        words = (
            []
            if first.link is Link.FROM and not others and distance is None and not first.gap
            else words
        )
    verbs = (
        ("flee", "retreat", "fall back")
        if command.verb != "evade"
        else ("evade", "flee", "retreat")
    )
    for verb in verbs if plain and words is not None else ():
        if (step := situation.step(verb, *words or ())) and situation.allows(step):
            return Meant(
                (step,),
                inferred=verb not in (command.verb, command.said) or Kind.AMOUNT in command.parts,
            )
    if (
        command.verb in ("flee", "evade")
        and not command.objects
        and (step := situation.step(command.verb, *words or ()))
    ):
        situation.require(step)  # It says why not.
    back = Phrase("back", Token(Kind.DIRECTION, "back", "back"))
    parts = command.parts if command.objects else {Kind.DIRECTION: back} | command.parts
    places = [replace(each, link=each.link or Link.FROM) for each in command.objects]
    return replace(
        move(situation, replace(command, verb=Do.MOVE, parts=parts, objects=places)), inferred=True
    )


def _to_a_place(situation: Situation, command: Command, distance: float | None) -> Meant:
    first, facing, way = (
        command.objects[0],
        facing_of(situation, command),
        command.value(Kind.DIRECTION),
    )
    verb = "run" if _runs(situation, command) else "to"
    if distance is None and (share := command.value(Kind.AMOUNT)) not in (None, 1):
        whole = _to_a_place(situation, replace(command, parts=only(command, Link.FACING)), None)
        end = situation.block(situation.require(*whole.steps).battle)
        distance = round(situation.block().centre.distance_to(end.centre) * float(str(share)), 1)
    is_plain = first.link in (None, Link.TO, Link.TOWARD) and not (
        first.arc or first.gap or first.reach
    )
    if (
        is_plain
        and len(command.objects) == 1
        and distance is None
        and first.noun
        and not (first.noun.landmark or first.noun.position)
    ):
        friends = [
            id
            for id in situation.matching(first.noun, situation.side)
            if first.noun.is_named and id not in situation.ids
        ]
        climbs = (situation.step("climb", id) for id in friends if first.text.startswith("on"))
        if climb := next(filter(situation.allows, climbs), None):
            return Meant((climb,))
        found = intents.target(situation, first.noun, lambda id: [situation.step(verb, id)])
        place = written(found if isinstance(found, str) else found.centre)
        aim = "" if facing is None else f" facing {written(facing)}"
        step = required(situation, verb, f"{place}{aim}")
        charge = situation.step("charge", place) if facing is None else None
        why = situation.attempt(step)
        if charge and _is_sent_in(command, why) and situation.allows(charge):
            return Meant((charge,))
        shot = situation.step("shoot", place) if facing is None and not command.said else None
        if shot and isinstance(why, OutOfTurn) and situation.allows(shot):  # As in "R5 at B4".
            return Meant((shot,))
        if isinstance(why, Refusal) and (facing is not None or situation.allows(charge)):
            raise Instead(why, [[charge], [situation.step(verb, place)]])
        is_sure = (
            intents.is_exact(first.noun, situation)
            and way in (None, "forward", "up")
            and not (isinstance(found, str) and first.text.startswith("into"))
            and _faces_exactly(situation, command)
        )
        could_be_a_friend = bool(friends) and found not in friends
        return Meant((step,), not is_sure or not first.link or could_be_a_friend)
    straight = way is not None or (
        command.said.startswith("adv") and not any(each.gap for each in command.objects)
    )
    heading = _heading(situation, way or "forward") if straight else None
    goal = intents.goal(situation, command.objects, distance, heading)
    return search.best_step(situation, goal, verb, facing)


def _is_sent_in(command: Command, tried: object) -> bool:
    """Say whether a move at an enemy is a charge: it goes "into" it, or no move can be made now."""
    link = command.objects[0].text
    says_move = link.startswith("toward") or command.said.startswith(("mov", "adv", "walk", "appr"))
    return link.startswith("into") or (isinstance(tried, OutOfTurn) and not says_move)


def _straight(situation: Situation, command: Command, way: object, distance: float | None) -> Meant:
    """Go forward, back, sideways or by the compass. With no distance, go as far as is allowed."""
    heading, unit = _heading(situation, way), situation.block()
    off = abs(turn_between(unit.facing, heading))
    what = "advance" if off < 1 else "back" if off > 179 else "sidestep"
    own = what if way in ("forward", "up", "back") and situation.has(what) else None
    if _runs(situation, command):
        own = None
    verb = "run" if _runs(situation, command) else "to"
    keeps = (
        round(unit.facing)
        if situation.faces and what != "advance" and isinstance(way, str)
        else None
    )

    def going(far: float, facing: float | None = keeps) -> Step | None:
        point = situation.battle.table.nearest_inside(unit.centre.step(heading, far)).rounded()
        aim = "" if facing is None else f" facing {facing}"
        return situation.step(verb, f"{written(point)}{aim}")

    def furthest(share: float = 1) -> Iterator[Step]:
        """List steps that go as far as the Move allows, with the plainest first."""
        edge = situation.battle.table.room_ahead(unit.at(unit.centre, heading))
        run = situation.run(going(edge))
        far = unit.centre.distance_to(situation.block(run.battle).centre) if run else 0
        far = math.floor(far * share * 10 + 0.01) / 10
        lengths = [
            *([_pace(situation) * share] if own and not situation.steps else []),
            far,
            far - 0.1,
            *([_pace(situation) * share / 2] if own == "back" else []),  # It may be at half pace.
        ]
        plain = [
            situation.step(own, math.floor(each * 10 + 0.01) / 10)
            for each in lengths
            if own and each > 0
        ]
        yield from filter(
            situation.allows,
            filter(None, [*plain, going(far if share < 1 or far else edge), going(edge)]),
        )

    if not own and keeps is not None and what in situation.queue.ruleset.lacks:
        far = distance or situation.battle.table.depth
        raise Instead(
            situation.lacking(what),
            [[going(far)], [going(far, None)]] if distance else [[going(far, None)]],
        )
    no_run = command.verb == Do.RUN and "run" in situation.queue.ruleset.lacks
    if distance is None:
        if (
            command.is_bare
            and (press_on := situation.step("advance"))
            and situation.allows(press_on)
        ):
            return Meant((press_on,), inferred=False)
        share = command.value(Kind.AMOUNT)
        step = next(furthest(share if isinstance(share, float) else 1), None)
        step = step or (own and situation.step(own, 1)) or going(1)
        assert step
        return Meant((step,), note=situation.lacking("run").message if no_run else "")
    step = situation.step(own, distance) if own else going(distance)
    assert step
    # If the steps before it are refused too, there is no place to work out a nearer move from.
    has_a_start = not (own and situation.steps) or situation.allows()
    if has_a_start and isinstance(why := situation.attempt(step), Refusal):
        ahead, full = unit.centre.step(heading, distance).rounded(), next(furthest(), None)
        is_shorter = isinstance(full, Advance) and full.distance < distance
        ways = [[full if is_shorter else going(distance)], [situation.step("run", ahead)]]
        raise Instead(situation.lacking("run") if no_run and is_shorter else why, ways)
    return Meant((step,), inferred=not own)


def _pace(situation: Situation) -> float:
    battle = situation.battle
    phases = situation.queue.ruleset.turns.phases
    return min(
        max(phase.pace(battle, battle.units[id]) for phase in phases) for id in situation.ids
    )


def _with_decimal_comma(command: Command) -> Command:
    """Read the "2,5" of "advance 2,5" as a length, since a point would need a "to"."""
    first = command.objects[0] if command.objects else Phrase("")
    length = re.fullmatch(r"([0-9]+),([0-9]{1,2})(?:in|cm|\")?", first.text)
    goes_straight = command.said.startswith("adv") or Kind.DIRECTION in command.parts
    if not (length and goes_straight) or Kind.NUMBER in command.parts:
        return command
    number = Phrase(first.text, Token(Kind.NUMBER, float(f"{length[1]}.{length[2]}"), first.text))
    return replace(
        command, objects=command.objects[1:], parts=command.parts | {Kind.NUMBER: number}
    )


def _runs(situation: Situation, command: Command) -> bool:
    return (
        command.verb == Do.RUN and situation.has("run") and "march" not in command.said.split()[:1]
    )


def _heading(situation: Situation, way: object) -> float:
    """Left and right are a unit's own. One that has no front takes them from the picture."""
    if isinstance(way, int):
        return way
    from_the_picture = way in ("left", "right") and not situation.faces
    return ((0 if from_the_picture else situation.block().facing) + TURNS[str(way)]) % 360


def _length(situation: Situation, command: Command) -> float | None:
    if not (number := command.token(Kind.NUMBER)):
        return None
    if (
        number.measure in ("°", "oclock")
        or number.value < 0
        or (Kind.AMOUNT in command.parts and command.value(Kind.AMOUNT) != 1)
    ):
        raise Malformed(f"{quoted(number.text)} is not a length, such as the 3 of `advance 3`.")
    is_limit = Kind.DIRECTION in command.parts or command.parts[Kind.NUMBER].text.startswith(
        "up to"
    )
    if command.parts[Kind.NUMBER].link and not is_limit:
        raise Malformed(
            f"{quoted(command.parts[Kind.NUMBER].text)} is half of a point. Write one like `30,18`."
        )
    return float(number.value)


def _faces_exactly(situation: Situation, command: Command) -> bool:
    part = command.parts.get(Link.FACING)
    return (
        not part
        or intents.is_exact(part.noun, situation)
        or bool(part.token and part.token.value not in TURNS)
    )
