"""A short account of a battle: its turns, its losses, and each side's luck."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from rules.core.chance.events import Destroyed, Event, Moved, Roll, Wounded
from rules.core.game.answers import UnitLine
from rules.core.sides import Side
from rules.core.text.words import count, listing, number

_MOST_NAMED = 6
_MOST_NAMED_IN_A_TURN = 2
_VERDICTS = ("very unlucky", "unlucky", "even", "lucky", "very lucky")


@dataclass(frozen=True)
class Episode:
    """What one order led to, and how the battle stood after it."""

    events: tuple[Event, ...]
    turn: str
    scores: Mapping[Side, float]

    def lead(self, side: Side) -> float:
        return self.scores[side] - self.scores[side.enemy]


def losses(episodes: Sequence[Episode], roster: Sequence[UnitLine], side: Side) -> str:
    army = {unit.id: unit for unit in roster if unit.side is side}
    suffered = [e for e in _events(episodes) if isinstance(e, Wounded) and e.unit in army]
    wounds = count(sum(event.wounds for event in suffered), "wound")
    if not (lost := [f"{unit.id} {unit.name}" for unit in army.values() if not unit.alive]):
        return f"{side.label} took {wounds}, and lost none of {count(len(army), 'unit')}."
    named = lost if len(lost) <= _MOST_NAMED else [*lost[: _MOST_NAMED - 1], "others"]
    return (
        f"{side.label} took {wounds}, and lost {len(lost)} of {count(len(army), 'unit')}: "
        f"{listing(named)}."
    )


def turn_by_turn(episodes: Sequence[Episode], roster: Sequence[UnitLine]) -> list[tuple[str, str]]:
    """Give the name of each turn, and a line on what it cost each side and how the score stood.

    An order belongs to the turn in which it was given, even if it brought on the next.
    """
    told = []
    for turn, steps in groupby(pairwise(episodes), key=lambda step: step[0].turn):
        played = [after for _, after in steps]
        costs = [cost for side in Side if (cost := _cost(_events(played), roster, side))]
        scores = played[-1].scores
        score = ", ".join(f"{side.label} {number(scores[side])}" for side in Side)
        lines = costs or ["Nobody was hurt."]
        told.append(
            (turn, " ".join([*lines, f"Score: {score}."] if any(scores.values()) else lines))
        )
    return told


def _cost(events: Sequence[Event], roster: Sequence[UnitLine], side: Side) -> str:
    army = {unit.id: f"{unit.id} {unit.name}" for unit in roster if unit.side is side}
    wounds = sum(e.wounds for e in events if isinstance(e, Wounded) and e.unit in army)
    lost = dict.fromkeys(e.unit for e in events if isinstance(e, Destroyed) and e.unit in army)
    flights = (e.unit for e in events if isinstance(e, Moved) and e.how == "flight")
    fled = dict.fromkeys(unit for unit in flights if unit in army and unit not in lost)

    def named(units: Collection[str]) -> str:
        few = len(units) <= _MOST_NAMED_IN_A_TURN
        return listing(army[unit] for unit in units) if few else count(len(units), "unit")

    parts = [f"took {count(wounds, 'wound')}"] if wounds else []
    parts += [f"lost {named(lost)}"] if lost else []
    parts += [f"saw {named(fled)} flee"] if fled else []
    return f"{side.label} {listing(parts)}." if parts else ""


def luck(episodes: Sequence[Episode], roster: Sequence[UnitLine], side: Side) -> str:
    """Say how a side rolled. Successes and totals are told apart, as a hit is not worth a pip."""
    army = {unit.id for unit in roster if unit.side is side}
    rolls = [e for e in _events(episodes) if isinstance(e, Roll) and e.unit in army and e.dice]
    judged = [roll for roll in rolls if roll.expected is not None]
    parts = []
    if checks := [roll for roll in judged if not roll.summed]:
        made, due = sum(r.result for r in checks), sum(r.expected or 0 for r in checks)
        verdict = _verdict(checks)
        dice = count(sum(len(roll.dice) for roll in checks), "die", "dice")
        successes = count(made, "success", "successes")
        parts.append(f"{successes} on {dice}, where the odds gave {number(due)} ({verdict})")
    if totals := [roll for roll in judged if roll.summed]:
        better = sum(roll.luck > 1e-9 for roll in totals)
        worse = sum(roll.luck < -1e-9 for roll in totals)
        parts.append(f"{count(better, 'total')} better than average and {worse} worse")
    return f"{side.label} rolled {'; '.join(parts) or 'nothing that has odds'}."


def _verdict(checks: Sequence[Roll]) -> str:
    """Put luck into a word. Each step from even is a whole standard deviation."""
    variance = sum((due := roll.expected or 0) * (1 - due / len(roll.dice)) for roll in checks)
    steps = int(sum(roll.luck for roll in checks) / variance**0.5) if variance > 1e-9 else 0
    return _VERDICTS[2 + max(-2, min(steps, 2))]


def _events(episodes: Sequence[Episode]) -> list[Event]:
    return [event for episode in episodes for event in episode.events]
