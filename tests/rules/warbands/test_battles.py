"""Whole battles, with the invariants held at every step."""

import pytest

from rules.core.sides import Side
from rules.play.self_play import PLAYERS
from tests.rules.warbands.invariants import play_checked, random_typist


@pytest.mark.parametrize("player", [PLAYERS["random"], random_typist])
def test_a_random_battle_finishes(player):
    assert play_checked(dict.fromkeys(Side, player), 1).turn > 1


@pytest.mark.parametrize("side", Side)
def test_the_computer_beats_a_random_player(side):
    players = {side: PLAYERS["ai"], side.enemy: PLAYERS["random"]}
    assert play_checked(players, 0).result.winner is side
