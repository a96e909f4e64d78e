"""The Move phase (W12 to W15, W19, W20)."""
