"""The table: geometry, terrain, sight, and the scene that describes a board."""
