"""The Shooting phase: units shoot and wizards cast, and their targets are driven back."""
