"""A stretch of play told as a story, from its typed events."""
