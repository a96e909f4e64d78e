"""Players' saved armies, and servers' faction packs."""
