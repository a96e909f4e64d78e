"""Casting spells: aiming one, rolling for it, dispelling it, and what it then does (C47, C62)."""
