"""An entry of a faction, read from stats as people write them: `14"/4"`, `Vehicle - Aerial`."""

import re
from collections.abc import Iterable
from dataclasses import fields
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from rules.core.armies.factions import BaseEntry
from rules.core.armies.pack_parts import MOST_RULES
from rules.core.text import spelling
from rules.core.text.allowed_names import STORED
from rules.core.text.spreadsheets import NOTHING, whole_number
from rules.core.text.words import listing, quoted
from rules.squads.profiles import NO_SAVE, Kind, Profile, Subtype
from rules.squads.special.keywords import ADDED, RULES, Keyword

MOST_INFANTRY_BASES, MOST_VEHICLE_BASES = 12, 6
"""A larger unit would not fit into a deployment zone."""
MOST_KEYWORDS = 8
LONGEST_KEYWORD = 30

_PAIRS = {
    "move": ("move", "minimum_move", "14/4"),
    "attack": ("ranged", "melee", "3/1"),
    "range": ("short_range", "long_range", "8/16"),
}
_NUMBER = r"""'?(\d{1,3}(?:[.,]\d{1,2})?) ?(?:["”“″]|''|’’|′′|in\.?|inch(?:es)?)?"""
_COUNTED_NAMES = (
    r"(?P<name>.+?) ?[(\[] ?[x×]? ?(?P<count>\d{1,4}) ?(?:[x×]|bases?|models?)? ?[)\]]",
    r"(?P<name>.+?) [x×] ?(?P<count>\d{1,4})",
    r"(?P<count>\d{1,4}) ?[x×] (?P<name>.+)",
)


def _keyword(text: str, info: ValidationInfo) -> str:
    word = " ".join(text.split())
    if not 0 < len(word) <= LONGEST_KEYWORD or not word.isprintable() or "`" in word:
        raise ValueError(f"{quoted(word)} is not a keyword of 1 to {LONGEST_KEYWORD} letters")
    return word if info.context == STORED else str(spelling.match(word, list(Keyword)) or word)


def _length(value: Any) -> Any:
    found = re.fullmatch(_NUMBER, value, re.I) if isinstance(value, str) else None
    return found[1].replace(",", ".") if found else value


def _save(value: Any) -> Any:
    return NO_SAVE if isinstance(value, str) and value.lower() in NOTHING else value


Inches = Annotated[float, BeforeValidator(_length), Field(ge=0, le=72, validate_default=True)]


class Entry(BaseEntry):
    type: Kind
    subtype: Subtype = Subtype.GROUND
    move: Inches
    minimum_move: Inches = 0
    ranged: int = Field(default=0, ge=0, le=12)
    melee: int = Field(default=0, ge=0, le=12)
    short_range: Inches = 0
    long_range: Inches = 0
    wound: int = Field(ge=1, le=30)
    courage: int = Field(ge=1, le=30)
    save: Annotated[int, BeforeValidator(_save)] = Field(ge=2, le=NO_SAVE)
    keywords: tuple[Annotated[str, AfterValidator(_keyword)], ...] = Field(
        default=(), max_length=MOST_KEYWORDS
    )

    @model_validator(mode="before")
    @classmethod
    def _as_written(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return written
        stats = {_pair_key(key): value for key, value in written.items()}
        for key in _PAIRS.keys() & stats.keys():
            _merge(stats, _pair(key, stats.pop(key)))
        if isinstance(stats.get("name"), str):
            _merge(stats, _counted(stats.pop("name")))
        if isinstance(stats.get("type"), str):
            _merge(stats, _class(stats.pop("type")))
        if isinstance(bases := stats.get("models"), str) and whole_number(bases) == bases:
            raise ValueError(f"bases: {quoted(bases)} is not a whole number")
        if "subtype" in stats:
            stats["subtype"] = _member(Subtype, str(stats["subtype"]))
        return stats

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        vehicle, given = self.type is Kind.VEHICLE, self.model_fields_set
        most = MOST_VEHICLE_BASES if vehicle else MOST_INFANTRY_BASES
        faults = {
            f"give its number of bases, as in `{self.name} (2)`": "models" not in given,
            f"a unit of {self.type} has 1 to {most} bases": not 1 <= self.models[1] <= most,
            f"a Vehicle needs a subtype: {listing(Subtype, 'or')}": (
                vehicle and "subtype" not in given
            ),
            "it needs an Attack, as in `3/1`": not given & {"ranged", "melee"},
            "its Minimum Move is more than its Move": self.minimum_move > self.move,
            "it shoots, so it needs a Range, as in `8/16`": (
                self.ranged and not (self.long_range and "short_range" in given)
            ),
            "its short range is more than its long range": self.short_range > self.long_range,
        }
        if found := [fault for fault, holds in faults.items() if holds]:
            raise ValueError("; ".join(found))
        return self

    @model_validator(mode="after")
    def _with_its_keywords_rules(self, info: ValidationInfo) -> Self:
        """A pack that was stored before a keyword had a rule keeps that word as plain text."""
        added = [word for word in self.gear if word in ADDED and word not in self.rules]
        if not added or info.context == STORED:
            return self
        if len(self.rules) + len(added) > MOST_RULES:
            raise ValueError(f"with its keywords, it has over {MOST_RULES} rules")
        return self.model_copy(update={"rules": (*self.rules, *added)})

    @property
    def sections(self) -> tuple[str, ...]:
        return (self.type.value,)

    @property
    def gear(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.keywords))

    @property
    def profile(self) -> Profile:
        own = {field.name for field in fields(Profile)} - {"keywords", "rules"}
        stats = self.model_dump(include=own)
        rules = tuple(RULES[name] for name in self.rules if name in ADDED)
        return Profile(bases=self.models[0], keywords=self.gear, rules=rules, **stats)


def _pair_key(key: str) -> str:
    return spelling.match(key, _PAIRS) or key


def _merge(stats: dict[str, Any], more: dict[str, Any]) -> None:
    for key, value in more.items():
        if str(stats.setdefault(key, value)) != str(value):
            raise ValueError(f"{key.replace('_', ' ')} is given twice, as two different values")


def _pair(key: str, value: Any) -> dict[str, Any]:
    """A lone Move has no minimum. A lone Attack or Range could mean either half, so is refused."""
    first, second, example = _PAIRS[key]
    text = "/".join(map(str, value)) if isinstance(value, list | tuple) else str(value).strip()
    halves = [half.strip() for half in re.split(r"(?i)(?<!\bn)[/⁄\\]", text)]
    halves = ["0" if half.lower() in NOTHING[1:] else half for half in halves]
    numbers = [found for half in halves if (found := re.fullmatch(_NUMBER, half, re.I))]
    alone = key == "move" or halves == ["0"]
    if len(numbers) != len(halves) or not 2 - alone <= len(halves) <= 2:
        raise ValueError(
            f"{key}: write {quoted(text)} like `{example}`, in inches. If a spreadsheet makes that "
            f"a date, use columns headed {first} and {second}".replace("_", " ")
        )
    values = [f"{float(found[1].replace(',', '.')):g}" for found in numbers]
    return dict(zip((first, second), values, strict=False))


def _counted(name: str) -> dict[str, Any]:
    for pattern in _COUNTED_NAMES:
        if found := re.fullmatch(pattern, name.strip(), re.I):
            return {"name": found["name"], "models": int(found["count"])}
    return {"name": name}


def _class(text: str) -> dict[str, Any]:
    """Read `Vehicle`, `Vehicle - Aerial` or `Aerial Vehicle`."""
    words = re.findall(r"\w+", text)
    if len(words) != 2:
        return {"type": _member(Kind, text)}
    kind, subtype = reversed(words) if spelling.match(words[1], list(Kind)) else words
    return {"type": _member(Kind, kind), "subtype": _member(Subtype, subtype)}


def _member(members: Iterable[StrEnum], text: str) -> str:
    known = [member.value for member in members]
    if not (found := spelling.match(text, known)):
        raise ValueError(f"{quoted(text)} is not {listing(known, 'or')}")
    return found
