"""Channels, threads and messages that go, shut or refuse; and players who leave."""

import discord
import pytest

from bot.messages import message
from tests.support.club import APART, ARMIES, DAY, HOUR, labels, said, text_of
from tests.support.wire import times_posted

POSTS = "/channels/*/messages"
CANNOT_BE_MADE = "Game 1 has a post that cannot be made"


async def into_a_thread(club):
    await club.slash(club.red, "battle start", opponent=club.blue, army=ARMIES[0], thread=True)
    (club.channel,) = club.channel.threads
    await club.blue.click(club.post, label="Accept")
    await club.blue.select(club.post, [ARMIES[1]])


async def test_a_channel_that_was_deleted_in_downtime_is_noticed_at_the_next_reminder(club):
    await club.begin(APART)
    club.env.inject_error("POST", POSTS, status=404, code=10003, times=None)
    await club.env.advance_time(5 * DAY)
    assert "channel was deleted" in await club.says(club.red, "battle list")
    assert len(club.pings) == 5  # The challenge, the board, one reminder and two direct messages.


async def test_a_deleted_post_costs_nothing_as_the_board_has_its_buttons(club):
    await club.begin(APART)
    await club.moderator.delete(club.post)
    board = (await club.slash(club.red, "board")).response
    assert "✋" not in said(await club.red.click(board, label="Orders"))
    await club.order(club.red, "R1 advance 3")
    assert "advances 3" in text_of(club.post)


async def test_a_deleted_challenge_can_be_ended_or_left_to_expire(club, caplog):
    for expires in (False, True):
        assert "✓" in await club.says(club.red, "battle start")
        await club.moderator.delete(club.post)
        assert "`/battle end`" in await club.says(club.red, "battle status")
        await (club.env.advance_time(DAY + 1) if expires else club.slash(club.red, "battle end"))
    assert "✓" in await club.says(club.red, "battle start")
    assert caplog.text.count("could not be edited") == 2


async def test_a_reminder_reaches_an_archived_thread_that_a_new_bot_has_never_seen(club):
    await into_a_thread(club)
    await club.bot.http.edit_channel(club.channel.id, archived=True)
    await club.restart()
    club.bot.get_guild(club.guild.id)._clear_threads()
    assert not club.bot.get_channel(club.channel.id)
    await club.env.advance_time(DAY)
    assert times_posted(club, "⏳") == 2


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (400, 50083, "thread is locked"),
        (403, 160005, "thread is locked"),
        (403, 50013, "Attach Files"),
        (403, 50001, "View Channel"),
        (503, 0, "Discord did not take"),
    ],
)
async def test_a_post_that_is_shut_out_says_why_and_is_made_when_it_can_be(
    club, status, code, cause
):
    await club.begin(APART)
    club.env.inject_error("POST", POSTS, status=status, code=code, times=4)
    assert cause in await club.says(club.red, "order", text="R1 advance 3")
    assert cause in await club.says(club.blue, "order", text="B1 advance 2")
    await club.env.advance_time(HOUR)
    assert ["advances 3" in text_of(post) for post in club.posts[2:]] == [True, False]
    assert "advances 2" in text_of(club.post)
    assert all(post.attachments for post in club.posts[2:])


async def test_a_channel_that_stays_shut_is_tried_less_often_and_nobody_runs_out_of_time(club):
    await club.begin(APART, deadline=2)
    club.env.inject_error("POST", POSTS, status=403, code=50001, times=None)
    await club.order(club.red, "R1 advance 3")
    await club.restart(down_for=DAY)
    tries = len(club.pings)
    await club.env.advance_time(DAY + 5 * HOUR)
    assert len(club.pings) - tries == 4

    club.env.backend.faults.clear()
    await club.slash(club.blue, "board")
    await club.env.advance_time(2 * HOUR - 60)
    assert await club.revision() == 2
    await club.env.advance_time(120)
    assert "Blue ran out of time" in text_of(club.post)


@pytest.mark.parametrize(
    ("denied", "thread", "named"),
    [
        (["attach_files"], False, "Attach Files."),
        (["send_messages", "attach_files"], False, "Send Messages"),
        (["create_public_threads"], True, "Create Public Threads."),
        (["send_messages_in_threads"], True, "Send Messages In Threads."),
    ],
)
async def test_the_permissions_that_a_channel_denies_are_named_at_the_start(
    club, denied, thread, named
):
    overwrite = discord.PermissionOverwrite(**dict.fromkeys(denied, False))
    club.channel = club.guild.create_text_channel(
        "plain", overwrites={club.guild.default_role: overwrite}
    )
    assert named in await club.says(club.red, "battle start", thread=thread)
    assert not await club.sql("SELECT 1 FROM games")


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (413, 40005)])
async def test_a_post_that_discord_rejects_is_made_again_without_its_board(club, status, code):
    await club.begin(APART)
    club.env.inject_error("POST", POSTS, status=status, code=code)
    await club.order(club.red, "R1 advance 3")
    assert "R1 Infantry advances 3" in text_of(club.post)
    assert not club.post.attachments
    assert club.pings[-1] == [club.blue.id]
    assert labels(club.post) == ["Orders", "Step through"]
    club.expected_faults = [CANNOT_BE_MADE]


async def test_a_board_that_cannot_be_drawn_does_not_keep_back_the_result_or_the_seed(club):
    await club.begin(APART)
    club.monkeypatch.setattr(message, "draw_board", lambda scene: 1 / 0)
    await club.concede(club.red)
    assert "Blue wins" in text_of(club.post)
    assert (await club.session()).game.seed.hex() in text_of(club.post)
    club.expected_faults = [CANNOT_BE_MADE]


async def test_a_report_that_a_word_filter_blocks_still_tells_the_next_player(club):
    await club.begin(APART)
    club.env.inject_error("POST", POSTS, status=400, code=200000, times=2)
    await club.order(club.red, "R1 advance 3")
    assert "Red has acted, but I could not post the report" in text_of(club.post)
    assert club.pings[-1] == [club.blue.id]

    club.env.inject_error("POST", POSTS, status=400, code=200000, times=3)
    await club.order(club.blue, "B1 advance 3")
    await club.order(club.red, "R2 advance 1")
    assert "advances 1" in text_of(club.post)
    club.expected_faults = [CANNOT_BE_MADE] * 5


async def test_a_reply_that_discord_rejects_is_owned_up_to(club):
    await club.slash(club.red, "battle start")
    rejection = {"status": 400, "code": 50035, "message": "No"}
    club.env.inject_error("PATCH", "/webhooks/*", **rejection)
    assert "went wrong" in said(await club.blue.click(club.post, label="Accept"))
    assert "A challenge" in text_of(club.posts[0])
    club.env.inject_error("PATCH", "/webhooks/*", **rejection)
    assert "went wrong" in await club.says(club.red, "battle list")
    club.expected_faults = [
        "A reply was not delivered: 400 Bad Request (error code: 50035): No"
    ] * 2


async def test_when_a_player_has_left_their_opponent_is_told_once_and_can_end_alone(club):
    await club.begin(APART)
    await club.order(club.red, "R1 hold")
    club.guild.remove_member(club.blue)
    await club.env.advance_time(5 * DAY)
    assert times_posted(club, "bob (Blue) has left the server") == 1
    assert not times_posted(club, "⏳")
    assert club.pings[-1] == [club.red.id]
    assert "✋" in await club.says(club.spectator, "battle end")
    await club.slash(club.red, "battle end")
    assert "ended by ann, since bob has left the server" in text_of(club.post)


async def test_a_player_is_not_taken_to_have_left_because_discord_fails(club):
    await club.begin(APART)
    club.env.inject_error("GET", "/guilds/*/members/*", status=500)
    await club.slash(club.red, "battle end")
    assert "do you agree" in text_of(club.post)
