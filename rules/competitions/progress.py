"""What every format is asked: how long it lasts, what is played next, and who has won."""

from rules.competitions import knockout, league, standings, swiss
from rules.competitions.competition import (
    Competition,
    Format,
    Manner,
    Match,
    Player,
    rounds_to_leave_one,
    rounds_to_meet_all,
)

FORFEITS_ALLOWED = 2
"""A player who forfeits this many battles running is withdrawn, so that no more wait for them."""
_SHORTEST_SWISS = 3


def length(format: Format, size: int, wanted: int | None = None) -> int:
    """Count an event's rounds. A Swiss event is cut to as many as it can have with no repeat."""
    if format is Format.KNOCKOUT:
        return rounds_to_leave_one(size)
    if format is Format.LEAGUE:
        return wanted or rounds_to_meet_all(size)
    usual = max(rounds_to_leave_one(size), _SHORTEST_SWISS)
    return min(wanted or usual, rounds_to_meet_all(size))


def next_matches(competition: Competition) -> list[Match]:
    """Make the matches that are due. If none is, and none is awaited, the event is over."""
    if competition.format is Format.KNOCKOUT:
        return knockout.pair(competition)
    round = competition.latest_round + 1
    if competition.is_waiting or round > competition.rounds or len(competition.active) < 2:
        return []
    pair = league.pair if competition.format is Format.LEAGUE else swiss.pair
    return pair(competition, round)


def outdated(competition: Competition) -> list[Match]:
    """List the matches that a corrected result undoes. Only a knockout has any."""
    return knockout.outdated(competition) if competition.format is Format.KNOCKOUT else []


def still_in(competition: Competition) -> list[Player]:
    is_knockout = competition.format is Format.KNOCKOUT
    out = knockout.knocked_out(competition) if is_knockout else set()
    return [player for player in competition.active if player not in out]


def absentees(competition: Competition) -> list[Player]:
    """List those whose forfeit in the latest round makes too many running."""

    def is_absent(player: Player) -> bool:
        due = [m for m in competition.matches_of(player) if m.manner is not Manner.UNPLAYED]
        latest = due[-FORFEITS_ALLOWED:]
        missed = [m for m in latest if m.manner is Manner.FORFEIT and m.winner != player]
        return len(missed) == FORFEITS_ALLOWED and missed[-1].round == competition.latest_round

    return [player for player in competition.active if is_absent(player)]


def champions(competition: Competition) -> list[Player]:
    """Name the winners of an event that is over. There may be several, or none."""
    if competition.format is Format.KNOCKOUT:
        winner = knockout.bracket(competition)[-1][0].winner
        return [] if winner is None else [winner]
    top = (row for row in standings.table(competition) if row.place == 1)
    return [row.player for row in top if row.points and not row.withdrawn]
