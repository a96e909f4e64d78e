"""A unit as a typed list has described it so far, and the choices that it comes to."""

from dataclasses import dataclass, field, replace

from rules.core.armies import Choice
from rules.core.armoury import Offer
from rules.core.pasted import Line
from rules.core.refusals import Ambiguous, Illegal

_FEW = 4
"""Before an entry of fixed size, a number up to this counts units, and a larger one models."""


@dataclass
class Written:
    offer: Offer
    line: Line
    models: int | None = None
    """The count beside its name. For an entry of fixed size, that may be of units."""
    bare_number: int | None = None
    """One that stands alone, as in brackets: a count if there is no other, and else a price."""
    width: int | None = None
    options: list[str] = field(default_factory=list)
    spells: list[str] = field(default_factory=list)
    retinue: "Written | None" = None

    @property
    def extras(self) -> tuple[str, ...]:
        return *self.offer.options, *self.offer.spells, *self.offer.standard

    def equip(self, name: str) -> None:
        if name in self.offer.options:
            self.options.append(name)
        elif name in self.offer.spells:
            self.spells.append(name)

    @property
    def counts_units(self) -> bool:
        if not (self.offer.fixed and self.models):
            return False
        return self.offer.single or self.models <= _FEW or self.bare_number == self.offer.models[0]

    def choices(self, most: int) -> list[Choice]:
        """A refusal, if its count could be of models or of units."""
        if not (self.counts_units and self.models):
            return [self.choice()]
        name, count = self.offer.name, self.models
        if 1 < count == self.offer.models[0] != self.bare_number:
            raise Ambiguous(
                f"That could be one unit of {count}, or {count} units. "
                f"Write `{name} ({count})` or `{count}x {name} ({count})`."
            )
        if count > most:
            raise Illegal(f"An army has at most {most} units.")
        return [replace(self, models=None).choice()] * count

    def choice(self) -> Choice:
        offer, bare = self.offer, self.bare_number
        is_price = offer.single or (offer.fixed and (bare or 0) > 2 * offer.models[0] + _FEW)
        models = bare if self.models is None and not is_price else self.models
        return Choice(
            entry=offer.name,
            models=None if (offer.single or offer.fixed) and models == offer.models[0] else models,
            width=self.width,
            options=tuple(self.options),
            spells=tuple(self.spells),
            retinue=self.retinue.choice() if self.retinue else None,
        )
