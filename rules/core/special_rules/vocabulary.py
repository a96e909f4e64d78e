"""The words that one game's effects may use. They are checked, and put into sentences, here."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from rules.core.refusals import Illegal
from rules.core.special_rules.effects import Change, Effect, Grant, Ignore, Reroll, Whom
from rules.core.special_rules.rule import Rule
from rules.core.table.terrain import Measure
from rules.core.text import spelling
from rules.core.text.words import listing, number, signed

AnyRule = TypeVar("AnyRule", bound=Rule)


@dataclass(frozen=True)
class Vocabulary:
    """Each mapping goes from the word that a pack writes to the words that a card shows."""

    stats: Mapping[str, str]
    rerolls: Mapping[str, str]
    built_ins: Mapping[str, str]
    """The words of one that takes a number or names have `{value}` or `{names}` in them."""
    conditions: Mapping[str, str]
    """Each is written to follow an effect, with its own leading space or comma."""
    types: Collection[str] = ()
    """`only`, `unless` and `against` may name these, besides a faction's entries and rules."""
    most_change: Mapping[str, int] = field(default_factory=dict)
    """A change to any stat that is not listed here is at most 10 either way."""
    measure: Measure = Measure.INCHES
    towards: Mapping[str, str] = field(default_factory=dict)
    """A card says these words in place of "against", for a subject that is no attack."""
    endings: Collection[str] = ()
    """A rule may last `until` one of these. Each is written to follow that word."""
    rolls_needed: Collection[str] = ()
    """These stats are the number that a die must reach, so a card calls a fall in one better."""
    unopposed: Mapping[str, Collection[str]] = field(default_factory=dict)
    """These subjects are no part of an attack. Each has no opponent, and only these conditions."""

    @property
    def is_empty(self) -> bool:
        return not (self.stats or self.rerolls or self.built_ins)

    def spelt(self, rule: AnyRule, names: Collection[str]) -> AnyRule:
        """Give a rule with its words as the game spells them, or refuse the first unknown one.

        `names` are those of the entries and rules that an effect could mean.
        """
        effects = tuple(self._spelt(each, [*self.types, *names]) for each in rule.effects)
        if rule.until and not self.endings:
            raise Illegal("In this game a rule takes no `until`.")
        until = tuple(str(spelling.require(each, self.endings, "ending")) for each in rule.until)
        return rule.model_copy(update={"effects": effects} | ({"until": until} if until else {}))

    def describe(self, effects: Iterable[Effect], until: Collection[str] = ()) -> str:
        said = "; ".join(f"{self._whom(e)}{self._what(e)}{self._when(e)}" for e in effects)
        return f"{said}, until {listing(until, 'or')}" if until else said

    def _spelt(self, effect: Effect, names: Collection[str]) -> Effect:
        def each_of(words: Iterable[str], known: Collection[str], kind: str) -> tuple[str, ...]:
            return tuple(str(spelling.require(word, known, kind)) for word in words)

        update: dict[str, object] = {"when": each_of(effect.when, self.conditions, "condition")}
        for key in ("only", "unless", "against"):
            update[key] = each_of(getattr(effect, key), names, "troop type, entry or rule")
        match effect:
            case Change():
                update["change"] = stat = str(spelling.require(effect.change, self.stats, "stat"))
                if abs(effect.by) > (most := self.most_change.get(stat, 10)):
                    raise Illegal(f"A change to {self.stats[stat]} is at most {most} either way.")
            case Reroll():
                update["reroll"] = str(spelling.require(effect.reroll, self.rerolls, "re-roll"))
            case Grant():
                known = self.built_ins
                update["grant"] = name = str(spelling.require(effect.grant, known, "built-in rule"))
                if (needs := "{value}" in known[name]) != (effect.value is not None):
                    raise Illegal(f"`{name}` {'needs a' if needs else 'takes no'} `value`.")
                if (needs := "{names}" in known[name]) != bool(effect.names):
                    raise Illegal(f"`{name}` {'needs' if needs else 'takes no'} `names`.")
                update["names"] = each_of(effect.names, names, "troop type, entry or rule")
            case Ignore():
                update["ignore"] = str(spelling.require(effect.ignore, names, "rule or spell"))
        spelt = effect.model_copy(update=update)
        self._require_a_chance_to_apply(spelt)
        return spelt

    def _require_a_chance_to_apply(self, effect: Effect) -> None:
        if (conditions := self.unopposed.get(effect.subject)) is None:
            return
        wrong = [f'`when = "{each}"`' for each in effect.when if each not in conditions]
        wrong += ["`against`"] if effect.against else []
        wrong += ['`affects = "opponent"`'] if effect.affects is Whom.OPPONENT else []
        if wrong:
            raise Illegal(f"In this game `{effect.subject}` does not go with {wrong[0]}.")

    def _whom(self, effect: Effect) -> str:
        unit = '"' if self.measure is Measure.INCHES else " cm"
        return {
            Whom.UNIT: "",
            Whom.OPPONENT: "its opponent: ",
            Whom.JOINED: "the unit that it joins: ",
            Whom.FRIENDS: f"each friend within {effect.range}{unit}: ",
            Whom.ENEMIES: f"each enemy within {effect.range}{unit}: ",
            Whom.CONTACT: "each enemy in contact: ",
            Whom.ARMY: "its whole army: ",
        }[effect.affects]

    def _what(self, effect: Effect) -> str:
        match effect:
            case Change():
                is_a_roll = effect.change in self.rolls_needed
                better = f"{abs(effect.by)} {'better' if effect.by < 0 else 'worse'}"
                parts = (
                    "" if effect.becomes is None else f"is {effect.becomes}",
                    (better if is_a_roll else signed(effect.by)) if effect.by else "",
                    "" if effect.limit is None else f"(as far as {effect.limit})",
                    "" if effect.times == 1 else f"×{number(effect.times, 2)}",
                )
                return " ".join(filter(None, (self.stats[effect.change], *parts)))
            case Reroll():
                return self.rerolls[effect.reroll]
            case Grant():
                names = listing(effect.names, "or")
                return self.built_ins[effect.grant].format(value=effect.value, names=names)
            case Ignore():
                return f"ignores {effect.ignore}"

    def _when(self, effect: Effect) -> str:
        against = self.towards.get(effect.subject, "against")
        kinds = {against: effect.against, "if it is": effect.only, "unless it is": effect.unless}
        return "".join(self.conditions[each] for each in effect.when) + "".join(
            f" {lead} {listing(words, 'or')}" for lead, words in kinds.items() if words
        )
