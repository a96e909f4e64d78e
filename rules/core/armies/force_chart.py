"""How many of a thing an army may take: by count, by share of the points, or for each 1000."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Self

from pydantic import Field, model_validator

from rules.core.text.data_files import Data
from rules.core.text.words import number, quoted

_NONE = r"[-–—−]|any|none|no limit|unlimited"
_FORMS = (
    _NONE,
    r"(?:max |up to )?(?P<share>\d{1,3}) ?%",
    r"(?:max |up to )?(?P<most>\d{1,3})",
    r"(?P<fewest>\d{1,3})(?:\+| or more)",
    r"at least (?P<fewest>\d{1,3})",
    rf"(?:(?P<fewest>\d{{1,3}})|{_NONE}) ?(?:[-–—−/]|to) ?(?:(?P<most>\d{{1,3}})|{_NONE})",
)


class Quota(Data):
    """A limit, written as `0-3`, `0 to 3`, `[0, 3]`, `3` (at most), `2+`, `2/-`, `30%` or `-`."""

    fewest: int = Field(default=0, ge=0, le=50)
    most: int | None = Field(default=None, ge=0, le=50)
    share: int | None = Field(default=None, ge=1, le=100)
    """Between them, the units may cost this percentage of the army's limit."""

    @model_validator(mode="before")
    @classmethod
    def _as_written(cls, value: Any) -> Any:
        if isinstance(value, list | tuple) and len(value) == 2:
            return {"fewest": value[0], "most": value[1]}
        if not isinstance(value, str | int):
            return value
        for form in _FORMS:
            if found := re.fullmatch(form, str(value).strip(), re.I):
                return {key: int(text) for key, text in found.groupdict().items() if text}
        raise ValueError(f"{quoted(str(value))} is not a limit. Write `0 to 3`, `2+` or `30%`")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.most is not None and self.fewest > self.most:
            raise ValueError("a limit runs from the fewest to the most")
        return self

    def __bool__(self) -> bool:
        return bool(self.fewest or self.most is not None or self.share)

    def __str__(self) -> str:
        parts = (self._count, self.share and f"up to {self.share}% of the army's limit")
        return ", and ".join(part for part in parts if part) or "any number"

    @property
    def _count(self) -> str:
        if self.most is None:
            return f"at least {self.fewest}" if self.fewest else ""
        if self.fewest == self.most:
            return f"exactly {self.most}"
        return f"{self.fewest} to {self.most}" if self.fewest else f"up to {self.most}"

    def scaled(self, points: int, per: int | None) -> "Quota":
        """Repeat the quota for each full `per` points. A smaller army has only the maximum."""
        if not per:
            return self
        times = points // per
        most = None if self.most is None else self.most * max(times, 1)
        return self.model_copy(update={"fewest": self.fewest * times, "most": most})

    def allows(self, taken: int) -> bool:
        return self.fewest <= taken and (self.most is None or taken <= self.most)

    def faults(self, what: str, costs: Sequence[int], points: int) -> Iterator[str]:
        """Say how an army of `points` breaks the quota, given the cost of each one that it took."""
        if not self.allows(len(costs)):
            yield f"{what}: the army takes {self._count}, and this has {len(costs)}."
        if self.share and sum(costs) * 100 > self.share * points:
            most = number(self.share * points / 100, 2)
            yield f"{what}: these cost {sum(costs)}, and {self.share}% of {points} is {most}."
