"""Builds what the bot says. Nothing here sends anything, so all of it can run in a thread."""
