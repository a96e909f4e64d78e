"""The Strategic phase, in which units move, shoot, use abilities and rally."""
