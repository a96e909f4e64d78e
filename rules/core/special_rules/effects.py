"""An effect says what a rule changes, for whom, and when. A game's `Vocabulary` has the words."""

from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

from rules.core.text.data_files import Data

Word = Annotated[str, Field(min_length=1, max_length=40)]


def _listed(written: Any) -> Any:
    if isinstance(written, str):
        return () if written.lower() == "always" else (written,)
    return written or ()


Words = Annotated[tuple[Word, ...], BeforeValidator(_listed), Field(max_length=12)]
"""A file may give one word in place of a list of them."""


class Whom(StrEnum):
    UNIT = "unit"
    OPPONENT = "opponent"
    """This is whoever the unit is attacking, or is attacked by, for that attack alone."""
    JOINED = "joined unit"
    """This is the unit that a character is with."""
    FRIENDS = "friends"
    """These are the friends within `range`, with the unit itself."""
    ENEMIES = "enemies"
    CONTACT = "enemies in contact"
    ARMY = "army"

    @property
    def is_aura(self) -> bool:
        return self not in (Whom.UNIT, Whom.OPPONENT)

    @property
    def has_range(self) -> bool:
        return self in (Whom.FRIENDS, Whom.ENEMIES)


class BaseEffect(Data):
    """The conditions of an aura are about each unit that it reaches. Others are about the owner.

    `only`, `unless` and `against` each name troop types, entries or rules.
    """

    affects: Whom = Whom.UNIT
    range: int | None = Field(None, ge=0, le=200)
    when: Words = ()
    """All of these conditions must hold."""
    only: Words = ()
    """The unit must be one of these."""
    unless: Words = ()
    """The unit must be none of these."""
    against: Words = ()
    """The opponent must be one of these."""

    @model_validator(mode="after")
    def _has_the_range_it_needs(self) -> Self:
        if self.affects.has_range != (self.range is not None):
            raise ValueError("an effect on `friends` or `enemies` has a `range`, and no other has")
        return self


class Change(BaseEffect):
    """Changes a stat or a roll. `becomes` comes first, then each `by`, and `times` comes last."""

    change: Word
    by: int = Field(0, ge=-100, le=100)
    becomes: int | None = Field(None, ge=0, le=200)
    times: float = Field(1, ge=0, le=4)
    limit: int | None = Field(None, ge=0, le=200)
    """`by` takes the stat no further than this, and leaves alone one that is further already."""

    @model_validator(mode="after")
    def _says_how_much(self) -> Self:
        if not self.model_fields_set & {"by", "becomes", "times"}:
            raise ValueError("a `change` needs `by`, `becomes` or `times`")
        if self.limit is not None and not self.by:
            raise ValueError("a `limit` goes with a `by`")
        return self

    @property
    def subject(self) -> str:
        return self.change


class Reroll(BaseEffect):
    reroll: Word

    @property
    def subject(self) -> str:
        return self.reroll


class Grant(BaseEffect):
    """Attaches behaviour that is built into the game, such as flight or a giant's table."""

    grant: Word
    value: int | None = Field(None, ge=0, le=200)
    """Some built-ins take a number, such as the roll that a dispel needs."""
    names: Words = ()
    """Some built-ins take troop types, entries or rules, such as those that it may join."""

    @property
    def subject(self) -> str:
        return self.grant


IGNORE = "ignore"


class Ignore(BaseEffect):
    """Makes a unit immune to the rule or the spell of this name."""

    ignore: Word

    @property
    def subject(self) -> str:
        return IGNORE


def _kind(effect: object) -> str | None:
    """Every load and save of a battle asks this of each effect, so it must be quick."""
    keys = effect if isinstance(effect, dict) else getattr(effect, "__dict__", ())
    for kind in ("change", "reroll", "grant", IGNORE):
        if kind in keys:
            return kind
    return None


# They are told apart by their keys, so that a slip in a pack is one fault and not four.
Effect = Annotated[
    Annotated[Change, Tag("change")]
    | Annotated[Reroll, Tag("reroll")]
    | Annotated[Grant, Tag("grant")]
    | Annotated[Ignore, Tag(IGNORE)],
    Discriminator(
        _kind,
        custom_error_type="effect",
        custom_error_message="An effect needs `change`, `reroll`, `grant` or `ignore`",
    ),
]
