"""Brigades: mass battles of command and control."""
