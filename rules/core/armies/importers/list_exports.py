"""Sorts out what list builders print around the units: headings, descriptions and signatures."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.core.armies.factions import Offer
from rules.core.armies.importers.list_units import find_entry
from rules.core.armies.importers.listings import same_name
from rules.core.text import pasted, spelling
from rules.core.text.pasted import Line
from rules.core.text.words import listing, quoted

SECTION, FORCE = "section", "force"
"""A heading gets one of these labels. A force's heading has sections under it."""

_USUAL_SECTIONS = (
    r"(?:characters?|lords|heroes|leaders|core|special|rare|mercenaries|allies|troops|elites?"
    r"|battle ?line|configuration)(?: units| choices)?"
)
_LINK = r"[\[(<]?https?://\S+"
_SIGNATURE = (
    r"(?:created|exported|made) with (?P<builder>[^\d,:(\[]{1,40}?)"
    rf"[\"*\s]*(?: v[\d.]+)?(?:, data version: v?\d+)?(?: -)?(?: {_LINK})?"
)
_DESCRIPTION = (
    r"(?:categories|profiles|(?:special )?rules)(?: \(.*\))? ?:"
    r"|(?:.*?\b\w{1,2}\([^()]{0,6}\) ){5}"
    r"|(?:[^:|]+:)?(?:[^:|]+:[^:|]*\|){3}"
)


def builder_of(lines: Sequence[Line]) -> str | None:
    """Name the builder that signed a list."""
    signed = (re.fullmatch(_SIGNATURE, line.text, re.I) for line in lines)
    return next((each["builder"].strip('"“” ') for each in signed if each), None)


class Export:
    """Gives a list's lines with its headings labelled, and a note of all that it passed over."""

    def __init__(self, lines: Sequence[Line], faction: str, offers: Mapping[str, Offer]) -> None:
        self._faction, self._offers = faction, offers
        self._parts = {n for o in offers.values() for n in (*o.options, *o.picks, *o.standard)}
        self._has_plain_units = any(not each.is_marked and self._has_a_unit(each) for each in lines)
        self.notes: list[str] = []
        kept = self._without_descriptions([each for each in lines if not self._is_a_footer(each)])
        if len(kept) > 1 and not self._has_a_unit(kept[0]) and self._is_a_subtitle(kept[1]):
            self._note(kept.pop(1), "part of the title")
        are_headings = [self._is_a_heading(each, each is kept[0]) for each in kept]
        self.lines = [
            self._labelled(line, FORCE if above_another else SECTION) if is_heading else line
            for line, is_heading, above_another in zip(
                kept, are_headings, [*are_headings[1:], False], strict=False
            )
        ]

    def _is_a_footer(self, line: Line) -> bool:
        is_signed = re.fullmatch(f"{_SIGNATURE}|{_LINK}", line.text, re.I)
        return bool(is_signed) and not line.label and not self._names_a_part(line)

    def _without_descriptions(self, lines: Sequence[Line]) -> list[Line]:
        """Builders can print each unit's rules and stats, which the faction already has."""
        described = [
            each
            for each in lines
            if not each.label and re.match(_DESCRIPTION, each.text[:300], re.I)
        ]
        if numbers := list(dict.fromkeys(str(each.number) for each in described)):
            place = f"line {numbers[0]}" if len(numbers) == 1 else f"lines {listing(numbers)}"
            self.notes.append(f"Rules and stats come from the faction, so I did not read {place}.")
        return [each for each in lines if each not in described]

    def _is_a_subtitle(self, line: Line) -> bool:
        """Old World Builder names the game, the faction and the kind of battle under the title."""
        phrases = pasted.phrases(line.text)
        names_the_faction = any(same_name(each, [self._faction]) for each in phrases[1:])
        is_plain = not (line.label or line.is_marked or re.search(r"\b\d", line.text))
        return is_plain and names_the_faction and not self._names_a_part(line)

    def _is_a_heading(self, line: Line, is_first: bool) -> bool:
        words = self._words(line)
        if line.label or not words or any(pasted.counted(each)[0][0] for each in words[:1]):
            return False
        if self._names_a_part(line):
            return line.is_marked and len(words) == 1 and self._has_plain_units
        if len(words) == 1 and re.fullmatch(_USUAL_SECTIONS, words[0], re.I):
            return True
        is_a_total = spelling.match(words[0], ["total"])
        is_misspelt = spelling.nearest(words[0], self._offers, whole=True)
        return line.is_marked and not (is_first or is_a_total or is_misspelt)

    def _labelled(self, line: Line, label: str) -> Line:
        known = {self._faction, "units", *(each.section for each in self._offers.values())}
        is_usual = (
            spelling.match(each, known) or re.fullmatch(_USUAL_SECTIONS, each, re.I)
            for each in self._words(line)
        )
        if not all(is_usual):
            self._note(line, "a heading")
        return replace(line, label=label)

    def _note(self, line: Line, what: str) -> None:
        self.notes.append(f"{line}, {quoted(line.text, 200)}, is read as {what}.")

    def _words(self, line: Line) -> list[str]:
        return [each for each in pasted.phrases(line.text) if not pasted.is_figure(each)]

    def _has_a_unit(self, line: Line) -> bool:
        return not line.label and any(find_entry(each, self._offers) for each in self._words(line))

    def _names_a_part(self, line: Line) -> bool:
        names = (name for each in self._words(line) for _, name in pasted.counted(each))
        return self._has_a_unit(line) or any(spelling.match(each, self._parts) for each in names)
