"""Rolls an attack, a handful at a time as at the table."""

from collections import Counter
from dataclasses import dataclass

from rules.core.chance.checks import Amount
from rules.core.chance.dice import Dice
from rules.core.text.words import count
from rules.notation.attacks.attack import THROUGH, Attack, Damage, Step


@dataclass(frozen=True)
class Handful:
    """Some dice of an attack as they fell, and what came of them."""

    label: str
    outcome: str
    faces: tuple[int, ...] = ()
    needs: int | None = None
    rerolled: tuple[tuple[int, int], ...] = ()
    notes: tuple[str, ...] = ()


def roll_attack(attack: Attack, dice: Dice) -> tuple[int, list[Handful]]:
    handfuls: list[Handful] = []
    faces, total = _roll(attack.dice, dice)
    if faces:
        handfuls.append(Handful(str(attack.dice).lower(), count(total, "die", "dice"), faces))
    waiting = Counter({attack.start: total})
    for step in attack.steps:
        if waiting[step.name]:
            handfuls.append(_throw(step, waiting, dice))
    through = waiting[THROUGH]
    if attack.damage and through:
        return _damage(attack.damage, through, dice, handfuls), handfuls
    return through, handfuls


def tally(number: int, counts: str) -> str:
    """Say how many there are of what an attack counts: "3 hits", "3 unsaved" or "3 slain"."""
    return count(number, counts) if counts in ("hit", "wound") else f"{number} {counts}"


def _roll(amount: Amount, dice: Dice) -> tuple[tuple[int, ...], int]:
    faces = tuple(dice.roll(amount.sides) for _ in range(amount.dice))
    return faces, sum(faces) + amount.plus


def _throw(step: Step, waiting: Counter[str], dice: Dice) -> Handful:
    first = [dice.roll(6) for _ in range(waiting[step.name])]
    faces = tuple(dice.roll(6) if face in step.rerolls else face for face in first)
    rerolled = tuple(pair for pair in zip(first, faces, strict=True) if pair[0] in step.rerolls)
    noted: Counter[str] = Counter()
    for face in faces:
        for route in step.routes(face):
            _, sent = _roll(route.dice, dice)
            waiting[route.to] += sent
            noted[route.note] += sent
    outcome = tally(sum(bool(step.routes(face)) for face in faces), step.counts)
    notes = tuple(count(number, note) for note, number in noted.items() if note)
    label = f"{step.name} {step.needs}+"
    return Handful(label, outcome, faces, step.needs, rerolled, notes)


def _damage(damage: Damage, wounds: int, dice: Dice, handfuls: list[Handful]) -> int:
    rolls = [_roll(damage.amount, dice) for _ in range(wounds)]
    points = [damage.points(total) for _, total in rolls]
    if points != [1] * wounds or damage.amount.dice:
        shown = tuple(points) if damage.amount.dice else ()
        working = "" if shown else f"{wounds} × {points[0]} → "
        handfuls.append(Handful("damage", f"{working}{sum(points)} in all", shown))
    for ward in damage.wards:
        if sum(points):
            thrown = _throw(ward, Counter({ward.name: sum(points)}), dice)
            faces = iter(thrown.faces)
            points = [sum(next(faces) < ward.needs for _ in range(each)) for each in points]
            handfuls.append(thrown)
    if not damage.wounds:
        return sum(points)
    slain = carried = 0
    for each in points:
        fallen, carried = divmod(carried + each, damage.wounds)
        if fallen and not damage.spills:
            fallen, carried = 1, 0
        slain += fallen
    if damage.models and slain >= damage.models:
        return damage.models
    if carried:
        left = f"{damage.wounds - carried} of {damage.wounds} Wounds left"
        handfuls.append(Handful("wounded model", left))
    return slain
