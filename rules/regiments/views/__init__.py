"""What the players see of a battle of Regiments: the board, cards and odds."""
