"""Where die faces come from. The rules roll only the dice that they are handed."""

import hashlib
import hmac
import random
from collections import deque
from collections.abc import Iterable
from typing import Protocol

from rules.core.refusals import Malformed


class Dice(Protocol):
    def roll(self, sides: int = 6) -> int:
        """Roll one die, and give a face from 1 to `sides`."""


class LooseDice:
    """Ordinary dice, for everything but a real battle. With a seed, they repeat."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int = 6) -> int:
        return self._random.randint(1, sides)


class ScriptedDice:
    """Dice that show some given faces first, and then roll other dice."""

    def __init__(self, faces: Iterable[int], then: Dice) -> None:
        self._faces = deque(faces)
        self._then = then

    def roll(self, sides: int = 6) -> int:
        if not self._faces:
            return self._then.roll(sides)
        face = self._faces.popleft()
        if not 1 <= face <= sides:
            raise Malformed(f"A d{sides} cannot show {face}.")
        return face


class SealedDice:
    """A battle's dice: unpredictable during the battle, checkable once its seed is published.

    Each face depends on the secret seed, on a counter that never rewinds, and on the `cause`
    (the id of the interaction), so even the host cannot read the next roll from the database.
    """

    def __init__(self, seed: bytes, counter: int, cause: str) -> None:
        self._seed = seed
        self._cause = cause
        self.counter = counter

    def roll(self, sides: int = 6) -> int:
        digest = hmac.digest(self._seed, f"{self.counter}:{self._cause}".encode(), "sha256")
        self.counter += 1
        # With 256 bits, the bias of the remainder is far too small ever to show.
        return int.from_bytes(digest) % sides + 1


def seal(seed: bytes) -> str:
    """Give the hash that commits a battle to its seed without giving the seed away."""
    return hashlib.sha256(seed).hexdigest()
