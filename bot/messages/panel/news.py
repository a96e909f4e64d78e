"""What has just happened, in a line or two, since the public post may be off the screen."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile

from bot.messages.text import MARKDOWN, escape
from db.log import LogEntry
from rules.core.chance.events import Attacked, Event, FightScored, PhaseBegan, Roll, Wounded
from rules.core.sides import Side
from rules.core.text.words import listing
from rules.play.report import titled
from rules.play.story.headlines import headlines
from rules.play.story.passages import Activation, Sentence, Units

_ROOM = 110
"""A phone shows this many letters in three lines."""
_PLACE = re.compile(r"(?<=[\"m]) to [\d.]+,[\d.]+|, facing \d+°")


def lines(entries: Sequence[LogEntry], side: Side, units: Units) -> str:
    """Tell a side what came of its orders, and then what followed them."""
    own = list(takewhile(lambda entry: entry.side is side, entries))
    given = [event for entry in own for event in entry.events]
    given = list(takewhile(lambda event: not isinstance(event, PhaseBegan), given))
    seen = [e for entry in entries for e in entry.events if entry.side is side or not e.secret]
    first = _summary(given, units, keep_first=True)
    then = _summary(seen[len(given) :], units, keep_first=False)
    return "\n".join(filter(None, (first and f"✓ {first}", then and f"**Then** {then}")))


def _summary(events: Sequence[Event], units: Units, keep_first: bool) -> str:
    """Tell what fits, in order. If not all does, sum up the losses, which have many causes."""
    told = list(_sentences(titled(events, units)))
    if not keep_first:  # Holds would crowd out what was done.
        told = [each for each in told if not Sentence(each[0]).is_idle] or told
    lengths = accumulate(len(text) for _, text in told)
    kept = told[: max(sum(length <= _ROOM for length in lengths), 1 + keep_first)]
    if len(kept) == len(told):
        return escape(" ".join(text for _, text in told))
    if upshot := _upshot(events, units):
        attacks = [each for each in told if isinstance(each[0], Attacked)]
        # One attack of many would be picked by chance, and would hide what mattered.
        if len(attacks) > 1 and not keep_first:
            return " ".join([f"came {len(attacks)} attacks.", *upshot])
        attack = attacks[0] if attacks else told[0]
        kept = [told[0], attack] if keep_first and attack is not told[0] else [attack]
    more = f"(+{len(told) - len(kept)} more)"
    return " ".join([*(escape(text) for _, text in kept), more, *upshot])


def _upshot(events: Sequence[Event], units: Units) -> list[str]:
    slain = Counter[str]()
    for event in events:
        if isinstance(event, Wounded):
            slain[event.unit] += event.slain
    hurt = (id for id, unit in units.items() if id in slain and not unit.destroyed)
    standing = [f"{id} (−{slain[id]})" if slain[id] else id for id in hurt]
    lines = headlines([Activation(events)], units, MARKDOWN)
    lines += [f"**Hurt:** {listing(standing)}"] if standing else []
    return [f"{line}." for line in lines]


def _sentences(events: Sequence[Event]) -> Iterator[tuple[Event, str]]:
    """An attempt ends with what its last roll came to, in place of the details of its dice."""
    last = ""
    for index, event in enumerate(events):
        if isinstance(event, Roll | PhaseBegan):
            continue
        text = _PLACE.sub("", event.text.partition("\n")[0].rstrip("."))
        rolls = list(takewhile(lambda each: isinstance(each, Roll), events[index + 1 :]))
        if rolls and event.event in ("attack", "declare"):
            attempt = text.partition(":")[0].partition(" (")[0]
            if isinstance(event, Attacked) and event.target not in attempt:
                attempt += f" against {event.target}"
            text = f"{attempt}: {rolls[-1].text}"
        if isinstance(event, FightScored):  # "Blue wins" alone would read as the battle's end.
            text = text.replace(" wins,", " wins a fight,")
        again, last = " again" if text == last else "", text
        yield event, textwrap.shorten(f"{text}{again}.", _ROOM, placeholder="…")
