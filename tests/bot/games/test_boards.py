"""The trail that each reader is shown, read back from a real log."""

import asyncio
import threading
from dataclasses import replace

import pytest

from bot.games import boards
from bot.games.sessions import Change
from db import log
from db.log import Source
from rules.core.chance.events import Note
from rules.core.sides import Side
from rules.core.table.scene import Stroke
from tests.support.club import APART, unit

RANKS = [*APART, unit("R3", 30, 5), unit("B3", 30, 35)]


async def told(club, viewer, **span):
    return await boards.told(club.bot.sessions, await club.session(), viewer, **span)


def movers(scene):
    """Name the unit at the end of each arrow."""
    ends = [arrow.path[-1] for arrow in scene.arrows if arrow.stroke is Stroke.MOVE]
    at = {piece.block.centre: piece.id for piece in scene.pieces}
    return [at[end] for end in ends]


async def advance(club, *ids):
    for id in ids:
        await club.order(club.player(Side.of(id)), f"{id} advance 4")


async def test_each_reader_sees_their_last_order_and_all_since(club):
    await club.begin(RANKS)
    await advance(club, "R1", "B1", "R2")
    assert movers(await told(club, Side.RED)) == ["R2"]
    assert movers(await told(club, Side.BLUE)) == ["B1", "R2"]
    assert movers(await told(club, None)) == ["B1", "R2"]
    assert movers(await told(club, None, since=0)) == ["R1", "B1", "R2"]


async def test_an_order_that_was_taken_back_leaves_no_trail(club):
    await club.begin(RANKS)
    await advance(club, "R1", "B1", "R2")
    await club.slash(club.red, "battle undo")
    await advance(club, "R3")
    assert movers(await told(club, None, since=0)) == ["R1", "B1", "R3"]


async def test_a_standing_order_does_not_show_in_anybodys_trail(club):
    await club.begin(RANKS)
    await advance(club, "R1", "B1")
    before = [await told(club, viewer) for viewer in (None, *Side)]
    session = await club.session()
    session.game.cause, note = "standing", Note(text="Red will hold.", secret=True)
    change = Change(Source.PLAYER, "ann", (note,), session.state, Side.RED)
    await club.bot.sessions.commit(session, change)
    assert [await told(club, viewer) for viewer in (None, *Side)] == before


async def test_a_hidden_deployment_leaves_no_trail(club):
    await club.begin()
    for order in ("auto deploy", "R1 deploy 5,3"):
        await club.order(club.red, order)
    for viewer in (None, Side.BLUE):
        scene = await told(club, viewer, since=0)
        assert scene.pieces == scene.arrows == scene.fallen == ()


@pytest.mark.parametrize("damage", ["events = '[7]'", "places = 'null'"])
async def test_a_damaged_entry_costs_only_the_trail(club, damage):
    await club.begin(RANKS)
    await advance(club, "R1", "B1", "R2")
    await club.sql(f"UPDATE log SET {damage} WHERE order_text LIKE 'B1%'")
    assert movers(await told(club, Side.BLUE)) == ["R2"]


async def test_an_order_from_before_places_were_logged_loses_only_its_own_arrow(club):
    await club.begin(RANKS)
    await advance(club, "R1", "B1", "R2")
    await club.sql("UPDATE log SET places = '{}' WHERE order_text LIKE 'R1%'")
    assert movers(await told(club, None, since=0)) == ["B1", "R2"]


async def test_the_board_names_the_players_until_they_are_forgotten(club):
    await club.begin(RANKS)
    await advance(club, "R1")
    assert "ann (Red) 0, bob (Blue) 0" in (await told(club, None)).alt_text
    await club.concede(club.red)
    await club.slash(club.red, "forget", confirm=True)
    scene = await told(club, None)
    assert [each.player for each in scene.scores] == ["A former player", "bob"]


async def test_a_board_that_is_begun_before_its_order_is_saved_is_the_usual_one(club, monkeypatch):
    await club.begin(RANKS)
    drawn, append, begun = [], log.append, threading.Semaphore(0)

    def draw(scene):
        drawn.append(scene)
        begun.release()
        return b"board"

    async def once_the_drawing_has_begun(tx, entry, snapshot):
        assert await asyncio.to_thread(begun.acquire, timeout=30)
        await append(tx, entry, snapshot)

    monkeypatch.setattr("bot.messages.message.draw_board", draw)
    monkeypatch.setattr(log, "append", once_the_drawing_has_begun)
    for before, id in enumerate(("R1", "B1", "R2")):
        await advance(club, id)
        series = (await club.session()).game.id
        assert drawn[before:] == [replace(await told(club, None), series=series)]
