"""Dice as wargamers type them: `parse` the text, then `roll` and `describe` it, or ask its `odds`.

The notation and its limits are set out in docs/dice.md.
"""

from rules.notation.chances import RollOdds, odds
from rules.notation.parser import parse
from rules.notation.report import describe
from rules.notation.roller import Rolled, roll
from rules.notation.rolls import Request

__all__ = ["Request", "RollOdds", "Rolled", "describe", "odds", "parse", "roll"]
