"""A moderator who acts for a player, and a deadline that does."""

import pytest

from tests.support.audit import assert_replays
from tests.support.club import APART, DAY, HOUR, text_of, unit
from tests.support.wire import everything_in, times_posted

# Red is asked in the charge phase, and then again in the same turn. Blue cannot charge.
TWO_PHASES = [unit("R1", 20, 15), unit("B1", 20, 24, facing=0, activated=True)]


async def test_a_moderator_acts_for_an_absent_player_and_is_named(club):
    await club.begin(APART)
    assert "costs 9" in await club.says(club.moderator, "battle act", order="R1 advance 9")
    await club.slash(club.moderator, "battle act", order="R1 advance 3")
    assert text_of(club.post).startswith("mod, a moderator, acts for Red.")
    assert club.pings[-1] == [club.blue.id]
    log = await everything_in(await club.slash(club.spectator, "battle log"))
    assert "`R1 advance 3` (by mod, a moderator)" in log
    assert "mod (Red, moderator) · R1 advance 3" in log
    assert (await club.session()).versus == "ann (Red) against bob (Blue)"
    await assert_replays(club.bot.sessions, 1)


@pytest.mark.parametrize(
    ("who", "options", "cause"),
    [
        ("blue", {"order": "R1 hold"}, "Only a moderator"),
        ("spectator", {}, "Only a moderator"),
        ("moderator", {"side": "blue"}, "is not another player whom the battle is waiting for"),
    ],
)
async def test_nobody_else_can_and_not_out_of_turn(club, who, options, cause):
    await club.begin(APART)
    assert cause in await club.says(getattr(club, who), "battle act", **options)
    assert await club.revision() == 1


async def test_a_moderator_moves_their_own_opponent_only_after_two_weeks_and_unrated(club):
    club.blue = club.moderator
    await club.begin(APART)
    await club.order(club.red, "R1 hold")
    await club.order(club.moderator, "B1 hold")
    await club.env.advance_time(13 * DAY)
    assert "You have a stake" in await club.says(club.moderator, "battle act")
    await club.env.advance_time(DAY + HOUR)
    assert "✓" in await club.says(club.moderator, "battle act")
    assert "not waiting for another player" in await club.says(club.moderator, "battle act")
    await club.concede(club.red)
    assert "0 wins" in await club.says(club.moderator, "record")


async def test_a_moderator_finishes_a_deployment_without_seeing_it(club):
    await club.begin(map="Miller's Green")
    await club.order(club.red, "R1 deploy 33.5,4")
    assert "which `side`" in await club.says(club.moderator, "battle act")
    probe = await club.says(club.moderator, "battle act", side="red", order="R2 deploy 33.5,4")
    assert "is secret" in probe
    reply = await club.slash(club.moderator, "battle act", side="red")
    log = await everything_in(await club.slash(club.moderator, "battle log"))
    assert "acts for Red" in text_of(club.post)
    assert "acts for Red" in log
    assert "33.5" not in await everything_in(reply) + text_of(club.post) + log
    await club.order(club.blue, "auto deploy; ready")
    assert await club.where("R1") == [33.5, 4]


@pytest.mark.parametrize("by_moderator", [False, True])
async def test_an_absent_player_is_not_waited_for_again_in_the_same_turn(club, by_moderator):
    await club.begin(TWO_PHASES, {"phase": "charge"}, deadline=48)
    if by_moderator:
        await club.slash(club.moderator, "battle act")
    else:
        await club.env.advance_time(48 * HOUR + 60)
        assert times_posted(club, "⏳") == 1
    assert [(each.side, each.order_text) for each in (await club.log())[1:]] == [
        ("red", "pass")
    ] * 2
    assert club.pings[-2:] == [[], [club.red.id]], "A new turn is asked for afresh."


async def test_a_late_answer_to_a_charge_does_not_cost_the_turn_that_follows(club):
    units = [unit("R1", 20, 15), unit("R2", 40, 15), unit("B1", 20, 24), unit("B2", 40, 24)]
    await club.begin(units, {"phase": "charge"}, deadline=6)
    await club.order(club.red, "R1 charge B1")
    await club.env.advance_time(6 * HOUR + 60)
    assert await club.revision() == 3
    assert (await club.session()).decision.sides == ("blue",)


async def test_a_request_to_take_back_a_very_long_order_fits_in_a_message(club):
    await club.begin(APART)
    await club.order(club.red, "R1 advance 3")
    await club.order(club.blue, "B1 advance 3")
    await club.sql("UPDATE log SET order_text = ? WHERE revision = 2", "R1 left 1; " * 500)
    await club.slash(club.red, "battle undo")
    assert "and the 1 order after it" in text_of(club.post)
