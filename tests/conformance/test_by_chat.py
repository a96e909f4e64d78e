"""A whole battle of every ruleset through the real cogs, with a restart."""

import io
import random

import pytest
from PIL import Image

from bot.games import terms
from bot.messages.message import MAX_CHOICES
from db.games import Status
from rendering.board import draw_board
from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Action, Level
from rules.core.sides import Side
from tests.support.battles import smallest
from tests.support.club import controls, labels, said, text_of


async def begin(club, ruleset, against_computer=False):
    red, *_, blue = (army.name for army in ruleset.armoury().armies_of(smallest(ruleset)))
    options = {"ruleset": ruleset.key, "army": red}
    if against_computer:
        await club.slash(club.red, "battle start", level="easy", **options)
        return
    await club.slash(club.red, "battle start", opponent=club.blue, **options)
    await club.blue.click(club.post, label="Accept")
    await club.blue.select(club.post, [blue])


async def press(member, panel, label, value=None):
    """Pick something on a panel, whether it is a button or in a menu."""
    if label in labels(panel):
        return await member.click(panel, label=label)
    menus = (c for c in controls(panel) if value in [o["value"] for o in c.get("options", ())])
    return await member.select(panel, [value], custom_id=next(menus)["custom_id"])


async def tap_an_order(club, ruleset, session):
    """The first thing on offer, in at most four taps."""
    decision = session.decision
    side = decision.sides[0]
    member = club.player(side)
    panel = (await member.click(club.post, label="Orders")).response
    if decision.units and not decision.moment.turn:
        await press(member, panel, decision.units[0], decision.units[0])
    if decision.units:
        await member.click(panel, label=labels(panel)[0])
    else:
        option = ruleset.options(session.state, side)[0]
        await press(member, panel, option.label, option.text)
    assert await club.revision() == session.game.revision
    await member.click(panel, label="Confirm")


async def test_a_whole_battle_with_a_restart(club, ruleset):
    scenes = []  # Drawing them all would take most of the test's time.
    club.monkeypatch.setattr("bot.messages.message.draw_board", lambda s: scenes.append(s) or b".")
    await begin(club, ruleset)
    luck, tapped, restarted = random.Random(1), set(), False
    while decision := (session := await club.session()).decision:
        side, moment, sent = decision.sides[0], decision.moment, len(club.pings)
        if moment.turn == 2 and not restarted:
            await club.restart()
            restarted, sent = True, len(club.pings)
        if (kind := (moment.phase, decision.reaction)) not in tapped:
            tapped.add(kind)
            await tap_an_order(club, ruleset, session)
        elif moment.turn <= 3:
            order = ruleset.computer.advise(session.state, side, Level.EASY, luck)
            await club.order(club.player(side), order)
        else:
            await club.order(club.player(side), ruleset.late_order(session.state, side))
        assert await club.revision() == session.game.revision + 1

        # However many orders a player gives in a row, only the last one pings the other.
        if (following := (await club.session()).decision) and not decision.secret:
            pinged = [user for users in club.pings[sent:] for user in users]
            assert pinged == [club.player(each).id for each in following.sides if each is not side]

    assert restarted
    assert session.game.status is Status.FINISHED
    assert any(session.state.result.verdict in text_of(post) for post in club.posts[-3:])
    assert len(club.post.attachments) == 1
    for picture in map(draw_board, [each for each in scenes if not each.focus][::-20]):
        assert Image.open(io.BytesIO(picture)).width >= 1400
        assert len(picture) <= 300_000


@pytest.mark.draws_boards
async def test_looking_and_planning_in_a_battle_against_the_computer(club, ruleset):
    await begin(club, ruleset, against_computer=True)
    red = club.red
    while not (session := await club.session()).decision.moment.turn:
        await club.order(red, ruleset.late_order(session.state, Side.RED))
    state, unit = session.state, session.decision.units[0]

    assert unit in await club.offered(red, "unit", "unit")
    assert await club.offered(red, "order", "text", unit)
    can_move = [u for u in session.decision.units if ruleset.can(state, Side.RED, u, Action.MOVE)]
    assert await club.offered(red, "move", "unit") == can_move[:25]
    for command, options in (
        ("unit", {"unit": unit}),
        ("measure", {"from": unit, "to": "B1"}),
        ("board", {"unit": unit, "overlay": "sight"}),
        ("board", {"overlay": "threats"}),
        ("battle status", {}),
        ("battle log", {}),
        ("resolve", {"numbers": ruleset.forms[0].example}),
    ):
        assert "✋" not in await club.says(red, command, **options), command
    manual = (await club.slash(red, "help")).response
    assert ruleset.verbs[-1].example in said(await red.click(manual, label="Orders"))

    sheet = (await club.slash(red, "plan")).response
    await press(red, sheet, unit, unit)
    await red.click(sheet, label="1")
    await red.click(sheet, label="Add to draft")
    assert "✓ Drafted" in text_of(sheet)

    session = await club.session()
    if others := [o for o, in_force in ruleset.standing(session.state, Side.RED) if not in_force]:
        posts = len(club.posts)
        panel = (await club.slash(red, "board")).response
        await red.click(panel, label="Orders")
        await red.click(panel, label="Army")
        await red.click(panel, label="Standing orders")
        if len(others) > MAX_CHOICES:
            await press(red, panel, None, others[0].order[0].step.topic)
            await red.click(panel, label=others[0].label.partition(": ")[2])
        else:
            await press(red, panel, None, others[0].text)
        assert (others[0], True) in ruleset.standing((await club.session()).state, Side.RED)
        assert len(club.posts) == posts
        assert others[0].text not in said(await club.slash(club.spectator, "battle log"))


async def test_players_can_agree_another_size_where_the_rules_allow_it(club, ruleset):
    points = smallest(ruleset) + 25
    options = {"ruleset": ruleset.key, "points": points, "level": "easy"}
    if not ruleset.armoury().allows_size(points):
        assert f"not {points}" in await club.says(club.red, "battle start", **options)
        return
    army, *_ = await club.offered(club.red, "battle start", "army", **options)
    assert "✓" in await club.says(club.red, "battle start", army=army, **options)
    session = await club.session()
    assert session.decision
    assert [seat.army.points for seat in session.seats.values()] == [points, points]


async def test_a_new_battle_waits_for_a_choice_and_never_for_a_roll(club, ruleset):
    await begin(club, ruleset)
    session, (opening, *_) = await club.session(), await club.log()
    assert not ruleset.proceed(session.state, LooseDice(0))
    assert terms.first_position(session, opening) == session.state
