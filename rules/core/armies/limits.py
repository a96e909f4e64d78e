"""The limits that an entry or an option puts on a whole army."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rules.core.armies.force_chart import Quota
from rules.core.text.data_files import Data
from rules.core.text.words import listing

NAMING_OTHERS = "needs", "not_with", "counts_as", "stands_in_for"
"""These keys name other entries or options of the faction."""


def _listed(written: Any) -> Any:
    return (written,) if isinstance(written, str) else written


Names = Annotated[tuple[str, ...], BeforeValidator(_listed)]


class Limited(Data):
    """Something that an army takes. Entries, options and equipment have the same limits."""

    name: str
    limit: Quota = Quota()
    """In some games this is for each 1000 points."""
    most: int | None = Field(None, ge=1, le=50)
    """An army of any size takes at most this many."""
    needs: Names = Field((), max_length=12)
    """An army that takes it must take one of these too."""
    not_with: Names = Field((), max_length=12)
    counts_as: Names = Field((), max_length=12)
    """It counts towards the limits of these, as well as its own."""
    stands_in_for: Names = Field((), max_length=12)
    """It counts towards the minimum of these, but not towards their maximum."""
    stand_ins: int | None = Field(None, ge=1, le=50)
    """At most this many stand in. It grows with the army, as a limit does."""

    def limits_in_words(self, per: str = "") -> Iterator[str]:
        """Give a line for each limit. `per` follows each number that grows with the army."""
        if self.limit:
            yield f"Limit: {self.limit}{per}"
        if self.most:
            yield f"At most {self.most} in an army"
        if self.needs:
            yield f"Only in an army with {listing(self.needs, 'or')}"
        if self.not_with:
            yield f"Not in an army with {listing(self.not_with, 'or')}"
        if self.counts_as:
            yield f"Counts towards the limit of {listing(self.counts_as)} too"
        if self.stands_in_for:
            cap = f", up to {self.stand_ins}{per}" if self.stand_ins else ""
            yield f"Counts towards the minimum of {listing(self.stands_in_for)}{cap}"


@dataclass(frozen=True)
class Tally:
    """What an army has taken, beside everything that limits it."""

    limited: Mapping[str, Limited]
    costs: Mapping[str, Sequence[int]]
    """This has the cost of each unit or option that the army took, by name."""
    points: int
    per: int | None

    def faults(self) -> Iterator[str]:
        for each in self.limited.values():
            yield from self._count_faults(each)
            if self._taken(each.name):
                yield from self._company_faults(each)

    def _count_faults(self, each: Limited) -> Iterator[str]:
        if not (each.limit or each.most):
            return
        others = [other.name for other in self.limited.values() if each.name in other.counts_as]
        names = sorted((each.name, *others))
        costs = [cost for name in names for cost in self.costs.get(name, ())]
        quota = each.limit.scaled(self.points, self.per)
        stand_ins = {o.name: o for o in self.limited.values() if each.name in o.stands_in_for}
        lacking = max(quota.fewest - len(costs), 0)
        standing_in = [0] * min(lacking, sum(map(self._standing_in, stand_ins.values())))
        hint = "".join(f" {self._stand_in_hint(other)}" for other in stand_ins.values())
        for fault in quota.faults(listing(names), costs + standing_in, self.points):
            yield fault + (hint if lacking else "")
        yield from Quota(most=each.most).faults(listing(names), costs, self.points)

    def _company_faults(self, each: Limited) -> Iterator[str]:
        if each.needs and not self._among(each.needs):
            yield f"{each.name}: the army must also take {listing(each.needs, 'or')}."
        if barred := self._among(each.not_with):
            yield f"{each.name}: the army cannot also take {listing(barred, 'or')}."

    def _standing_in(self, other: Limited) -> int:
        taken = self._taken(other.name)
        return min(taken, self._most_stand_ins(other) or taken)

    def _most_stand_ins(self, other: Limited) -> int | None:
        return Quota(most=other.stand_ins).scaled(self.points, self.per).most

    def _stand_in_hint(self, other: Limited) -> str:
        most = self._most_stand_ins(other)
        return f"Up to {most} may be {other.name}." if most else f"Any may be {other.name}."

    def _taken(self, name: str) -> int:
        return len(self.costs.get(name, ()))

    def _among(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if self._taken(name)]
