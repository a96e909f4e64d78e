"""Which special rules a character, the regiment that he leads, and their mounts share (K51)."""

from collections.abc import Iterable, Iterator

from rules.classic.vocabulary import PSYCHOLOGY, VOCABULARY, Stat
from rules.core.special_rules.effects import Effect
from rules.core.special_rules.rule import Rule

_OF_THE_WHOLE_UNIT = VOCABULARY.unopposed.keys() - {Stat.INITIATIVE, Stat.MOVE}


def is_psychology(rule: Rule) -> bool:
    """Say whether a rule is one that all who ride or march together share whole."""
    return not PSYCHOLOGY.isdisjoint(rule.by_subject)


def lent(rules: Iterable[Rule]) -> Iterator[Rule]:
    """List what a regiment gains from its character's rules, which is all but his own blows."""
    for rule in rules:
        effects = tuple(filter(_is_for_the_whole_unit, rule.effects))
        if is_psychology(rule):
            yield rule
        elif effects or not rule.is_refereed:
            yield rule.model_copy(update={"effects": effects})


def _is_for_the_whole_unit(effect: Effect) -> bool:
    return effect.affects.is_aura or effect.subject in _OF_THE_WHOLE_UNIT
