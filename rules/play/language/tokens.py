"""Cuts a sentence into tokens. Every word becomes part of one, even if it is unknown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.core.orders import grammar
from rules.play.language import verb_words
from rules.play.language.lexicon import Lexicon, Token, meanings, nouns, plain_words
from rules.play.language.vocabulary import ARTICLES, MEASURES, NUMBERS, Kind

_LONGEST_PHRASE = 7
_DIGITS = r"(?:[0-9]{1,4}(?:\.[0-9]{1,8})?|\.[0-9]{1,8})(?![0-9])"
_UNITS = r'(?:"|in\b|cm\b)?'
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"''", '"'),
        (
            r"(?<=[0-9])'s\b|(?<=[a-z])'(?=[a-z]| |$)|[()\[\]*_~]",
            lambda m: "" if "'" in m[0] else " ",
        ),
        (r"\bo clock", "oclock"),
        (r"->|→|=>", " to "),
        (r"\b(r|b)(?:ed|lue)?[ #-]?(?=[0-9]{1,2}\b)(?<![rb] )", r"\1"),
        (r"^(r|b) (?=[0-9]{1,2} )", r"\1"),
        (r"\b([rb][0-9]+) ?/ ?(?=[rb][0-9])", r"\1 , "),
        (r"\b([rb])([0-9]{1,2}) ?(?:-|through|thru) ?\1?([0-9]{1,2})\b", r"\1\2-\1\3"),
        (r"\b([rb])[0-9]+(?:,[0-9]{1,2})+(?= [a-z])", lambda m: m[0].replace(",", f",{m[1]}")),
        (rf"\bx ?=? ?({_DIGITS})[ ,]*y ?=? ?({_DIGITS})", r"\1,\2"),
        (r"(?<=[a-z])-(?=[a-z]{2})", " "),
        (r"^(?:ok,? )?right(?: then| so)?[,!.] ", ""),
        (r"\b((?:adv[a-z]*|moves?|forward|fwd) [0-9]{1,2}) ?[x×] ?([23])\b", r"\1 \2 times"),
        (r"\b([0-9]{1,2}) ?[x×] ?([0-9]{1,2})\b", r"\1 wide \2 deep"),
        (r"\bthe (?:two|three|four) (?=[a-z]+s\b)", "all "),
        (r"^that is\b", "thats"),
        # A question is often typed without its mark.
        (r"^(?=(?:do|shall|will) (?:i|we)\b|(?:will|does|is|are|has) (?:the|my|[rb][0-9]))", "? "),
        (r"…|\.{2,}|—| - ", " , "),
    )
]
_WORD = re.compile(
    rf"[rb][0-9]+(?:-[rb][0-9]+)?|(?<![0-9.]){_DIGITS}{_UNITS} ?, ?{_DIGITS}(?![0-9/]){_UNITS}"
    rf"|[0-9]/[1-9](?![0-9])|-?{_DIGITS}|[0-9]+|[^\W\d]+|\S"
)
_ID = re.compile(r"([rb])([0-9]{1,3})(?:-\1([0-9]{1,2}))?")
_SHORTEST_PART = 3


@dataclass(frozen=True)
class Names:
    """The words that only this battle gives a meaning to."""

    units: tuple[tuple[str, str], ...]
    """Each pair is a unit's id and all that it may be called."""
    abilities: tuple[str, ...]
    verbs: tuple[str, ...]
    """A ruleset's own verbs are known even if the vocabulary lacks them."""


def tokens(text: str, names: Names) -> list[Token]:
    return list(_tokens(text, names))


@lru_cache(maxsize=64)
def _tokens(text: str, names: Names) -> list[Token]:
    """One keystroke reads the same words several times."""
    words, found, at = _words(text), list[Token](), 0
    while at < len(words):
        if words[at] in ARTICLES:
            at += 1
            continue
        length, read = max(_readings(words, at, names), key=lambda reading: reading[0])
        found += read
        at += length
    return found


def singular(word: str) -> str:
    for ending, instead in (("men", "man"), ("ves", "f"), ("ies", "y"), ("oes", "o"), ("ss", "ss")):
        if word.endswith(ending):
            return word.removesuffix(ending) + instead
    return re.sub(r"(?:(?<=[cs]h)e|(?<=ss)e)?s$", "", word) if len(word) > 3 else word


def nearest_word(word: str, names: Names) -> str | None:
    """Find the known word that is a slip of the finger away."""
    known = [*plain_words(), *(part for _, name in names.units for part in _words(name))]
    known += [part for name in names.abilities for part in _words(name)]
    slips = 0 if len(word) < 4 else 1 if len(word) < 7 else 2
    known = [each for each in known if each[0] == word[0] or sorted(each) == sorted(word)]
    near = process.extractOne(word[:30], known, scorer=OSA.distance, score_cutoff=slips)
    return near[0] if near else None


def _words(text: str) -> list[str]:
    for fraction, digits in ("½", " 1/2"), ("¼", " 1/4"), ("¾", " 3/4"):
        text = text.replace(fraction, digits)
    text = grammar.tidy(text)
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    return _WORD.findall(text)


def _readings(words: Sequence[str], at: int, names: Names) -> Iterator[tuple[int, list[Token]]]:
    """List the ways to read on from a word, each with its length. The first of a length wins."""
    word, (lexicon, parts) = words[at], _known(names)
    spans = list(_spans(words, at))
    listed = [
        (length, [replace(token, text=" ".join(words[at : at + length])) for token in read])
        for length, phrase in spans
        if (read := lexicon.get(phrase) or meanings().get(phrase))
    ]
    yield from _number(words, at)
    # After "the", a word of a unit's name is that unit, though it may also be a verb: "the wheel".
    ids = parts.get((singular(word),)) if at and words[at - 1] == "the" else None
    if ids and any(length == 1 and read[0].kind is Kind.VERB for length, read in listed):
        yield 1, [Token(Kind.NAME, (ids, None), word)]
    yield from (each for each in listed if each[1][0].kind not in (Kind.FILLER, Kind.UNIT))
    if id := _ID.fullmatch(word):
        first, last = sorted((int(id[2]), int(id[3] or id[2])))
        ids = tuple(
            f"{id[1].upper()}{number}" for number in range(first, min(last, first + 99) + 1)
        )
        yield 1, [Token(Kind.ID, ids, word.upper())]
    elif "," in word[1:] and (point := grammar.point(word)):
        measure = "cm" if "cm" in word else "in" if '"' in word or "in" in word else None
        yield 1, [Token(Kind.POINT, point, word, measure)]
    for length, phrase in spans:
        text, key = " ".join(words[at : at + length]), tuple(map(singular, phrase))
        ids, (kind, value) = parts.get(key, ()), nouns().get(key, (None, None))
        if kind is Kind.LANDMARK:
            yield length, [Token(kind, (value, ids), text)]
        elif kind or ids:
            yield length, [Token(Kind.NAME, (ids, value), text)]
    yield from listed
    yield 1, [_part_of_a_name(word, names)]


def _spans(words: Sequence[str], at: int) -> Iterator[tuple[int, tuple[str, ...]]]:
    """List each run of words from one, with its length and without its articles."""
    phrase: tuple[str, ...] = ()
    for length, word in enumerate(words[at : at + _LONGEST_PHRASE], 1):
        if word not in ARTICLES:
            phrase += (word,)
            yield length, phrase


def _part_of_a_name(word: str, names: Names) -> Token:
    if not word.isalnum() and ord(word[0]) > 0x2500 and not _is_pointed(word[0]):
        return Token(Kind.FILLER, None, word)  # It is an emoji.
    # "Skel" opens a word and "bowman" ends one, but "leave" is in "cleaver" only by chance.
    part = re.escape(stem := singular(word))
    pattern = rf"\b{part}|{part}(?:e?s)?\b" if len(word) > _SHORTEST_PART else rf"\b{part}"
    units = names.units if len(word) >= _SHORTEST_PART and word.isalpha() else ()
    holders = ((id, name.casefold()) for id, name in units if stem in name.casefold())
    ids = tuple(id for id, name in holders if re.search(pattern, name))
    return Token(Kind.NAME, (ids, None), word) if ids else Token(Kind.UNKNOWN, None, word)


def _is_pointed(sign: str) -> bool:
    """Say whether a sign could be a direction or a "no", which must not be dropped."""
    return sign in "❌❎🚫⛔🛑🙅👈👉👆👇➡⬅⬆⬇◀▶"


def _number(words: Sequence[str], at: int) -> Iterator[tuple[int, list[Token]]]:
    """Read a number in digits or in words, with any fraction and any measure."""
    rest = [*words[at : at + 9], "", "", "", ""]
    if rest[0] == "inch" and at and words[at - 1] == "an":
        yield 1, [Token(Kind.NUMBER, 1.0, "an inch", "in")]
    value, end = _whole_number(rest)
    if _is_fraction(rest[end]):
        value, end = value + int(rest[end][0]) / int(rest[end][2]), end + 1
    elif end and rest[end : end + 3] == ["and", "a", "half"]:
        value, end = value + 0.5, end + 3
    if not end:
        return
    if rest[end] == "more" and rest[end + 1] in MEASURES:
        end += 1
    if rest[end] in ("foot", "feet", "ft"):
        value, rest[end] = 12 * value, "inches"
    is_a_link = rest[end] == "in" and rest[end + 1] in (
        "a",
        "the",
        "front",
        "line",
        "column",
        "laager",
        "wedge",
        "echelon",
        "irregular",
    )
    if measure := None if is_a_link else MEASURES.get(rest[end]):
        end += 1
    yield end, [Token(Kind.NUMBER, float(value), " ".join(rest[:end]), measure)]


def _whole_number(words: Sequence[str]) -> tuple[float, int]:
    """Give the number that some words start with, and how many of them it takes."""
    first, second = words[:2]
    if re.fullmatch(f"-?{_DIGITS}", first):
        return float(first), 1
    if (first, second) == ("one", "eighty"):
        return 180, 2
    if NUMBERS.get(first, 0) >= 20 and 0 < NUMBERS.get(second, 0) < 10:
        return NUMBERS[first] + NUMBERS[second], 2
    if first in NUMBERS:
        return NUMBERS[first], 1
    if first == "couple":
        return 2, 2 if second == "of" else 1
    return (0.5, 2) if list(words[:3]) in (["half", "an", "inch"], ["half", "a", "cm"]) else (0, 0)


def _is_fraction(word: str) -> bool:
    return bool(re.fullmatch("[0-9]/[1-9]", word))


@lru_cache(maxsize=64)
def _known(names: Names) -> tuple[Lexicon, Mapping[tuple[str, ...], tuple[str, ...]]]:
    """Give a battle's own phrases, and the units that each run of words in a name could be."""
    own: dict[tuple[str, ...], tuple[Token, ...]] = {
        tuple(_words(verb)): (Token(Kind.VERB, verb, ""),)
        for verb in names.verbs
        if not any((word,) in meanings() or (word,) in nouns() for word in _words(verb))
    }
    for name in names.abilities:
        phrase = tuple(word for word in _words(name) if word not in ARTICLES)
        bare = tuple(word for word in _words(name.strip("!?.")) if word not in ARTICLES)
        said = [phrase, bare, *verb_words.with_endings(bare)] if bare else []
        said += [(word,) for word in verb_words.SPELLS.get(name.casefold(), "").split()]
        own |= {each: (Token(Kind.ABILITY, name, ""),) for each in said if each not in meanings()}
    parts: dict[tuple[str, ...], tuple[str, ...]] = {}
    for id, name in names.units:
        words = [singular(word) for word in _words(name) if word not in ARTICLES]
        runs = {tuple(words[a:b]) for b in range(len(words) + 1) for a in range(b)}
        parts |= {run: (*parts.get(run, ()), id) for run in runs if run != ("of",)}
    return own, parts
