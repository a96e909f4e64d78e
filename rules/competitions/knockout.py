"""A knockout's bracket, which is worked out afresh from its results."""

from dataclasses import dataclass

from rules.competitions import colours
from rules.competitions.competition import Competition, Match, Player, Verdict


@dataclass(frozen=True)
class Fixture:
    """One place in the bracket."""

    round: int
    number: int
    players: tuple[Player | None, Player | None]
    """A player is None if nobody has come through to that side, so far or at all."""
    ready: bool
    """This is true once both of the fixtures that lead here are settled."""
    matches: tuple[Match, ...]
    """This has the match between these players, and any replay of it."""

    @property
    def needs_replay(self) -> bool:
        return len(self.matches) == 1 and _is_level(self.matches[0])

    @property
    def settled(self) -> bool:
        if not self.matches:
            return self.ready and self.players == (None, None)
        return self.matches[-1].verdict is not None and not self.needs_replay

    @property
    def winner(self) -> Player | None:
        if not (self.matches and self.settled):
            return None
        last = self.matches[-1]
        return ahead_in_draw(last) if last.verdict is Verdict.DRAW else last.winner


def ahead_in_draw(match: Match) -> Player:
    """A draw goes to the higher score, and a level replay to the better seed."""
    return max(match.players, key=lambda player: (match.score_of(player), -player))


def bracket(competition: Competition) -> list[list[Fixture]]:
    """List the fixtures of every round. The byes go to the best seeds."""
    seeds = [0]
    for _ in range(competition.rounds):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    through = [(seed if seed < competition.size else None, True) for seed in seeds]
    rounds = []
    for round in range(1, competition.rounds + 1):
        fixtures = []
        for number in range(len(through) // 2):
            (upper, upper_known), (lower, lower_known) = through[2 * number : 2 * number + 2]
            ready = upper_known and lower_known
            matches = _matches(competition, round, number, {upper, lower}) if ready else ()
            fixtures.append(Fixture(round, number, (upper, lower), ready, matches))
        rounds.append(fixtures)
        through = [(fixture.winner, fixture.settled) for fixture in fixtures]
    return rounds


def pair(competition: Competition) -> list[Match]:
    """Make the matches that the first unfinished round lacks, replays included."""
    for fixtures in bracket(competition):
        if unsettled := [fixture for fixture in fixtures if not fixture.settled]:
            lacking = (each for each in unsettled if each.needs_replay or not each.matches)
            return [_new_match(competition, fixture) for fixture in lacking]
    return []


def outdated(competition: Competition) -> list[Match]:
    """List the matches that have no place in the bracket, since an earlier result has changed."""
    placed = [m for fixtures in bracket(competition) for each in fixtures for m in each.matches]
    return [match for match in competition.matches if match not in placed]


def knocked_out(competition: Competition) -> set[Player]:
    settled = (each for fixtures in bracket(competition) for each in fixtures if each.settled)
    return {p for each in settled for p in each.players if p is not None and p != each.winner}


def _matches(
    competition: Competition, round: int, number: int, players: set[Player | None]
) -> tuple[Match, ...]:
    here = [each for each in competition.matches if (each.round, each.number) == (round, number)]
    here.sort(key=lambda match: match.replay)
    if not here or {here[0].red, here[0].blue} != players:
        return ()
    return tuple(here) if _is_level(here[0]) else (here[0],)


def _is_level(match: Match) -> bool:
    return match.verdict is Verdict.DRAW and match.red_score == match.blue_score


def _new_match(competition: Competition, fixture: Fixture) -> Match:
    place = fixture.round, fixture.number
    if fixture.needs_replay:
        red, blue = reversed(fixture.matches[0].players)
        return competition.new_match(*place, red, blue, replay=True)
    one, *others = (player for player in fixture.players if player is not None)
    if not others:
        return competition.new_match(*place, one, None)
    sides = colours.red_first(competition, one, others[0], fixture.number)
    return competition.new_match(*place, *sides)
