"""A battle after the fact: its exported record, its replay, and how both are checked."""
