"""`/battle adjust`, through the cogs."""

import pytest

from bot.records import record_file, verify
from db.log import Source
from rules.core.sides import Side
from tests.support.audit import assert_replays
from tests.support.club import APART, HOUR, labels, said, text_of

MOVING = {"phase": "strategic"}


async def ask(club, changes, member=None):
    assert "I have asked" in await club.says(member or club.red, "battle adjust", changes=changes)
    return club.post


async def models(club, unit):
    return (await club.session()).state.units[unit].models


async def test_an_adjustment_is_shown_agreed_told_and_recorded(club):
    await club.begin(APART, MOVING)
    start = (await club.session()).state
    request = await ask(club, "Wound b1 3 wounds; R1 move forward 2in; score red +50")
    assert "`wound B1 3; move R1 forward 2; score red +50`" in text_of(request)
    assert "B1 Infantry: 3 slain (17 left)" in text_of(request)
    assert "moved from 20,5 to 20,7" in text_of(request)
    assert request.attachments
    assert club.pings[-1] == [club.blue.id]
    for other in club.red, club.spectator, club.moderator:
        assert "✋" in said(await other.click(request, label="Agree"))
    assert await models(club, "B1") == 20

    await club.restart()
    await club.blue.click(request, label="Agree")
    assert (await models(club, "B1"), await club.where("R1")) == (17, [20, 7])
    assert "Adjusted, as Red asked" in text_of(club.post)
    assert (await club.log())[-1].source is Source.ADJUSTMENT
    await assert_replays(club.bot.sessions, (await club.session()).game.id, start)

    await club.concede(club.blue)
    assert "50 for adjustments" in text_of(club.post)
    record = record_file.record_of(await club.session(), await club.log())
    assert verify.discrepancies(record_file.read(record_file.write(record))) == []


@pytest.mark.parametrize("voided_by", ["an order", "another request", "its withdrawal"])
async def test_a_request_that_no_longer_stands_changes_nothing(club, voided_by):
    await club.begin(APART, MOVING)
    request = await ask(club, "remove B1")
    game = (await club.session()).game
    if voided_by == "an order":
        await club.order(club.red, "R1 hold")
    elif voided_by == "another request":
        await ask(club, "remove B2")
        assert club.pings[-1] == []
    else:
        await club.bot.adjustments.decline(game.id, club.red, game.adjustment.checksum)
    assert "lapsed" in said(await club.blue.click(request, label="Agree"))
    assert [await models(club, unit) for unit in ("B1", "B2")] == [20, 20]


async def test_neither_an_adjustment_nor_its_undoing_buys_time(club):
    await club.begin(APART, MOVING, deadline=4)
    since = (await club.session()).seats[Side.RED].waiting_since
    await club.env.advance_time(HOUR)
    await club.blue.click(await ask(club, "remove R2"), label="Agree")
    assert (await club.session()).seats[Side.RED].waiting_since == since

    assert "I have asked" in await club.says(club.red, "battle undo")
    assert "the adjustment “remove R2”" in text_of(club.post)
    await club.blue.click(club.post, label="Agree")
    assert await models(club, "R2") == 20
    assert (await club.session()).seats[Side.RED].waiting_since == since


async def test_an_order_before_an_adjustment_is_not_taken_back_alone(club):
    await club.begin(APART, MOVING)
    await club.order(club.red, "R1 advance 1")
    await club.red.click(await ask(club, "wound R1 2", club.blue), label="Agree")
    assert "I have asked" in await club.says(club.red, "battle undo")
    assert await models(club, "R1") == 18


async def test_against_the_computer_it_takes_a_confirm_and_wins_nothing(club):
    await club.begin(APART, MOVING, opponent=None, level="easy")
    preview = (await club.slash(club.red, "battle adjust", changes="remove B1; remove B2")).response
    assert "That ends the battle" in text_of(preview)
    assert labels(preview) == ["Confirm", "No"]
    await club.red.click(preview, label="Confirm")
    assert (await club.session()).state.result.winner is Side.RED
    assert await club.sql("SELECT * FROM records") == []


async def test_a_change_that_cannot_be_made_says_why(club):
    await club.begin(APART, MOVING)
    for changes, why in {
        "move R1 to 40,5": "it would be over R2",
        "move R1 to 0,0": "over the table's edge",
        "move R1 forward 3cm": "measured in inches",
        "wound B1 3 models": "Write it like `wound R1 3`",
        "heal R1 2": "no wound to heal",
        "remove B1; wound B1 1": "`restore B1 at x,y`",
        "score blue -1": "cannot go below 0",
        "explode B1": "I cannot read",
    }.items():
        assert why in await club.says(club.red, "battle adjust", changes=changes)
    for form in await club.offered(club.red, "battle adjust", "changes"):
        assert "cannot read" not in await club.says(club.red, "battle adjust", changes=form)
