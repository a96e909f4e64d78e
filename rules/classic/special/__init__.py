"""The special rules that are built into Classic."""
