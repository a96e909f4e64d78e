"""An event as its pairings see it: players who are only numbers, and their matches."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

Player = int
"""A player is their seed. The best is 0, and somebody who joins late takes the next number."""

WIN, DRAW = 3, 1
"""These are the points for a result."""


class Format(StrEnum):
    LEAGUE = "league"
    SWISS = "swiss"
    KNOCKOUT = "knockout"


class Verdict(StrEnum):
    RED = "red"
    BLUE = "blue"
    DRAW = "draw"
    BOTH_LOSE = "both lose"

    @classmethod
    def of_attendance(cls, red_came: bool, blue_came: bool) -> "Verdict":
        """Give the result of a match that at least one player has not come to."""
        return cls.RED if red_came else cls.BLUE if blue_came else cls.BOTH_LOSE


class Manner(StrEnum):
    PLAYED = "played"
    CONCEDED = "conceded"
    FORFEIT = "forfeit"
    AWARDED = "awarded"
    UNPLAYED = "unplayed"
    """The match was a bye, or a player had withdrawn before its battle began."""


@dataclass(kw_only=True)
class Match:
    round: int
    """The first round is 1."""
    number: int
    """The first match of a round is 0. In a knockout, this is the place in the bracket."""
    red: Player
    blue: Player | None
    """A bye has no Blue."""
    replay: bool = False
    verdict: Verdict | None = None
    manner: Manner = Manner.PLAYED
    red_score: float = 0
    blue_score: float = 0

    @property
    def players(self) -> tuple[Player, ...]:
        return (self.red,) if self.blue is None else (self.red, self.blue)

    @property
    def winner(self) -> Player | None:
        if self.verdict is Verdict.RED:
            return self.red
        return self.blue if self.verdict is Verdict.BLUE else None

    def opponent_of(self, player: Player) -> Player | None:
        return self.blue if player == self.red else self.red

    def score_of(self, player: Player) -> float:
        return self.red_score if player == self.red else self.blue_score

    def points_of(self, player: Player) -> int:
        if self.verdict is Verdict.DRAW:
            return DRAW
        return WIN if self.winner == player else 0


@dataclass(frozen=True)
class Competition:
    format: Format
    size: int
    """This counts the players, with those who have withdrawn."""
    rounds: int
    matches: Sequence[Match] = ()
    """These are in the order of their rounds."""
    withdrawn: frozenset[Player] = frozenset()

    @property
    def active(self) -> list[Player]:
        return [player for player in range(self.size) if player not in self.withdrawn]

    @property
    def latest_round(self) -> int:
        return max((match.round for match in self.matches), default=0)

    @property
    def is_waiting(self) -> bool:
        """Say whether any match has yet to be decided."""
        return any(match.verdict is None for match in self.matches)

    @property
    def all_play_all(self) -> bool:
        """Say whether everybody has the same opponents, and as many byes."""
        return self.format is Format.LEAGUE and self.rounds % rounds_to_meet_all(self.size) == 0

    def matches_of(self, player: Player) -> list[Match]:
        return [match for match in self.matches if player in (match.red, match.blue)]

    def new_match(
        self, round: int, number: int, red: Player, blue: Player | None, replay: bool = False
    ) -> Match:
        """Make a match, which is decided at once unless it has two players who are still in."""
        match = Match(round=round, number=number, red=red, blue=blue, replay=replay)
        red_came = red not in self.withdrawn
        blue_came = blue is not None and blue not in self.withdrawn
        if not (red_came and blue_came):
            match.verdict = Verdict.of_attendance(red_came, blue_came)
            match.manner = Manner.UNPLAYED
        return match


def rounds_to_meet_all(size: int) -> int:
    """With an odd number of players, one more round is needed, since each sits one out."""
    return size if size % 2 else size - 1


def rounds_to_leave_one(size: int) -> int:
    """Count the rounds after which only one player can have won them all."""
    return (size - 1).bit_length()
