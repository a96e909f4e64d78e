"""Refuses words that are filler in most places, but in some make what follows them no order."""

from collections.abc import Sequence

from rules.core.refusals import Malformed
from rules.core.text.words import quoted
from rules.play.language.context import NAMING
from rules.play.language.lexicon import Token
from rules.play.language.vocabulary import Kind

_CORRECTIONS = ("actually", "rather", "make that", "sorry", "oops", "i mean", "scratch that")
_ASKING = ("is", "are", "has")


def refuse_asides(words: Sequence[Token]) -> None:
    """Refuse a correction, a reason or a question about the battle."""
    if [word.text for word in words[:1]] == ["?"] and words[1:] and words[1].text in _ASKING:
        raise Malformed("That is a question, and not an order. `/board` shows how things stand.")
    for at, word in enumerate(words):
        ahead = [each for each in words[at + 1 :] if each.kind is not Kind.FILLER]
        if not ahead or not any(each.kind in (Kind.VERB, Kind.DIRECTION) for each in words[:at]):
            continue
        if word.text in _CORRECTIONS and not _opens_an_order(words[:at]):
            raise Malformed(f"I can't tell what {quoted(word.text)} takes back. Say it afresh.")
        gives_a_reason = word.text == "so" or (word.text, words[at - 1].text) == ("let", "to")
        if gives_a_reason and ahead[0].kind in NAMING:
            raise Malformed(f"I can't follow a reason. Leave out all from {quoted(word.text)} on.")


def _opens_an_order(before: Sequence[Token]) -> bool:
    """Say whether some words end with a new unit, as "R1 hold, R2" does."""
    return before[-1].kind in NAMING and any(
        each.kind in (Kind.AND, Kind.THEN) for each in before[-2:]
    )
