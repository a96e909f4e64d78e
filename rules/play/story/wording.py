"""Puts one passage of a story into words, with or without its dice."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rules.core.chance.events import Attacked, FightScored, Moved, Note
from rules.core.sides import Side
from rules.core.text.words import listing
from rules.play.report import Markup, roll_line, with_title
from rules.play.story.blows import in_brief
from rules.play.story.passages import UNIT_ID, Kind, Passage, Sentence, Units

_DESTINATION = re.compile(r"""(?<=["m]) to [\d.]+,[\d.]*\d(, facing \d+°)?""")
"""The board shows where a move ends, so the story gives only its length."""
_TOGETHER = {"move": "move", "half pace": "go on at half pace"}


def worded(passage: Passage, units: Units, markup: Markup, dice: bool = False) -> str:
    first = passage.sentences[0].event.text
    if passage.kind is Kind.PHASE:
        return markup.heading(first)
    if passage.kind is Kind.FOLDED:
        return markup.text(first)
    if passage.kind is Kind.REMARK:
        return markup.small(markup.text(first))
    writer = _Writer(units, markup, dice)
    if passage.kind is Kind.FIGHT:
        lines = writer.fight(passage)
    else:
        lines = list(writer.run_on(passage.sentences))
        if side := passage.side(units):
            lines[0] = markup.badged(side, lines[0])
    return "\n".join(map(markup.struck, lines) if passage.undone else lines)


class _Writer:
    """It gives each unit's name once in a passage, and then only its id."""

    def __init__(self, units: Units, markup: Markup, dice: bool) -> None:
        self._units, self._markup, self._dice = units, markup, dice
        self._introduced: set[str] = set()

    def fight(self, passage: Passage) -> list[str]:
        first, *rest = sentences = passage.sentences
        announced = isinstance(first.event, Note)
        title = self._announced(first, passage) if announced else self._title(sentences)
        markup = self._markup
        heading = markup.small(markup.text(title)) if passage.fights_on else markup.fight(title)
        lines, run = [heading], list[Sentence]()
        body = rest if announced else sentences
        for each in body if self._dice else in_brief(body):
            if isinstance(each.event, FightScored):
                verdict, *sums = each.event.text.splitlines()
                lines += [*self.run_on(run), self._markup.strong(verdict)]
                lines += self._details(map(self._markup.text, sums)) if self._dice and sums else []
                run = []
            else:
                run.append(each)
        return [*lines, *self.run_on(run)]

    def run_on(self, sentences: Iterable[Sentence]) -> Iterator[str]:
        """Write sentences on one line, which only their dice interrupt."""
        line: list[str] = []
        mover = None
        for each in self._said_once(_together(sentences)):
            text = self._shortened(each)
            if mover and not each.is_blow and (more := re.match(rf"{mover} ([a-z].*)", text)):
                text = f"{line.pop().removesuffix('.')}, then {more[1]}"
            mover = each.unit if each.is_plain_move else None
            if each.is_blow and line:
                yield self._markup.text(" ".join(line))
                line = []
            if self._dice and each.rolls:
                yield self._markup.text(" ".join([*line, text]))
                yield from self._details(roll_line(roll, self._markup) for roll in each.rolls)
                line = []
                continue
            if each.rolls:
                outcomes = (outcome for outcome, _ in groupby(roll.text for roll in each.rolls))
                text = f"{text.rstrip('.:')} → {', '.join(outcomes)}."
            line.append(text)
        if line:
            yield self._markup.text(" ".join(line))

    def _said_once(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """Tell of only the first of several units that do nothing for the same reason."""

        def likeness(each: Sentence) -> object:
            unit = self._units.get(each.unit or "")
            return each.event.text.replace(str(unit), "") if unit and each.is_idle else object()

        for _, (first, *others) in groupby(sentences, likeness):
            yield first
            if ids := listing(each.unit or "" for each in others):
                yield Sentence(Note(text=f"The same goes for {ids}."))

    def _details(self, lines: Iterable[str]) -> list[str]:
        gap = [""] if self._markup.gap_after_details else []
        return [*map(self._markup.detail, lines), *gap]

    def _announced(self, note: Sentence, passage: Passage) -> str:
        """Make a heading of a note. The units' names go in it, unless an earlier one has them."""
        text, ids = note.event.text.removesuffix("."), set(note.named) & self._units.keys()
        self._introduced.update(ids)
        if passage.fights_on:
            return text
        return UNIT_ID.sub(lambda id: self._units[id[0]].title if id[0] in ids else id[0], text)

    def _title(self, sentences: Sequence[Sentence]) -> str:
        ids: list[str] = []
        for each in sentences:
            if isinstance(each.event, FightScored):
                ids += each.event.units
            elif isinstance(each.event, Attacked) and each.is_blow:
                ids += each.event.unit, each.event.target
        self._introduced.update(ids)
        fighters = [self._units[id] for id in dict.fromkeys(ids) if id in self._units]
        sides = dict.fromkeys([*(unit.side for unit in fighters), *Side])
        armies = ([unit.title for unit in fighters if unit.side is side] for side in sides)
        return " against ".join(listing(army) for army in armies if army) or "A fight"

    def _shortened(self, sentence: Sentence) -> str:
        text = sentence.event.text
        if isinstance(sentence.event, Moved):
            text = _DESTINATION.sub("", text)
        for id in set(sentence.named) & self._units.keys():
            unit = self._units[id]
            if id in self._introduced:
                text = text.replace(str(unit), id)
            elif str(unit) in text:
                text = with_title(text, unit)
                self._introduced.add(id)
            if id == sentence.unit:
                for usual, given in unit.given_names:  # This is for "the Captain falls".
                    text = text.replace(f"the {usual} ", f"{given} ")
        return text


def _together(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Make one sentence of the moves of several units that one order sent forward."""
    for verb, group in groupby(sentences, _verb_for_several):
        run = list(group)
        ids = dict.fromkeys(each.unit or "" for each in run)
        if verb and len(ids) > 1:
            run = [Sentence(Note(text=f"{listing(ids)} {verb}."))]
        yield from run


def _verb_for_several(sentence: Sentence) -> str | None:
    event = sentence.event
    return _TOGETHER.get(event.how) if isinstance(event, Moved) and not sentence.rolls else None
