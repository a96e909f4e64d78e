"""Orders: typed steps, and the grammar that reads them from a player's words."""
