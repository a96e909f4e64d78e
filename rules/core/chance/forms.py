"""Reads the numbers that players at a real table type, such as "melee 10 dice, skill 4 v 3"."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz import fuzz, process

from rules.core.chance.dice import Dice
from rules.core.chance.events import Event
from rules.core.refusals import Malformed
from rules.core.text.names import plain
from rules.core.text.words import listing, quoted

MAX_LENGTH = 500
MELEE = ("melee", "fight", "fighting", "attack", "combat", "close combat", "hand to hand")
SHOOTING = ("shoot", "shooting", "shot", "shots", "fire", "missiles", "ranged", "ranged attack")
LEADERSHIP = ("leadership", "ld", "discipline", "nerve", "bravery", "courage")
"""Every game has its own word for these, and players bring the words of their last game."""
_VERSUS = ("v", "vs", "versus", "against")
_FILLER = ("and", "with", "at", "test", "check", "roll", "a", "the", "of", "on", "for", "x")
_PAUSE = ","
_NUMBER = re.compile(r"(?P<sign>[-+]?)(?P<digits>[0-9]{1,9})(?P<plus>\+?)")
_SPELLINGS = (
    ("[−–—‐‑]", "-"),
    (r"\bre[- ]roll", "reroll"),
    (r"(?<=[0-9]) ?(?:[\"”]|′′)", " inches "),
    (r"(?<=[0-9]) \+(?! ?[0-9])", "+"),
    (r"(?<![0-9+])([-+]) (?=[0-9])", r"\1"),
    (r"(?<![0-9])-(?![0-9])|(?<![0-9]) ?\.(?![0-9])|[:=()'’_]", " "),
    (r"[;\n]|\.(?![0-9])", _PAUSE),
    ("×", "x"),
)
# Whatever is not a number, a word or a space is kept too, so that it is refused by name.
_WORD = re.compile(r"[-+]?[0-9]+(?:[-+./][0-9]+)*[-+]*|[^\W\d_]+|\S")


@dataclass(frozen=True)
class Blank:
    """A number to be filled in."""

    name: str
    aliases: tuple[str, ...] = ()
    lowest: int = 0
    highest: int = 20
    versus: str | None = None
    """A "v" after this blank leads to the blank of this name."""
    target: bool = False
    """A target is the least that a die must show, so "4+" means 4."""
    bonus: bool = False
    """A bonus is added to a die, so "+1" means 1."""


_Token = Blank | str | re.Match[str]
"""A token is a blank's name, a flag, a joining word, or a number as it was typed."""


@dataclass(frozen=True)
class Filled:
    form: "Form"
    called: str
    """The player used this one of the form's names, if any."""
    numbers: Mapping[str, int]
    flags: tuple[str, ...]

    def __getitem__(self, name: str) -> int:
        if name not in self.numbers:
            raise Malformed(f"I need a number for {name}, as in `{self.form.example}`.")
        return self.numbers[name]

    def refuse_several(self, *rivals: str) -> None:
        """Refuse flags that cannot both be true, rather than let one of them win."""
        if len(named := [flag for flag in self.flags if flag in rivals]) > 1:
            raise Malformed(f"Choose one of {listing(map(quoted, named))}.")


@dataclass(frozen=True)
class Form:
    names: tuple[str, ...]
    example: str
    blanks: tuple[Blank, ...]
    flags: Callable[[], Mapping[str, str]]
    """This gives each phrase that stands alone, such as "cover", and what it means."""
    roll: Callable[[Filled, Dice], list[Event]]


def resolve(forms: Sequence[Form], text: str, dice: Dice) -> list[Event]:
    if len(text) > MAX_LENGTH:
        raise Malformed(f"That is {len(text)} characters; the limit is {MAX_LENGTH}.")
    filled = _choose(forms, _words(text))
    return filled.form.roll(filled, dice)


def _choose(forms: Sequence[Form], words: list[str]) -> Filled:
    """Fill in the first form that is named and fits, or else the only one that fits."""
    text = f" {' '.join(words)} "
    places = [(text.find(f" {name} "), -len(name), name, f) for f in forms for name in f.names]
    faults = []
    for place, _, name, form in sorted(places, key=lambda each: each[:2]):
        try:
            if place >= 0:
                return _fill(form, name, words[0 if place else len(name.split()) :])
        except Malformed as fault:
            faults.append(fault)
    if faults:
        raise faults[0]
    fitting = []
    for form in forms:
        with suppress(Malformed):
            fitting.append(_fill(form, "", words))
    if len(fitting) == 1:
        return fitting[0]
    examples = "\n".join(f"`{form.example}`" for form in forms)
    raise Malformed(f"Start with {listing((f.names[0] for f in forms), 'or')}:\n{examples}")


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).casefold()
    for pattern, spelt in _SPELLINGS:
        text = re.sub(pattern, spelt, text)
    return _WORD.findall(text)


def _fill(form: Form, called: str, words: list[str]) -> Filled:
    """A number that follows the form's name, and has no other use, is its first: "break 8"."""
    tokens = list(_tokens(form, words))
    try:
        return _read(form, called, tokens)
    except Malformed:
        opens = called and tokens and isinstance(tokens[0], re.Match)
        if not (opens and form.blanks and form.blanks[0] not in tokens):
            raise
    return _read(form, called, [form.blanks[0], *tokens])


def _read(form: Form, called: str, tokens: list[_Token]) -> Filled:
    reader = _Reader(form)
    for token, following in pairwise([*tokens, _PAUSE, _PAUSE]):
        reader.take(token, following)
    return Filled(form, called, reader.numbers, tuple(dict.fromkeys(reader.flags)))


class _Reader:
    """Fills in a form. A number goes with the name before it, or else with the name after it."""

    def __init__(self, form: Form) -> None:
        self.numbers: dict[str, int] = {}
        self.flags: list[str] = []
        self._form = form
        self._blank: Blank | None = None
        self._number: re.Match[str] | None = None
        self._last: Blank | None = None

    def take(self, token: _Token, following: _Token) -> None:
        if isinstance(token, re.Match):
            if self._number:
                self._refuse_leftovers()
            self._number = token
        elif isinstance(token, Blank):
            self._take_name(token, following)
        elif token in _VERSUS:
            self._blank = self._blank or _opposed(self._form, self._last, following)
        elif token == _PAUSE:
            self._refuse_leftovers()
        else:
            self.flags.append(token)
            if self._number and self._form.blanks:
                self._blank = self._form.blanks[0]  # As in "10 longbows".
        if self._blank and self._number:
            self.numbers[self._blank.name] = _checked(self._blank, self._number, self.numbers)
            self._last, self._blank, self._number = self._blank, None, None

    def _take_name(self, name: Blank, following: _Token) -> None:
        """Take a blank's name. It may be said again after "v", or as in "distance 25 cm"."""
        if self._blank:
            if self._blank.name not in (name.name, name.versus):
                self._refuse_leftovers()
        elif self._number or name is not self._last or isinstance(following, re.Match):
            self._blank = name

    def _refuse_leftovers(self) -> None:
        example = f"Write it like `{self._form.example}`."
        if self._blank:
            raise Malformed(f"There is no number for {self._blank.name}. {example}")
        if self._number:
            raise Malformed(f"I can't tell what {self._number[0]} is. {example}")


def _opposed(form: Form, last: Blank | None, following: _Token) -> Blank | None:
    """Find the blank that "v" stands for. There is none if it leads to the target's own stat."""
    if last and last.versus:
        return next(each for each in form.blanks if each.name == last.versus)
    if isinstance(following, Blank) and following.versus:
        raise Malformed(f"Give your own {following.name} before “v”, as in `{form.example}`.")
    if isinstance(following, re.Match):
        raise Malformed(f"I can't tell what “v {following[0]}” is. Write it like `{form.example}`.")
    return None


def _checked(blank: Blank, typed: re.Match[str], numbers: Mapping[str, int]) -> int:
    name, number = blank.name.capitalize(), int(typed["sign"] + typed["digits"])
    if blank.name in numbers:
        raise Malformed(f"{name} is given twice.")
    if typed["plus"] and not blank.target:
        raise Malformed(f"{name} is not a roll to make, so I can't read {quoted(typed[0])} there.")
    if typed["sign"] == "+" and not blank.bonus:
        raise Malformed(f"I can't add {quoted(typed[0])} to {blank.name}. Give it as it stands.")
    if blank.bonus and number > 1 and not typed["sign"]:
        raise Malformed(
            f"{name} changes the roll. If that is what {number} means, write +{number}."
        )
    if not blank.lowest <= number <= blank.highest:
        raise Malformed(f"{name} is from {blank.lowest} to {blank.highest}, not {number}.")
    return number


def _tokens(form: Form, words: list[str]) -> Iterator[_Token]:
    phrases: dict[str, Blank | str] = dict.fromkeys(form.names, "")
    phrases |= {word: word for word in (*_VERSUS, _PAUSE)}
    phrases |= {plain(phrase): meaning for phrase, meaning in form.flags().items()}
    phrases |= {name: blank for blank in form.blanks for name in (blank.name, *blank.aliases)}
    while words:
        length = next((n for n in (3, 2, 1) if " ".join(words[:n]) in phrases), 0)
        if length:
            yield from filter(None, [phrases[" ".join(words[:length])]])
        elif number := _NUMBER.fullmatch(words[0]):
            yield number
        elif words[0] not in _FILLER:
            near = process.extractOne(words[0], list(phrases), scorer=fuzz.ratio, score_cutoff=70)
            hint = f"Did you mean `{near[0]}`?" if near else f"Write it like `{form.example}`."
            raise Malformed(f"I don't know {quoted(words[0])} here. {hint}")
        words = words[max(length, 1) :]
