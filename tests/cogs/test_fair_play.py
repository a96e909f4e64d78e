"""Offers, requests and rematches, and the ways in which they could be turned to one side's gain."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.messages.custom_ids import CustomId
from bot.messages.message import Button, Message
from db import games
from db.database import Database
from db.games import Status
from rules.core.game.answers import Outcome
from rules.core.sides import Side
from rules.registry import FLAGSHIP
from tests.rules.classic import table as classic
from tests.support.club import APART, ARMIES, DAY, HOUR, controls, labels, said, text_of, unit
from tests.support.paths import ROOT
from tests.support.wire import everything_in

ARCHERS = [unit("R1", 20, 15, properties=["Longbow"]), *APART[1:]]
OTHER_ARMY = next(
    army.name for army in FLAGSHIP.armoury().armies_of(500) if army.name not in ARMIES
)


async def both_play(club, **options):
    await club.begin(APART, **options)
    await club.order(club.red, "R1 hold")
    await club.order(club.blue, "B1 hold")


async def hand_over(club, giver, taker, **options):
    await club.slash(giver, "battle substitute", player=taker, **options)
    return said(await taker.click(club.post, label="Take the seat"))


async def results(club):
    rows = await club.sql("SELECT user_id, wins, losses, draws, round(rating) FROM records")
    return {user_id: tuple(rest) for user_id, *rest in rows}


async def status(club):
    return (await club.session()).game.status


async def post_buttons(club, **custom_ids):
    """As an earlier version posted them."""
    row = [Button(label, CustomId.parse(each).press()) for label, each in custom_ids.items()]
    await club.bot.publisher.channels.send(
        (await club.session()).game, Message("Well?", rows=[row])
    )
    return club.post


async def test_a_seat_that_is_lent_and_taken_back_is_still_rated(club):
    await both_play(club)
    await hand_over(club, club.red, club.spectator)
    await hand_over(club, club.spectator, club.red)
    await club.concede(club.red)
    assert await results(club) == {club.red.id: (0, 1, 0, 984), club.blue.id: (1, 0, 0, 1016)}


async def test_a_substitutes_play_wins_nothing_for_the_player_who_began(club):
    await both_play(club)
    await hand_over(club, club.red, club.spectator)
    await club.order(club.spectator, "R2 hold")
    await hand_over(club, club.spectator, club.red)
    await club.concede(club.blue)
    assert await results(club) == {club.blue.id: (0, 1, 0, 984)}


async def test_nobody_changes_sides(club):
    await both_play(club)
    await hand_over(club, club.red, club.spectator)
    assert "cannot change sides" in await club.says(club.blue, "battle substitute", player=club.red)


async def test_two_absent_players_get_no_rated_draw(club):
    await club.begin(APART, deadline=1)
    await club.env.advance_time(DAY)
    assert await status(club) is Status.ABANDONED
    assert await results(club) == {}


@pytest.mark.parametrize("by_moderator", [False, True])
async def test_leaving_the_server_is_a_loss_unless_the_opponent_could_have_caused_it(
    club, by_moderator
):
    club.red = club.moderator if by_moderator else club.red
    await both_play(club)
    club.guild.remove_member(club.blue)
    await club.slash(club.red, "battle end")
    assert ("no result" if by_moderator else "Red wins: Blue has left") in text_of(club.post)
    assert (await results(club)).get(club.red.id) == (None if by_moderator else (1, 0, 0, 1016))


async def test_a_late_undo_does_not_put_the_warning_and_the_deadline_back(club):
    await club.begin(APART, deadline=4)
    await club.order(club.red, "R1 hold")
    await club.env.advance_time(4 * HOUR - 120)
    assert "taken back" in await club.says(club.red, "battle undo")
    await club.env.advance_time(180)
    assert "Red ran out of time" in text_of(club.post)


async def test_a_substitute_whom_a_moderator_finds_gets_the_whole_deadline(club):
    await club.begin(APART, deadline=4)
    await club.env.advance_time(3.5 * HOUR)
    await hand_over(club, club.moderator, club.spectator, side="red")
    await club.env.advance_time(3.9 * HOUR)
    assert await club.revision() == 2


async def test_a_changed_rematch_is_shown_and_accepted_afresh(club):
    await club.begin(APART)
    await club.concede(club.blue)
    ending = club.post
    await club.blue.click(ending, label="Rematch")
    offer, old_accept = club.post, controls(club.post)[1]["custom_id"]
    await club.blue.select(offer, [OTHER_ARMY])
    assert OTHER_ARMY in text_of(club.post)
    assert "has been changed" in text_of(club.post)

    stale = await post_buttons(club, Accept=old_accept)
    for post, label in ((ending, "Rematch"), (stale, "Accept")):
        assert "has been changed" in said(await club.red.click(post, label=label))
    assert await status(club) is Status.CHALLENGE

    await club.red.select(offer, [ARMIES[1]])
    assert club.pings[-1] == [club.blue.id]
    assert await status(club) is Status.CHALLENGE
    await club.blue.click(offer, label="Accept")
    assert [s.army.name for s in (await club.session()).seats.values()] == [OTHER_ARMY, ARMIES[1]]
    assert await status(club) is Status.PLAYING


async def test_a_rematch_button_accepts_no_other_challenge(club):
    await club.begin(APART)
    await club.concede(club.blue)
    ending = club.post
    await club.slash(club.blue, "battle start", opponent=club.red, army=ARMIES[0], deadline=1)
    assert "not this battle's rematch" in said(await club.red.click(ending, label="Rematch"))
    assert not (await club.session()).seats[Side.BLUE].accepted


async def test_there_is_no_rematch_with_a_forgotten_player(club):
    await club.begin(APART)
    await club.slash(club.blue, "forget", confirm=True)
    assert "data deleted" in said(await club.red.click(club.post, label="Rematch"))


@pytest.mark.parametrize("why", ["time", "order", "another offer", "refusal"])
async def test_the_offer_of_a_seat_lapses(club, why):
    await club.begin(APART)
    await club.slash(club.red, "battle substitute", player=club.spectator)
    offer = club.post
    if why == "time":
        await club.env.advance_time(DAY + 1)
        await club.slash(club.red, "battle substitute", player=club.spectator)
    elif why == "order":
        await club.order(club.red, "R1 hold")
    elif why == "another offer":
        await club.slash(club.red, "battle substitute", player=club.moderator)
    else:
        await club.slash(club.red, "battle substitute", player=club.spectator)
        assert "✋" in said(await club.blue.click(club.post, label="No"))
        await club.red.click(club.post, label="No")
    assert "has lapsed" in said(await club.spectator.click(offer, label="Take the seat"))


async def test_an_old_offer_to_end_neither_accepts_nor_withdraws_a_new_one(club):
    await club.begin(APART)
    await club.slash(club.blue, "battle end")
    old = club.post
    await club.order(club.red, "R1 hold")
    await club.slash(club.blue, "battle end")
    new = club.post
    assert "lapsed" in said(await club.red.click(old, label="Agree"))
    await club.red.click(old, label="No")
    await club.red.click(new, label="Agree")
    assert await status(club) is Status.ABANDONED


@pytest.mark.parametrize(("hours", "taken"), [(1, True), (20 * 24, False)])
async def test_a_seat_that_the_first_release_offered_can_be_taken_for_a_day(club, hours, taken):
    await club.begin(APART)
    text = f"{club.red.id} {club.spectator.id}"
    offer = await post_buttons(club, Take=f"wh:seat:1:0:r:{text}")
    await club.env.advance_time(hours * HOUR)
    reply = said(await club.spectator.click(offer, label="Take"))
    assert ("open for a day" not in reply) == taken
    assert bool((await club.session()).sides_of(club.spectator.id)) == taken


async def test_a_refusal_that_the_first_release_posted_withdraws_its_offer(club):
    await club.begin(APART)
    await club.slash(club.blue, "battle end")
    offer = club.post
    old = await post_buttons(club, No="wh:refuse:1:1:b:")
    await club.red.click(old, label="No")
    assert "lapsed" in said(await club.red.click(offer, label="Agree"))


@pytest.mark.parametrize("changed", [False, True])
async def test_a_rematch_that_was_open_at_the_upgrade_is_known_for_one(tmp_path, changed):
    path = Path(shutil.copy(ROOT / "tests/fixtures/0.1.0.sqlite", tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        old.executescript(f"""
            UPDATE games SET channel_id = 7 WHERE id = 1;
            CREATE TEMP TABLE g AS SELECT * FROM games WHERE id = 1;
            UPDATE g SET id = 99, status = 'challenge', revision = 0;
            CREATE TEMP TABLE s AS SELECT * FROM seats WHERE game_id = 1;
            UPDATE s SET game_id = 99, accepted = side = 'red',
                side = iif(side = 'red', 'blue', 'red');
            UPDATE s SET army = json_set(army, '$.name', 'Other') WHERE accepted AND {changed};
            INSERT INTO games SELECT * FROM g;
            INSERT INTO seats SELECT * FROM s;
        """)
    database = Database(path)
    await database.open()
    async with database.transaction() as tx:
        rematch, seats = await games.get(tx, 99), await games.seats_at(tx, 1)
    await database.close()
    assert (rematch.rematch_of, rematch.amendments) == (1, changed)
    assert all(seat.played and seat.starter_id == seat.user_id for seat in seats.values())


async def test_a_stopped_plan_is_private_and_a_free_undo_gives_it_back(club):
    await club.begin([unit("R1", 20, 15), APART[1], unit("B1", 20, 24), APART[3]])
    await club.slash(club.blue, "plan", orders="B1 advance 4; B2 advance 2")
    plan = (await club.session()).seats[Side.BLUE].plan
    await club.order(club.red, "R1 advance 4")
    assert (await club.session()).seats[Side.BLUE].plan.stopped
    shown = [await club.says(club.red, command) for command in ("board", "battle status")]
    assert "stopped" not in "".join([text_of(club.post), *shown])
    assert "taken back" in await club.says(club.red, "battle undo")
    assert (await club.session()).seats[Side.BLUE].plan == plan


@pytest.mark.parametrize("free", [False, True])
async def test_a_charge_that_shows_a_standing_order_needs_consent_to_undo(club, free):
    """An unformed unit has no choice of answer, so it shows nothing by holding."""
    charger = classic.unit("R1", 24, 10)
    target = classic.unit("B1", 24, 15, unformed=free, standing={"charged": "hold"})
    units = [charger, target, *classic.BYSTANDERS]
    written = [{key: each[key] for key in each if key != "block"} for each in units]
    state = classic.CLASSIC.position({"unit": written})
    club.monkeypatch.setattr(type(classic.CLASSIC), "start", lambda *_: Outcome(state, ()))
    red, *_, blue = (
        army.name
        for army in classic.CLASSIC.armoury().armies_of(classic.CLASSIC.armoury().default_points)
    )
    await club.slash(club.red, "battle start", opponent=club.blue, ruleset="classic", army=red)
    await club.blue.click(club.post, label="Accept")
    await club.blue.select(club.post, [blue])

    await club.order(club.red, "R1 charge B1")
    assert not (await club.log())[-1].dice_rolled
    assert ("taken back" in await club.says(club.red, "battle undo")) == free
    assert ("standing orders" not in text_of(club.post)) == free


async def test_a_moderator_cannot_take_a_seat_that_holds_a_secret_deployment(club):
    await club.begin(map="Miller's Green", deadline=2)
    await club.slash(club.moderator, "battle substitute", player=club.moderator, side="red")
    offer = club.post
    await club.slash(club.moderator, "battle act", side="red")
    assert "secret orders" in said(await club.moderator.click(offer, label="Take the seat"))
    await club.order(club.blue, "B1 deploy 33.5,36")
    asked = await club.says(club.moderator, "battle substitute", player=club.moderator, side="blue")
    assert "secret orders" in asked
    assert "33.5" not in await everything_in(await club.slash(club.moderator, "battle log"))


async def test_a_moderator_is_only_a_player_in_their_own_battle(club):
    club.red = club.moderator
    await both_play(club)
    await club.slash(club.red, "battle end")
    assert "do you agree" in text_of(club.post)
    await club.order(club.red, "R2 hold")
    assert "You have a stake" in await club.says(club.red, "battle act", order="B2 hold")
    await hand_over(club, club.red, club.spectator)
    assert "You have a stake" in await club.says(club.red, "battle end")


async def test_being_forgotten_does_not_make_a_player_a_moderator_again(club):
    club.red = club.moderator
    await both_play(club)
    await hand_over(club, club.red, club.spectator)
    await club.slash(club.red, "forget", confirm=True)
    assert "cannot tell" in await club.says(club.red, "battle end")
    await club.concede(club.spectator)
    assert await results(club) == {club.blue.id: (1, 0, 0, 1016)}


async def test_a_damaged_save_is_no_way_to_be_forgotten_without_losing(club):
    await both_play(club)
    await club.sql("UPDATE snapshots SET state = x'00' WHERE revision = 3")
    await club.slash(club.red, "forget", confirm=True)
    assert await results(club) == {club.blue.id: (1, 0, 0, 1016)}


async def test_whoever_must_answer_is_pinged_once(club):
    await club.begin(ARCHERS)
    assert club.pings[0] == [club.blue.id]
    await club.order(club.red, "R1 shoot B1")
    for command, options, asked in (
        ("battle undo", {}, club.blue),
        ("battle end", {}, club.blue),
        ("battle substitute", {"player": club.spectator}, club.spectator),
    ):
        for _ in range(2):
            await club.slash(club.red, command, **options)
        assert club.pings[-2:] == [[asked.id], []]
    await club.concede(club.red)
    await club.red.click(club.post, label="Rematch")
    assert club.pings[-1] == [club.blue.id]


async def test_a_request_that_could_not_be_posted_pings_when_it_is(club):
    await club.begin(APART)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "could not post" in await club.says(club.red, "battle end")
    await club.slash(club.red, "battle end")
    assert club.pings[-1] == [club.blue.id]


async def test_conceding_asks_first_and_the_question_goes_stale(club):
    await both_play(club)
    asked = await club.slash(club.blue, "battle concede")
    assert asked.ephemeral
    assert "counts as a loss" in said(asked)
    assert labels(asked.response) == ["Concede"]
    await club.order(club.red, "R2 hold")
    assert "moved on" in said(await club.blue.click(asked.response, label="Concede"))
    assert await status(club) is Status.PLAYING
