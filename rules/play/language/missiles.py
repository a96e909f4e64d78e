"""Reads "throws a rock at B1" as a shot, although a rock is terrain and a throw may be a spell."""

from collections.abc import Sequence
from dataclasses import replace

from rules.play.language import verb_words
from rules.play.language.context import DESCRIBING
from rules.play.language.lexicon import Token
from rules.play.language.tokens import singular
from rules.play.language.vocabulary import MISSILES, Do, Kind, phrases

_UNITS = (Kind.ID, Kind.NAME, Kind.UNIT, Kind.PRONOUN)
_MISSILES = frozenset(phrases(MISSILES))
_THROWS = frozenset(
    " ".join(form)
    for verb in phrases(verb_words.THROWING)
    for form in (verb, *verb_words.with_endings(verb))
)


def is_a_throw(said: str) -> bool:
    return said in _THROWS


def as_shots(words: Sequence[Token]) -> list[Token]:
    """No order chooses its missile, so the word becomes a doubt and the shot is previewed."""
    read = list(words)
    for at in range(1, len(words)):
        if _is_a_missile(words, at):
            read[at - 1] = replace(words[at - 1], kind=Kind.VERB, value=Do.SHOOT)
            read[at] = replace(words[at], kind=Kind.DOUBT, value=None)
    return read


def _is_a_missile(words: Sequence[Token], at: int) -> bool:
    *before, verb = words[:at]
    word, after = words[at], words[at + 1 :]
    throws = is_a_throw(verb.text) and verb.kind not in (Kind.ABILITY, Kind.NAME)
    is_listed = word.kind is not Kind.ABILITY and (singular(word.text),) in _MISSILES
    if not is_listed or not (throws or verb.value is Do.SHOOT):
        return False
    # In "fire the bolts at B1", they may be the unit that is to shoot.
    speakers = [each for each in before if each.kind is not Kind.FILLER][-1:]
    if word.kind is Kind.NAME and not any(each.kind in _UNITS for each in speakers):
        return False
    if not after:
        return throws
    return after[0].text == "at" and any(each.kind in (*_UNITS, *DESCRIBING) for each in after[1:2])
