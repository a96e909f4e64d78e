"""Takes a step again with the dice and the answers that it has had, so that it can go further."""

from dataclasses import replace

from rules.core.chance.dice import Dice
from rules.core.game.questions import Chosen, Pause, Progress, Question


class Stopped(Exception):
    """The step has come to a question that has no answer yet."""

    def __init__(self, pause: Pause) -> None:
        self.pause = pause


class Diverged(Exception):
    """The step does not go as it did before, since an upgrade has changed the rules."""


class Rerun:
    """It serves as the dice. No new die is rolled until every earlier answer has been used."""

    def __init__(self, progress: Progress, dice: Dice) -> None:
        self._progress, self._dice = progress, dice
        self._faces = list(progress.faces)
        self._rolled = self._answered = 0
        self.told = 0
        """The players have already been told of this many events."""

    @property
    def has_caught_up(self) -> bool:
        return self._answered == len(self._progress.chosen)

    def roll(self, sides: int = 6) -> int:
        if self._rolled == len(self._faces):
            if not self.has_caught_up:
                raise Diverged
            self._faces.append(self._dice.roll(sides))
        self._rolled += 1
        return self._faces[self._rolled - 1]

    def answer(self, question: Question, events: int) -> Chosen:
        """Give the answer that a question has had, or else stop. `events` counts those so far."""
        if self.has_caught_up:
            raise Stopped(Pause(question, replace(self._progress, faces=tuple(self._faces))))
        chosen = self._progress.chosen[self._answered]
        is_last = self._answered + 1 == len(self._progress.chosen)
        is_open = any(answer.word == chosen.word for answer in question.answers)
        if not is_open or (is_last and self._rolled < len(self._faces)):
            raise Diverged
        self._answered, self.told = self._answered + 1, events
        return chosen
