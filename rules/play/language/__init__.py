"""Orders as people say them, read into the short forms that the rules take. See `reading`."""
