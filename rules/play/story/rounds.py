"""Finds the rounds that make up one fight, in a game that fights several in a phase."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from rules.core.chance.events import Event, FightScored, PhaseBegan
from rules.core.sides import Side
from rules.play.story.passages import Kind, Passage


def linked(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Mark each passage that carries on the fight before it."""
    fighters: Collection[str] = ()
    for each in passages:
        if each.kind is Kind.FIGHT:
            fights_on = _is_same_fight(fighters, each.named)
            fighters = each.score.units if each.score and not each.undone else ()
        else:
            fights_on = each.sentences[0].unit in fighters
            fighters = fighters if fights_on or each.kind is Kind.REMARK else ()
        yield replace(each, fights_on=True) if fights_on else each


def last_rounds(events: Iterable[Event]) -> list[FightScored]:
    """List how each fight came out, which is as its last round of a phase did."""
    found: list[FightScored] = []
    fighters: Collection[str] = ()
    for event in events:
        if isinstance(event, PhaseBegan):
            fighters = ()
        elif isinstance(event, FightScored):
            if _is_same_fight(fighters, event.units):
                found.pop()
            found.append(event)
            fighters = event.units
    return found


def _is_same_fight(before: Collection[str], now: Collection[str]) -> bool:
    return {Side.of(unit) for unit in now if unit in before} == set(Side)
