"""The private panel, and plans made with it or typed."""

from dataclasses import replace

import pytest

from bot.games.session import Actor
from bot.messages.message import Button, Message
from bot.messages.presses import ConfirmOrder
from bot.messages.stretch import Stretch
from rules.core.sides import Side
from rules.play.plans import Plan
from tests.support.club import APART, DAY, controls, said, text_of, unit
from tests.support.wire import at_once, everything_in

FACING = [unit("R1", 20, 15), unit("R2", 40, 5), unit("B1", 20, 24), unit("B2", 40, 35)]


async def open_panel(club, member, label="Orders"):
    return (await member.click(club.post, label=label)).response


async def tap(member, panel, *presses):
    for label in presses:  # A new post makes the panel move below it.
        panel = next(iter((await member.click(panel, label=label)).followups), panel)


def number_of(panel, words):
    (line, *_) = [line for line in text_of(panel).splitlines() if words in line]
    return line.split("**")[1]


async def test_a_preview_shows_move_left_sight_and_threats_and_changes_nothing(club):
    await club.begin(FACING)
    preview = await club.slash(club.red, "order", text="R1 advance 2", preview=True)
    assert 'Move left: 6". Sees B1' in said(preview)
    assert "Could be charged by B1 (front)" in said(preview)
    assert await club.revision() == 1
    await club.restart(down_for=DAY)
    await tap(club.red, preview.response, "Confirm")
    assert await club.where("R1") == [20, 17]


async def test_the_panel_opens_on_a_unit_that_has_a_choice_before_one_that_can_only_hold(club):
    fighter, enemy = unit("R1", 20, 15), unit("B1", 20, 15 + 4 * 20 / 25.4)
    await club.begin([fighter, unit("R2", 40, 5), enemy, unit("B2", 40, 35)])
    panel = await open_panel(club, club.red)
    assert "Advance" in text_of(panel)
    await tap(club.red, panel, "R1")
    assert "fighting B1" in text_of(panel)


async def test_nudges_step_and_turn_the_ghost(club):
    await club.begin(APART)
    panel = (await club.slash(club.red, "order", text="R1 advance 8", preview=True)).response
    await tap(club.red, panel, "Further")
    assert "no further" in text_of(panel)
    await tap(club.red, panel, "Shorter", "Shorter", "Turn ↻", "Confirm")
    assert await club.where("R1") == [20, 11]
    assert "pivots right 15°" in text_of(club.post)


async def test_a_shot_is_listed_with_its_odds_and_can_follow_a_move(club):
    await club.begin([unit("R1", 20, 15, properties=["Longbow"]), *FACING[1:]])
    panel = await open_panel(club, club.red)
    await tap(club.red, panel, number_of(panel, "Shoot B1"))
    assert "models on average" in text_of(panel)
    (menu,) = [control for control in controls(panel) if "options" in control]
    await club.red.select(panel, [menu["options"][0]["value"]])
    await tap(club.red, panel, "Confirm")
    assert (await club.log())[-1].order_text.startswith("R1 shoot B1; ")


async def test_an_order_too_long_for_a_button_can_be_confirmed(club):
    await club.begin(APART)
    text = "R1 " + "; ".join(["advance 0.25"] * 20)
    panel = (await club.slash(club.red, "order", text=text, preview=True)).response
    await club.restart()
    await tap(club.red, panel, "Confirm")
    assert await club.where("R1") == [20, 10]


async def test_a_typed_order_does_not_stop_the_panel_from_showing_its_pages(club):
    await club.begin([*APART, unit("R3", 30, 5)])
    await club.order(club.red, "R1 hold")
    await club.order(club.blue, "pass")
    panel = await open_panel(club, club.red)
    await club.order(club.red, "R2 advance 1")
    await tap(club.red, panel, "Hold all the rest")
    assert "**Preview** `pass`" in text_of(panel)


async def test_a_stale_panel_explains_itself_and_becomes_a_fresh_one(club):
    await club.begin(APART)
    panel = await open_panel(club, club.red)
    await tap(club.red, panel, "R2", "1")
    await club.order(club.red, "R1 hold")
    await club.order(club.blue, "B1 hold")
    await tap(club.red, panel, "Confirm")
    assert "moved on" in text_of(panel)
    assert "**R2** Infantry" in text_of(panel)
    assert await club.revision() == 3


async def test_a_stale_button_for_a_unit_still_opens_that_unit(club):
    await club.begin([*FACING, unit("R3", 50, 5), unit("B3", 50, 35)])
    panel = await open_panel(club, club.red)
    await club.order(club.red, "R1 advance 1")
    await club.order(club.blue, "B2 advance 1")
    await tap(club.red, panel, "R3")
    assert "**R3**" in text_of(panel)
    assert "⚠" not in text_of(panel)


async def test_a_preview_says_once_what_is_true_of_several_units(club):
    await club.begin([*APART, unit("R3", 30, 5)])
    preview = await club.slash(club.red, "order", text="R1 hold; R2 hold; R3 hold", preview=True)
    assert "R1 Infantry holds. The same goes for R2 and R3." in said(preview)


async def test_the_army_page_lists_units_that_have_acted_too(club):
    await club.begin(FACING)
    await club.order(club.red, "R1 advance 1")
    await club.order(club.blue, "B2 advance 1")
    panel = await open_panel(club, club.red)
    await tap(club.red, panel, "Army")
    assert "**R1**" in text_of(panel)


async def test_the_army_page_shows_the_trail_since_its_reader_last_acted(club):
    await club.begin([*APART, unit("R3", 30, 5), unit("B3", 30, 35)])
    for id in "R1", "B1":
        await club.order(club.player(Side.of(id)), f"{id} advance 4")
    panel = await open_panel(club, club.red)
    await tap(club.red, panel, "Army")
    asked_for = await club.slash(club.red, "board")
    assert await panel.attachments[0].read() == await asked_for.response.attachments[0].read()


async def test_the_opponents_secret_deployment_does_not_stale_my_panel(club):
    await club.begin()
    panel = await open_panel(club, club.red)
    await tap(club.red, panel, "Lay out a line to adjust")
    await club.order(club.blue, "auto deploy; ready")
    await tap(club.red, panel, "Confirm", "Ready", "Confirm")
    assert "Turn 1" in text_of(club.post)


async def test_a_plan_is_played_as_its_turns_come_with_boards_and_no_pings(club):
    await club.begin(APART)
    posts = len(club.posts)
    sheet = await club.says(club.blue, "plan", orders="B2 advance 3; left 10; B1 advance 4")
    assert "Turn 2 · Strategic phase__" in sheet
    assert len(club.posts) == posts
    assert "B2" not in await club.says(club.red, "plan")

    await club.restart()
    await club.order(club.red, "R1 hold")
    assert "From Blue's plan" in text_of(club.post)
    assert "B2 Infantry advances 3" in text_of(club.post)
    assert club.post.attachments
    assert club.pings[-1] == []
    assert len(club.posts) == posts + 1
    await club.order(club.red, "R2 hold")
    assert await club.where("B1") == [20, 31]
    assert club.pings[-1] == [club.blue.id]


async def test_a_plan_made_on_my_own_turn_starts_at_once(club):
    await club.begin(APART)
    await club.slash(club.red, "plan", orders="the rest hold; R1 advance 2")
    assert await club.where("R1") == [20, 7]
    await club.order(club.blue, "B1 hold")
    assert "R2 and B1 hold" in text_of(club.post)


async def test_a_plan_stops_and_asks_when_its_premise_changes(club):
    await club.begin([*FACING, unit("R3", 5, 5)])
    await club.slash(club.blue, "plan", orders="B1 advance 4; B2 advance 2")
    await club.order(club.red, "R1 advance 4")
    assert await club.where("B1") == [20, 24]
    assert club.pings[-1] == [club.blue.id]
    assert "plan" not in text_of(club.post)
    panel = await open_panel(club, club.blue)
    assert "B1 is stopped by R1" in text_of(panel)

    await club.order(club.blue, "B1 hold")
    await club.order(club.red, "R2 hold")
    assert await club.where("B2") == [40, 33]


async def test_a_standing_order_to_hold_does_not_ping_the_defender(club):
    await club.begin(FACING, {"phase": "charge"})
    await club.slash(club.blue, "plan", orders="if charged hold; no charges; the rest hold")
    sent = len(club.pings)
    await club.order(club.red, "R1 charge B1")
    assert "in the front" in "".join(text_of(post) for post in club.posts)
    assert not any(club.pings[sent:])


async def test_a_plan_can_be_made_by_taps_in_the_opponents_turn(club):
    await club.begin(APART)
    panel = await open_panel(club, club.blue)
    assert "not your turn" in text_of(panel)
    await tap(club.blue, panel, "B1", "1", "Add to draft", "1", "Add to draft", "Drop last")
    await tap(club.blue, panel, "The rest hold", "No charges", "If charged", "Flee or hold")
    await tap(club.blue, panel, "Play the plan")
    plan = (await club.session()).seats["blue"].plan
    assert [each.slot.unit for each in plan.orders] == ["B1", None, None]
    assert plan.standing == {"blue charged": "flee or hold"}
    await tap(club.blue, panel, "Clear")
    assert not (await club.session()).seats["blue"].plan.orders


async def test_a_units_page_shows_what_is_drafted_or_planned_for_it_and_no_other(club):
    await club.begin(APART)
    panel = await open_panel(club, club.blue)
    await tap(club.blue, panel, "B1", "1", "Add to draft")
    assert "📝 Drafted" not in text_of(panel)
    await tap(club.blue, panel, "B1")
    assert "📝 Drafted: `B1 advance 8`" in text_of(panel)
    await tap(club.blue, panel, "Play the plan", "B1")
    assert "▶ Planned: `B1 advance 8`" in text_of(panel)


async def test_undoing_a_planned_order_pauses_the_plan(club):
    await club.begin(APART)
    await club.slash(club.red, "plan", orders="R1 advance 2; R2 advance 2")
    await club.slash(club.red, "battle undo")
    assert [await club.where("R1"), await club.where("R2")] == [[20, 5], [40, 5]]
    await tap(club.red, await open_panel(club, club.red, "Plan"), "Carry on")
    assert await club.where("R2") == [40, 7]


async def test_a_shift_goes_the_way_that_the_picture_shows_for_either_side(club):
    await club.begin(APART)
    for member, text in ((club.red, "R1 advance 4"), (club.blue, "B1 advance 4")):
        panel = (await club.slash(member, "order", text=text, preview=True)).response
        await tap(member, panel, "Shift →", "Confirm")
    assert [await club.where("R1"), await club.where("B1")] == [[21, 9], [21, 31]]


async def test_an_undo_gives_the_opponent_their_planned_orders_back(club):
    await club.begin(APART)
    await club.slash(club.blue, "plan", orders="B1 advance 4; B2 advance 3")
    await club.order(club.red, "R1 advance 1")
    await club.slash(club.red, "battle undo")
    await club.blue.click(club.post, label="Agree")
    assert await club.where("B1") == [20, 35]
    await club.order(club.red, "R1 advance 2")
    assert await club.where("B1") == [20, 31]


async def test_a_free_undo_cannot_be_used_to_break_the_opponents_plan(club):
    await club.begin(FACING)
    await club.slash(club.blue, "plan", orders="B1 advance 4")
    await club.order(club.red, "R1 advance 4")
    await club.slash(club.red, "battle undo")
    assert "plan" not in text_of(club.post)
    await club.order(club.red, "R2 hold")
    assert await club.where("B1") == [20, 20]


async def test_undoing_back_into_deployment_clears_the_plan(club):
    await club.begin(opponent=None, level="easy")
    await club.order(club.red, "auto deploy; ready")
    await club.slash(club.red, "plan", orders="no charges")
    await club.slash(club.red, "battle undo")
    assert "place the unit again" not in await club.order(club.red, "auto deploy")
    assert "Nothing is final yet" in await club.says(club.red, "battle undo")
    await club.order(club.red, "ready")
    assert "Nothing is planned" in await club.says(club.red, "plan")


async def test_a_plan_withdrawn_at_the_last_moment_still_gets_its_owner_asked(club):
    await club.begin(APART)
    await club.slash(club.blue, "plan", orders="B1 advance 4")
    game, play = (await club.session()).game, club.bot.play
    await play.save_order(game.id, Actor(club.red.id, "ann", "1"), "R1 hold")
    await play.save_plan(game.id, Actor(club.blue.id, "bob", "2"), lambda *_: Plan())
    await club.slash(club.spectator, "board")
    assert "activate B1 or B2" in text_of(club.post)
    assert club.pings[-1] == [club.blue.id]


async def planned(club):
    return [each.order for each in (await club.session()).seats["blue"].plan.orders]


async def test_a_button_edits_only_the_plan_that_it_was_shown_with(club):
    await club.begin(APART)
    older = (await club.slash(club.blue, "plan", orders="B1 advance 2")).response
    sheet = (await club.slash(club.blue, "plan", orders="B2 advance 3")).response
    await tap(club.blue, older, "Clear")
    assert await planned(club) == ["B1 advance 2", "B2 advance 3"]
    async with at_once(club):
        await tap(club.blue, sheet, "Drop last", "Drop last")
    assert await planned(club) == ["B1 advance 2"]


async def test_a_plan_that_is_too_long_for_a_message_can_be_read_to_its_end(club):
    await club.begin(APART)
    await club.slash(club.blue, "plan", orders="B1 advance 2; if charged flee")
    async with club.bot.sessions.open(1) as session:
        seat = session.seats["blue"]
        first = replace(seat.plan.orders[0], cautions=("it could be charged by the enemy" * 3,))
        orders = tuple(replace(first, order=f"B{number} advance 2") for number in range(1, 24))
        seat.plan = replace(seat.plan, orders=orders)
        await club.bot.sessions.save(session)
    seen = await everything_in(await club.slash(club.blue, "plan"))
    assert "B23 advance 2" in seen
    assert "Any unit: flee" in seen


async def test_the_panel_follows_a_new_post_down_the_channel(club):
    await club.begin(APART)
    await club.slash(club.blue, "plan", orders="B1 advance 2")
    panel = await open_panel(club, club.red)
    await tap(club.red, panel, "1")
    club.monkeypatch.setattr(Stretch, "length", 10_000)
    (moved,) = (await club.red.click(panel, label="Confirm")).followups
    assert moved.ephemeral
    assert moved.id > club.post.id > panel.id
    assert '**Then** B1 Infantry advances 2".' in text_of(moved)
    assert "**R2** Infantry" in text_of(moved)


async def test_a_placed_unit_is_nudged_from_where_it_stands(club):
    await club.begin()
    panel = await open_panel(club, club.red)
    await tap(club.red, panel, "Lay out a line to adjust", "Confirm")
    x, y = await club.where("R1")
    await tap(club.red, panel, "R1")
    await tap(club.red, panel, number_of(panel, "where it stands"), "Shorter", "Confirm")
    assert await club.where("R1") == pytest.approx([x, y - 1], abs=0.01)
    await club.red.click(club.post, label="Accept the automatic line")
    assert await club.where("R1") == pytest.approx([x, y - 1], abs=0.01)
    assert (await club.session()).decision.sides == ("blue",)


async def test_an_old_button_still_adds_its_order_to_the_live_plan(club):
    await club.begin(APART)
    old = Button("Add to plan", ConfirmOrder(1, 1, Side.BLUE, True, "B1 advance 2"))
    await club.bot.publisher.channels.send((await club.session()).game, Message(rows=[[old]]))
    await club.blue.click(club.post, label="Add to plan")
    assert await planned(club) == ["B1 advance 2"]
