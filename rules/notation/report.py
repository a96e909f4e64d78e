"""The reply to a roll, in as much detail as there is room for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby

from rules.core.text.words import count
from rules.notation.attacks.attack import Attack
from rules.notation.attacks.roller import Handful, tally
from rules.notation.reading import figure, label, reading
from rules.notation.roller import Die, Digits, Rolled, RollResult, Tested, Throw, Working
from rules.notation.rolls import Artillery, Check, Pool, Purpose, Roll, Scatter, Stage

_MOST_FACES_LISTED = 30
_ARROWS = "↑↗↗→↘↘↓↙↙←↖↖"


class _Detail(IntEnum):
    TOTALS = 0
    STAGES = 1
    TALLIES = 2
    FACES = 3


def describe(rolled: Rolled, *, limit: int, markdown: bool) -> str:
    """Write the reply, without the comment. A `limit` of 1,000 holds any accepted request."""
    groups = [list(group) for _, group in groupby(rolled.outcomes, lambda outcome: outcome.roll)]
    for detail in sorted(_Detail, reverse=True):
        writer = _Writer(detail, markdown)
        text = "\n\n".join(writer.block(group) for group in groups)
        if len(text) <= limit:
            return text
    return _Writer(_Detail.TOTALS, markdown).squeezed(groups, limit)


@dataclass(frozen=True)
class _Writer:
    detail: _Detail
    markdown: bool

    def block(self, group: list[RollResult]) -> str:
        """Write one roll, or the repeats of one, under its reading."""
        if self.detail is _Detail.TOTALS or _is_its_own_face(group[0].roll):
            return f"{_heading(group)}\n{self._totals(group)}"
        lines = [_heading(group)]
        for outcome in group:
            working = list(self._working(outcome))
            total = self._totals([outcome])
            if len(group) > 1 and len(working) == 1:
                lines.append(f"{working[0]} {total}")
            else:
                lines += [*working, total]
        return "\n".join(lines)

    def squeezed(self, groups: list[list[RollResult]], limit: int) -> str:
        """Write a line for each roll, with the longest readings cut so that every total fits."""
        headings = [_heading(group) for group in groups]
        totals = [self._totals(group) for group in groups]
        room = limit - sum(len(f" {total}\n") for total in totals)
        shortest_first = sorted(range(len(groups)), key=lambda index: len(headings[index]))
        for done, index in enumerate(shortest_first):
            share = max(room // (len(groups) - done), 1)
            if len(headings[index]) > share:
                # Cutting at a space keeps "100" from being shown as "10".
                headings[index] = headings[index][:share].rpartition(" ")[0] + "…"
            room -= len(headings[index])
        return "\n".join(map(" ".join, zip(headings, totals, strict=True)))

    def _totals(self, group: list[RollResult]) -> str:
        return "= " + ", ".join(self._bold(_total(outcome)) for outcome in group)

    def _working(self, outcome: RollResult) -> Iterator[str]:
        steps = outcome.steps
        if isinstance(outcome.roll, Check):
            steps = steps[:-1]  # The last test is shown as the total.
        for step in steps:
            yield from self._step(step, labelled=len(steps) > 1)

    def _step(self, step: Working, *, labelled: bool) -> Iterator[str]:
        match step:
            case Digits(tens, units):
                yield f"tens {tens}, units {units}"
            case Handful():
                yield from self._handful(step)
            case Tested():
                yield _test_text(step)
            case Throw() if self.detail is _Detail.STAGES:
                if labelled:
                    yield f"{_label(step)}: {_score(step.stage, step.score)}"
            case Throw():
                line = self._faces(step)
                if labelled and step.stage.target:
                    line += f" → {_score(step.stage, step.score)}"
                yield f"{_label(step)}: {line}" if labelled else line
                yield from self._changes(step)

    def _handful(self, handful: Handful) -> Iterator[str]:
        label, needs = handful.label, handful.needs
        if self.detail is _Detail.STAGES or not handful.faces:
            yield f"{label}: {handful.outcome}"
            return
        shown = self._dice((face,) for face in handful.faces if face < (needs or 0) or not needs)
        if needs:
            shown = self._set_apart(self._dice((f,) for f in handful.faces if f >= needs), shown)
        yield f"{label}: {shown} → {handful.outcome}"
        yield from self._rerolls(handful.rerolled)
        if handful.notes:
            yield f"↳ {', '.join(handful.notes)}"

    def _set_apart(self, good: str, bad: str) -> str:
        return f"{self._bold(good) if good else 'none'} · {bad or 'none'}"

    def _rerolls(self, rerolled: tuple[tuple[int, int], ...]) -> Iterator[str]:
        if rerolled:
            old, new = (self._dice((pair[side],) for pair in rerolled) for side in (0, 1))
            yield f"↳ re-rolled {old} → {new}"

    def _faces(self, throw: Throw) -> str:
        """Write the faces as they ended up, with those that succeeded or were kept set apart."""
        stage = throw.stage
        if not throw.kept:
            return "no dice"
        # An exploded die is kept or dropped whole, so it is shown whole.
        kept = list(throw.kept) if stage.keep else [(face,) for die in throw.kept for face in die]
        dropped = self._dice(throw.dropped)
        if stage.target is None:
            shown = self._dice(kept)
            return f"{self._bold(shown)} · {dropped}" if dropped else shown
        good = self._dice(die for die in kept if stage.succeeds(die[0]))
        bad = self._dice(die for die in kept if not stage.succeeds(die[0]))
        line = self._set_apart(good, bad)
        return f"{line} (dropped {dropped})" if dropped else line

    def _changes(self, throw: Throw) -> Iterator[str]:
        yield from self._rerolls(throw.rerolled)
        dice = throw.kept + throw.dropped
        if extras := [(face,) for die in dice for face in die[1:]]:
            capped = any(len(die) > 2 and throw.stage.explodes(die[-1]) for die in dice)
            yield f"↳ explosions added {self._dice(extras)}{' (capped)' if capped else ''}"

    def _dice(self, dice: Iterable[Die]) -> str:
        """Write dice from the highest down, as a tally if there are many and that is shorter."""
        faces = sorted(Counter(dice).items(), key=lambda entry: sum(entry[0]), reverse=True)
        named = [("+".join(map(str, die)), times) for die, times in faces]
        listed = " ".join(" ".join([name] * times) for name, times in named)
        if self.detail is _Detail.FACES and sum(times for _, times in faces) <= _MOST_FACES_LISTED:
            return listed
        return min(listed, ", ".join(f"{name}s ×{times}" for name, times in named), key=len)

    def _bold(self, text: str) -> str:
        return f"**{text}**" if self.markdown else text


def _heading(group: list[RollResult]) -> str:
    repeats = f"{len(group)} rolls of " if len(group) > 1 else ""
    return repeats + reading(group[0].roll)


def _is_its_own_face(roll: Roll) -> bool:
    return isinstance(roll, Scatter | Artillery) or (
        isinstance(roll, Pool) and roll.dice == 1 and roll.stages == (Stage(),)
    )


def _label(throw: Throw) -> str:
    return label(throw.stage, len(throw.kept) + len(throw.dropped), throw.sides)


def _total(outcome: RollResult) -> str:
    match outcome.roll, outcome.steps:
        case Scatter(), _:
            hour = outcome.result
            return f"{hour} o’clock {_ARROWS[hour % 12]}" if hour else "hit"
        case Artillery(), _:
            return str(outcome.result or "misfire")
        case Attack() as attack, _:
            return tally(outcome.result, attack.counts)
        case Check(), (*_, Tested() as last):
            return _test_text(last)
        case Pool(stages=stages), _:
            return _score(stages[-1], outcome.result)
    return figure(outcome.result)


def _test_text(test: Tested) -> str:
    return f"{figure(test.total)}: {'passed' if test.passed else 'failed'}"


def _score(stage: Stage, score: int) -> str:
    if stage.target is None:
        return str(score)
    if stage.purpose is Purpose.SAVE:
        return f"{score} unsaved"
    if stage.purpose:
        return count(score, stage.purpose.value)
    return count(score, "success", "successes")
