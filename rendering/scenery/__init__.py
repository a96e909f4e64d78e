"""Terrain, each piece true to the outline that the rules use.

What gives cover lies low inside a pale line. What blocks stands tall inside a black one.
"""
