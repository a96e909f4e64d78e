"""Reads the numbers that players at a real table type, such as "melee 10 dice, skill 4 v 3"."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from rules.core.dice import Dice
from rules.core.events import Event
from rules.core.names import plain
from rules.core.refusals import Malformed
from rules.core.words import listing, quoted

MAX_LENGTH = 500
_VERSUS = ("v", "vs", "versus", "against")
_FILLER = ("and", "with", "at", "test", "x")


@dataclass(frozen=True)
class Blank:
    """A number to be filled in."""

    name: str
    aliases: tuple[str, ...] = ()
    lowest: int = 0
    highest: int = 20
    versus: str | None = None
    """The blank that "v" fills after this one."""
    target: bool = False
    """Whether it is the least that a die must show, so that "4+" means 4."""
    bonus: bool = False
    """Whether it is added to a die, so that "+1" means 1."""


@dataclass(frozen=True)
class Filled:
    form: "Form"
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
    """Each phrase that stands alone, such as "cover", and what it means."""
    roll: Callable[[Filled, Dice], list[Event]]


def resolve(forms: Sequence[Form], text: str, dice: Dice) -> list[Event]:
    if len(text) > MAX_LENGTH:
        raise Malformed(f"That is {len(text)} characters; the limit is {MAX_LENGTH}.")
    words = re.findall(r"-?[0-9]+(?:\.[0-9]+)?|[^\W\d_]+", text.casefold().replace("re-r", "rer"))
    for form in forms:
        if words and words[0] in form.names:
            return form.roll(_fill(form, words[1:]), dice)
    examples = "\n".join(f"`{form.example}`" for form in forms)
    raise Malformed(f"Start with {listing((f.names[0] for f in forms), 'or')}:\n{examples}")


def _fill(form: Form, words: list[str]) -> Filled:
    """A number goes with the name before it or, if there is none, with the name after it."""
    numbers: dict[str, int] = {}
    flags: list[str] = []
    blank = last = number = None
    for token in _tokens(form, words):
        if isinstance(token, int) and number is None:
            number = token
        elif token in _VERSUS and last and last.versus and not blank:
            blank = next(each for each in form.blanks if each.name == last.versus)
        elif isinstance(token, Blank) and (not blank or blank.name in (token.name, token.versus)):
            blank = blank or token  # After "v", the name may be said again.
        elif isinstance(token, str) and token not in _VERSUS:
            flags.append(token)
            blank = blank or (None if number is None else form.blanks[0])  # As in "10 longbows".
        elif token not in _VERSUS:
            break
        if blank and number is not None:
            numbers[blank.name] = _checked(blank, number, numbers)
            last, blank, number = blank, None, None
    if blank:
        raise Malformed(f"There is no number for {blank.name}. Write it like `{form.example}`.")
    if number is not None:
        raise Malformed(f"I can't tell what {number} is. Write it like `{form.example}`.")
    return Filled(form, numbers, tuple(flags))


def _checked(blank: Blank, number: int, numbers: Mapping[str, int]) -> int:
    if blank.name in numbers:
        raise Malformed(f"{blank.name.capitalize()} is given twice.")
    if not blank.lowest <= number <= blank.highest:
        limits = f"from {blank.lowest} to {blank.highest}"
        raise Malformed(f"{blank.name.capitalize()} is {limits}, not {number}.")
    return number


def _tokens(form: Form, words: list[str]) -> Iterator[Blank | str | int]:
    phrases: dict[str, Blank | str] = {word: word for word in _VERSUS}
    phrases |= {plain(phrase): meaning for phrase, meaning in form.flags().items()}
    phrases |= {name: blank for blank in form.blanks for name in (blank.name, *blank.aliases)}
    while words:
        length = next((n for n in (3, 2, 1) if " ".join(words[:n]) in phrases), 0)
        if length:
            yield phrases[" ".join(words[:length])]
        elif re.fullmatch("-?[0-9]{1,9}", words[0]):
            yield int(words[0])
        elif words[0] not in _FILLER:
            near = process.extractOne(words[0], list(phrases), scorer=fuzz.ratio, score_cutoff=70)
            hint = f"Did you mean `{near[0]}`?" if near else f"Write it like `{form.example}`."
            raise Malformed(f"I don't know {quoted(words[0])} here. {hint}")
        words = words[max(length, 1) :]
