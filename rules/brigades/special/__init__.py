"""The built-in behaviour that a special rule may attach to a unit."""
