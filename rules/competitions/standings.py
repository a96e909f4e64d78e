"""The table of a league or a Swiss event, with its tie-breaks."""

from dataclasses import dataclass

from rules.competitions.competition import DRAW, WIN, Competition, Match, Player


@dataclass(frozen=True)
class Row:
    place: int
    """Players whom no tie-break parts share a place."""
    player: Player
    points: int
    wins: int
    draws: int
    losses: int
    opposition: int
    """This adds up the points of the player's opponents."""
    score: float
    """This adds up the player's scores in their battles."""
    withdrawn: bool


def table(competition: Competition) -> list[Row]:
    """Rank by points, opponents' points, points against those still level, and then score.

    Where all play all, a bye is worth nothing, and the opponents' points are not compared.
    Those who have withdrawn come last, but their results stand.
    """
    players, even = range(competition.size), competition.all_play_all
    counted: dict[Player, list[Match]] = {player: [] for player in players}
    for match in competition.matches:
        if match.verdict and not (even and match.blue is None):
            for player in match.players:
                counted[player].append(match)
    results = {p: [match.points_of(p) for match in counted[p]] for p in players}
    opposition = {
        p: sum(sum(results[o]) for match in counted[p] for o in match.players if o != p)
        for p in players
    }
    score = {p: round(sum(match.score_of(p) for match in counted[p]), 2) for p in players}
    first_keys = {
        p: (p not in competition.withdrawn, sum(results[p]), 0 if even else opposition[p])
        for p in players
    }

    def between_equals(player: Player) -> int:
        level = {other for other in players if first_keys[other] == first_keys[player]}
        return sum(m.points_of(player) for m in counted[player] if m.opponent_of(player) in level)

    keys = {p: (*first_keys[p], between_equals(p), score[p]) for p in players}
    return [
        Row(
            place=1 + sum(key > keys[p] for key in keys.values()),
            player=p,
            points=sum(results[p]),
            wins=results[p].count(WIN),
            draws=results[p].count(DRAW),
            losses=results[p].count(0),
            opposition=opposition[p],
            score=score[p],
            withdrawn=p in competition.withdrawn,
        )
        for p in sorted(players, key=keys.__getitem__, reverse=True)
    ]
