"""The numbers that dice must reach (K2, K18, K21)."""

BEST_STAT = 10
_WOUND_NUMBERS = {-1: 3, 0: 4, 1: 5, 2: 6, 3: 6}
"""These are the numbers to wound, by Toughness less Strength."""
_EASIEST = 2


def to_wound(strength: int, toughness: int) -> int | None:
    """Give the number to wound, or None for the table's N, when hits cannot wound."""
    tougher_by = toughness - min(strength, BEST_STAT)
    return _EASIEST if tougher_by < min(_WOUND_NUMBERS) else _WOUND_NUMBERS.get(tougher_by)


def to_hit(weapon_skill: int, enemy_skill: int) -> int:
    """Give the number to hit: 5 for level skill, and one more or less for each two points."""
    return max(5 - (weapon_skill - enemy_skill + 1) // 2, _EASIEST)


def to_shoot(ballistic_skill: int) -> int:
    return 7 - ballistic_skill
