"""Refuses what is too big, endless or senseless to roll, before any die is thrown."""

from rules.core.refusals import Illegal, Malformed
from rules.notation.attacks.attack import Attack, highest
from rules.notation.rolls import (
    D66,
    Artillery,
    Check,
    Expression,
    Pool,
    Product,
    Purpose,
    Quotient,
    Roll,
    Scatter,
    Span,
    Stage,
    Sum,
    Verdict,
    parts,
    pools,
)

MAX_CHARACTERS = 500
MAX_ROLLS = 20
MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_STAGES = 6
MAX_BRACKETS = 10
MAX_NUMBER = 1_000_000
MAX_RESULT = 1_000_000_000
MAX_FACES = 250_000
"""A request may show this many faces, if every die is re-rolled, exploded and passed on."""


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Illegal(f"That is {len(text):,} characters, and the limit is {MAX_CHARACTERS}.")


def check_repeats(rolls: int) -> None:
    if not 1 <= rolls <= MAX_ROLLS:
        raise Illegal(f"That is {rolls:,} rolls. Ask for 1 to {MAX_ROLLS} at a time.")


def check_dice(dice: int, sides: int = 6) -> None:
    if not 1 <= dice <= MAX_DICE:
        raise Illegal(f"A roll takes 1 to {MAX_DICE:,} dice.")
    if not 1 <= sides <= MAX_SIDES:
        raise Illegal(f"A die has 1 to {MAX_SIDES:,} sides.")


def check_rolls(rolls: list[Roll]) -> None:
    check_repeats(len(rolls))
    for roll in dict.fromkeys(rolls):
        if not _dice(roll) and not isinstance(roll, Attack):
            raise Malformed("Each roll needs dice, as in “2d6+1”.")
        check_dice(_dice(roll))
        for pool in pools(roll):
            _check_pool(pool)
    if sum(map(_most_faces, rolls)) > MAX_FACES:
        raise Illegal(
            f"With its re-rolls and extra dice, that could take over {MAX_FACES:,} dice. "
            "Roll fewer, or explode once with “e6”."
        )
    for roll in dict.fromkeys(rolls):
        if isinstance(roll, Expression):
            bounds(roll)


def bounds(roll: Expression) -> tuple[int, int]:
    """Find numbers that the result cannot go below or above, and refuse them if they are huge."""
    match roll:
        case int():
            return roll, roll
        case D66():
            return 11, 66
        case Pool():
            return _pool_bounds(roll)
        case Check(total):
            bounds(total)
            return 0, 1
        case Quotient(dividend):
            low, high = map(roll.of, bounds(dividend))
            return low, high
        case Sum(terms):
            ends = [sorted(sign * end for end in bounds(term)) for sign, term in terms]
            return _within_reason(sum(low for low, _ in ends), sum(high for _, high in ends))
        case Product(factors):
            so_far = 1, 1
            for factor in map(bounds, factors):
                so_far = _within_reason(*(left * right for left in so_far for right in factor))
            return so_far


def _within_reason(*results: int) -> tuple[int, int]:
    if max(map(abs, results)) > MAX_RESULT:
        raise Illegal(f"That could come to more than {MAX_RESULT:,}, which is the limit.")
    return min(results), max(results)


def _pool_bounds(pool: Pool) -> tuple[int, int]:
    most = pool.kept
    for stage in pool.stages:
        most *= 1 + stage.extra_dice
    return (0, most) if pool.stages[0].target else (pool.kept, most * pool.sides)


def _dice(roll: Roll) -> int:
    match roll:
        case Pool(dice):
            return dice
        case D66() | Scatter() | Artillery():
            return 2
        case Attack(dice=attacks):
            return highest(attacks)
    return sum(map(_dice, parts(roll)))


def _most_faces(roll: Roll) -> int:
    match roll:
        case Pool(dice):
            faces = 0
            for stage in roll.stages:
                faces += dice * (1 + bool(stage.reroll) + stage.extra_dice)
                dice *= 1 + stage.extra_dice
            return faces
        case Check(total, second_try=second_try):
            return _most_faces(total) * (1 + second_try)
        case Attack(steps=steps, damage=damage):
            each = 2 * len(steps) + (
                2 * roll.most_damage * (1 + len(damage.wards)) if damage else 0
            )
            return max(roll.most_through, highest(roll.dice)) * each
        case Sum() | Product() | Quotient():
            return sum(map(_most_faces, parts(roll)))
    return 2


def _check_pool(pool: Pool) -> None:
    first, *later = pool.stages
    if len(pool.stages) > MAX_STAGES:
        raise Illegal(f"A chain can have {MAX_STAGES} stages at most.")
    if not 1 <= pool.kept <= pool.dice:
        raise Illegal(f"You cannot keep {pool.kept:,} of {pool.dice:,} dice.")
    if any(stage.keep for stage in later):
        raise Illegal("Only the first stage of a chain can keep dice.")
    if first.keep and first.explosion and first.target:
        raise Illegal("Dice that explode and are kept can be added up, but not counted.")
    for stage in pool.stages:
        _check_target(stage, pool.sides)
        _check_modifiers(stage, pool.sides)


def _check_target(stage: Stage, sides: int) -> None:
    if stage.target is None:
        if isinstance(stage.reroll, Verdict):
            raise Malformed("That re-roll needs a target, as in “20d6 4+ reroll misses”.")
        return
    out_of_reach = stage.target.edge > sides or not stage.target.faces_on(sides)
    # "Save 7+" is how players say that there is no save.
    if out_of_reach and stage.purpose is not Purpose.SAVE:
        raise Illegal(
            f"That target is off a d{sides}, which shows 1 to {sides}. "
            "To test a total, write “5d6 total 12+”."
        )


def _check_modifiers(stage: Stage, sides: int) -> None:
    if isinstance(stage.reroll, Span):
        if stage.reroll.faces_on(sides) == sides:
            raise Illegal(
                f"That re-rolls every face of a d{sides}. "
                "“r2” re-rolls 2 or less, and “reroll 6s” only 6s."
            )
        if not stage.reroll.faces_on(sides):
            raise Illegal(f"A d{sides} has no such face to re-roll.")
    if stage.explosion:
        if stage.explosion.repeats and stage.explosion.faces.faces_on(sides) == sides:
            raise Illegal(f"Every face of that d{sides} explodes, so the roll would never end.")
        if not stage.explosion.faces.faces_on(sides):
            raise Illegal(f"A d{sides} has no such face to explode.")
