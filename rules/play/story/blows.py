"""Tells the blows of a fight that has no room for its dice: who struck, and what came of it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.core.chance.events import Attacked, Destroyed, FightScored, Wounded
from rules.core.text.words import listing
from rules.play.story.passages import Sentence


def in_brief(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """Put the names of a unit's attackers just before each harm that it suffers."""
    ends = [at for at, each in enumerate(sentences, 1) if isinstance(each.event, FightScored)]
    for start, end in pairwise([0, *ends, len(sentences)]):
        yield from _round(sentences[start:end], is_over=end in ends)


def _round(sentences: Sequence[Sentence], is_over: bool) -> Iterator[Sentence]:
    """A unit that comes to no harm has one sentence for all the blows at it.

    Until a round is scored, its harm may be waiting for a choice, so such blows stay as they are.
    """
    hurt = {each.unit for each in sentences if isinstance(each.event, Wounded | Destroyed)}
    blows = [each for each in sentences if each.is_blow]
    untold: list[Sentence] = []
    for each in sentences:
        if not each.is_blow:
            if causes := [blow for blow in untold if blow.target in each.named[:1]]:
                untold = [blow for blow in untold if blow.target != causes[0].target]
                yield _as_one(causes)
            yield each
        elif each.target in hurt:
            untold.append(each)
        elif not is_over:
            yield each
        elif each is (alike := [blow for blow in blows if blow.target == each.target])[0]:
            yield _as_one(alike, " in vain")


def _as_one(blows: Sequence[Sentence], outcome: str = "") -> Sentence:
    units, target = [*dict.fromkeys(each.unit or "" for each in blows)], blows[0].target or ""
    text = f"{listing(units)} {'strike' if units[1:] else 'strikes'} {target}{outcome}."
    return Sentence(Attacked(unit=units[0], target=target, how="melee", text=text))
