"""An attack with all its rules worked in. The roller and the odds both follow this alone."""

from dataclasses import dataclass, field

from rules.core.chance.checks import Amount

ONE = Amount(0, plus=1)
NEVER = 7
"""No d6 shows this."""
THROUGH = "through"
"""Dice that get past every step are sent here."""


@dataclass(frozen=True)
class Route:
    """Where a die sends dice next, and how many."""

    to: str
    dice: Amount = ONE
    note: str = field(default="", compare=False)
    """This names such dice in the reply, as in "extra hit"."""


@dataclass(frozen=True)
class Step:
    """One handful of d6s. Its numbers are faces, so modifiers are already worked in."""

    name: str
    needs: int
    then: tuple[Route, ...]
    rerolls: frozenset[int] = frozenset()
    counts: str = "unsaved"
    """This is "hit" or "wound" where successes go on, and "unsaved" where failures do."""
    critical: int = NEVER
    on_critical: tuple[Route, ...] = ()

    def routes(self, face: int) -> tuple[Route, ...]:
        if face >= self.critical:
            return self.on_critical
        return self.then if (face >= self.needs) != (self.counts == "unsaved") else ()


@dataclass(frozen=True)
class Damage:
    """What each wound that gets through does to the target."""

    amount: Amount = ONE
    halved: bool = False
    change: int = 0
    wards: tuple[Step, ...] = ()
    """Each of these is rolled for every point of damage."""
    wounds: int | None = None
    """One model has this many Wounds."""
    models: int | None = None
    spills: bool = False
    """With this on, what a slain model does not need goes on to the next."""

    def points(self, rolled: int) -> int:
        return max((-(-rolled // 2) if self.halved else rolled) + self.change, 1)


@dataclass(frozen=True)
class Attack:
    dice: Amount
    steps: tuple[Step, ...]
    """The dice start at the first step, and a step sends dice only to those after it."""
    damage: Damage | None
    reading: str = field(compare=False)

    @property
    def start(self) -> str:
        return self.steps[0].name if self.steps else THROUGH

    @property
    def counts(self) -> str:
        """Name what the result is a number of."""
        if self.damage:
            return "slain" if self.damage.wounds else "damage"
        return self.steps[-1].counts if self.steps else "unsaved"

    @property
    def most_damage(self) -> int:
        """Give the most damage that one wound can do."""
        return self.damage.points(highest(self.damage.amount)) if self.damage else 1

    @property
    def most_through(self) -> int:
        """Give the most dice that can get past every step."""
        from_one = {THROUGH: 1}
        for step in reversed(self.steps):
            from_one[step.name] = max(
                sum(highest(route.dice) * from_one[route.to] for route in routes)
                for routes in (step.then, step.on_critical)
            )
        return highest(self.dice) * from_one[self.start]


def highest(amount: Amount) -> int:
    return amount.dice * amount.sides + amount.plus


def fixed(number: int) -> Amount:
    return Amount(0, plus=number)
