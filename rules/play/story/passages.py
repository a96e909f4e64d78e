"""Divides events into the passages of a story: phases, actions and fights."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import groupby

from rules.core.chance.events import (
    Attacked,
    Declared,
    Ended,
    Event,
    FightScored,
    Moved,
    Note,
    PhaseBegan,
    Roll,
)
from rules.core.game.battle import BaseUnit
from rules.core.sides import Side

Units = Mapping[str, BaseUnit]
"""This maps the id of every unit of a battle to the unit, whether or not it is still standing."""

UNIT_ID = re.compile(r"\b[RB]\d+\b")
_IDLE = ("hold", "pass", "stand")


@dataclass(frozen=True)
class Activation:
    """One order, or one ruling, and all that it led to."""

    events: Sequence[Event]
    remark: str = ""
    """The remark says how the order came to be given, if its player did not give it."""
    undone: bool = False

    @property
    def public(self) -> list[Event]:
        return [event for event in self.events if not event.secret]


@dataclass
class Sentence:
    """An event, and the dice that were rolled for it."""

    event: Event
    rolls: list[Roll] = field(default_factory=list)

    @property
    def unit(self) -> str | None:
        return vars(self.event).get("unit")  # A model is slow to say that it lacks an attribute.

    @property
    def target(self) -> str | None:
        return vars(self.event).get("target")

    @property
    def named(self) -> list[str]:
        """List the ids of the units that it is about. Some events have them only in their text."""
        return [*filter(None, [self.unit]), *UNIT_ID.findall(self.event.text)]

    @property
    def is_plain_move(self) -> bool:
        return isinstance(self.event, Moved) and self.event.how == "move" and not self.rolls

    @property
    def is_idle(self) -> bool:
        return isinstance(self.event, Declared) and self.event.action in _IDLE and not self.rolls

    @property
    def is_blow(self) -> bool:
        return isinstance(self.event, Attacked) and self.event.how == "melee"


class Kind(Enum):
    PHASE = auto()
    REMARK = auto()
    ACTION = auto()
    FIGHT = auto()
    HOLD = auto()
    DEPLOYMENT = auto()
    MOVE = auto()
    """A unit moved, and nothing else came of it."""
    FOLDED = auto()
    """One line stands for several passages, which may be of both sides."""


@dataclass(frozen=True)
class Passage:
    """A part of a story that is never split."""

    kind: Kind
    sentences: Sequence[Sentence]
    undone: bool = False
    fights_on: bool = False
    """It is a later round of the fight before it, or what came between the two."""

    @property
    def named(self) -> list[str]:
        return list(dict.fromkeys(unit for each in self.sentences for unit in each.named))

    @property
    def has_dice(self) -> bool:
        return self.score is not None or any(each.rolls for each in self.sentences)

    @property
    def score(self) -> FightScored | None:
        events = (each.event for each in self.sentences)
        return next((event for event in events if isinstance(event, FightScored)), None)

    def side(self, units: Units) -> Side | None:
        """Give the side that acts, by its unit or else by the first word."""
        first = self.sentences[0]
        if actor := units.get(first.unit or ""):
            return actor.side
        return next((side for side in Side if re.match(rf"{side.label}\b", first.event.text)), None)


def unbroken(activations: Sequence[Activation]) -> list[Activation]:
    """Join each answer to the step that stopped for it, so that a question splits no fight."""
    found: list[Activation] = []
    for each in activations:
        first = each.events[0] if each.events else None
        answers = isinstance(first, Declared) and first.action == "answer"
        if answers and found and not each.remark and found[-1].undone == each.undone:
            found[-1] = replace(found[-1], events=(*found[-1].events, *each.events))
        else:
            found.append(each)
    return found


def passages(activation: Activation, units: Units) -> Iterator[Passage]:
    """Divide what the public saw of an activation. The result is left for the battle's ending."""
    if activation.remark:
        yield Passage(Kind.REMARK, [Sentence(Note(text=activation.remark))])
    told = _sentences([event for event in activation.public if not isinstance(event, Ended)])
    for is_phase, run in groupby(told, lambda each: isinstance(each.event, PhaseBegan)):
        if not is_phase:
            found = _with_whole_fights(_within_a_phase(list(run), units))
            yield from (replace(each, undone=activation.undone) for each in found)
        elif not activation.undone:
            yield Passage(Kind.PHASE, list(run)[-1:])


def joined_to_the_last(activation: Activation, units: Units) -> set[int]:
    """Find the public events that fall after the start of a passage and no later than its end."""
    places = {id(event): at for at, event in enumerate(activation.public)}
    joined: set[int] = set()
    for passage in passages(activation, units):
        events = (event for each in passage.sentences for event in (each.event, *each.rolls))
        if own := [places[id(event)] for event in events if id(event) in places]:
            joined.update(range(min(own) + 1, max(own) + 1))
    return joined


def _sentences(events: Sequence[Event]) -> list[Sentence]:
    found: list[Sentence] = []
    for event in events:
        if not isinstance(event, Roll):
            found.append(Sentence(event))
        elif len(found) > 1 and _is_interrupted(found[-2], found[-1], event):
            found[-2].rolls.append(event)
        elif found and _leads_to(found[-1], event):
            found[-1].rolls.append(event)
        else:
            text = (
                f"{event.unit} rolls ({event.purpose})"
                if event.unit
                else event.purpose.capitalize()
            )
            found.append(Sentence(Note(text=text), [event]))
    return found


def _leads_to(last: Sentence, roll: Roll) -> bool:
    """Say whether a roll is made for the sentence before it."""
    if isinstance(last.event, Moved):
        return roll.unit in last.named
    return not isinstance(last.event, PhaseBegan | FightScored)


def _is_interrupted(attack: Sentence, last: Sentence, roll: Roll) -> bool:
    """Say whether a note has come between an attack's hits and its target's saves."""
    by_target = isinstance(attack.event, Attacked) and attack.event.target == roll.unit
    return by_target and isinstance(last.event, Note) and not last.rolls


def _within_a_phase(rest: list[Sentence], units: Units) -> Iterator[Passage]:
    while rest:
        if _opens_a_fight(rest):
            kind, length = Kind.FIGHT, _fight_length(rest)
        else:
            length = 1
            while length < len(rest) and _goes_on(rest[:length], rest[length:], units):
                length += 1
            kind = _kind_of(rest[:length])
        yield Passage(kind, rest[:length])
        rest = rest[length:]


def _with_whole_fights(found: Iterable[Passage]) -> list[Passage]:
    """Gather each fight where it began, in a game whose blows fall all over the table by turns."""
    whole: list[Passage] = []
    for passage in found:
        fighters = _still_fighting(passage)
        before = enumerate(whole if fighters else ())
        parts = [at for at, each in before if fighters & _still_fighting(each)]
        if parts:
            earlier = [sentence for at in parts for sentence in whole[at].sentences]
            whole[parts[0]] = replace(passage, sentences=[*earlier, *passage.sentences])
            whole = [each for at, each in enumerate(whole) if at not in parts[1:]]
        else:
            whole.append(passage)
    return whole


def _still_fighting(passage: Passage) -> set[str]:
    """Name the units in a passage's blows, unless it has a score, which ends a fight."""
    blows = () if passage.score else (each for each in passage.sentences if each.is_blow)
    return {unit for blow in blows for unit in blow.named}


def _opens_a_fight(rest: Sequence[Sentence]) -> bool:
    """A fight starts with its first blow, or with a note that announces the units in that blow."""
    first, *later = rest[:2]
    if isinstance(first.event, Note) and later and later[0].is_blow and not first.rolls:
        return len(first.named) > 1 and later[0].unit in first.named
    return first.is_blow or isinstance(first.event, FightScored)


def _fight_length(rest: Sequence[Sentence]) -> int:
    """A fight lasts until it is scored, if its game scores fights, and while it is talked about."""
    scored = next((at for at, each in enumerate(rest) if isinstance(each.event, FightScored)), None)
    length = (scored or 0) + 1
    fighters = {unit for each in rest[:length] for unit in each.named}
    for at in range(length, len(rest)):
        concerned = not fighters.isdisjoint(rest[at].named)
        if _opens_a_fight(rest[at:]) and not (concerned and scored is None):
            break
        if concerned:
            fighters.update(rest[at].named if rest[at].is_blow else ())
            length = at + 1
    return length


def _goes_on(line: Sequence[Sentence], rest: Sequence[Sentence], units: Units) -> bool:
    """Say whether the next sentence is more of the same action, or comes of it."""
    first, following = line[0], rest[0]
    if first.is_idle or following.is_idle or _opens_a_fight(rest):
        return False
    named = {unit for each in line for unit in each.named}
    if not isinstance(following.event, Moved | Declared | Attacked):
        is_outcome = bool(line[-1].rolls) and not following.named
        return is_outcome or not named.isdisjoint(following.named)
    if following.unit not in named:
        return False
    # A friend who is named may only have been in the way, and then has an action of its own.
    sides = {units[unit].side for unit in (first.unit, following.unit) if unit and unit in units}
    return following.unit == first.unit or len(sides) > 1 or isinstance(first.event, Declared)


def _kind_of(line: Sequence[Sentence]) -> Kind:
    if line[0].is_idle:
        return Kind.HOLD
    if all(each.is_plain_move for each in line):
        return Kind.MOVE
    deploys = all(isinstance(each.event, Moved) and each.event.how == "deploy" for each in line)
    return Kind.DEPLOYMENT if deploys and not any(each.rolls for each in line) else Kind.ACTION
