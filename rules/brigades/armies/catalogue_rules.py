"""Says which published rules a BattleScribe catalogue means by its own."""

import re
from collections.abc import Mapping
from functools import cache

from rules.brigades.armies.selector import published
from rules.brigades.armies.selector.conversion import Keys
from rules.brigades.profiles import WEAPON_RANGES, Trait
from rules.brigades.special import breath, published_rules, traits
from rules.brigades.vocabulary import BuiltIn
from rules.core.armies.importers.listings import Listed, Listing, same_name, with_text
from rules.core.special_rules.rule import Rule
from rules.core.text import data_files
from rules.core.text.data_files import Data

_TRAITS = {"Terror": Trait.TERRIFYING, "Flying": Trait.FLYING}
"""A catalogue gives these as rules, or as columns of a mount."""
_RANGE = r"\b(?:range|shoot|bows?\b|breath)[^.\d]{0,45}(\d{2,3}) ?cm"


class _Names(Data):
    rules: Mapping[str, tuple[str, ...]]
    entries: Mapping[str, tuple[str, ...]]
    not_its_own: Mapping[str, tuple[str, ...]]


@cache
def _names() -> _Names:
    return data_files.load(_Names, published.FOLDER / "catalogues.toml")


class CatalogueRules:
    """A name stands for a published rule only in a published army, since homebrew reuses names."""

    def __init__(self, listed: Listing) -> None:
        known = same_name(listed.army, published.armies())
        self.army, self._is_published = known or listed.army, bool(known)
        self._prose = "\n".join(f"{name}: {text}" for name, text in listed.rules.items())
        self._army_wide = [
            rule.name
            for rule in published_rules.of_army(self.army, "", is_character=False)
            if any(each.subject not in (BuiltIn.HUMAN, BuiltIn.CHAOS) for each in rule.effects)
        ]
        """These published rules stand for the catalogue's rules of the whole army."""
        self._owners = [each for entry in listed.entries for each in (entry, *entry.options)]
        self._texts = {
            name: text for each in self._owners for name, text in self._texts_of(each).items()
        }

    @property
    def keys(self) -> Keys:
        """Give an army file's keys for rules. It trusts a name that comes with no text."""
        named = {name for each in self._owners for name in self.names_for(each)}
        rules = [
            {"name": name} if self._is_published else with_text(name, self._texts[name] or name)
            for name in sorted(named)
        ]
        return {"specialRules": rules, "armyRules": "" if self._army_wide else self._prose}

    def names_for(self, listed: Listed) -> list[str]:
        names = [name for written in listed.rules for name in self._meant(written)]
        implied = _names().entries.get(listed.name, ()) if self._is_published else ()
        return list(dict.fromkeys((*names, *implied)))

    def give_texts(self, document: Keys) -> None:
        """Put the catalogue's own words on the rules that were taken by name."""
        texts = dict.fromkeys(self._army_wide, self._prose) | self._texts
        for keys in (*document["rule"], *document["equipment"]):
            if text := texts.get(keys["name"]):
                keys |= with_text(keys["name"], text)

    def add_traits(self, listed: Listed, keys: Keys, document: Keys) -> None:
        """Give an entry or a mount its Terror and Flying, unless one of its rules has already."""
        named = [each for each in document["rule"] if each["name"] in keys.get("rules", ())]
        had = tuple(
            effect
            for each in (keys, *named)
            for effect in Rule(name=listed.name, effects=each.get("effects", ())).effects
        )
        others = _names().not_its_own.get(listed.name, ()) if self._is_published else ()
        own = set(listed.rules).difference(others)
        for word, trait in _TRAITS.items():
            has_it = word in own or listed.profile.get(word, "").lower() == "yes"
            is_new = any(effect not in had for effect in traits.RULES[trait].effects)
            if has_it and is_new and trait not in keys.get("rules", ()):
                keys["rules"] = [*keys.get("rules", ()), trait.value]

    def reach(self, listed: Listed) -> int | None:
        """Give the range that its rules state, or else the one of its artillery or its breath."""
        names = [name.lower() for name in self.names_for(listed)]
        usual = (reach for weapon, reach in WEAPON_RANGES.items() if weapon in names)
        of_breath = breath.RANGE if any(map(self._is_a_breath, names)) else None
        return self.stated_reach(listed) or next(usual, of_breath)

    def stated_reach(self, listed: Listed) -> int | None:
        """A profile has no range. A rule's text may give one, and two would be a guess."""
        own = (text for name, text in listed.rules.items() if name not in _TRAITS)
        stated = set(re.findall(_RANGE, " ".join(own), re.I))
        return int(stated.pop()) if len(stated) == 1 else None

    def _is_a_breath(self, name: str) -> bool:
        rule = published_rules.named(self.army, name) if self._is_published else None
        return bool(rule and any(each.subject == BuiltIn.BREATH for each in rule.effects))

    def _texts_of(self, listed: Listed) -> dict[str, str]:
        """A catalogue may print one published rule as two, and then it has both texts."""
        texts: dict[str, str] = {}
        for written, text in listed.rules.items():
            for name in self._meant(written)[:1]:
                texts[name] = f"{texts.get(name, '')}\n\n{text}".strip()
        return texts

    def _meant(self, written: str) -> tuple[str, ...]:
        if written in _TRAITS:
            return ()
        return _names().rules.get(written, (written,)) if self._is_published else (written,)
