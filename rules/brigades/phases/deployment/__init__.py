"""Deployment: the armies are placed on the table (C4)."""
