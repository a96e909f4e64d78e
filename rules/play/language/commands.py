"""A command is one verb and all that was said about it, with what its neighbours imply."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from rules.play.language.lexicon import Token
from rules.play.language.phrases import Noun, Phrase
from rules.play.language.vocabulary import Do, Kind, Link

ATTACKS = (Do.CHARGE, Do.SHOOT, Do.FIGHT, Do.ENGAGE, Do.ATTACK)
GOING = (Do.MOVE, Do.RUN)
FORMATION = (Kind.SHAPE, Kind.WIDE, Kind.DEEP)


@dataclass
class Command:
    """One verb, and all that was said about it."""

    verb: str | None = None
    said: str = ""
    """This is the verb as it was typed."""
    subjects: list[Noun] = field(default_factory=list)
    excepted: list[Noun] = field(default_factory=list)
    objects: list[Phrase] = field(default_factory=list)
    """These say at what or where to, in the order that they came."""
    parts: dict[Kind | Link, Phrase] = field(default_factory=dict)
    """Each of these can be said once, such as a distance or a facing."""
    after_then: bool = False
    guessed: bool = False
    """Its target was taken from another command."""

    def value(self, kind: Kind | Link) -> object:
        return token.value if (token := self.token(kind)) else None

    def token(self, kind: Kind | Link) -> Token | None:
        return self.parts[kind].token if kind in self.parts else None

    @property
    def has_begun(self) -> bool:
        return bool(self.verb or self.objects or self.parts.keys() - {Link.BY})

    @property
    def is_bare(self) -> bool:
        return not (self.objects or self.parts)


def completed(read: list[Command]) -> list[Command]:
    """Fill in what one command leaves to its neighbours, such as its unit or its verb."""
    done: list[Command] = []
    for command in read:
        last = done[-1] if done else None
        if last and command.subjects and not command.has_begun:  # As in "R1 advance 3, R2 too".
            same = [each for each in done if each.subjects is last.subjects]
            done += [replace(each, subjects=command.subjects, excepted=[]) for each in same]
            continue
        if (
            last
            and command.verb == "pass"
            and "to" in command.said.split()
            and is_for_the_army(last)
        ):
            continue  # As in "done moving, on to shooting".
        _settle_pronouns(command, last)
        if not command.verb:
            _imply_verb(command, last)
        if last and _is_the_same_attack(command, last):
            last.objects += command.objects
            last.verb = Do.ENGAGE if last.verb == Do.ATTACK else last.verb
        elif last and _is_last_facing(command, last):
            aim = command.objects[0] if command.objects else next(iter(command.parts.values()))
            last.parts[Link.FACING] = aim
        else:
            done.append(command)
    for command, following in pairwise(done):
        _aim_at_the_attack(command, following)
    return done


def _settle_pronouns(command: Command, last: Command | None) -> None:
    """Take a missing subject, an "it" or a "them" from the command before."""
    is_pronoun = [noun.pronoun for noun in command.subjects] == ["other"]
    if not last:
        command.subjects = [] if is_pronoun else command.subjects  # As in "they'll hold".
    elif (is_pronoun or not command.subjects) and not is_for_the_army(command):
        command.subjects, command.excepted = last.subjects, last.excepted
    elif last.subjects and last.verb not in ATTACKS and command.verb not in ATTACKS:
        command.objects = [  # As in "R1 advance 3, R2 move behind it".
            replace(each, noun=last.subjects[-1])
            if each.link and each.noun and each.noun.pronoun == "other"
            else each
            for each in command.objects
        ]


def _is_the_same_attack(command: Command, last: Command) -> bool:
    """Say whether a fight only says more of an attack, as in "charge B1 and fight"."""
    is_melee = last.verb in (Do.CHARGE, Do.ATTACK) and command.verb == Do.FIGHT
    adds_nothing = not command.parts and (last.is_bare or command.is_bare)
    return is_melee and adds_nothing and command.subjects is last.subjects


def _aim_at_the_attack(command: Command, following: Command) -> None:
    """Send the bare move or turn of "move and charge B1" toward the target."""
    leads = command.verb in (*GOING, Do.TURN, Do.FACE) and command.is_bare
    if leads and following.verb in ATTACKS and command.subjects is following.subjects:
        command.guessed = command.verb in GOING
        command.objects = [
            Phrase(each.text, link=Link.TOWARD, noun=each.noun)
            for each in following.objects[:1]
            if each.noun
        ]


def is_for_the_army(command: Command) -> bool:
    verb = command.verb or ""
    return verb in ("pass", "ready", "auto deploy", Do.DONE) or verb.startswith("end ")


def _imply_verb(command: Command, last: Command | None) -> None:
    parts = command.parts.keys() - {Link.BY}
    like_last = (
        last is not None and last.subjects is not command.subjects and Kind.DIRECTION not in parts
    )
    if Kind.ABILITY in parts:
        command.verb = Do.CAST
    elif last and like_last and (command.objects or parts) and last.verb != Do.HOLD:
        command.verb, command.said = last.verb, last.said
        if not command.objects or last.verb == Do.CAST:
            shared = {
                kind: last.parts[kind]
                for kind in (Kind.DIRECTION, Kind.ABILITY)
                if kind in last.parts
            }
            command.parts = shared | command.parts
    elif parts == {Link.FACING} and not command.objects:
        command.verb = Do.FACE
    elif parts and parts <= {*FORMATION} and not command.objects:
        command.verb = Do.REFORM
    elif command.value(Kind.DIRECTION) in ("left", "right", "around") and not command.objects:
        length = (number := command.token(Kind.NUMBER)) and number.measure in ("in", "cm")
        command.verb = Do.SIDESTEP if length else Do.TURN
    elif command.has_begun:
        command.verb = Do.MOVE


def _is_last_facing(command: Command, last: Command) -> bool:
    """Say whether a `face` is how a move ends, as in "to 30,18 and face B2"."""
    goes = last.verb == Do.DEPLOY or (last.verb in GOING and bool(last.objects))
    one_aim = len(command.objects) + len(command.parts) == 1
    one_aim &= all(each.link is not Link.FROM for each in command.objects)
    follows = command.subjects is last.subjects and (
        not command.after_then or last.verb == Do.DEPLOY
    )
    return (
        command.verb == Do.FACE and goes and one_aim and follows and Link.FACING not in last.parts
    )
