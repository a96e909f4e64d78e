"""What the players see of a battle of Warbands: the board, cards and odds."""
