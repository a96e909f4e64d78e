"""A die for each side, rolled until one is higher."""

from rules.core.chance.dice import Dice
from rules.core.chance.events import Roll
from rules.core.sides import Side


def roll_off(dice: Dice, prize: str) -> tuple[list[Roll], Side]:
    """Give the rolls and the winner. The `prize` follows the winner's name, as in "acts first"."""
    rolls = []
    while True:
        red, blue = dice.roll(), dice.roll()
        winner = Side.RED if red > blue else Side.BLUE
        rolls.append(
            Roll(
                unit="",
                purpose="roll-off",
                basis="Red, Blue",
                dice=(red, blue),
                result=red - blue,
                text="a tie" if red == blue else f"{winner.label} {prize}",
            )
        )
        if red != blue:
            return rolls, winner
