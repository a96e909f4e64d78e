"""Settles the words whose part of speech depends on their neighbours, such as "to" and "rest"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from rules.core.refusals import Malformed
from rules.core.text.words import quoted
from rules.play.language.lexicon import Token
from rules.play.language.vocabulary import Do, Kind, Link

DESCRIBING = (Kind.ALL, Kind.OWNER, Kind.NEAREST, Kind.POSITION, Kind.BRIGADE)
NAMING = (Kind.ID, Kind.NAME, Kind.UNIT, Kind.LANDMARK, Kind.POINT, Kind.PRONOUN)
_STOPPING = ("stop", "stay", "halt", "keep", "remain", "end", "finish", "until", "till", "hold")
_EDGE = Token(Kind.THEN, None, "")


@dataclass(frozen=True)
class _Word:
    """A token among its neighbours."""

    read: list[Token]
    """These came before it. A rule may take the last of them back."""
    token: Token
    after: Token
    beyond: Token
    sentence: Sequence[Token]

    @property
    def is_verbless(self) -> bool:
        acting = Kind.VERB, Kind.DIRECTION, Kind.LINK, Kind.ABILITY
        return not any(each.kind in acting for each in self.sentence)

    @property
    def before(self) -> Token:
        return self.read[-1] if self.read else _EDGE

    def follows(self, kind: Kind) -> bool:
        """Say whether a kind of word has come since the last "then"."""
        since = takewhile(lambda each: each.kind is not Kind.THEN, reversed(self.read))
        return any(each.kind is kind for each in since)

    def as_(self, kind: Kind, value: object) -> list[Token]:
        return [replace(self.token, kind=kind, value=value)]


def in_context(tokens: Sequence[Token]) -> list[Token]:
    has_a_side = any(token.value in ("left", "right") for token in tokens)
    ends_with_over = [each.text for each in tokens[-1:]] == ["over"] and any(
        each.kind is Kind.NUMBER for each in tokens[-2:]
    )
    if not has_a_side and (ends_with_over or any(token.text == "sideways" for token in tokens)):
        raise Malformed("Say which way: left or right.")
    said = [token for token in tokens if token.kind is not Kind.FILLER]
    read: list[Token] = []
    for token, after, beyond in zip(
        said, [*said[1:], _EDGE], [*said[2:], _EDGE, _EDGE], strict=False
    ):
        word = _Word(read, token, after, beyond, said)
        _refuse_denial(word)
        _refuse_another_time(word)
        readings = (rule(word) for rule in (_link, _limit, _direction, _verb))
        meant = next((each for each in readings if each is not None), [token])
        if meant and meant[0].kind is Kind.VERB and word.before.value == "own":
            read.pop()  # As in "my general is R1".
        read += meant
    return read


# Each rule gives the tokens that a word stands for, or None if it has nothing to say of the word.


def _link(word: _Word) -> list[Token] | None:
    token, before, after = word.token, word.before, word.after
    if token.text == "to" and after.kind in (Kind.VERB, Kind.ABILITY) and after.text != "rest":
        return []
    if token.value in (Link.TO, Link.BY, Link.WITH) and after.kind in (Kind.SHAPE, Kind.AMOUNT):
        return []
    if token.value in (Link.TO, Link.WITH) and word.beyond.kind in (Kind.DEEP, Kind.WIDE):
        return [] if after.kind is Kind.NUMBER else None
    if token.value is Link.STOP and before.kind is Kind.AND:
        word.read.pop()  # As in "toward B3, but no closer than 12".
    if token.text == "for" and not word.read and after.kind in (Kind.ID, Kind.NAME):
        return []  # As in "second order for R1: advance".
    if token.text == "but" and _makes_an_exception(word):
        return word.as_(Kind.LINK, Link.EXCEPT)
    is_range = token.text == "to" and before.kind is after.kind is Kind.ID
    if (
        is_range
        and word.beyond.kind is Kind.VERB
        and not word.follows(Kind.VERB)
        and before.text[0] == after.text[0]
    ):
        first, last = sorted(int(each.value[0][1:]) for each in (before, after))
        ids = tuple(f"{after.text[0]}{number}" for number in range(first + 1, last))
        return [Token(Kind.ID, (id,), id) for id in ids[:99]]
    return None


def _makes_an_exception(word: _Word) -> bool:
    """Tell the "but" of "all but R1" or "all hold but R1" from that of "all hold but R1 shoots"."""
    if word.follows(Kind.ALL) and not word.follows(Kind.VERB):
        return True
    is_sweeping = word.follows(Kind.ALL) or any(
        re.search(r"\b(?:any|every|whatever|whoever)", each.text) for each in word.read
    )
    rest = takewhile(lambda each: each is not word.token, reversed(word.sentence))
    return is_sweeping and all(each.kind in (*NAMING, *DESCRIBING, Kind.AND) for each in rest)


def _limit(word: _Word) -> list[Token] | None:
    """Read the "stop" of "stop 13 away" as part of the move before it."""
    token, after = word.token, word.after
    if token.kind is Kind.NUMBER and not token.measure and word.before.text.startswith("obj"):
        raise Malformed("Objectives have no numbers. Say the left, centre, right or nearest one.")
    is_going = word.before.value in (Do.MOVE, Do.RUN) or word.before.kind is Kind.DIRECTION
    is_a_gap = word.beyond.kind is Kind.SHORT or word.beyond.value is Link.FROM
    if token.text == "at least" and is_going and not is_a_gap:
        raise Malformed("Say just how far to go, without “at least”, or say `advance full`.")
    if token.text == "back" and word.before.kind is Kind.NUMBER and after.value is Link.FROM:
        return word.as_(Kind.SHORT, "away")
    if " " in token.text or not token.text.startswith(_STOPPING) or token.kind is Kind.NAME:
        return None
    has_a_length = after.kind is Kind.NUMBER or (
        after.text == "at" and word.beyond.kind is Kind.NUMBER
    )
    if not (has_a_length or after.kind is Kind.SHORT or after.value in (Link.OUT_OF, Link.WITHIN)):
        return None
    if word.before.kind is Kind.AND:
        word.read.pop()
    return word.as_(Kind.LINK, Link.STOP) if has_a_length else []


def _direction(word: _Word) -> list[Token] | None:
    token, after = word.token, word.after
    if token.kind is not Kind.DIRECTION:
        return None
    is_a_target = word.before.kind is Kind.LINK or word.before.value in (
        Do.SHOOT,
        Do.CHARGE,
        Do.ATTACK,
    )
    describes = after.kind is Kind.LANDMARK or (
        after.kind is Kind.NAME and (is_a_target or not word.follows(Kind.VERB))
    )
    if token.value in ("left", "right") and describes:
        link = word.as_(Kind.LINK, Link.TO) if token.text.startswith("to") else []
        return link + word.as_(Kind.POSITION, token.value)
    if token.value == "up" and after.kind is Kind.LANDMARK:
        return word.as_(Kind.LINK, Link.TO)
    if token.value == "around" and after.value in (Link.LEFT_OF, Link.RIGHT_OF, Link.BEHIND):
        return []
    if token.text in ("up", "down") and _is_part_of_placing(word):
        return []
    is_roughly = token.text in ("about", "around") and after.kind is Kind.NUMBER
    return [] if is_roughly and after.value != 180 else None


def _is_part_of_placing(word: _Word) -> bool:
    """Say whether a "down" belongs to its verb, as in "put R1 down at 5,3", and is not south."""
    is_placed = any(each.value is Do.DEPLOY for each in word.read)
    return is_placed and word.after.kind in (Kind.LINK, Kind.POSITION, Kind.POINT, *NAMING)


def _refuse_denial(word: _Word) -> None:
    """Refuse "stop shooting", and a "not charging" that is more than the end of a phase."""
    token, after = word.token, word.after
    stops = token.text in ("stop", "stops", "halt", "halts") and after.text.endswith("ing")
    denies = token.kind is Kind.VERB and str(token.value).startswith("end ")
    denies &= not {"not", "wont", "nobody", "one"}.isdisjoint(token.text.split())
    if (stops and after.kind is Kind.VERB) or (denies and len(word.sentence) > 1):
        said = quoted(f"{token.text} {after.text}" if stops else token.text)
        raise Malformed(f"I can't follow {said}. Say what a unit does, or `hold` it.")


def _refuse_another_time(word: _Word) -> None:
    """Refuse "R1 charge next turn". These words end a turn only once an order is complete."""
    if word.token.text not in ("next turn", "next phase") or len(word.sentence) == 1:
        return
    if not word.read or word.before.kind not in (Kind.AND, Kind.THEN):
        raise Malformed(
            f"I can't keep an order for {quoted(word.token.text)}. `/plan` keeps orders for later."
        )


def _verb(word: _Word) -> list[Token] | None:
    token, before, after = word.token, word.before, word.after
    is_for_all = token.text.startswith(("focus", "concentrate")) or "everything" in token.text
    if token.value is Do.SHOOT and is_for_all and not word.read:
        later = [each for each in word.sentence if each.value is Link.WITH]
        return None if later else [Token(Kind.ALL, "all", "everyone"), token]
    if token.text == "rest" and after.kind in (Kind.VERB, Kind.DIRECTION, Kind.OWNER, *NAMING):
        return word.as_(Kind.ALL, "rest")
    leads = not word.follows(Kind.VERB) and after.kind in (
        Kind.VERB,
        Kind.AND,
        *NAMING,
        *DESCRIBING,
    )
    if token.text == "first" and (
        (leads and not word.read) or (word.read and after.text.endswith("then"))
    ):
        return []  # As in "first R1 shoots, then R2".
    if token.text == "general" and token.kind is Kind.NAME and word.is_verbless:
        return word.as_(Kind.VERB, "general")
    if token.text not in ("flank", "flanks", "flanking") or after.kind not in (
        *NAMING,
        *DESCRIBING,
    ):
        return None
    is_charged = len(word.read) > 1 and word.read[-2].value is Do.CHARGE and before.kind in NAMING
    if is_charged or (before.kind in (Kind.LINK, Kind.OWNER) and before.text != "to"):
        return None
    if before.kind is Kind.LINK:
        word.read.pop()
    return word.as_(Kind.VERB, Do.FLANK)
