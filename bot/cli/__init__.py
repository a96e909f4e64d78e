"""The `warherald` command."""
