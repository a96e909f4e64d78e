"""A game lists the words of its vocabulary as enums of these."""

from enum import StrEnum
from typing import Self


class Term(StrEnum):
    """Each member is the word that a pack writes, and then the words that a card shows."""

    shown: str

    def __new__(cls, word: str, shown: str = "") -> Self:
        member = str.__new__(cls, word)
        member._value_, member.shown = word, shown or word
        return member


def shown(terms: type[Term]) -> dict[str, str]:
    return {term.value: term.shown for term in terms}
