"""Slash commands and components: parse, call a service, present."""
