"""Puts a rule into words for a card, and says how much of it the referee applies."""

from rules.core.special_rules.rule import Rule
from rules.core.text.words import clip

TEXT_ON_A_CARD = 400
"""A card shows this much of a rule's text, and a unit carries no more. `/rules` has all of it."""
ADJUST = "`/battle adjust` lets you apply them, if both players agree."


def line(rule: Rule, refereed: str) -> str:
    """Write a rule on one line. `refereed` has the words for what the referee applies of it."""
    name = rule.name[:1].upper() + rule.name[1:]
    if rule.is_refereed:
        return f"{name}: {refereed}." if refereed else name
    text = short_text(rule)
    if not refereed:
        return f"{name} (not refereed)" + (f": {text}" if text else "")
    return f"{name} (partly refereed): {refereed}." + (f" Its text: {text}" if text else "")


def short_text(rule: Rule) -> str:
    """A card would show what stands between backticks as an order, so they are left out."""
    return clip(" ".join(rule.text.replace("`", "'").split()), TEXT_ON_A_CARD)


def marked_name(rule: Rule) -> str:
    return f"{rule.name} (in part)" if rule.effects and rule.partly else rule.name
