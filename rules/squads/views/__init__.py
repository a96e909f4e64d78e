"""What the players see of a battle of Squads: the board, cards and odds."""
