"""Interactions that arrive together, twice, or too late."""

import pytest

from bot.connection.command_tree import TooLate
from db.games import Status
from tests.support.audit import assert_replays
from tests.support.club import APART, ARMIES, button, said, text_of, unit
from tests.support.wire import at_once, times_posted

ARCHERS = [unit("R1", 20, 15, properties=["Longbow"]), *APART[1:]]
FACE_TO_FACE = [unit("R1", 20, 15), unit("B1", 20, 24), unit("B2", 40, 35)]


async def test_a_double_click_rolls_once_and_the_second_is_told_so(club):
    await club.begin(FACE_TO_FACE, {"phase": "charge"})
    await club.order(club.red, "R1 charge B1")
    prompt = club.post
    async with at_once(club):
        presses = [await club.blue.click(prompt, label=button(prompt, "Flee")) for _ in range(2)]
    first, second = sorted(presses, key=lambda press: "✓" not in said(press))  # Either may win.
    assert "✓" in said(first)
    assert "already done" in said(second)
    assert second.ephemeral
    assert [entry.order_text for entry in await club.log()][1:] == ["R1 charge B1", "B1 flee"]
    assert times_posted(club, "flees") == 1


@pytest.mark.parametrize("command", ["pass", "battle undo"])
async def test_an_interaction_that_discord_delivers_twice_is_carried_out_once(club, command):
    await club.begin([*APART[:2], unit("R3", 50, 5), unit("B1", 20, 35, activated=True)])
    await club.order(club.red, "R1 hold")
    await club.order(club.red, "R2 hold")
    async with at_once(club, copies=2):
        result = await club.red.slash(club.channel, command)
    assert "✓" in said(result)
    assert await club.revision() == 4
    assert [type(error) for error in club.env.errors] == [TooLate]


@pytest.mark.parametrize("undo_first", [True, False])
async def test_after_an_undo_races_a_move_the_log_replays_to_the_stored_state(club, undo_first):
    await club.begin([*APART[:2], unit("B1", 20, 25, properties=["Longbow"])])
    start = (await club.session()).state
    await club.order(club.red, "R1 advance 3")
    race = [(club.red, "battle undo", {}), (club.blue, "order", {"text": "B1 shoot R1"})]
    async with at_once(club):
        for member, command, options in race[:: 1 if undo_first else -1]:
            await member.slash(club.channel, command, **options)
    assert await club.revision() == 3
    await assert_replays(club.bot.sessions, 1, start)


async def test_both_players_deploy_in_the_same_instant(club):
    await club.begin()
    async with at_once(club):
        for member in (club.red, club.blue):
            await member.slash(club.channel, "order", text="auto deploy; ready")
    assert "Turn 1" in text_of(club.post)
    assert times_posted(club, "has deployed") in (1, 2)
    assert times_posted(club, "are revealed") == 1
    await assert_replays(club.bot.sessions, 1)


async def test_two_challenges_and_two_acceptances_at_once_make_one_battle(club):
    async with at_once(club):
        starts = [await club.red.slash(club.channel, "battle start", army=army) for army in ARMIES]
    assert sorted("✓" in said(each) for each in starts) == [False, True]
    (challenge,) = club.posts
    async with at_once(club):
        presses = {
            name: await member.click(challenge, label="Accept")
            for name, member in (("bob", club.blue), ("cal", club.spectator))
        }
    (seated,) = (name for name, press in presses.items() if "has been accepted" not in said(press))
    assert (await club.session()).versus == f"ann (Red) against {seated} (Blue)"


async def test_two_concessions_at_once_count_as_one_result(club):
    await club.begin(APART)
    await club.order(club.red, "R1 hold")
    await club.order(club.blue, "B1 hold")
    asked = [(each, await club.slash(each, "battle concede")) for each in (club.red, club.blue)]
    async with at_once(club):
        for member, question in asked:
            await member.click(question.response, label="Concede")
    assert (await club.session()).game.status is Status.FINISHED
    assert await club.sql("SELECT sum(wins), sum(losses) FROM records") == [(1, 1)]


async def test_an_order_that_cannot_be_acknowledged_in_time_is_not_given(club, caplog):
    await club.begin(ARCHERS)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=2)
    await club.red.slash(club.channel, "order", text="R1 shoot B1")
    await club.red.click(club.post, label="Orders")
    assert await club.revision() == 1
    assert caplog.text.count("late or a repeat") == 2
    assert [type(error) for error in club.env.errors] == [TooLate]


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015), (404, 10008)])
async def test_an_order_whose_reply_has_expired_or_gone_stands_and_is_posted(
    club, caplog, status, code
):
    await club.begin(APART)
    club.env.inject_error("*", "/webhooks/*", status=status, code=code, times=None)
    await club.slash(club.red, "order", text="R1 advance 3")
    assert times_posted(club, "advances 3") == 1
    assert "A reply was not delivered" in caplog.text


async def test_a_command_that_has_changed_since_it_was_typed_says_so(club):
    async with at_once(club, change=lambda payload: payload["data"].update(name="retired")):
        result = await club.red.slash(club.channel, "pass")
    assert "has changed" in said(result)
    assert len(club.env.errors) == 1
