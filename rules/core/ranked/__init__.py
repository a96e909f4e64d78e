"""Units that stand in ranks, as one block with a front, flanks and a rear."""
