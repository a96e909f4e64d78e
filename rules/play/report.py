"""Events as lines that a player reads."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rules.core.chance.events import Ended, Event, FightScored, PhaseBegan, Roll
from rules.core.game.battle import BaseUnit
from rules.core.sides import Side
from rules.core.text.words import number, signed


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

    def heading(self, text: str) -> str:
        return self.strong(text)

    def fight(self, title: str) -> str:
        return self.strong(title)

    def badged(self, side: Side, line: str) -> str:
        """Mark a finished line as one side's."""
        return line

    def small(self, line: str) -> str:
        return f"({line})"

    def struck(self, line: str) -> str:
        """Mark a finished line as taken back."""
        return f"{line} (taken back)"


PLAIN = Markup()

_TESTS_OF_NERVE = {"break", "rout", "panic", "morale", "discipline", "crumble"}
_TESTS_OF_NERVE |= {"fear", "frenzy", "stupidity"}
"""These are named for what failing does, so their name cannot also say what passes."""


def with_title(text: str, unit: BaseUnit) -> str:
    """Put a unit's given names into the text of an event, wherever that names the unit."""
    given = dict(unit.given_names)
    for usual, name in given.items():
        if (listed := f"{unit}, with {usual}") in text:
            troops = given.get(unit.name, unit.name)
            return text.replace(listed, f"{unit.id} {troops}, led by {name}")
    return text.replace(str(unit), unit.title) if given else text


def titled(events: Sequence[Event], units: Mapping[str, BaseUnit]) -> list[Event]:
    """Put the names that players have given to their units into some events, to be shown."""
    named = [unit for unit in units.values() if unit.given_names]

    def retold(event: Event) -> Event:
        text = event.text
        for unit in named:
            text = with_title(text, unit)
        return event.model_copy(update={"text": text})

    return list(map(retold, events) if named else events)


def report(events: Sequence[Event], markup: Markup = PLAIN) -> list[str]:
    return [line for lines in reports(events, markup) for line in lines]


def reports(events: Sequence[Event], markup: Markup) -> Iterator[list[str]]:
    """Give each event's lines of a report."""
    begun = in_details = False
    for event, following in zip(events, [*events[1:], None], strict=False):
        if isinstance(event, PhaseBegan) and isinstance(following, PhaseBegan):
            yield []  # Nothing happened in it, and the next heading shows the change.
            continue
        resumes = markup.gap_after_details and in_details and not isinstance(event, Roll)
        gap = [""] if begun and (resumes or isinstance(event, PhaseBegan | Ended)) else []
        yield gap + _lines(event, markup)
        begun, in_details = True, isinstance(event, Roll | FightScored)


def _lines(event: Event, markup: Markup) -> list[str]:
    if isinstance(event, Roll):
        return [markup.detail(roll_line(event, markup))]
    if isinstance(event, PhaseBegan | FightScored | Ended):
        headline, *details = event.text.splitlines()
        return [markup.strong(headline), *(markup.detail(markup.text(each)) for each in details)]
    return [markup.text(event.text)]


def roll_line(roll: Roll, markup: Markup) -> str:
    """Write a roll, such as: hit 3+ (Skill 4 v 3): 6 5 3 · 2 1 → 3 hits."""
    reasons = [roll.basis] if roll.basis else []
    reasons += [f"{each.name} {signed(each.by)}".removesuffix(" +0") for each in roll.modifiers]
    if roll.rerolled:
        reasons.append(f"{roll.rerolled_by} re-rolled {_faces(roll.rerolled)}")

    aim, shown = _total(roll, markup) if roll.summed else _each_die(roll, markup)
    why = markup.text(f" ({', '.join(reasons)})") if reasons else ""
    return f"{aim}{why}{shown and ': '}{shown} → {markup.text(roll.text)}"


def _total(roll: Roll, markup: Markup) -> tuple[str, str]:
    """Say what a total had to be, and what the dice showed."""
    shown = markup.strong(" ".join(map(str, roll.dice))) if roll.dice else ""
    if roll.target is None:
        return roll.purpose, shown
    success = f"{roll.purpose} test, holds" if roll.purpose in _TESTS_OF_NERVE else roll.purpose
    aim = f"{success} on {number(roll.target)} or {'more' if roll.reach else 'less'}"
    if not roll.reach and roll.target < len(roll.dice):
        aim = f"{roll.purpose} test, cannot be passed"
    return aim, f"{shown} = {roll.result}" if len(roll.dice) > 1 else shown


def _each_die(roll: Roll, markup: Markup) -> tuple[str, str]:
    if roll.target is None:
        return _total(roll, markup) if roll.dice else (f"cannot {roll.purpose}", "")
    shown = _sorted(roll.dice, min(roll.target, 6), markup)
    if roll.second_target and roll.second_dice:
        second = _sorted(roll.second_dice, roll.second_target, markup)
        shown += f", then {roll.second_target}+: {second}"
    return f"{roll.purpose} {roll.target}+", shown


def _sorted(dice: Sequence[int], least: int, markup: Markup) -> str:
    good = _faces(face for face in dice if face >= least)
    bad = _faces(face for face in dice if face < least)
    return " · ".join(part for part in (good and markup.strong(good), bad) if part)


def _faces(faces: Iterable[int]) -> str:
    return " ".join(map(str, sorted(faces, reverse=True)))
