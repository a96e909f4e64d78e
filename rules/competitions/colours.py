"""Who plays Red, where no fixed schedule says so."""

from rules.competitions.competition import Competition, Manner, Player

MUST = 3
"""A claim of this size means two more of one colour, or the same colour twice running."""


def claim_to_red(competition: Competition, player: Player) -> int:
    """Say how strongly a player is due Red. One who is due Blue has a negative claim."""
    blues = [
        1 if match.blue == player else -1
        for match in competition.matches_of(player)
        if match.manner is not Manner.UNPLAYED
    ]
    if not blues:
        return 0
    if abs(surplus := sum(blues)) > 1:
        return (MUST + 1) * (1 if surplus > 0 else -1)
    if blues[-2:] == [blues[-1]] * 2:
        return MUST * blues[-1]
    return 2 * surplus or blues[-1]


def red_first(
    competition: Competition, one: Player, other: Player, number: int
) -> tuple[Player, Player]:
    """Give Red to the stronger claim. With equal claims, it alternates down the matches."""
    lead = claim_to_red(competition, one) - claim_to_red(competition, other)
    return (one, other) if lead > 0 or (not lead and number % 2 == 0) else (other, one)
