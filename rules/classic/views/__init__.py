"""What the players see of a battle of Classic: the board, cards and odds."""
