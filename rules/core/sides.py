"""The two sides of a battle."""

from enum import StrEnum


class Side(StrEnum):
    """Red deploys at the bottom of the table and Blue at the top."""

    RED = "red"
    BLUE = "blue"

    @property
    def enemy(self) -> "Side":
        return _BLUE if self is _RED else _RED

    @property
    def label(self) -> str:
        return self.capitalize()

    def unit_id(self, number: int) -> str:
        return f"{self.label[0]}{number}"

    @staticmethod
    def of(unit_id: str) -> "Side":
        return _RED if unit_id[0] == "R" else _BLUE


_RED, _BLUE = Side  # An enum's own attributes are slow to read, and these are read all the time.
