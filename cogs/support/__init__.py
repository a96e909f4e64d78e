"""What several cogs share. Nothing here is a cog."""
