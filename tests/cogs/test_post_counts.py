"""How many public posts a battle of each game makes, at its usual size."""

import pytest

from rules.play.self_play import random_player
from rules.registry import RULESETS
from tests.support.post_counts import count_posts


@pytest.mark.parametrize("key", RULESETS)
async def test_a_whole_battle_against_the_computer_makes_few_posts(club, key):
    counts = [
        posts for posts, _ in await count_posts(club, RULESETS[key], random_player, 1, "easy")
    ]
    assert sum(counts) <= 40
    assert max(counts) <= 3


@pytest.mark.parametrize("key", RULESETS)
async def test_a_hand_off_between_two_people_makes_one_or_two_posts(club, key):
    counts = await count_posts(club, RULESETS[key], random_player, 1, hand_offs=6)
    assert {posts for posts, hand_off in counts if hand_off} <= {1, 2}
    assert max(posts for posts, _ in counts) <= 3
