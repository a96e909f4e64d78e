"""Army lists and packs as they are stored. Records hash these fields' names and defaults."""

from enum import StrEnum

from pydantic import Field

from rules.core.text.data_files import Data


class Choice(Data):
    """One line of an army list: a faction's entry, and what was picked for it."""

    entry: str
    models: int | None = None
    width: int | None = None
    options: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    """These are its free picks, under the name that they were first stored with."""
    retinue: "Choice | None" = None
    """This is the unit attached to it, under the name that it was first stored with."""
    called: str = ""
    """Its player has given it this name."""

    @property
    def parts(self) -> tuple["Choice", ...]:
        return (self, self.retinue) if self.retinue else (self,)

    def unnamed(self) -> "Choice":
        retinue = self.retinue and self.retinue.unnamed()
        return self.model_copy(update={"called": "", "retinue": retinue})


class PackForm(StrEnum):
    TOML = "toml"
    CSV = "csv"
    PROFILES = "txt"
    """This is a form of the game's own, which is short enough to paste."""


class Pack(Data):
    """A faction of a server's own, once it has been checked."""

    ruleset: str
    name: str
    data: str
    """This is JSON that only its own game reads."""


class ArmyList(Data):
    name: str
    faction: str
    points: int
    """This is the size of battle that the army is built for."""
    about: str = ""
    units: tuple[Choice, ...]
    pack: Pack | None = None
    """An army keeps its own copy of its pack from the moment that it is chosen for a battle."""


class ArmyFile(Data):
    armies: tuple[ArmyList, ...] = Field(alias="army")
