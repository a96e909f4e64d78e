"""The two sides of a battle."""

from enum import StrEnum


class Side(StrEnum):
    """Red deploys at the bottom of the table and Blue at the top."""

    RED = "red"
    BLUE = "blue"

    @property
    def enemy(self) -> "Side":
        return Side.BLUE if self is Side.RED else Side.RED

    @property
    def label(self) -> str:
        return self.value.capitalize()

    def unit_id(self, number: int) -> str:
        return f"{self.label[0]}{number}"

    @staticmethod
    def of(unit_id: str) -> "Side":
        return Side.RED if unit_id[0] == "R" else Side.BLUE
