"""The phases of a battle of Classic, each with its own rules."""
