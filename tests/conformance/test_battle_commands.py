"""What the bot promises of a battle, whichever game it is."""

import random

import pytest

from db.log import Source
from rules.core.sides import Side
from rules.play.self_play import random_player
from rules.registry import RULESETS
from tests.support.audit import assert_replays
from tests.support.club import HOUR, controls, text_of
from tests.support.wire import everything_in

WITH_STANDING_ORDERS = [key for key, r in RULESETS.items() if r.standing_orders]


async def begin(club, key, **options):
    """The smallest battle of a ruleset."""
    ruleset = RULESETS[key]
    first, *_, last = ruleset.armoury().armies_of(ruleset.armoury().sizes[0]) * 2
    await club.slash(
        club.red, "battle start", opponent=club.blue, ruleset=key, army=first.name, **options
    )
    await club.blue.click(club.post, label="Accept")
    await club.blue.select(club.post, [last.name])
    return ruleset


async def deploy(club):
    while (decision := (await club.session()).decision).secret or decision.moment.turn < 1:
        await club.slash(club.moderator, "battle act", side=decision.sides[0].value)
    return decision


async def test_the_start_offers_the_sizes_scenarios_and_maps_of_the_ruleset(club, ruleset):
    async def offered(option, **given):
        return await club.offered(club.red, "battle start", option, ruleset=key, **given)

    key = ruleset.key
    sizes = await club.red.autocomplete(club.channel, "battle start", "points", "", ruleset=key)
    assert [choice["value"] for choice in sizes] == list(ruleset.armoury().sizes)
    assert await offered("scenario") == list(ruleset.scenarios)
    for size in ruleset.armoury().sizes:
        maps, army = (
            [table.name for table in ruleset.armoury().maps(size)],
            ruleset.armoury().armies_of(size)[0].name,
        )
        assert await offered("map", points=size) == await offered("map", army=army) == maps
        assert army in await offered("army", points=size)
        assert set(maps) <= set(await offered("map"))
        assert "✓" in await club.says(club.red, "battle start", ruleset=key, map=maps[-1])
        assert (await club.session()).game.terms.map == maps[-1]
        await club.slash(club.red, "battle end")
    assert ", not 7" in await club.says(club.red, "battle start", ruleset=key, points=7)


async def test_a_battle_can_be_followed_in_words_and_rebuilt_from_its_log(club, ruleset):
    ruleset, luck = await begin(club, ruleset.key), random.Random(1)
    await deploy(club)
    for _ in range(4):
        session = await club.session()
        side = session.decision.sides[0]
        await club.order(club.player(side), random_player(ruleset, session.state, side, luck))

    session = await club.session()
    status = await everything_in(await club.slash(club.red, "battle status"))
    assert all(f"{unit.id} " in status for unit in ruleset.views.roster(session.state, Side.RED))
    await assert_replays(club.bot.sessions, 1)
    await club.sql("UPDATE snapshots SET state = x'00'")
    await club.slash(club.red, "battle restore")
    assert ruleset.views.facts((await club.session()).state) == ruleset.views.facts(session.state)


@pytest.mark.parametrize("key", WITH_STANDING_ORDERS)
async def test_a_standing_order_is_secret_and_buys_no_time(club, key):
    ruleset, given = await begin(club, key, deadline=6), []

    async def stand():
        session = await club.session()
        side = session.decision.sides[0]
        option = next(o for o, in_force in ruleset.standing(session.state, side) if not in_force)
        await club.order(club.player(side), option.text)
        given.append((side, option.text, (await club.log())[-1].events[0].text))
        return side

    await stand()
    await deploy(club)
    await club.env.advance_time(5 * HOUR)
    posts, side = len(club.posts), await stand()
    assert len(club.posts) == posts
    assert "their own" in await club.says(club.moderator, "battle act", order=given[-1][1])
    for giver, order, report in given:
        assert order in await everything_in(await club.slash(club.player(giver), "battle log"))
        for command in ("battle log", "battle status", "battle export"):
            seen = await everything_in(await club.slash(club.spectator, command))
            assert order not in seen
            assert report not in seen

    await club.slash(club.player(side), "battle undo")
    assert "takes back a secret order" in text_of(club.post)
    await stand()
    turn = (await club.session()).decision.moment.turn
    await club.env.advance_time(HOUR + 60)
    assert (await club.log())[-1].source is Source.DEADLINE
    after = (await club.session()).decision
    assert (after.sides, after.moment.turn) != ((side,), turn), "One deadline covers the turn."


async def test_a_warbands_battle_opens_in_its_own_words(club):
    offered = await club.red.autocomplete(
        club.channel, "battle start", "points", "", ruleset="warbands"
    )
    assert offered[0]["name"] == "1000 gold of Warbands"
    await begin(club, "warbands")
    assert "Warbands, 1000 gold" in text_of(club.post)

    panel = (await club.blue.click(club.post, label="Orders")).response
    await club.blue.click(panel, label="Standing orders")
    await club.blue.select(panel, [controls(panel)[0]["options"][0]["value"]])
    assert text_of(panel).splitlines()[-1].startswith("✓ Standing order for your army")
    assert "`ready`" not in await club.says(club.blue, "battle undo")
