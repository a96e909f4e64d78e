"""Wounds that pile up on one model until it falls, and then on the next."""

from dataclasses import dataclass

from rules.core.chance.distribution import Distribution


@dataclass(frozen=True, slots=True)
class Pool:
    """Some models, bases or stands that are all alike, and the wounds that they carry."""

    models: int
    each: int
    """It takes this many wounds to slay one model."""
    carried: int = 0

    @property
    def left(self) -> int:
        """Count the wounds that would slay them all."""
        return max(self.models * self.each - self.carried, 0)

    def slain(self, wounds: int) -> int:
        return min((self.carried + wounds) // self.each, self.models)

    def after(self, wounds: int) -> "Pool":
        slain = self.slain(wounds)
        carried = self.carried + wounds - slain * self.each if slain < self.models else 0
        return Pool(self.models - slain, self.each, carried)

    def healed(self, wounds: int, most_models: int = 0) -> "Pool":
        """Heal carried wounds first, and then bring back the slain, up to `most_models`."""
        if not self.models:
            return self
        lost = max(most_models - self.models, 0) * self.each + self.carried
        missing, carried = divmod(max(lost - wounds, 0), self.each)
        return Pool(max(most_models, self.models) - missing, self.each, carried)

    def losses(self, wounds: Distribution) -> Distribution:
        """Give the chance of each number of models being slain."""
        return wounds.map(self.slain)

    def told(self, wounds: int, besides: str | None = None) -> list[str]:
        """Say what some wounds do, for a report. `besides` is a survivor outside the pool."""
        slain, after = self.slain(wounds), self.after(wounds)
        phrases = []
        if slain:
            left = f"{after.models} left" + (f", and the {besides}" if besides else "")
            phrases.append(f"{slain} slain" + (f" ({left})" if after.models else ""))
        if after.carried and wounds:
            phrases.append(f"{after.carried} of {self.each} wounds carried")
        return phrases
