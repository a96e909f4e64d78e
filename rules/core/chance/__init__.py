"""Dice, the events that they lead to, and their exact odds."""
