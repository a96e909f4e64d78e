"""The rules that change a stat, by name, so that a roll or a card can account for its number."""

from collections.abc import Iterable

from rules.core.chance.events import Modifier
from rules.core.special_rules.situation import Situation
from rules.core.text.words import signed

Changes = tuple[Modifier, ...]


def of(situation: Situation, stat: str, printed: int, least: int = 0, most: int = 200) -> Changes:
    """List the steps from a printed stat to `Situation.stat`, with any limit that it meets."""
    if not (steps := situation.modifiers(stat, printed)):
        return ()
    now = printed + total(steps)
    if now < least:
        steps.append(Modifier(name=f"never below {least}", by=least - now))
    elif now > most:
        steps.append(Modifier(name=f"never above {most}", by=most - now))
    return tuple(steps)


def total(changes: Iterable[Modifier]) -> int:
    return sum(each.by for each in changes)


def cancelled(what: str, rule: str) -> Modifier:
    """Make the modifier that says why a roll lacks one that its player would expect."""
    return Modifier(name=f"{rule} cancels {what}", by=0)


def named(changes: Iterable[Modifier], suffix: str = "") -> list[str]:
    return [f"{each.name} {signed(each.by)}{suffix}" for each in changes]


def bracketed(reasons: Iterable[str]) -> str:
    """Write reasons to follow a number, as in " (Ward +1)". With none, this is empty."""
    text = ", ".join(reasons)
    return f" ({text})" if text else ""


def why(changes: Iterable[Modifier], suffix: str = "") -> str:
    return bracketed(named(changes, suffix))
