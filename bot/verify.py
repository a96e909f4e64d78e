"""Checks the dice of a finished battle against its seed. It does not replay the rules."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from bot.record import Record, Step
from rules.core.dice import Dice, SealedDice, seal
from rules.core.events import Roll
from rules.core.refusals import Malformed, Refusal

_HASH = re.compile(r"\b[0-9a-f]{64}\b")


def discrepancies(record: Record, posted_hash: str | None = None) -> list[str]:
    """Everything that does not match. `posted_hash` may be the whole line from the channel."""
    if record.seed is None:
        raise Refusal("That battle was still under way, so its seed is secret. Export it again.")
    seed = bytes.fromhex(record.seed)
    claims = {"the record's hash": record.seed_sha256}
    opening = " ".join(event.text for step in record.log[:1] for event in step.events)
    for found in _HASH.findall(opening)[-1:]:
        claims["the hash in the first entry"] = found
    if posted_hash is not None:
        if not (given := _HASH.search(posted_hash.lower())):
            raise Malformed("The hash is 64 letters and digits, from the battle's first post.")
        claims["the hash that you gave"] = given[0]
    wrong = [f"The seed does not match {what}." for what, of in claims.items() if of != seal(seed)]
    return wrong or list(_check_log(record, seed))


def _check_log(record: Record, seed: bytes) -> Iterator[str]:
    """Every die from the first to the last is shown once, so none was skipped or thrown away."""
    number = used = 0
    for step in record.log:
        if step.number != number + 1:
            yield f"Entry {step.number} follows entry {number}."
        if step.first_die != used:
            yield f"Entry {step.number} starts at die {step.first_die}, and not at {used}."
        yield from _check_step(step, seed)
        number, used = step.number, step.first_die + step.dice_rolled
    if used != record.dice_rolled:
        yield f"The log has {used} dice, and the battle had {record.dice_rolled}."
    if not record.log:
        yield "The log is empty."


def _check_step(step: Step, seed: bytes) -> Iterator[str]:
    dice = SealedDice(seed, step.first_die, step.cause)
    for event in step.events:
        if isinstance(event, Roll) and (fault := _check_roll(event, dice)):
            roll = f"{event.unit} {event.purpose}".strip()
            yield f"Entry {step.number}, {roll}: {fault}."
    if (shown := dice.counter - step.first_die) != step.dice_rolled:
        yield f"Entry {step.number} shows {shown} dice, and rolled {step.dice_rolled}."


def _check_roll(roll: Roll, dice: Dice) -> str | None:
    """A handful is thrown, then its re-rolls, then any second dice."""
    first, again, second = (
        [dice.roll() for _ in faces] for faces in (roll.dice, roll.rerolled, roll.second_dice)
    )
    if Counter(roll.rerolled) - Counter(first):
        return f"it re-rolls {_faces(roll.rerolled)}, and the seed first gives {_faces(first)}"
    kept = [*(Counter(first) - Counter(roll.rerolled)).elements(), *again]
    if not roll.rerolled:  # Then even the order is known, and a roll-off depends on it.
        shown, due = [*roll.dice, *roll.second_dice], first + second
    else:
        shown, due = [*sorted(roll.dice), *roll.second_dice], sorted(kept) + second
    return f"it shows {_faces(shown)}, and the seed gives {_faces(due)}" if shown != due else None


def _faces(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))
