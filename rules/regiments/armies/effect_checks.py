"""Finds effects that are well spelt, but that would never apply or would roll too many dice."""

from collections.abc import Iterator

from rules.core.special_rules.effects import Change, Effect, Whom
from rules.core.special_rules.rule import Rule
from rules.regiments.vocabulary import (
    ASKED_IN_AN_ATTACK,
    DURING_AN_ATTACK,
    ROLLS,
    Stat,
    Trait,
    When,
)

MOST_ATTACKS = 12
"""One model may have this many Attacks, with all that it could buy."""
_OF_ITS_WEAPON = (Stat.POWER, Stat.ATTACKS)


def faults(rule: Rule) -> Iterator[str]:
    if attacks(rule) > MOST_ATTACKS // 2:
        yield f"It may add at most {MOST_ATTACKS // 2} Attacks."
    for effect in rule.effects:
        yield from _faults(effect)


def attacks(rule: Rule) -> int:
    changes = (each for each in rule.effects if isinstance(each, Change))
    return sum(max(each.by, 0) for each in changes if each.change == Stat.ATTACKS)


def _faults(effect: Effect) -> Iterator[str]:
    subject, of_opponent = effect.subject, effect.affects is Whom.OPPONENT
    in_attack = [f"`{each}`" for each in effect.when if each in DURING_AN_ATTACK]
    in_attack += ["an opponent"] if effect.against or of_opponent else []
    if in_attack and subject not in (*ASKED_IN_AN_ATTACK, "ignore"):
        yield f"`{subject}` is no part of an attack, so it cannot depend on {in_attack[0]}."
    if subject in _OF_ITS_WEAPON and {When.SHOOTING, When.SHOT_AT}.intersection(effect.when):
        yield "A shot takes its Power and its dice from its weapon. Change `to hit` or `saves`."
    if subject == Trait.AMBUSH and effect.affects.is_aura:
        yield "`ambush` must be the unit's own. A commander's counts for its retinue."
    if isinstance(effect, Change):
        if subject in ROLLS and (effect.becomes is not None or effect.times != 1):
            yield f"`{subject}` is added to a die, so change it with `by`."
        if subject == Stat.ATTACKS and ((effect.becomes or 0) > MOST_ATTACKS or effect.times > 2):
            yield f"Attacks may be doubled, or become {MOST_ATTACKS}, at most."
        if subject == Stat.WOUNDS and When.WOUNDED in effect.when:
            yield "Wounds cannot depend on being wounded."
