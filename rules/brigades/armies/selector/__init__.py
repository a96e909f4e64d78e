"""Reads the army files and the text lists of wm-selector, a builder for Warmaster."""
