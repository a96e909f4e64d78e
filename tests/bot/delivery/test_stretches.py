"""When an order edits the current post, and when it makes a new one."""

import aiohttp
import pytest

from bot.delivery import stretches
from db.database import Outage
from tests.support import limits
from tests.support.club import APART, HOUR, labels, text_of, unit
from tests.support.wire import times_posted

EDITS = "/channels/*/messages/*"
RED_ACTS_ON = [*(unit(f"R{n}", 10 * n, 5) for n in range(1, 6)), unit("B1", 20, 35)]


@pytest.fixture
async def post(club):
    """The post of a stretch in which Red has moved R2, and has three units left to move."""
    await club.begin(RED_ACTS_ON)
    await club.order(club.red, "R1 advance 1")
    await club.order(club.blue, "B1 advance 1")
    await club.order(club.red, "R2 advance 2")
    return club.post


async def test_an_order_within_a_stretch_edits_the_post_and_replaces_its_board(club, post):
    before = await post.attachments[0].read()
    await club.order(club.red, "R3 advance 3")
    assert club.post.id == post.id
    (board,) = club.post.attachments
    assert await board.read() != before
    assert [f"advances {n}" in text_of(club.post) for n in (1, 2, 3)] == [True] * 3
    kinds = [each.to_dict()["type"] for each in club.post.components]
    assert kinds[:4] == [limits.TEXT, limits.GALLERY, limits.TEXT, limits.ROW]


async def test_only_a_post_that_pings_notifies_and_old_posts_lose_their_prompt(club, post):
    _, opening, to_blue, to_red = club.posts
    assert club.pings[-2:] == [[club.blue.id], [club.red.id]]
    assert not to_blue.flags.silent
    assert labels(to_blue) == ["Step through"]
    assert club.blue.mention not in text_of(to_blue)
    assert to_blue.attachments
    assert "Orders" in labels(to_red)
    assert not opening.edited_at  # It holds the hash of the seed.
    await club.concede(club.red)
    assert club.post.flags.silent


@pytest.mark.parametrize(("messages", "edited"), [(2, True), (3, False)])
async def test_talk_buries_a_post(club, post, messages, edited):
    for _ in range(messages):
        await club.spectator.send(club.channel, "Ooh.")
    await club.order(club.red, "R3 advance 3")
    assert ("advances 3" in text_of(club.post)) != edited
    assert [times_posted(club, f"advances {n}") for n in (2, 3)] == [1, 1]


async def test_receipts_do_not_pile_up_under_the_post(club, post):
    await club.order(club.red, "R3 advance 3")
    private = [each for each in club.channel.history(viewer=club.red) if each.id > post.id]
    assert [text_of(each) for each in private] == ["✓ `R3 advance 3`"]


async def test_a_full_post_is_left_as_it_is(club, post):
    club.monkeypatch.setattr(stretches, "LONG_STORY", 70)
    await club.order(club.red, "R3 advance 3")
    assert club.post.id != post.id
    assert "advances 2" not in text_of(club.post)


async def test_a_new_turn_has_a_new_post(club):
    await club.begin(APART, opponent=None, level="easy")
    while (await club.session()).state.turn < 5:
        await club.order(club.red, "pass")
    await club.order(club.red, "pass")
    reports = [post.components[0].content for post in club.posts[2:]]
    assert all(sum(f"Turn {n} ·" in report for n in (3, 4, 5)) <= 1 for report in reports)
    assert sum("Turn 4 ·" in report for report in reports) == 1


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 50083), (404, 10008)])
async def test_a_post_that_cannot_be_edited_is_followed_by_a_new_one(club, post, status, code):
    club.env.inject_error("PATCH", EDITS, status=status, code=code, times=None)
    assert "⚠" not in await club.order(club.red, "R3 advance 3")
    assert "advances 3" in text_of(club.post)
    assert [times_posted(club, f"advances {n}") for n in (2, 3)] == [1, 1]


async def test_a_deleted_post_is_not_told_again(club, post):
    await club.bot.http.delete_message(club.channel.id, post.id)
    await club.order(club.red, "R3 advance 3")
    assert "advances 3" in text_of(club.post)
    assert not times_posted(club, "advances 2")


async def test_a_post_of_the_first_release_is_never_edited(club, post):
    await club.bot.http.delete_message(club.channel.id, post.id)
    old = await club.bot.get_partial_messageable(club.channel.id).send("R2 Infantry advances 2.")
    await club.order(club.red, "R3 advance 3")
    assert (club.posts[-2].id, club.posts[-2].edited_at) == (old.id, None)
    assert "advances 3" in text_of(club.post)


@pytest.mark.parametrize("failure", [aiohttp.ServerDisconnectedError(), Outage("the disk is full")])
async def test_an_edit_that_was_made_and_not_marked_is_not_told_again(club, post, failure):
    edit = club.bot.publisher.channels.edit

    async def unanswered(*message):
        await edit(*message)
        raise failure

    with club.monkeypatch.context() as patch:
        patch.setattr(club.bot.publisher.channels, "edit", unanswered)
        await club.order(club.red, "R3 advance 3")
    for _ in range(10):
        await club.spectator.send(club.channel, "Ooh.")
    await club.restart(down_for=HOUR)
    assert times_posted(club, "advances 3") == 1
    assert all(entry.posted for entry in await club.log())
    club.expected_faults = (
        [f"Nothing can be saved: {failure}"] if isinstance(failure, Outage) else []
    )


async def test_the_post_that_hands_over_leads_with_all_that_its_reader_has_missed(club):
    archers = unit("R2", 20, 20, properties=["Longbow"], models=40, width=20)
    enemies = [unit("B1", 50, 35), unit("B2", 20, 27, models=1, width=1)]
    await club.begin([unit("R1", 40, 5), archers, unit("R3", 50, 5), unit("R4", 5, 5), *enemies])
    for member, order in [(club.red, "R1 hold"), (club.blue, "pass"), (club.red, "R2 shoot B2")]:
        await club.order(member, order)
    assert text_of(club.post).startswith("**Lost:** 🔵 B2 Infantry")
    while club.pings[-1] != [club.blue.id]:
        await club.order(club.red, "pass")
    assert text_of(club.post).startswith("-# Since Blue's last order\n**Lost:** 🔵 B2 Infantry")
    assert "shoots" not in text_of(club.post)


async def test_the_score_says_who_holds_objectives(club):
    await club.begin(
        [unit("R1", 30, 20), unit("B1", 50, 35)], {"scenario": "objectives", "turn": 2}
    )
    await club.order(club.red, "R1 hold")
    await club.order(club.blue, "B1 hold")
    assert "**Score:** ann 50 (holds 1 objective), bob 0\n" in text_of(club.post)


async def test_a_battle_can_have_a_post_for_every_activation(club):
    await club.begin(APART, opponent=None, level="easy")
    await club.sql(
        "UPDATE games SET terms = json_set(terms, '$.post_each_activation', json('true'))"
    )
    posts, revision = len(club.posts), await club.revision()
    await club.order(club.red, "pass")
    assert len(club.posts) - posts == await club.revision() - revision > 2
    assert all(post.attachments for post in club.posts[posts:])
    await club.concede(club.red)
    await club.red.click(club.post, label="Rematch")
    assert (await club.session()).game.terms.post_each_activation
