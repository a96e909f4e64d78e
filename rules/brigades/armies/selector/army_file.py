"""An army file of wm-selector, as it is written."""

import html
import json
import re
import unicodedata
from collections import Counter
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rules.core.refusals import Malformed
from rules.core.text import data_files, lenient, spelling
from rules.core.text.data_files import Data
from rules.core.text.words import quoted

REVOLUTION = "Warmaster Revolution"
_OTHER_GAMES = "ancient|medieval|\\bevolution|five armies"
_TABLES_BY_NAME = "units", "upgrades", "specialRules"


def _prose(written: Any) -> Any:
    """Join the lines of a text, and take off the Markdown and HTML that the builder renders."""
    if isinstance(written, list) and all(isinstance(line, str) for line in written):
        written = "\n".join(written)
    if not isinstance(written, str):
        return written
    bare = re.sub(r"\*+|__|</?[a-z]{1,5} ?/?>|[\0-\x08\x0b-\x1f]", "", written)
    return unicodedata.normalize("NFC", html.unescape(bare))


def _printed(written: Any) -> Any:
    return f"{written:g}" if type(written) in (int, float) and abs(written) < 1e6 else written


Prose = Annotated[str, BeforeValidator(_prose)]
Printed = Annotated[str, BeforeValidator(_printed)]
"""The files write a stat now as a number and now as text, such as `3/1`."""
Names = Annotated[list[str], Field(max_length=60)]


class Line(Data):
    """A unit or an upgrade."""

    name: str
    order: Any = None
    type: str
    attack: Printed | None = None
    range: Printed | None = None
    hits: int | None = None
    armour: Printed | None = None
    command: Printed | None = None
    size: Printed | None = None
    points: Printed
    min: int | None = None
    max: int | None = None
    army_min: int | None = Field(None, alias="armyMin")
    army_max: int | None = Field(None, alias="armyMax")
    special_rules: Names = Field([], alias="specialRules")
    upgrades: Names = Field([])
    add_ons: Names = Field([], alias="addOnUpgrades")
    joins: Names = Field([], alias="augendUnits")
    """A line that has these is one stand, which is added to one of these units."""
    required_units: Names = Field([], alias="requiredUnits")
    required_upgrades: Names = Field([], alias="requiredUpgrades")
    prohibited_units: Names = Field([], alias="prohibitedUnits")
    prohibited_upgrades: Names = Field([], alias="prohibitedUpgrades")
    homologous_units: Names = Field([], alias="homologousUnits")
    homologous_upgrades: Names = Field([], alias="homologousUpgrades")
    no_count: bool = Field(False, alias="noCount")
    no_magic: bool = Field(False, alias="noMagic")
    no_upgrades: bool = Field(False, alias="noUpgrades")


class SpecialRule(Data):
    name: str
    order: Any = None
    text: Prose = ""
    """It has none if the builder holds the text, as it does for artillery."""


class WrittenSpell(Data):
    name: str
    roll: int
    range: Printed | None = None
    text: Prose = ""


class ArmyFile(Data):
    name: str
    version: str = REVOLUTION
    group: Any = None
    order: Any = None
    units: tuple[Line, ...] = Field(min_length=1, max_length=60)
    upgrades: tuple[Line, ...] = Field((), max_length=40)
    special_rules: tuple[SpecialRule, ...] = Field((), alias="specialRules", max_length=80)
    army_rules: Prose = Field("", alias="armyRules")
    magic: bool = False
    spells: tuple[WrittenSpell, ...] = Field((), max_length=12)

    @property
    def is_revolution(self) -> bool:
        return is_revolution(self.version)


def is_revolution(version: str) -> bool:
    return bool(spelling.match(version, [REVOLUTION]))


def looks_like_one(text: str) -> bool:
    """No other builder keys its units by name."""
    return bool(re.search(r'(?i)["“]units["”]\s*:\s*\{', text[: data_files.MAX_FILE_BYTES]))


def require_our_game(version: str) -> None:
    if re.search(_OTHER_GAMES, version, re.I):
        raise Malformed(
            f"That is for {quoted(version)}, which has other troop types and other rules. "
            f"Brigades follows {REVOLUTION}."
        )


def read(text: str) -> ArmyFile:
    data_files.require_size(len(text))
    try:
        document = json.loads(
            re.sub(r"(?m)^[ \t]*(?:```|//).*", "", text), object_pairs_hook=_table
        )
    except (ValueError, RecursionError) as error:
        raise Malformed(f"That army file is not valid JSON. {error}.") from None
    if not isinstance(document, dict) or not spelling.match("units", document):
        raise Malformed("An army file has one army, with its `units` at the top level.")
    require_our_game(str(document.get("version")))
    return lenient.validate(
        ArmyFile,
        {
            key: _listed(value) if spelling.match(key, _TABLES_BY_NAME) else value
            for key, value in document.items()
        },
    )


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep only the last of two units with one name. A null is a key left out."""
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise Malformed(f"The file has {quoted(key)} twice in one place. Keep one.")
    return {key: value for key, value in pairs if value is not None}


def _listed(table: Any) -> Any:
    """Give each thing its name, and put it in the place that its `order` gives."""
    if not isinstance(table, dict):
        return table
    if not all(isinstance(each, dict) for each in table.values()):
        return list(table.values())  # Validation names the one that is no table.
    listed = [each | {"name": name} for name, each in table.items()]
    return sorted(listed, key=lambda each: str(each.get("order", "")).partition(".")[0].zfill(4))
