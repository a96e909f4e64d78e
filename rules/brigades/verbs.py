"""The words of a Brigades order."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rules.brigades.battle import Battle
from rules.brigades.mechanics.standing_orders import STANDING_ORDERS
from rules.brigades.unit import Unit
from rules.core.game import standing_orders
from rules.core.orders import grammar, verbs
from rules.core.orders.grammar import Verb
from rules.core.orders.order import Clause
from rules.core.orders.steps import Deploy, Step, Word
from rules.core.refusals import Illegal, Malformed, OutOfTurn
from rules.core.sides import Side

CHARACTERS = ("characters", "all characters")
EVERYONE = ("the rest", "all", "everyone", *CHARACTERS)
"""Subjects that mean whoever has yet to act."""
PASS, HOLD, FOLLOW, FIGHT = Word("pass"), Word("hold"), Word("follow"), Word("fight")
PURSUE, FALL_BACK, PRESS_ON = Word("pursue"), Word("fall back"), Word("advance")
AUTO_DEPLOY = Word("auto deploy")


@dataclass(frozen=True)
class Back(Step):
    distance: float


@dataclass(frozen=True)
class Form(Step):
    shape: str


@dataclass(frozen=True)
class AboutFace(Step):
    pass


@dataclass(frozen=True)
class Support(Step):
    friend: str


@dataclass(frozen=True)
class Evade(Step):
    distance: float | None = None
    enemy: str | None = None


@dataclass(frozen=True)
class HomeBack(Step):
    character: str | None


@dataclass(frozen=True)
class Join(Step):
    host: str


@dataclass(frozen=True)
class Fire(Step):
    target: str | None


@dataclass(frozen=True)
class DeployInShape(Deploy):
    shape: str | None = None


@dataclass(frozen=True)
class By(Step):
    """A step, and the character who is to order it."""

    step: Step
    character: str


def _ordered(verb: Verb) -> Verb:
    """Lets a verb end in `by R9`."""

    def read(rest: str) -> Step | None:
        if (named := re.fullmatch(r"(.*?),? ?\bby ([^\W\d].*)", rest)) and (
            step := verb.read(named[1])
        ):
            return By(step, named[2])
        return verb.read(rest)

    return replace(verb, read=read)


def _named(step: Callable[[str], Step]) -> Callable[[str], Step | None]:
    return lambda rest: step(rest) if rest else None


def _advance(rest: str) -> Step | None:
    return verbs.ADVANCE.read(rest) if rest else PRESS_ON


def _back(rest: str) -> Step | None:
    distance = grammar.distance(rest)
    return None if distance is None else Back(distance)


def _form(rest: str) -> Step | None:
    shape = re.fullmatch(r"(?:up )?(?:in |into )?(?:a )?(line|column|laager)", rest)
    return Form(shape[1]) if shape else None


def _evade(rest: str) -> Step | None:
    length, _, enemy = (part.strip() for part in rest.partition("from "))
    distance = grammar.distance(length)
    if length and distance is None:
        return None if enemy or not length[0].isalpha() else Evade(enemy=length)
    return Evade(distance, enemy or None)


def _deploy(rest: str) -> Step | None:
    shape = re.search(r",? (?:in )?(line|column|laager)\b", rest)
    step = verbs.DEPLOY.read(rest.replace(shape[0], "") if shape else rest)
    if not isinstance(step, Deploy):
        return None
    return DeployInShape(step.at, step.facing, shape[1] if shape else None)


_ORDERED = (
    replace(
        verbs.ADVANCE,
        example="R1 advance 20",
        read=_advance,
        meaning="Go straight ahead. Alone, after a combat: go on into the next enemy.",
    ),
    Verb(
        ("back", "move back", "step back"),
        "R1 back 10",
        "Go straight back, still facing the front.",
        _back,
    ),
    verbs.LEFT,
    verbs.RIGHT,
    verbs.FACE,
    Verb(
        ("about face", "about-face", "about turn", "turn about", "turn around"),
        "R1 about face",
        "Turn each stand round where it is.",
        lambda rest: None if rest else AboutFace(),
    ),
    replace(
        verbs.TO,
        example="R1 to 90,40 facing B2",
        meaning="Go to a point, or as near as one move allows.",
    ),
    replace(
        verbs.TOWARD,
        example="R1 R2 R3 toward B2",
        meaning="Head for a unit, as far as one move allows. Name several units for a brigade.",
    ),
    Verb(("form", "reform"), "R1 form column", "Form a line, a column or a laager.", _form),
    replace(
        verbs.CHARGE,
        meaning="Charge, on initiative if it can. End any order with `by R9` to say who gives it.",
    ),
    Verb(
        ("support",),
        "R2 support R1",
        "Move behind or beside infantry that is fighting.",
        _named(Support),
    ),
)

VERBS = (
    *map(_ordered, _ORDERED),
    Verb(("evade",), "R1 evade 15", "Back away from the nearest enemy, on initiative.", _evade),
    Verb(
        ("home back", "home", "home to"),
        "R6 home back to R9",
        "Fly back towards a character.",
        lambda rest: HomeBack(rest.removeprefix("to ") or None),
    ),
    Verb(("join",), "R9 join R1", "Move a character to a unit.", _named(Join)),
    verbs.word(
        "follow", example="characters follow", meaning="Have the characters keep up with the army."
    ),
    Verb(
        ("shoot", "shoot at", "fire at"),
        "R3 shoot",
        "Shoot at the nearest enemy. `the rest shoot` fires everything.",
        lambda rest: Fire(rest or None),
    ),
    replace(
        verbs.USE, phrases=("cast", "use"), example="R9 cast bolt on B3", meaning="Cast a spell."
    ),
    verbs.word(
        "fight",
        "fight on",
        example="R1 fight",
        meaning="Fight this engagement next. `fight on` fights them all, by your standing orders.",
    ),
    verbs.word("pursue", example="R1 pursue", meaning="Follow a beaten enemy."),
    Verb(
        ("fall back",),
        "R1 fall back",
        "Draw off, after winning a round. `R1 fall back 5` goes no further than 5.",
        lambda rest: _back(rest) if rest else FALL_BACK,
    ),
    verbs.word(
        "hold", "stand", "hold fire", example="R1 hold", meaning="Do nothing with this unit."
    ),
    verbs.PASS,
    replace(verbs.DEPLOY, example="R1 deploy 90,15 facing 0 in column", read=_deploy),
    verbs.AUTO_DEPLOY,
    standing_orders.verb(STANDING_ORDERS),
)


@dataclass(frozen=True)
class Instruction:
    """A step, with the ids of those that it is for."""

    units: tuple[str, ...]
    """Empty for the whole army."""
    step: Step
    by: str | None = None
    shares_roll: bool = False
    """It began with `with`, and so is part of the same brigade order as the clause before."""


def read(battle: Battle, side: Side, commands: Sequence[Clause]) -> list[Instruction]:
    clauses: list[Instruction] = []
    for index, command in enumerate(commands):
        subject, step, by = command.subject or "", command.step, None
        shares = (
            bool(index) and subject.startswith("with ") and subject != commands[index - 1].subject
        )
        if subject.startswith("with ") and not index:
            raise Malformed(
                "`with` adds to the step before it, in the same order. A plan cannot hold it."
            )
        subject = subject.removeprefix("with ")
        if isinstance(step, By):
            by = _own(battle, side, step.character).id
            step = step.step
        if named := re.fullmatch(r"(.+?) orders? (.+)", subject):
            subject, by = named[2], _own(battle, side, named[1]).id
        units = (
            _implied(battle, side, subject, step)
            if subject in ("", *EVERYONE)
            else [_own(battle, side, n) for n in names_in(battle, subject)]
        )
        clauses.append(
            Instruction(tuple(dict.fromkeys(unit.id for unit in units)), step, by, shares)
        )
    # A unit takes all of its orders from one character (C14), so `by` covers its earlier steps.
    named_for = {id: clause.by for clause in clauses if clause.by for id in clause.units}
    return [
        replace(clause, by=clause.by or next(filter(None, map(named_for.get, clause.units)), None))
        for clause in clauses
    ]


def require_centimetres(order: str) -> None:
    if re.search(r"[0-9](?: ?(?:\"|''|ins\b|inch)| ?in\b(?! [cl]))", grammar.tidy(order)):
        raise Malformed("Brigades is measured in centimetres, as in `R1 advance 20`.")


def _implied(battle: Battle, side: Side, subject: str, step: Step) -> list[Unit]:
    """Who an order that names nobody is for. A bare answer is for those who were asked."""
    if step == HOLD and subject in CHARACTERS:
        return battle.characters(side)
    if battle.aftermath and (step in (HOLD, PURSUE, PRESS_ON, FALL_BACK) or isinstance(step, Back)):
        asked = battle.aftermath.winners
    elif not subject and step not in (PASS, FOLLOW, FIGHT) and not isinstance(step, Fire):
        asked = battle.faltering
    else:
        asked = ()
    units = [unit for unit in battle.each(asked) if unit.side is side]
    if step == HOLD and not (subject or units):
        raise Malformed(f"Say who holds, as in `{side.unit_id(1)} hold`. `pass` ends the phase.")
    return units


def names_in(battle: Battle, text: str) -> list[str]:
    """The units in "R1 R2", "R1, R2 and R3" or "pikes and bows"."""
    if any(text == unit.name.casefold() for unit in battle.units.values()):
        return [text]
    parts = re.split(r" *(?:[,+&]|\band\b) *| (?=[rb][0-9]+\b)", text)
    return [part for part in parts if part] or [text]


def only_unit(battle: Battle, clause: Instruction, example: str) -> Unit:
    if not clause.units:
        raise Malformed(f"Start with the unit, as in `{example}`.")
    if len(clause.units) > 1:
        raise Illegal(f"That order is for one unit at a time, as in `{example}`.", "C15")
    return battle.units[clause.units[0]]


def _own(battle: Battle, side: Side, name: str) -> Unit:
    unit = battle.find(name, side)
    if unit.side is not side:
        raise OutOfTurn(f"{unit} is {unit.side.label}'s, and {side.label} is to act.")
    if unit.absent:
        raise Illegal(f"{unit} is off the table.", "C10")
    return unit
