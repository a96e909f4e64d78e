"""The lines of a list that are not units: its header, its title, its sections and its totals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from rules.core.armies.armoury import Armoury
from rules.core.armies.importers.list_exports import FORCE, SECTION
from rules.core.armies.importers.list_units import find_entry
from rules.core.refusals import Ambiguous, Malformed
from rules.core.text import pasted, spelling
from rules.core.text.allowed_names import army_name
from rules.core.text.pasted import Line
from rules.core.text.words import quoted

_COUNTED = r"models?|units?|bases|stands"
_FILLER = r"total|army|list|cost|points?|pts?|p|gp|gold|of|out|used|spent|max|limit"
_COUNT_COLUMNS = ("qty", "quantity", "count", "number", "models", "size")
_PRICE_COLUMNS = ("points", "pts", "cost", "price", "gold")
_COLUMNS = ("unit", "name", "entry", "options", *_COUNT_COLUMNS, *_PRICE_COLUMNS)


class Of(Enum):
    """Says what a figure stands for, when it belongs to no unit."""

    ARMY = auto()
    """It is the army's size or its cost."""
    SECTION = auto()
    TOTAL = auto()
    ANYTHING = auto()
    """It is alone on its line, so it may be a total, or the price of the unit above."""


@dataclass(frozen=True)
class Sum:
    line: Line
    amount: float
    of: Of
    place: int
    """This many units come before it."""


class Header:
    """In each method, `place` is how many units come before the line."""

    def __init__(self, armoury: Armoury, faction: str) -> None:
        self.armoury, self.faction = armoury, faction
        self.offers = armoury.offers(faction)
        self.name = ""
        self.is_draft = False
        self.sums: list[Sum] = []
        self.breaks: set[int] = set()
        """These are the places of the list's section headings and totals."""
        self._stated_size: int | None = None
        self._title_size: int | None = None

    @property
    def sizes(self) -> Sequence[int]:
        """List the sizes that the army could be."""
        if size := self._stated_size or self._title_size:
            return [size]
        return [each for each in self.armoury.sizes if each >= self.armoury.least_guessed_size]

    def take_labelled(self, line: Line, place: int) -> None:
        phrases = pasted.phrases(line.text)
        if line.label in ("points", "gold", "size"):
            self._take_size(line, place)
        elif line.label.startswith("total"):
            self._take_total(line, place)
        elif line.label in (SECTION, FORCE):
            self.breaks.add(place)
            of = Of.SECTION if line.label == SECTION else Of.ARMY
            self._take_figures(line, _figures(phrases), of, place)
        elif line.label == "draft":
            self._take_draft(line)
        elif line.label == "faction":
            if words := self.own_words(phrases):
                raise Malformed(f"This army is {self.faction}, so I cannot use {quoted(words[0])}.")
            self._take_figures(line, _figures(phrases), Of.ARMY, place)
        else:
            self.name = self.name if place and self.name else army_name(line.text)
            prices = [phrase for phrase in phrases if pasted.price(phrase)]
            self._take_figures(line, _figures(prices), Of.ARMY, place)

    def take_heading(self, line: Line, phrases: Sequence[str], place: int, is_first: bool) -> bool:
        """Take a title, a section's heading or a total, and say whether the line was one."""
        if len(phrases) > 1 and all(spelling.match(each, _COLUMNS) for each in phrases):
            _require_count_before_price(phrases)
            return True
        if all(pasted.number(each) is not None and not each.isdigit() for each in phrases):
            raise Malformed(f"{quoted(line.text)} belongs to no unit. Put it beside a name.")
        words = self.own_words(phrases)
        if words and not (is_first and self._could_be_a_title(line, words)):
            return False
        if words:
            self.name = line.text if words == list(phrases) else ", ".join(words)
        if any(spelling.match(phrase, self._sections) for phrase in phrases):
            of = Of.SECTION
        elif any(spelling.match(phrase, ["total"]) for phrase in phrases):
            of = Of.TOTAL
        else:
            of = Of.ANYTHING if place else Of.ARMY
        if of is not Of.ANYTHING:
            self.breaks.add(place)
        self._take_figures(line, _figures(phrases), of, place)
        return True

    @property
    def _sections(self) -> set[str]:
        return {offer.section for offer in self.offers.values()}

    def own_words(self, phrases: Sequence[str]) -> list[str]:
        """List the phrases that are not part of any heading that we know."""
        known = {self.faction, self.armoury.ruleset, "total", "army", "list", "units"}
        known |= self._sections
        return [p for p in phrases if not spelling.match(p, known) and not pasted.is_figure(p)]

    def _could_be_a_title(self, line: Line, words: Sequence[str]) -> bool:
        """A small number is a count of models, where a large one is a year or a size."""
        count, name = pasted.counted(words[0])[0]
        is_counted = count is not None and count <= 100 and not words[0].endswith(f" {count}")
        is_an_item = len(line.bullet) == 1 and line.bullet in "-•·."
        options = {option for offer in self.offers.values() for option in offer.options}
        entries = {n: o for f in self.armoury.factions() for n, o in self.armoury.offers(f).items()}
        names_a_part = any(
            pasted.width(word) or find_entry(word, entries) or spelling.match(word, options)
            for word in words
        )
        is_misspelt = spelling.nearest(name, self.offers, whole=True)
        return not (is_counted or is_an_item or names_a_part or is_misspelt)

    def _take_size(self, line: Line, place: int) -> None:
        """After the units, a second such line gives what they cost."""
        figures = pasted.figures(line.text)
        if place and self._stated_size:
            self._take_figures(line, _sums_in(line.text), Of.ARMY, place)
            return
        if not figures or not self.armoury.allows_size(size := int(max(figures))):
            raise self.armoury.size_refusal(quoted(line.text))
        if self._stated_size not in (None, size):
            raise Ambiguous(f"The army's size is given as {self._stated_size}, and here as {size}.")
        self._stated_size = size
        self._take_figures(line, _sums_in(line.text), Of.ARMY, place)

    def _take_total(self, line: Line, place: int) -> None:
        if not re.fullmatch(f"total (?:{_COUNTED})", line.label):
            self.breaks.add(place)
            self._take_figures(line, _sums_in(f"{line.label} {line.text}"), Of.TOTAL, place)
        elif not line.text.isdigit():
            raise Malformed(f"{quoted(line.text)} is not a number.")

    def _take_draft(self, line: Line) -> None:
        if line.text.lower() not in ("yes", "not legal yet"):
            raise Malformed(f"Write `Draft: yes` or leave the line out, not {quoted(line.text)}.")
        self.is_draft = True

    def _take_figures(self, line: Line, figures: Sequence[float], of: Of, place: int) -> None:
        """In `470/500`, the larger is the army's size. In a title, so is a usual size."""
        if not figures:
            return
        size, is_limit = int(max(figures)), len(figures) > 1 and of is not Of.SECTION
        is_usual = of in (Of.ARMY, Of.TOTAL) and not place and size in self.armoury.sizes
        if is_usual or (is_limit and self.armoury.allows_size(size)):
            self._title_size = self._title_size or size
        for amount in figures:
            is_size = amount == size and (is_limit or is_usual)
            self.sums.append(Sum(line, amount, Of.ARMY if is_size else of, place))


def _figures(phrases: Sequence[str]) -> list[float]:
    """A count of models is no sum of money."""
    sums = (p for p in phrases if pasted.is_figure(p) and not re.search(_COUNTED, p, re.I))
    return [figure for phrase in sums for figure in pasted.figures(phrase)]


def _sums_in(text: str) -> list[float]:
    """Read the figures of a line that should have nothing else, such as `470 of 500 points`."""
    text = re.sub(rf"\d+ (?:{_COUNTED})\b", "", text, flags=re.I)
    for word in re.findall(r"[^\W\d_]+", text):
        if not re.fullmatch(_FILLER, word, re.I):
            raise Malformed(f"I cannot use {quoted(word)} in a size or a total.")
    return pasted.figures(text)


def _require_count_before_price(headings: Sequence[str]) -> None:
    """The first number beside a name is read as its count."""
    numeric = [h for h in headings if spelling.match(h, (*_COUNT_COLUMNS, *_PRICE_COLUMNS))]
    if numeric and spelling.match(numeric[0], _PRICE_COLUMNS):
        raise Malformed(f"In a table, put a column of counts before {quoted(numeric[0])}.")
