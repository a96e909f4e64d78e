"""Deleting people's and servers' data, and never doing so by mistake."""
