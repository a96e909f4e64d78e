"""How many public posts a battle of each game makes, at its usual size."""

import pytest

from rules.play.self_play import random_player
from rules.registry import RULESETS
from tests.support.post_counts import count_posts


def hasty_player(ruleset, state, side, luck):
    """Pass half of the time, which keeps the test quick. scripts/count_posts.py plays in full."""
    if luck.random() < 0.5:
        return ruleset.late_order(state, side)
    return random_player(ruleset, state, side, luck)


@pytest.mark.parametrize("key", RULESETS)
async def test_a_whole_battle_against_the_computer_makes_few_posts(club, key):
    counts = [posts for posts, _ in await count_posts(club, RULESETS[key], hasty_player, 1, "easy")]
    assert sum(counts) <= 40
    assert max(counts) <= 3


@pytest.mark.parametrize("key", RULESETS)
async def test_a_hand_off_between_two_people_makes_one_or_two_posts(club, key):
    counts = await count_posts(club, RULESETS[key], hasty_player, 1, hand_offs=6)
    assert {posts for posts, hand_off in counts if hand_off} <= {1, 2}
    assert max(posts for posts, _ in counts) <= 3
