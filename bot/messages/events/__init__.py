"""What the bot says about a club's events."""
