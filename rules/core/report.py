"""Events as lines that a player reads."""

from collections.abc import Iterable, Sequence

from rules.core.events import Ended, Event, FightScored, PhaseBegan, Roll
from rules.core.words import signed


class Markup:
    """Plain text. A front end overrides these to add emphasis and to escape names."""

    gap_after_details = False

    def text(self, text: str) -> str:
        return text

    def strong(self, text: str) -> str:
        return self.text(text)

    def detail(self, line: str) -> str:
        """Set a finished line under the one before it."""
        return f"  {line}"


PLAIN = Markup()


def report(events: Sequence[Event], markup: Markup = PLAIN) -> list[str]:
    lines: list[str] = []
    in_details = False
    for event, following in zip(events, [*events[1:], None], strict=False):
        if isinstance(event, PhaseBegan) and isinstance(following, PhaseBegan | None):
            continue  # Nothing has happened in it.
        resumes = markup.gap_after_details and in_details and not isinstance(event, Roll)
        if lines and (resumes or isinstance(event, PhaseBegan | Ended)):
            lines.append("")
        in_details = isinstance(event, Roll | FightScored)
        if isinstance(event, Roll):
            lines.append(markup.detail(_roll(event, markup)))
        elif isinstance(event, PhaseBegan | FightScored | Ended):
            headline, *details = event.text.splitlines()
            lines.append(markup.strong(headline))
            lines.extend(markup.detail(markup.text(detail)) for detail in details)
        else:
            lines.append(markup.text(event.text))
    return lines


def _roll(roll: Roll, markup: Markup) -> str:
    """Such as: hit 3+ (Skill 4 v 3): 6 5 3 · 2 1 → 3 hits."""
    reasons = [roll.basis] if roll.basis else []
    reasons += [f"{each.name} {signed(each.by)}".removesuffix(" +0") for each in roll.modifiers]
    if roll.rerolled:
        reasons.append(f"{roll.rerolled_by} re-rolled {_faces(roll.rerolled)}")

    if roll.summed or roll.target is None:
        need = "" if roll.target is None else f" on {signed(roll.target).lstrip('+')} or less"
        shown = markup.strong(" ".join(map(str, roll.dice))) if roll.dice else ""
        shown += "" if roll.target is None else f" = {roll.result}"
    else:
        need = f" {roll.target}+"
        good = _faces(face for face in roll.dice if face >= roll.target)
        bad = _faces(face for face in roll.dice if face < roll.target)
        shown = " · ".join(part for part in (good and markup.strong(good), bad) if part)

    why = markup.text(f" ({', '.join(reasons)})") if reasons else ""
    return f"{roll.purpose}{need}{why}{shown and ': '}{shown} → {markup.text(roll.text)}"


def _faces(faces: Iterable[int]) -> str:
    return " ".join(map(str, sorted(faces, reverse=True)))
