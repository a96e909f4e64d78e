"""The Charge phase (K13 to K15)."""
