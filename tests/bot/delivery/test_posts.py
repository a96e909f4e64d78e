"""Posts and replies that Discord limits, holds up, or takes without saying so."""

import aiohttp
import pytest
from simcord.backend.errors import BackendError
from simcord.http import router

from tests.conformance.test_trouble import stalled
from tests.support.club import APART, HOUR, labels, said, text_of
from tests.support.wire import times_posted

LIMITED = "Discord has limited file uploads on this server"


def limit_uploads(club):
    dispatch = router.dispatch

    def limited(*request, files=None, **rest):
        if files:
            raise BackendError(403, 400001, "Access to file uploads has been limited")
        return dispatch(*request, files=files, **rest)

    club.monkeypatch.setattr(router, "dispatch", limited)


async def test_where_uploads_are_limited_a_post_keeps_its_words_and_buttons(club):
    await club.begin(APART)
    buttons = labels(club.post)
    limit_uploads(club)
    assert "⚠" not in await club.order(club.red, "R1 advance 3")
    assert "advances 3" in text_of(club.post)
    assert LIMITED in text_of(club.post)
    assert labels(club.post) == [label.replace("R", "B") for label in buttons]
    assert club.pings[-1] == [club.blue.id]


async def test_where_uploads_are_limited_the_panel_still_gives_orders(club):
    limit_uploads(club)
    await club.begin(APART)
    assert LIMITED in await club.says(club.red, "board")
    preview = await club.slash(club.red, "order", text="R1 advance 3", preview=True)
    assert LIMITED in said(preview)
    await club.red.click(preview.response, label="Confirm")
    assert await club.where("R1") == [20, 8]


@pytest.mark.parametrize("restart", [False, True])
async def test_a_post_whose_answer_is_lost_is_not_made_again(club, restart):
    await club.begin(APART, deadline=8)
    send = club.bot.publisher.channels.send

    async def unanswered(*message):
        await send(*message)
        raise aiohttp.ServerDisconnectedError

    with club.monkeypatch.context() as patch:
        patch.setattr(club.bot.publisher.channels, "send", unanswered)
        await club.order(club.red, "R1 advance 3")
    await (club.restart(down_for=HOUR) if restart else club.env.advance_time(HOUR))
    assert times_posted(club, "advances 3") == 1
    assert all(entry.posted for entry in await club.log())


async def test_time_starts_when_a_post_that_was_held_up_is_made(club):
    await club.begin(APART, deadline=2)
    with stalled(club):
        await club.order(club.red, "R1 advance 3")
        await club.env.advance_time(HOUR / 6)
    await club.env.advance_time(2 * HOUR - 60)
    assert await club.revision() == 2
    await club.env.advance_time(120)
    assert "Blue ran out of time" in text_of(club.post)


async def test_no_access_names_what_a_private_thread_and_a_voice_chat_need(club):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    reply = await club.says(club.red, "battle start")
    assert "private thread, mention me" in reply
    assert "Connect in a voice chat" in reply


async def test_a_command_for_servers_says_so_in_its_contexts(club):
    tree = club.bot.tree
    sent = {each.name: each.to_dict(tree) for each in tree.get_commands()}
    for_servers = {name for name, each in sent.items() if not each["dm_permission"]}
    assert {"army", "faction", "order"} < for_servers
    assert {name for name, each in sent.items() if each["contexts"] == [0]} == for_servers
