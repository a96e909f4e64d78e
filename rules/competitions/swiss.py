"""Swiss pairings: players with equal points meet, and nobody has an opponent or a bye twice."""

import random
from collections import Counter
from collections.abc import Mapping
from itertools import chain, combinations

import rustworkx

from rules.competitions import colours, standings
from rules.competitions.competition import Competition, Match, Player

Pair = tuple[Player, Player]
"""The lower number comes first."""

_BYE = -1
"""With an odd number of players, the bye is one more opponent."""
_ATTEMPTS = 60
_FORCED_COLOUR, _POINTS_APART, _UNWANTED_COLOUR = 10**14, 10**8, 10**6
"""These costs are so far apart that no number of a lesser one outweighs a greater."""


def pair(competition: Competition, round: int) -> list[Match]:
    """Pair a round. There are no matches if it cannot be done without a repeat."""
    table = [row for row in standings.table(competition) if not row.withdrawn]
    rank = {row.player: index for index, row in enumerate(table)}
    if len(table) % 2:
        rank[_BYE] = len(table)
    met = {_pair_of(match) for match in competition.matches}
    unmet = set(combinations(sorted(rank), 2)) - met

    pairs = _cheapest(_costs(competition, table, unmet), len(rank))
    rounds_after = competition.rounds - round
    if pairs and not _can_go_on(unmet - pairs, len(rank), rounds_after):
        pairs = _start_of_schedule(unmet, len(rank), rounds_after + 1) or pairs

    ranked = [sorted(each, key=rank.__getitem__) for each in pairs]
    ranked.sort(key=lambda each: (_BYE in each, rank[each[0]]))
    return [
        competition.new_match(round, number, higher, None)
        if lower == _BYE
        else competition.new_match(
            round, number, *colours.red_first(competition, higher, lower, number)
        )
        for number, (higher, lower) in enumerate(ranked)
    ]


def _pair_of(match: Match) -> Pair:
    if match.blue is None:
        return _BYE, match.red
    return min(match.red, match.blue), max(match.red, match.blue)


def _costs(
    competition: Competition, table: list[standings.Row], unmet: set[Pair]
) -> dict[Pair, int]:
    rank = {row.player: index for index, row in enumerate(table)}
    points = {row.player: row.points for row in table}
    claims = {player: colours.claim_to_red(competition, player) for player in rank}
    level = Counter(points.values())
    # In the last round, it matters more that the leaders meet than what colours they have.
    is_last = competition.latest_round + 1 == competition.rounds
    leaders = {row.player for row in table if is_last and row.points == table[0].points}

    def cost(one: Player, other: Player) -> int:
        if one == _BYE:  # It goes to the lowest player who can have it.
            return (len(table) - rank[other]) * _FORCED_COLOUR // 100
        total = (points[one] - points[other]) ** 2 * _POINTS_APART
        if claims[one] * claims[other] > 0:
            forced = min(abs(claims[one]), abs(claims[other])) >= colours.MUST
            forced = forced and not {one, other} <= leaders
            total += _FORCED_COLOUR if forced else _UNWANTED_COLOUR
        # Among those who are level, the top half meets the bottom half.
        ideal = level[points[one]] // 2 if points[one] == points[other] else 1
        return total + (abs(rank[one] - rank[other]) - ideal) ** 2

    return {each: cost(*each) for each in unmet}


def _cheapest(costs: Mapping[Pair, int], size: int) -> set[Pair]:
    """Pair everybody at the least total cost, or else pair nobody."""
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    dearest = max(costs.values(), default=0) + 1
    graph.extend_from_weighted_edge_list(
        [(a - _BYE, b - _BYE, dearest - cost) for (a, b), cost in sorted(costs.items())]
    )
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs = {(min(each) + _BYE, max(each) + _BYE) for each in found}
    return pairs if 2 * len(pairs) == size else set()


def _can_go_on(unmet: set[Pair], size: int, rounds: int) -> bool:
    """Say whether so many more rounds can be paired, which the best pairing may rule out."""
    choices = Counter(chain.from_iterable(unmet))
    # By Dirac's theorem, a round can be paired while everybody has yet to meet half of the field.
    plenty = len(choices) == size and min(choices.values()) - (rounds - 1) >= size // 2
    return not rounds or plenty or bool(_start_of_schedule(unmet, size, rounds))


def _start_of_schedule(unmet: set[Pair], size: int, rounds: int) -> set[Pair]:
    """Look for any schedule of so many rounds, and give its first.

    The search is the same every time, so a schedule that is found now is found again next round.
    """
    for attempt in range(_ATTEMPTS):
        left = {each: random.Random(f"{attempt} {each}").getrandbits(32) for each in unmet}
        schedule: list[set[Pair]] = []
        while pairs := _cheapest(left, size):
            schedule.append(pairs)
            if len(schedule) == rounds:
                return schedule[0]
            left = {each: cost for each, cost in left.items() if each not in pairs}
    return set()
