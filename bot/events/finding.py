"""Works out which event a command means."""

from collections.abc import Sequence

from db.events import ClubEvent
from rules.core.refusals import Ambiguous, Refusal
from rules.core.text import names
from rules.core.text.words import listing


def find(newest_first: Sequence[ClubEvent], name: str | None, here: set[int]) -> ClubEvent:
    """Find an event by name. With none, take the only open one, or the only one that is here.

    `here` has the command's channel and, if that is a thread, its parent.
    """
    if not newest_first:
        raise Refusal("This server has no event. A moderator makes one with `/event create`.")
    still_open = [event for event in newest_first if event.is_open]
    if name:
        # Where an event's name has been used again, it means the open one, or else the newest.
        ordered = reversed([*still_open, *newest_first])
        by_name = {names.plain(event.name): event for event in ordered}
        known = {event.name: event.name for event in by_name.values()}
        found = names.find(name, known, "event", preferred=[each.name for each in still_open])
        return by_name[names.plain(found)]
    if not still_open:
        return newest_first[0]
    in_channel = [event for event in still_open if event.channel_id in here]
    meant = in_channel or [each for each in still_open if each.parent_id in here] or still_open
    if len(meant) > 1:
        choices = listing((f"“{event.name}”" for event in meant), "or")
        raise Ambiguous(f"Which event do you mean? Give `name`: {choices}.")
    return meant[0]
