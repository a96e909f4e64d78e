"""Regiments: blocks of fantasy troops, alternating activations. Rules are numbered G1 to G42."""
