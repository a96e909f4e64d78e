"""A league's fixed schedule, in which everybody meets everybody before anybody meets twice."""

from rules.competitions.competition import Competition, Match, Player, rounds_to_meet_all


def pair(competition: Competition, round: int) -> list[Match]:
    """Pair a round by the circle method, which also makes each player's colours alternate.

    The players stand in a circle that turns by one place a round, and each meets the one across
    from them. The one who is left over meets the last seed or, in an odd league, has the bye.
    """
    circle = rounds_to_meet_all(competition.size)
    cycle, turn = divmod(round - 1, circle)
    pairs: list[tuple[Player, Player | None]] = []
    for step in range(1, circle // 2 + 1):
        one, other = (turn + step) % circle, (turn - step) % circle
        pairs.append((one, other) if (step + cycle) % 2 else (other, one))
    if circle == competition.size:
        pairs.append((turn, None))
    else:
        pairs.append((circle, turn) if (turn + cycle) % 2 else (turn, circle))
    return [competition.new_match(round, number, *each) for number, each in enumerate(pairs)]
