"""What has just happened, in a line or two, since the public post may be off the screen."""

import re
from collections.abc import Sequence
from itertools import takewhile

from bot.messages.text import escape
from db.log import LogEntry
from rules.core.chance.events import Destroyed, Ended, Event, FightScored, PhaseBegan, Roll, Wounded
from rules.core.sides import Side
from rules.core.text.words import clip
from rules.play.report import titled
from rules.play.story.passages import Units

_ROOM = 100
"""A phone shows this many letters in three lines."""
_PLACE = re.compile(r"(?<=[\"m]) to [\d.]+,[\d.]+|, facing \d+°")
_GRAVEST_FIRST = (Ended, Destroyed, FightScored, Wounded)


def lines(entries: Sequence[LogEntry], side: Side, units: Units) -> str:
    """Tell a side what came of its orders, and then what followed them."""
    own = list(takewhile(lambda entry: entry.side is side, entries))
    given = [event for entry in own for event in entry.events]
    given = list(takewhile(lambda event: not isinstance(event, PhaseBegan), given))
    seen = [e for entry in entries for e in entry.events if entry.side is side or not e.secret]
    given, seen = titled(given, units), titled(seen, units)
    first, then = _summary(given, keep_first=True), _summary(seen[len(given) :], keep_first=False)
    return "\n".join(filter(None, (first and f"✓ {first}", then and f"**Then** {then}")))


def _summary(events: Sequence[Event], keep_first: bool) -> str:
    """Keep the gravest events that fit, in the order that they happened."""
    told = [
        (event, _sentence(event, events[index + 1 :]))
        for index, event in enumerate(events)
        if not isinstance(event, Roll | PhaseBegan)
    ]
    ranked = sorted(range(len(told)), key=lambda i: (i > 0 or not keep_first, _rank(told[i][0])))
    kept: list[int] = []
    room = _ROOM
    for index in ranked:
        room -= len(told[index][1])
        if kept and room < 0:
            break
        kept.append(index)
    more = f" (+{len(told) - len(kept)} more)" if len(kept) < len(told) else ""
    return escape(" ".join(told[index][1] for index in sorted(kept))) + more


def _rank(event: Event) -> int:
    kind = type(event)
    return _GRAVEST_FIRST.index(kind) if kind in _GRAVEST_FIRST else len(_GRAVEST_FIRST)


def _sentence(event: Event, later: Sequence[Event]) -> str:
    """An attempt ends with what its last roll came to, in place of the details of its dice."""
    text = _PLACE.sub("", event.text.partition("\n")[0].rstrip("."))
    rolls = list(takewhile(lambda each: isinstance(each, Roll), later))
    if rolls and event.event in ("attack", "declare"):
        text = f"{text.partition(':')[0].partition(' (')[0]}: {rolls[-1].text}"
    if isinstance(event, FightScored):  # On its own, "Blue wins" would read as the battle's end.
        text = text.replace(" wins,", " wins a fight,")
    return f"{clip(text, _ROOM)}."
