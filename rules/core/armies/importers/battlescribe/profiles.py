"""Gathers what a file says about an entry: its profiles and its rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.core.armies.importers.battlescribe.documents import Node
from rules.core.armies.importers.listings import Characteristics


@dataclass
class Described:
    profiles: list[Characteristics] = field(default_factory=list)
    rules: dict[str, str] = field(default_factory=dict)

    def take(self, profiles: Iterable[Node] = (), rules: Iterable[Node] = ()) -> None:
        """A profile with one characteristic is how many catalogues write an ability."""
        for profile in (each for each in profiles if not each.hidden):
            values = {each.name: each.text or each.value for each in profile.characteristics}
            if len(values) == 1:
                self.rules[profile.name] = "".join(values.values())
            elif values:
                self.profiles.append(values)
        self.rules |= {each.name: each.text for each in rules if not each.hidden}

    def join(self, other: "Described") -> None:
        self.profiles += other.profiles
        self.rules |= other.rules

    @property
    def is_an_added_stand(self) -> bool:
        """A size of `+1` marks an option, even where the file's type for it is a model."""
        cells = (cell for profile in self.profiles for cell in profile.items())
        return any("size" in name.lower() and value.startswith("+") for name, value in cells)
