"""Undoing, conceding, ending, and handing over a seat."""

import asyncio

import pytest

from bot.games.session import Actor
from db.games import Status
from rules.core.refusals import Refusal
from rules.regiments.armies.catalogue import catalogue
from tests.support.club import APART, button, finish, said, text_of, unit

ARCHERS = [unit("R1", 20, 15, properties=["Longbow"]), *APART[1:]]


async def test_undo_is_free_until_the_opponent_acts(club):
    await club.begin(APART)
    assert "no order" in await club.says(club.red, "battle undo")
    await club.order(club.red, "R1 advance 3")
    await club.slash(club.red, "battle undo")
    assert await club.where("R1") == [20, 5]
    assert "Red takes back “R1 advance 3”" in text_of(club.post)
    assert "(undone)" in await club.says(club.blue, "battle log")
    assert await club.revision() == 3


async def test_after_the_opponent_acts_undo_needs_their_consent(club):
    await club.begin(APART)
    await club.order(club.red, "R1 advance 3")
    await club.order(club.blue, "B1 advance 3")
    await club.slash(club.red, "battle undo")
    request = club.post
    assert "the opponent has acted" in request.content
    for other in (club.red, club.spectator):
        assert "✋" in said(await other.click(request, label="Agree"))
    assert await club.where("R1") == [20, 8]

    await club.restart()
    await club.blue.click(request, label="Agree")
    assert [await club.where("R1"), await club.where("B1")] == [[20, 5], [20, 35]]
    assert "with the consent of bob" in text_of(club.post)
    assert [entry.undone for entry in await club.log()] == [False, True, True, False]
    assert club.pings[-1] == [club.red.id]


async def test_dice_need_consent_and_are_never_rolled_again(club):
    await club.begin(ARCHERS)
    await club.order(club.red, "R1 shoot B1")
    await club.slash(club.red, "battle undo")
    assert "dice have been rolled" in text_of(club.post)
    await club.blue.click(club.post, label="No")
    assert await club.revision() == 2

    await club.slash(club.red, "battle undo")
    await club.blue.click(club.post, label="Agree")
    await club.order(club.red, "R1 shoot B1")
    first, second = (entry for entry in await club.log() if entry.dice_rolled)
    assert second.first_die == first.first_die + first.dice_rolled


async def test_a_request_lapses_when_the_battle_moves_on(club):
    await club.begin(ARCHERS)
    await club.order(club.red, "R1 shoot B1")
    await club.slash(club.red, "battle undo")
    request = club.post
    await club.order(club.blue, "B2 hold")
    assert "lapsed" in said(await club.blue.click(request, label="Agree"))


async def test_a_button_from_before_an_undo_is_stale(club):
    club.keep_old_buttons()
    chargers = [unit("R1", 17, 15), unit("R2", 23, 15), unit("B1", 20, 24)]
    await club.begin(chargers, {"phase": "charge"})
    await club.order(club.red, "R1 charge B1")
    old = club.post
    for _ in range(3):  # A buried post is not edited.
        await club.spectator.send(club.channel, "Ooh.")
    await club.slash(club.red, "battle undo")
    await club.order(club.red, "R2 charge B1")
    assert "moved on" in said(await club.blue.click(old, label=button(old, "Hold")))
    assert (await club.session()).decision.reaction


@pytest.mark.parametrize("undo_first", [True, False])
async def test_an_undo_racing_a_move_leaves_one_or_the_other(club, undo_first):
    await club.begin(APART)
    await club.order(club.red, "R1 advance 3")
    game = (await club.session()).game
    race = [
        finish(club.bot.rulings.undo(game.id, Actor(club.red.id, "ann", "1"))),
        club.bot.play.save_order(game.id, Actor(club.blue.id, "bob", "2"), "B1 advance 3"),
    ]
    results = await asyncio.gather(*race[:: 1 if undo_first else -1], return_exceptions=True)
    if undo_first:
        assert results[0] is True
        assert isinstance(results[1], Refusal)
    else:
        assert results[1] is False, "After the move, an undo can only ask for consent."
    places = [await club.where("R1"), await club.where("B1")]
    assert places == ([[20, 5], [20, 35]] if undo_first else [[20, 8], [20, 32]])


async def test_conceding_counts_in_the_record(club):
    await club.begin(APART)
    await club.order(club.red, "R1 hold")
    await club.order(club.blue, "B1 hold")
    assert "not in this battle" in await club.says(club.spectator, "battle concede")
    await club.concede(club.blue)
    assert "Red wins: Blue concedes" in text_of(club.post)
    assert "**1016**, 1 win, 0 losses" in await club.says(club.red, "record")
    assert (await club.says(club.red, "record", player=club.blue)).startswith(
        f"{club.blue.mention}: rated **984**, 0 wins, 1 loss"
    )
    elsewhere = club.env.create_guild("Other")
    visitor = elsewhere.add_member(club.red.user)
    assert "0 wins" in said(await visitor.slash(elsewhere.create_text_channel("x"), "record"))


@pytest.mark.parametrize("by_button", [True, False])
async def test_ending_takes_both_players(club, by_button):
    await club.begin(APART)
    assert "✋" in await club.says(club.spectator, "battle end")
    await club.slash(club.red, "battle end")
    await club.slash(club.red, "battle end")
    assert "✋" in said(await club.red.click(club.post, label="Agree"))
    assert (await club.session()).game.status is Status.PLAYING

    await (
        club.blue.click(club.post, label="Agree")
        if by_button
        else club.slash(club.blue, "battle end")
    )
    assert "ended by agreement" in text_of(club.post)
    assert "0 wins, 0 losses, 0 draws" in await club.says(club.red, "record")
    assert "is over" in await club.says(club.red, "pass")


async def test_an_offer_to_end_lapses_with_the_next_order(club):
    await club.begin(APART)
    await club.slash(club.blue, "battle end")
    offer = club.post
    await club.order(club.red, "R1 hold")
    assert "lapsed" in said(await club.red.click(offer, label="Agree"))


async def test_a_moderator_can_end_even_a_damaged_battle(club):
    await club.begin(APART)
    await club.sql("UPDATE snapshots SET state = x'00'")
    assert "damaged" in await club.says(club.red, "pass")
    await club.slash(club.moderator, "battle end")
    assert "by a moderator, mod" in text_of(club.post)
    assert "✓" in await club.says(club.red, "battle start")


async def test_a_battle_keeps_its_own_copy_of_the_army_data(club):
    await club.begin()
    slow = catalogue().types["Infantry"].model_copy(update={"move": 2})
    club.monkeypatch.setitem(catalogue().types, "Infantry", slow)
    await club.restart()
    assert "Move 7 (8, Sturdy −1)" in await club.says(club.red, "unit", unit="R1")


async def test_a_seat_can_be_handed_to_a_substitute(club):
    await club.begin(APART)
    await club.slash(club.red, "plan", orders="if charged flee")
    assert "✋" in await club.says(
        club.blue, "battle substitute", player=club.spectator, side="red"
    )
    await club.slash(club.red, "battle substitute", player=club.spectator)
    assert "somebody else" in said(await club.moderator.click(club.post, label="Take the seat"))
    await club.spectator.click(club.post, label="Take the seat")
    assert "cal takes over Red from ann" in text_of(club.post)
    assert "not in this battle" in await club.says(club.red, "pass")
    assert "Nothing is planned" in await club.says(club.spectator, "plan")
    await club.order(club.spectator, "R1 hold")
    await club.concede(club.blue)
    assert "0 wins" in await club.says(club.spectator, "record")


async def test_a_moderator_can_offer_an_absent_players_seat(club):
    await club.begin(APART)
    await club.slash(club.moderator, "battle substitute", player=club.spectator, side="blue")
    await club.spectator.click(club.post, label="Take the seat")
    assert (await club.session()).versus == "ann (Red) against cal (Blue)"
