"""A unit as a typed list has described it so far, and the choices that it comes to."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.core.armies.factions import Offer
from rules.core.armies.lists import Choice
from rules.core.refusals import Ambiguous, Illegal
from rules.core.text import pasted, spelling
from rules.core.text.pasted import Line
from rules.core.text.words import listing, quoted

_FEW = 4
"""Before an entry of fixed size, a number up to this counts units, and a larger one models."""


@dataclass
class Extra:
    """An option, a free pick or a piece of standard equipment that a list names."""

    name: str
    count: int | None = None


@dataclass(frozen=True)
class Price:
    line: Line
    amount: float
    after: Extra | None = None
    """The price is printed beside this extra, or else beside the entry."""


@dataclass
class Written:
    """Counts, sizes and widths are sets, so that a list that gives two is refused."""

    offer: Offer
    line: Line
    counts: set[int] = field(default_factory=set)
    """These numbers stand beside its name. For an entry of fixed size, they may count units."""
    sizes: set[int] = field(default_factory=set)
    """The list says that these numbers count models."""
    has_model_line: bool = False
    """A line such as `20x Levy` stands under its own, so another such line adds more models."""
    bare_number: int | None = None
    """A number that stands alone, as in brackets, is a size if there is no other, or a price."""
    widths: set[int] = field(default_factory=set)
    extras: list[Extra] = field(default_factory=list)
    prices: list[Price] = field(default_factory=list)
    attached: "Written | None" = None
    called: str = ""

    @property
    def parts(self) -> list["Written"]:
        return [self, self.attached] if self.attached else [self]

    @property
    def known(self) -> tuple[str, ...]:
        """List the names of the extras that it may have."""
        return *self.offer.options, *self.offer.picks, *self.offer.standard

    @property
    def printed_prices(self) -> list[Price]:
        if self.bare_number is None or self._bare_is_size:
            return self.prices
        return [Price(self.line, self.bare_number), *self.prices]

    @property
    def is_counted(self) -> bool:
        return bool(self.counts or self.sizes) or self.fits(self.bare_number or 0)

    def fits(self, models: int) -> bool:
        return self.offer.models[0] <= models <= self.offer.models[1]

    def choices(self, most: int) -> list[Choice]:
        """Make its choices, or refuse if any of its numbers could mean two things."""
        units, models = self._shape()
        if units > most:
            raise Illegal(f"An army has at most {most} units.")
        shares = [(each.name, self._share(each, units, models)) for each in self.extras]
        if len(some := [name for name, share in shares if share < units]) > 1:
            raise Ambiguous(
                f"I cannot tell which of the {units} units have {listing(some)}. "
                "Give each unit that has an option a line of its own."
            )
        return [
            self._choice(models, [name for name, share in shares if place < share])
            for place in range(units)
        ]

    @property
    def _bare_is_size(self) -> bool:
        offer, bare, given = self.offer, self.bare_number or 0, self.counts | self.sizes
        if offer.single:
            return bare <= _FEW
        if offer.fixed:
            return bare <= 2 * offer.models[0] + _FEW
        return not given or bare in given

    def _shape(self) -> tuple[int, int]:
        """Work out how many units it is, and how many models each has."""
        name, usual = self.offer.name, self.offer.models[0]
        count = self._only(self.counts, "counts")
        bare = self.bare_number if self._bare_is_size else None
        if self.offer.single and bare not in (None, 1):
            if bare != count:
                raise Ambiguous(
                    f"I cannot tell what {bare} counts. For {bare} of them, write `{bare}x {name}`."
                )
            bare = None
        sizes = self.sizes | ({bare} if bare is not None else set())
        has_own_size = self.offer.single or bare == usual or (usual in sizes and usual != count)
        could_be_either = count == usual <= self.offer.most_units
        if count and self.offer.fixed and (count <= _FEW or has_own_size or could_be_either):
            if 1 < count == usual != bare:
                raise Ambiguous(
                    f"That could be one unit of {count}, or {count} units. "
                    f"Write `{name} ({count})` or `{count}x {name} ({count})`."
                )
            units = count
        else:
            units, sizes = 1, sizes | self.counts
        models = self._only(sizes, "counts")
        return units, usual if models is None else models

    def _share(self, extra: Extra, units: int, models: int) -> int:
        """Count how many of its units have an extra."""
        count, name = extra.count, extra.name
        if count is None:
            return units
        if name not in (*self.offer.options, *self.offer.picks):
            if count in (1, units, models, units * models):
                return units
            fault = f"does not match the {units * models} of {self.offer.name}, which all have it"
        elif name in self.offer.per_model and models > 1:
            if count == units * models:
                return units
            fault = f"is not one for each of {units * models} models, and all or none take it"
        elif 1 <= count <= units:
            return count
        else:
            fault = "is more than one for each unit" if count else "is none at all"
        raise Illegal(f"{quoted(f'{count} {name}')} {fault}. Did you mean {name}?")

    def _choice(self, models: int, extras: list[str]) -> Choice:
        offer = self.offer
        is_usual = models == offer.models[0] and (
            offer.single or offer.fixed or not self.is_counted
        )
        return Choice(
            entry=offer.name,
            models=None if is_usual else models,
            width=self._only(self.widths, "widths"),
            options=tuple(name for name in extras if name in offer.options),
            spells=tuple(name for name in extras if name in offer.picks),
            retinue=self.attached._as_attached() if self.attached else None,
            called=self.called,
        )

    def _as_attached(self) -> Choice:
        if self._shape()[0] > 1:
            raise Illegal(f"Put {self.offer.name} on a line of its own.")
        return self.choices(most=1)[0]

    def _only(self, numbers: set[int], what: str) -> int | None:
        if len(numbers) > 1:
            given = listing(map(str, sorted(numbers)))
            raise Ambiguous(f"{self.offer.name} has the {what} {given}. Give just one.")
        return min(numbers, default=None)


def find_entry(phrase: str, offers: Mapping[str, Offer]) -> tuple[int | None, Offer] | None:
    """Find the entry that a phrase names, and the count that it gives."""
    for count, name in reversed(pasted.counted(phrase)):
        if found := spelling.match(name, offers):
            return count, offers[found]
    return None
