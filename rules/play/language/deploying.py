"""Turns a command to deploy into a game's own step."""

from dataclasses import replace

from rules.core.orders.steps import written
from rules.core.refusals import Illegal, Refusal
from rules.play.language import goals, intents, search
from rules.play.language.commands import FORMATION, Command
from rules.play.language.parts import facing_of, only, required, steps_of, takes, width_of
from rules.play.language.phrases import Noun, Phrase
from rules.play.language.situation import Instead, Meant, Situation
from rules.play.language.vocabulary import Kind, Link


def deploy(situation: Situation, command: Command) -> Meant:
    if Kind.DIRECTION in command.parts and command.value(Kind.DIRECTION) in ("left", "right"):
        part = command.parts[Kind.DIRECTION]
        side = Phrase(part.text, noun=Noun(part.text, position=str(command.value(Kind.DIRECTION))))
        command = replace(
            command,
            objects=[*command.objects, side],
            parts={k: v for k, v in command.parts.items() if v is not part},
        )

    takes(command, Link.FACING, *FORMATION, objects=True)
    shape = command.value(Kind.SHAPE)
    tail, facing = f" in {shape}" if shape else "", facing_of(situation, command)
    if shape and not situation.has("form"):
        raise situation.lacking("reform")
    if width_of(situation, command) not in (None, _front_rank(situation, command)):
        as_it_is = replace(command, parts=only(command, Link.FACING, Kind.SHAPE))
        fixed = Illegal("A unit is placed in the ranks that its army list gives it.")
        raise Instead(fixed, steps_of(deploy(situation, each) for each in [as_it_is]))
    if not command.objects:
        goal = goals.at_point(search.usual_place(situation).at)
    elif (
        len(command.objects) == 1
        and (noun := command.objects[0].noun)
        and noun.point
        and not noun.landmark
        and command.objects[0].link in (None, Link.TO)
    ):
        aim = "" if facing is None else f" facing {written(facing)}"
        step = required(situation, "deploy", f"{written(noun.point)}{aim}{tail}")
        if isinstance(why := situation.attempt(step), Refusal):
            nearest = (
                search.best_step(situation, goals.at_point(at), facing=facing, tail=tail)
                for at in [noun.point]
            )
            raise Instead(why, steps_of(nearest))
        return Meant((step,), inferred=False)
    else:
        goal = intents.goal(situation, command.objects, None, None)
    return search.best_step(situation, goal, facing=facing, tail=tail)


def _front_rank(situation: Situation, command: Command) -> int | None:
    """Count the models in a unit's front rank, if the command speaks of its ranks at all."""
    if not command.parts.keys() & {Kind.WIDE, Kind.DEEP}:
        return None
    aheads = [base.ahead for base in search.piece_as_placed(situation).bases]
    return sum(ahead > max(aheads) - search.NOTICEABLE for ahead in aheads)
