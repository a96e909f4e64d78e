"""Reads what a list says about one unit after naming it: its size, options and prices."""

import re
from collections.abc import Collection, Mapping, Sequence

from rules.core.armies.factions import Offer
from rules.core.armies.importers.list_units import Extra, Price, Written, find_entry
from rules.core.armies.importers.listings import same_name
from rules.core.refusals import Ambiguous, Illegal
from rules.core.text import pasted, spelling
from rules.core.text.allowed_names import unit_name
from rules.core.text.faults import Faults
from rules.core.text.pasted import Line
from rules.core.text.words import listing

_MOST_HINTED = 8


class Details:
    """Reads one line. Each phrase is about the entry or the extra that was named last."""

    def __init__(self, unit: Written, line: Line, offers: Mapping[str, Offer], rule: str) -> None:
        self.unit, self.line, self.offers, self.rule = unit, line, offers, rule
        self.faults = Faults()
        self.extra: Extra | None = None
        self.repeats: set[str] = set()
        """An earlier line of the unit's models has these, and this line may name them again."""
        above = [part for part in unit.parts if line.is_under(part.line)]
        self.part = max(reversed(above or unit.parts), key=lambda part: part.line.number)
        self.part_is_sure = not unit.attached or (bool(above) and unit.line != unit.attached.line)

    def take(self, phrases: Sequence[str]) -> None:
        for phrase in phrases:
            with self.faults.at(str(self.line)):
                self._take(phrase)

    def _take(self, phrase: str) -> None:
        if (width := pasted.width(phrase)) is not None:
            self.unit.parts[-1].widths.add(width)
        elif (price := pasted.price(phrase)) is not None:
            self.part.prices.append(Price(self.line, price, self.extra))
        elif (number := pasted.number(phrase)) is not None:
            self._take_number(phrase, number)
        elif extras := find_extras(phrase, self.unit):
            for extra in extras:
                self._equip(extra)
        elif entry := find_entry(phrase, self.offers):
            self._take_entry(*entry)
        elif name := re.fullmatch("(?:called|named) (.+)", phrase, re.I):
            self._take_name(unit_name(name[1]))
        else:
            self._take_unknown(phrase)

    def _take_name(self, name: str) -> None:
        if self.part.called:
            raise Ambiguous(f"{self.part.offer.name} has two names. Give just one.")
        self.part.called = name

    def _take_number(self, phrase: str, number: int) -> None:
        part, extra, first = self.part, self.extra, self.part.bare_number
        if re.search("model|strong", phrase, re.I):
            part.sizes.add(number)
        elif not phrase.isdigit():
            if extra and extra.count not in (None, number):
                raise Ambiguous(f"{extra.name} has the counts {extra.count} and {number}.")
            if extra:
                extra.count = number
            else:
                part.counts.add(number)
        elif not extra and first is None:
            part.bare_number = number
        elif not extra and first and part.fits(number) and not part.fits(first):
            part.prices.append(Price(part.line, first))  # As in "180 - Levy (20)".
            part.bare_number = number
        elif extra and self._could_be_the_size(number):
            raise Ambiguous(
                f"{number} could be a count of {part.offer.name}, or the price of {extra.name}. "
                f"Write `{number} {part.offer.name}` or `{number} pts`."
            )
        else:
            part.prices.append(Price(self.line, number, extra))

    def _could_be_the_size(self, number: int) -> bool:
        part = self.part
        is_open = self.line == part.line and not (part.is_counted or part.offer.fixed)
        return is_open and part.fits(number)

    def _equip(self, extra: Extra) -> None:
        owners = [part for part in self.unit.parts if extra.name in part.known]
        is_choice = any(extra.name in part.offer.options for part in owners)
        if len(owners) > 1 and is_choice and not self.part_is_sure:
            first, second = (part.offer.name for part in owners)
            raise Ambiguous(
                f"{extra.name} could be for {first} or for {second}. Write it after its owner."
            )
        owner = self.part if extra.name in self.part.known else owners[0]
        if extra.name in self.repeats and extra.count is None:
            extra = next(each for each in owner.extras if each.name == extra.name)
        else:
            owner.extras.append(extra)
        self.extra = extra

    def _take_entry(self, count: int | None, offer: Offer) -> None:
        again = next((part for part in self.unit.parts if part.offer == offer), None)
        self.part = self._take_models(again, count) if again else self._join(count, offer)
        self.extra, self.part_is_sure = None, True

    def _take_models(self, part: Written, count: int | None) -> Written:
        """Builders print a unit's name and price, and under that its models: `20x Levy`."""
        name, is_priced = part.offer.name, bool(part.printed_prices)
        if count and is_priced and part.has_model_line and self._is_beside_its_models(part):
            part.sizes = {size + count for size in part.sizes}
            self.repeats = {each.name for each in part.extras if each.count is None}
            return part
        could_be_another = part.is_counted and (self.line.has_a_price or not is_priced)
        if count is None or part.sizes or could_be_another:
            raise Ambiguous(
                f"{name} is named again. That could be its models, or another unit. "
                "Count its models once, or start another unit's line like the first one's."
            )
        part.sizes, part.has_model_line = {count}, True
        return part

    def _is_beside_its_models(self, part: Written) -> bool:
        """New Recruit gives a line to each kind of model. The unit's price checks their sum."""
        return bool(self.line.bullet) and self.line.is_under(part.line) and not part.counts

    def _join(self, count: int | None, offer: Offer) -> Written:
        unit, other = self.unit, Written(offer, self.line, set() if count is None else {count})
        if unit.attached:
            raise Illegal(f"Put {offer.name} on a line of its own.", self.rule)
        if unit.offer.name in offer.attachable:  # "20 Spearmen with Captain"
            other.attached, self.unit = unit, other
        else:  # Only the attached unit stands in ranks.
            unit.attached, other.widths, unit.widths = other, unit.widths, set()
        return other

    def _take_unknown(self, phrase: str) -> None:
        """The list is refused by now. Reading on as if it were put right finds the other faults."""
        count, name = pasted.counted(phrase)[0]
        known = (*self.part.known, *self.unit.known, *self.unit.offer.attachable)
        kind = f"{'option or retinue' if count else 'option'} for {self.part.offer.name}"
        fault = spelling.unknown(name, known, kind, self.rule, self._hint(name))
        self.faults.add(str(self.line), fault)
        if (near := spelling.nearest(name, known, whole=True)) not in (None, name):
            self._take(f"{count or ''} {near}".strip())

    def _hint(self, name: str) -> str:
        """Say what could be written in place of an unknown option."""
        offer = self.part.offer
        for other in (self.offers[each] for each in offer.attachable if each in self.offers):
            if not self.unit.attached and (option := spelling.match(name, other.options)):
                return f"Write it last, as in `{offer.name}, with {other.name}, {option}`."
        options = list(dict.fromkeys(o for part in self.unit.parts for o in part.offer.options))
        return f"Choose from {listing(options, 'or')}." if 0 < len(options) <= _MOST_HINTED else ""


def find_extras(phrase: str, unit: Written) -> list[Extra]:
    """Find what a phrase such as `1x War Banner` or `Spear and Shield` gives a unit."""
    known = {name for part in unit.parts for name in part.known}
    for count, text in reversed(pasted.counted(phrase)):
        if names := _joined(text, known):
            return [Extra(name, count) for name in names]
    return []


def _joined(phrase: str, known: Collection[str]) -> list[str]:
    """List the names in "Spear and Shield and War Banner", or none if any of them is unknown."""
    words = re.split(r" (?:and|&) ", phrase.removeprefix("and "), maxsplit=8, flags=re.I)
    for end in range(len(words), 0, -1):
        if name := same_name(" and ".join(words[:end]), known):
            rest = _joined(" and ".join(words[end:]), known) if words[end:] else []
            return [name, *rest] if rest or not words[end:] else []
    return []
