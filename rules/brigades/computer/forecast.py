"""Plays a fight through many times in plain numbers, to see how it is likely to end."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rules.brigades.mechanics.fighting.melee import PURSUIT_STEP

_TRIALS = 160

Losses = tuple[float, ...]
"""This holds the chances that a unit loses no stand, one stand, and so on."""


class Fighter(NamedTuple):
    sign: int
    """This is 1 for the units of one side, and −1 for those of the other."""
    stands: int
    stand_hits: int
    carried: int
    support: int
    pursues: bool
    retreats: bool


class Blow(NamedTuple):
    """One unit's attacks on another. Both are given by their places in the list of fighters."""

    attacker: int
    target: int
    stands: int
    dice: float
    chance: float
    """Each die of the first round has this chance of an unsaved hit."""
    later_dice: float
    later_chance: float
    """After the first round there is no charge bonus, and no cover."""


class Shots(NamedTuple):
    target: int
    dice: int
    chance: float


@lru_cache(maxsize=8192)
def forecast(
    fighters: tuple[Fighter, ...],
    blows: tuple[Blow, ...],
    shots: tuple[Shots, ...] = (),
    head_start: int = 0,
    rounds: int = 4,
) -> tuple[Losses, ...]:
    """Say how each fighter comes out of a fight.

    A winner always pursues if it can. The dice are the same each time, and are not the battle's.
    """
    luck = np.random.default_rng(0)
    columns = zip(*fighters, strict=True)
    sign, stands, stand_hits, carried, support, pursues, retreats = map(np.array, columns)
    attacker, target, touching, dice, chance, later_dice, later_chance = map(
        np.array, zip(*blows, strict=True)
    )
    stamina, onto = stands * stand_hits, np.eye(len(fighters), dtype=int)[target]
    taken = np.tile(carried, (_TRIALS, 1))
    for each in shots:
        taken[:, each.target] += luck.binomial(each.dice, each.chance, _TRIALS)
    taken = np.minimum(taken, stamina)
    margin = head_start - (taken - carried) @ sign
    fighting, bonus = taken < stamina, np.zeros_like(taken)
    for _ in range(rounds):
        striking = np.minimum((stands - taken // stand_hits)[:, attacker], touching)
        striking *= fighting[:, attacker] & fighting[:, target]
        rolled = (striking * (dice / touching + bonus[:, attacker])).round().astype(int)
        hits = np.minimum(luck.binomial(rolled, chance) @ onto, stamina - taken)
        margin = margin + (support * fighting - hits) @ sign
        lead = margin[:, np.newaxis] * sign
        losers, winners = fighting & (lead < 0), fighting & (lead > 0)
        taken = np.where(losers & ~retreats, stamina, taken + hits)
        pursuers = winners & pursues & (taken < stamina)
        retreat = -(-abs(margin) // losers.sum(axis=1).clip(1))
        bonus = pursuers * (1 + retreat // PURSUIT_STEP)[:, np.newaxis]
        fighting = (pursuers | losers) & (taken < stamina) & pursuers.any(axis=1, keepdims=True)
        if not fighting.any():
            break
        margin, dice, chance = np.zeros_like(margin), later_dice, later_chance
    return tuple(tuple((np.bincount(lost) / _TRIALS).tolist()) for lost in (taken // stand_hits).T)
