"""Shots and blows: their dice, their casualties and their odds."""
