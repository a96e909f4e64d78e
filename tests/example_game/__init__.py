"""Volleys: a tiny game, kept as the worked example of adding a ruleset. Players never see it.

Each side has a few bands of shooters, which move and then shoot. Its rules are numbered V1 to V5.
"""
