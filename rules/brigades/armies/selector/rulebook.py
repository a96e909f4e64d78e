"""Gives the rules, spells and items of an army file their effects, where the referee knows them."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from rules.brigades.armies import pack_checks
from rules.brigades.armies.selector import naming, printed, published
from rules.brigades.armies.selector.army_file import ArmyFile, Line, WrittenSpell
from rules.brigades.armies.selector.published import ARMY_RULES, Clause
from rules.brigades.profiles import Kind
from rules.brigades.special import published_magic, published_rules, traits
from rules.brigades.special.spells import Spell, Targets
from rules.brigades.vocabulary import PEOPLES, VOCABULARY, BuiltIn
from rules.core.armies.catalogue import by_name
from rules.core.refusals import Illegal
from rules.core.special_rules.effects import Grant
from rules.core.special_rules.rule import LONGEST_TEXT, Rule
from rules.core.text import data_files
from rules.core.text.faults import Faults
from rules.core.text.words import clip, listing

Keys = dict[str, Any]
_IN_THE_BOOK = "Its text is in the rulebook, and not in the army's file."
_NOT_COUNTED = Rule(name="Not counted", effects=(Grant(grant=BuiltIn.NOT_COUNTED),))


class Rulebook:
    def __init__(self, file: ArmyFile, notes: list[str]) -> None:
        self.file, self.notes = file, notes
        self.texts = {each.name: each.text for each in file.special_rules}
        self.used: dict[str, Rule] = {}
        self.reworded: list[str] = []
        """These have a published name, but another text."""
        faults, self.spells = Faults(), []
        for each in file.spells:
            with faults.at(each.name):
                self.spells.append(self._spell(each))
        faults.refuse()

    def of_unit(self, line: Line, kind: Kind, base: Line | None = None) -> list[str]:
        """Name a unit's rules. One that takes the place of a `base` unit has its army's too."""
        own = [rule for name in self._names(line) if (rule := self._rule(name))]
        rules = [*own, *self._of_the_army((base or line).name, kind)]
        if line.no_count and not any(_NOT_COUNTED.effects[0] in rule.effects for rule in rules):
            rules.append(_NOT_COUNTED)
        attacks = printed.attacks(line.attack)
        if (attacks.vary or (attacks.shots and kind.is_character)) and not _are_refereed(own):
            rules.append(_printed_attacks(line, f"{line.name}: Attacks"[-60:]))
        self.used |= by_name(rules)
        return list(by_name(rules))

    def of_equipment(self, line: Line, basics: Rule) -> Keys:
        """Give the keys of an upgrade or a stand. The rule of its own name is a part of it."""
        rules = {name: rule for name in self._names(line) if (rule := self._rule(name))}
        if not line.joins and printed.attacks(line.attack).shots and not rules:
            rules[line.name] = _printed_attacks(line, line.name)
        own = rules.pop(line.name, None)
        self.used |= rules
        keys: Keys = _keys(own) if own else {"text": self.texts.get(line.name, "")}
        keys["effects"] = [*keys.get("effects", ()), *_keys(basics).get("effects", ())]
        partly = bool(own and not own.is_refereed)
        return keys | {"name": basics.name, "partly": partly, "rules": list(rules)}

    def of_item(self, name: str) -> Keys:
        return _keys(_with_a_text(published_magic.item(name)))

    def clause(self, line: Line) -> Clause:
        text = self.texts.get(line.name, "")
        return published.clause(published.army_of(self.file, line.name, text), line.name)

    def tables(self, entries: Sequence[Keys], equipment: Sequence[Keys]) -> Keys:
        """Give the pack's rules, equipment and spells, once every unit has asked for its own."""
        names = [*traits.RULES, *self.used, *by_name(self.spells)]
        names += [each["name"] for each in (*entries, *equipment)]
        if self.reworded:
            self.notes.append(
                f"These are only text, since their text is not the published one: "
                f"{listing(dict.fromkeys(self.reworded))}. "
                "To have one refereed as it was published, take its `text` out of the file."
            )
        return {
            "rule": [self._usable(_keys(rule), names) for rule in self.used.values()],
            "equipment": [self._usable(keys, names) for keys in equipment],
            "spell": [self._usable(_keys(spell), names, is_spell=True) for spell in self.spells],
        }

    def _names(self, line: Line) -> list[str]:
        return [*([line.name] if line.name in self.texts else []), *line.special_rules]

    def _rule(self, name: str) -> Rule | None:
        text = self.texts.get(name, "")
        written = data_files.validate(Rule, {"name": name, "text": text})
        if army := published.army_of(self.file, name, text):
            rule = published_rules.named(army, name, text)
            return rule and _with_a_text(rule)
        if self.file.is_revolution and published_rules.named(self.file.name, name, text) != written:
            self.reworded.append(name)
        return _with_a_text(written)

    def _of_the_army(self, unit: str, kind: Kind) -> Iterable[Rule]:
        """The army's prose stands for all its rules, but those that only name its people."""
        prose = self.file.army_rules
        army = published.army_of(self.file, ARMY_RULES, prose)
        if not self.file.is_revolution:
            return [Rule(name=ARMY_RULES, text=prose)] if prose else []
        rules = published_rules.of_army(army or self.file.name, unit, kind.is_character)
        peoples = [r for r in rules if all(each.subject in PEOPLES for each in r.effects)]
        others = [r.model_copy(update={"text": prose}) for r in rules if r not in peoples]
        if not army:
            self.reworded += [ARMY_RULES] if others else []
            others = [data_files.validate(Rule, {"name": ARMY_RULES, "text": prose})]
        return *peoples, *others

    def _spell(self, written: WrittenSpell) -> Spell:
        name, text, reach = written.name, written.text, printed.spell_reach(written.range)
        army = published.army_of(self.file, name, text)
        spell = published_magic.spell(army or self.file.name, name, written.roll, reach, text)
        if not army:
            self.reworded += [name] if self.file.is_revolution and not spell.is_text_alone else []
            spell = Spell(name=name, text=text, cast_on=spell.cast_on, range=spell.range)
        if spell.is_text_alone:
            where = f", range {written.range}" if written.range else ""
            text = clip(f"Cast on {written.roll}+{where}. {text}", LONGEST_TEXT)
        unless = spell.unless
        if spell.targets in (Targets.FRIEND, Targets.FRIENDS, Targets.JOINED):
            # Two armies may share a spell, and one of them lacks a unit that it leaves out.
            absent = {*unless} - {
                *VOCABULARY.types,
                *traits.RULES,
                *by_name(self.file.units),
                *self.texts,
            }
            unless = tuple(each for each in unless if each not in absent)
        return spell.model_copy(update={"name": naming.spell(name), "text": text, "unless": unless})

    def _usable(self, keys: Keys, names: Collection[str], is_spell: bool = False) -> Keys:
        """A rule is text alone if it speaks of a unit that an edited file no longer has."""
        try:
            rule = Rule(**{key: keys[key] for key in Rule.model_fields if key in keys})
            VOCABULARY.spelt(rule, names)
            if is_spell:
                pack_checks.with_targets_spelt(Spell(**keys), names)
        except Illegal as why:
            self.notes.append(f"{keys['name']} is only text here. {why.message}")
            kept = (
                ("name", "text", "cast_on", "range")
                if is_spell
                else set(keys) - {"effects", "until"}
            )
            return {key: keys[key] for key in keys if key in kept} | {"partly": True}
        return keys


def _keys(rule: Rule) -> Keys:
    return rule.model_dump(mode="json", exclude_defaults=True)


def _are_refereed(rules: Collection[Rule]) -> bool:
    return any(rule.effects for rule in rules)


def _printed_attacks(line: Line, name: str) -> Rule:
    return Rule(name=name, text=f"Its Attacks are {line.attack}, and the referee rolls fewer.")


def _with_a_text(rule: Rule) -> Rule:
    return rule if rule.text or rule.is_refereed else rule.model_copy(update={"text": _IN_THE_BOOK})
