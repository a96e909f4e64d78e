"""What the players see of a battle of Brigades: the board, cards and odds."""
