"""What a spell is on paper: whom it is cast on, and what it does to them (C47, C62)."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from importlib.resources import files
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.brigades.vocabulary import VOCABULARY, Until
from rules.core.special_rules.effects import Words
from rules.core.special_rules.rule import Rule
from rules.core.text import data_files
from rules.core.text.names import plain
from rules.core.text.words import centimetres as cm
from rules.core.text.words import count, listing, quoted

USUAL_CASTING, USUAL_RANGE = 5, 30
PUSH_DICE = 5


class Targets(StrEnum):
    ENEMY = "enemy"
    FRIEND = "friend"
    ENEMIES = "all enemies"
    FRIENDS = "all friends"
    JOINED = "joined unit"
    CONTACT = "enemy in contact"
    LINE = "line"
    FIGHT = "fight"
    CASTER = "caster"

    @property
    def need_naming(self) -> bool:
        """Say whether an order must say what the spell is cast on."""
        return self not in (Targets.ENEMIES, Targets.FRIENDS, Targets.JOINED, Targets.CASTER)

    @property
    def are_enemies(self) -> bool:
        return self in (Targets.ENEMY, Targets.ENEMIES, Targets.CONTACT)


class Feat(StrEnum):
    """What a spell may do that is neither an attack nor a lasting effect."""

    RAISE_DEAD = "raise dead"
    SUMMON = "summon"
    FORESIGHT = "foresight"
    MOVE = "move"
    CHARGE = "charge"
    TELEPORT = "teleport"
    SHOOT_AGAIN = "shoot again"
    RETURN_A_STAND = "return a stand"
    DRIVE_BACK = "drive back"
    SLAY_A_STAND = "slay a stand"


_ONE_FRIEND = Targets.FRIEND, Targets.JOINED
_FEATS: Mapping[Feat, tuple[tuple[Targets, ...], str]] = {
    Feat.RAISE_DEAD: ((Targets.FIGHT,), "a unit of the risen dead joins it"),
    Feat.SUMMON: ((Targets.CASTER,), "a summoned unit of its list appears within range"),
    Feat.FORESIGHT: ((Targets.CASTER,), "its side has a Foresight re-roll"),
    Feat.MOVE: (_ONE_FRIEND, "it may move or charge in this phase, as if it had an order"),
    Feat.CHARGE: (_ONE_FRIEND, "it charges the nearest enemy that it sees, and meets no shots"),
    Feat.TELEPORT: (
        (Targets.CASTER,),
        "it goes to any friend or point, and may cast another spell",
    ),
    Feat.SHOOT_AGAIN: (_ONE_FRIEND, "it shoots twice this turn, the second time at −1"),
    Feat.RETURN_A_STAND: (_ONE_FRIEND, "it regains a lost stand"),
    Feat.DRIVE_BACK: ((Targets.ENEMY,), f"it is driven {PUSH_DICE}D6 cm towards its own edge"),
    Feat.SLAY_A_STAND: ((Targets.ENEMY,), "it loses a stand if a die beats its Hits"),
}
"""These are the targets that each feat suits, and the words that a card shows for it."""
_WHOM = {
    Targets.ENEMY: "one enemy{kind} within {range}",
    Targets.FRIEND: "one friend{kind} within {range}",
    Targets.ENEMIES: "every enemy{kind} within {range}",
    Targets.FRIENDS: "every friend{kind} within {range}",
    Targets.JOINED: "the unit that the wizard has joined{kind}",
    Targets.CONTACT: "one enemy{kind} that touches the wizard's unit",
    Targets.LINE: "every unit under a line {range} long{kind}",
    Targets.FIGHT: "a fight within {range}",
    Targets.CASTER: "the wizard{kind}",
}


class Spell(Rule):
    """Its `effects` stay on each target `until` they end, which is with the turn unless it says."""

    cast_on: int = Field(USUAL_CASTING, ge=2, le=6)
    easier_for: Words = ()
    """A wizard that goes by one of these names adds 1 to the die."""
    range: int = Field(USUAL_RANGE, ge=0, le=200)
    targets: Targets = Targets.ENEMY
    engaged: bool | None = None
    """If this is given, a target must be engaged, or must not be."""
    sight: bool = False
    """The wizard must see the target. A line is stopped by terrain that blocks sight."""
    only: Words = ()
    unless: Words = ()
    attacks: int = Field(0, ge=0, le=12)
    saves: bool = True
    drives_back: bool = True
    does: Feat | None = None

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if self.does and self.targets not in (suited := _FEATS[self.does][0]):
            choices = listing(map(quoted, suited), "or")
            raise ValueError(f"a spell that does {quoted(self.does)} `targets` {choices}")
        if self.does and self.attacks:
            raise ValueError("a spell has `attacks` or `does`, and not both")
        if self.attacks and self.targets in (Targets.CASTER, Targets.FIGHT):
            raise ValueError(f"`attacks` need units to strike, and not the {self.targets}")
        return self

    @property
    def title(self) -> str:
        return self.name[:1].upper() + self.name[1:]

    @property
    def word(self) -> str:
        """Give its name as an order has it."""
        return plain(self.name)

    @property
    def is_text_alone(self) -> bool:
        return not (self.effects or self.attacks or self.does)

    @property
    def is_refereed(self) -> bool:
        return not (self.is_text_alone or self.partly)

    @property
    def lasting(self) -> Rule:
        """Give the rule that it leaves on a target."""
        return Rule(name=self.title, effects=self.effects, until=self.until or (Until.TURN,))

    @property
    def in_words(self) -> str:
        """Say what the referee does with it."""
        easier = f" (+1 for {listing(self.easier_for, 'or')})" if self.easier_for else ""
        lead = f"Cast on {self.cast_on}+{easier}"
        if self.is_text_alone:
            return f"{lead}. The referee rolls for it, and the players apply it."
        whom = _WHOM[self.targets].format(kind=self._kind, range=cm(self.range))
        rest = " The players apply the rest." if self.partly else ""
        return f"{lead}, on {whom}: {'; '.join(self._results())}.{rest}"

    @property
    def _kind(self) -> str:
        blocked = "stopped by blocking terrain" if self.targets is Targets.LINE else "in sight"
        marks = (
            {True: "engaged", False: "not engaged", None: ""}[self.engaged],
            blocked if self.sight else "",
            listing(self.only, "or"),
            f"not {listing(self.unless, 'or')}" if self.unless else "",
        )
        return f" ({'; '.join(filter(None, marks))})" if any(marks) else ""

    def _results(self) -> Iterator[str]:
        if self.attacks:
            spared = {"no save": not self.saves, "no drive back": not self.drives_back}
            without = listing(words for words, applies in spared.items() if applies)
            dice = count(self.attacks, "shooting die", "shooting dice")
            yield f"{dice}, with {without}" if without else dice
        if self.does:
            yield _FEATS[self.does][1]
        if self.effects:
            yield VOCABULARY.describe(self.effects, self.lasting.until)


_WRITTEN = data_files.parse_toml((files("rules.brigades") / "data/spells.toml").read_bytes())
BUILT_IN: Mapping[str, Spell] = {each["name"]: Spell(**each) for each in _WRITTEN["spell"]}


def _by_name(written: Any) -> Any:
    if not isinstance(written, str):
        return written
    if plain(written) not in BUILT_IN:
        raise ValueError(f"{quoted(written)} is not {listing(BUILT_IN, 'or')}")
    return BUILT_IN[plain(written)]


Known = Annotated[Spell, BeforeValidator(_by_name)]
"""A profile may give a built-in spell by its name alone."""
