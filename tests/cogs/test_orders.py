"""Giving orders: who may, what is refused, what is posted, and what survives."""

import asyncio
import threading

import pytest

from bot.games.session import Actor, Stale
from bot.messages import message
from db import log
from rules.core.refusals import Refusal
from tests.support.club import APART, DAY, HOUR, STATS, button, labels, said, text_of, unit

CLOSE = [unit("R1", 20, 15), unit("R2", 40, 5), unit("B1", 20, 24), unit("B2", 40, 35)]
DEFERRED = 5
CHARGE_PHASE = {"phase": "charge"}


async def test_an_order_is_posted_with_a_board_and_pings_the_next_player(club):
    await club.begin(APART)
    result = await club.slash(club.red, "move", unit="r1", how="6”")
    assert result.ephemeral
    assert "R1 Infantry advances 6" in text_of(club.post)
    assert f"{club.blue.mention}: activate B1 or B2" in text_of(club.post)
    assert len(club.post.attachments) == 1
    assert club.pings[-1] == [club.blue.id]
    assert await club.where("R1") == [20, 11]


async def test_nobody_is_pinged_when_the_turn_stays_with_them(club):
    await club.begin([*APART[:3]], {"to_act": "blue"})
    await club.order(club.blue, "B1 hold")
    await club.order(club.red, "R1 hold")
    assert club.pings[-1] == [club.red.id]
    assert f"{club.red.mention}: activate R2" in text_of(club.post)


@pytest.mark.parametrize(
    ("who", "text", "cause"),
    [
        ("red", "R1 advance 9", 'costs 9"; R1 has 8"'),
        ("red", "R1 advnce 3", "Did you mean `advance`"),
        ("red", "inf advance 3", "could be R1 Infantry or R2 Infantry"),
        ("red", "B1 advance 3", "is Blue's"),
        ("red", "R1 charge B1", 'B1 is 26.9" away; R1 reaches 8"'),
        ("red", "R1 use @everyone **x**", "R1 Infantry has no abilities"),
        ("red", "@everyone **x** hold", "I don't know the word “x”"),
        ("blue", "B1 advance 3", "waiting for ann (Red)"),
        ("spectator", "R1 advance 3", "not in this battle"),
        ("moderator", "pass", "not in this battle"),
    ],
)
async def test_a_bad_order_gets_a_private_reason_and_changes_nothing(club, who, text, cause):
    await club.begin(APART)
    before, posts = await club.sql("SELECT * FROM games"), len(club.posts)
    result = await club.slash(getattr(club, who), "order", text=text)
    assert result.ephemeral
    assert cause in said(result)
    assert await club.sql("SELECT * FROM games") == before
    assert len(club.posts) == posts


async def test_a_refusal_links_to_its_rule(club):
    await club.begin(APART)
    refusal = (await club.slash(club.red, "order", text="R1 advance 9")).response
    await club.red.click(refusal, label=labels(refusal)[-1])
    assert "G28" in refusal.embeds[0].footer.text


async def test_deployment_is_secret_until_both_are_ready(club):
    await club.begin(map="Miller's Green")
    posts = len(club.posts)
    own = await club.slash(club.red, "order", text="R1 deploy 33.5,4")
    assert own.ephemeral
    assert "33.5,4" in own.response.attachments[0].description
    await club.order(club.red, "auto deploy")
    assert len(club.posts) == posts
    await club.order(club.red, "ready")

    for member in (club.blue, club.spectator):
        for command in ("board", "battle status", "battle log"):
            result = await club.slash(member, command)
            files = result.response.attachments
            seen = [said(result), *(each.description for each in files)]
            seen += [(await f.read()).decode() for f in files if f.filename.endswith(".txt")]
            assert "33.5" not in "".join(seen)
        assert "33.5" not in await club.says(member, "unit", unit="R1")
        assert "not on the table" in await club.says(member, "measure", to="R1", **{"from": "1,1"})
    assert "33.5" not in club.post.attachments[0].description

    await club.order(club.blue, "auto deploy; ready")
    assert "33.5,4" in club.post.attachments[0].description
    assert "33.5,4" in await club.says(club.blue, "battle log")


async def test_autocomplete_offers_only_what_is_legal_now(club):
    archers = unit("R2", 40, 15, properties=["Longbow"])
    wizard = unit("R3", 10, 15, commander={"stats": STATS, "abilities": ["Cinder Spit"]})
    await club.begin(
        [unit("R1", 20, 15), archers, wizard, unit("R4", 5, 5, fleeing=True), *CLOSE[2:]]
    )
    offered = club.offered
    assert await offered(club.red, "move", "unit") == ["R1", "R2", "R3"]
    assert await offered(club.red, "shoot", "unit") == ["R2"]
    assert await offered(club.red, "shoot", "target", unit="R2") == ["B2"]
    assert await offered(club.red, "ability", "unit") == ["R3"]
    assert await offered(club.red, "ability", "ability", unit="R3") == ["Cinder Spit"]
    assert await offered(club.red, "ability", "target", unit="R3", ability="cinder") == ["B1"]
    assert await offered(club.red, "rally", "unit") == ["R4"]
    assert await offered(club.red, "charge", "unit") == []
    assert "shoot B2" in await offered(club.red, "move", "then", unit="R2", how="2")
    assert "shoot B2" not in await offered(club.red, "move", "then", unit="R2", how="left 180")
    assert await offered(club.red, "move", "how", unit="nobody") == []
    assert await offered(club.blue, "move", "unit") == []
    assert await offered(club.spectator, "order", "text") == []
    assert (await offered(club.red, "order", "text", "R1 left 33"))[0] == "R1 left 33"
    assert await offered(club.red, "order", "text", "R1 advance 33") == []

    session = await club.session()
    orders = [
        o for typed in ("", "R1", "r2 s") for o in await offered(club.red, "order", "text", typed)
    ]
    assert "R2 shoot B2" in orders
    assert all(
        session.ruleset.allows(session.state, session.viewer(club.red.id), o) for o in orders
    )


async def test_a_long_report_is_split_between_fights_and_none_of_it_is_lost(club):
    fights = [
        unit(f"{side}{n}", 6 * n, y, stats=STATS | {"attacks": 6}, name="Very Long Named " * 2)
        for n in range(1, 9)
        for side, y in (("R", 18.425), ("B", 21.575))
    ]
    await club.begin([*fights, unit("R9", 5, 3), unit("B9", 5, 37, activated=True)])
    before = club.post.id
    club.monkeypatch.setattr("bot.messages.posts.LONGEST_STORY", 800)
    await club.order(club.red, "pass")
    new = [post for post in club.posts if post.id > before]
    assert len(new) > 2
    assert [len(post.attachments) for post in new] == [0] * (len(new) - 1) + [1]
    texts = [text_of(post) for post in new]
    assert all(text.startswith(("⚔", "__")) for text in texts[1:])
    assert "".join(texts).count("⚔") == 8


async def test_the_acknowledgement_comes_first_and_drawing_is_off_the_loop(club):
    await club.begin(APART)
    drawn_in, draw, load = [], message.draw_board, club.bot.sessions.load

    def watched_draw(scene):
        drawn_in.append(threading.current_thread())
        return draw(scene)

    async def watched_load(*args, **options):
        assert club.env.http_requests[start].json["type"] == DEFERRED
        return await load(*args, **options)

    club.monkeypatch.setattr(message, "draw_board", watched_draw)
    club.monkeypatch.setattr(club.bot.sessions, "load", watched_load)
    for command, options in (("board", {}), ("order", {"text": "R1 hold"})):
        start = len(club.env.http_requests)
        await club.slash(club.red, command, **options)
    start = len(club.env.http_requests)
    await club.blue.click(club.post, label="Orders")
    assert len(drawn_in) == 3
    assert threading.main_thread() not in drawn_in


async def test_an_order_loads_its_game_once_to_play_it(club):
    await club.begin(APART)
    loads, load = [], club.bot.sessions.load

    async def counted_load(*args, **options):
        loads.append(args)
        return await load(*args, **options)

    preview = await club.slash(club.red, "order", text="R1 advance 2", preview=True)
    club.monkeypatch.setattr(club.bot.sessions, "load", counted_load)
    await club.red.click(preview.response, label="Confirm")
    await club.order(club.blue, "B1 advance 3")
    assert "advances 3" in text_of(club.post)
    assert len(loads) == 3  # A typed order is read first, from a load of its own.


async def test_the_same_press_twice_at_once_is_one_order(club):
    await club.begin(APART)
    game = (await club.session()).game
    presses = [
        club.bot.play.save_order(
            game.id, Actor(club.red.id, "ann", cause), "pass", None, game.revision
        )
        for cause in ("1", "2")
    ]
    first, second = await asyncio.gather(*presses, return_exceptions=True)
    assert not isinstance(first, Exception)
    assert isinstance(second, Stale)
    assert await club.revision() == game.revision + 1


async def test_an_interaction_that_is_delivered_twice_is_one_order(club):
    await club.begin([*APART[:2], unit("B1", 20, 35, activated=True)])
    game, actor = (await club.session()).game, Actor(club.red.id, "ann", "7")
    await club.bot.play.save_order(game.id, actor, "R1 hold")
    with pytest.raises(Refusal, match="already done"):
        await club.bot.play.save_order(game.id, actor, "pass")


async def test_buttons_work_days_after_a_restart_and_only_for_their_player(club):
    club.keep_old_buttons()
    await club.begin(CLOSE, CHARGE_PHASE)
    await club.slash(club.red, "charge", unit="R1", target="B1")
    prompt = club.post
    await club.restart(down_for=3 * DAY)
    for other in (club.red, club.spectator):
        assert "✋" in said(await other.click(prompt, label=button(prompt, "Flee")))
    await club.blue.click(prompt, label=button(prompt, "Flee"))
    assert "B1 flees" in text_of(club.post)
    assert "already done" in said(await club.blue.click(prompt, label=button(prompt, "Flee")))


async def test_a_failed_post_keeps_the_move_and_is_posted_once_later(club):
    await club.begin(APART)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=2)
    assert "saved, but I could not post" in await club.says(club.red, "order", text="R1 advance 3")
    assert await club.where("R1") == [20, 8]
    await club.env.advance_time(HOUR)
    assert sum("advances 3" in text_of(post) for post in club.posts) == 1


async def test_asking_for_the_board_restores_the_prompt(club):
    await club.begin(APART)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await club.order(club.red, "R1 advance 3")
    assert "activate B1 or B2" in await club.says(club.blue, "board")
    assert "advances 3" in text_of(club.post)


async def test_what_was_saved_but_not_posted_is_posted_after_a_restart(club):
    await club.begin([unit("R1", 20, 15, properties=["Longbow"]), *CLOSE[1:]])
    game = (await club.session()).game
    _, entry = await club.bot.play.save_order(
        game.id, Actor(club.red.id, "ann", "1"), "R1 shoot B1"
    )
    await club.restart()
    await club.restart()
    assert sum("shoots" in text_of(post) for post in club.posts) == 1
    assert (await club.session()).game.dice_counter == entry.dice_rolled >= 10


async def test_an_order_that_cannot_be_saved_changes_nothing(club):
    await club.begin(APART)
    append = log.append

    async def disk_full(*args):
        await append(*args)
        raise OSError("disk full")

    with club.monkeypatch.context() as patch:
        patch.setattr(log, "append", disk_full)
        assert "went wrong" in await club.says(club.red, "order", text="R1 advance 3")
    club.expected_faults = ["An interaction failed"]
    assert len(await club.log()) == 1
    await club.order(club.red, "R1 advance 2")
    assert await club.where("R1") == [20, 7]


async def test_unit_measure_and_odds_answer_in_private(club):
    await club.begin([unit("R1", 20, 15, properties=["Heavy Armor"]), *CLOSE[1:]])
    card = await club.says(club.spectator, "unit", unit="R1")
    assert "Defense 5 (4, Heavy Armor +1)" in card
    assert "Move 7 (8, Heavy Armor −1)" in card
    tape = await club.says(club.red, "measure", to="B1", **{"from": "R1"})
    assert '5.9" between the nearest points' in tape
    assert "Charge: in reach" in tape
    odds = await club.slash(club.red, "odds", unit="R1", target="B1")
    assert "Red wins the round" in said(odds)
    assert odds.response.attachments[0].filename == "odds.png"
    assert len(club.posts) == 2


@pytest.mark.draws_boards
async def test_the_board_zooms_and_shades(club):
    await club.begin(CLOSE)
    views = [{}, {"unit": "R1"}, {"unit": "R1", "overlay": "sight"}, {"overlay": "threats"}]
    results = [await club.slash(club.red, "board", **view) for view in views]
    assert len({await result.response.attachments[0].read() for result in results}) == 4


async def test_status_says_what_happened_since_i_last_acted(club):
    await club.begin(APART)
    await club.order(club.red, "R1 advance 3")
    await club.order(club.blue, "B2 advance 5")
    status = await club.says(club.red, "battle status")
    assert "B2 Infantry advances 5" in status
    assert "advances 3" not in status
    assert "R1 Infantry: 20/20, at 20,8 facing 0°, activated" in status


async def test_the_log_keeps_the_seed_until_the_end(club):
    async def the_log():
        return (
            await (await club.slash(club.red, "battle log")).response.attachments[0].read()
        ).decode()

    await club.begin(APART)
    await club.order(club.red, "R1 advance 3")
    seed = (await club.session()).game.seed.hex()
    assert "ann (Red, player) · R1 advance 3" in await the_log()
    assert seed not in await the_log()
    await club.concede(club.red)
    assert seed in await the_log()


async def test_a_post_that_discord_will_never_take_does_not_hold_up_the_rest(club):
    await club.begin(APART)
    club.env.inject_error("POST", "/channels/*/messages", status=400, code=50035)
    await club.order(club.red, "R1 advance 3")
    await club.order(club.blue, "B1 advance 2")
    assert "B1 Infantry advances 2" in text_of(club.post)
    club.expected_faults = ["Game 1 has a post that cannot be made"]


async def test_a_battle_whose_channel_is_gone_waits_in_silence(club):
    await club.begin(APART)
    club.env.inject_error("POST", "/channels/*/messages", status=404, code=10003, times=None)
    await club.order(club.red, "R1 hold")
    sent = len(club.pings)
    await club.env.advance_time(2 * DAY)
    assert len(club.pings) == sent
    assert "`/battle move`" in await club.says(club.red, "battle list")
