"""A plan that is made by tapping is a draft until it is played, and no move is lost by that."""

from tests.support.club import APART, HOUR, labels, text_of


async def draft(club, member, *units):
    panel = (await club.slash(member, "plan")).response
    for unit in units:
        if unit in labels(panel):
            await member.click(panel, label=unit)
        for label in ("1", "Add to draft"):
            await member.click(panel, label=label)
    return panel


async def plan_of(club, side):
    return (await club.session()).seats[side].plan


async def test_a_draft_is_not_played_and_its_owner_is_pinged_and_told(club):
    await club.begin(APART)
    sheet = await draft(club, club.blue, "B1", "B2")
    assert "Draft. Not live" in text_of(sheet)
    await club.restart()
    await club.order(club.red, "R1 hold")
    assert await club.where("B1") == [20, 35]
    assert club.pings[-1] == [club.blue.id]

    panel = (await club.blue.click(club.post, label="Orders")).response
    assert "draft of 2 orders is **not live**" in text_of(panel)
    await club.blue.click(panel, label="Play the plan")
    assert await club.where("B1") != [20, 35]
    assert [each.slot.unit for each in (await plan_of(club, "blue")).orders] == ["B2"]


async def test_an_enemy_move_does_not_spoil_a_tap_on_play_the_plan(club):
    await club.begin(APART)
    sheet = await draft(club, club.blue, "B1")
    await club.order(club.red, "R1 hold")
    await club.blue.click(sheet, label="Play the plan")
    assert await club.where("B1") != [20, 35]


async def test_a_deadline_plays_the_draft(club):
    await club.begin(APART, deadline=4)
    await draft(club, club.red, "R2")
    for _ in range(6):
        await club.env.advance_time(HOUR)
    assert await club.where("R2") != [40, 5]


async def test_a_live_order_waits_if_it_would_spoil_the_draft(club):
    await club.begin(APART)
    await club.slash(club.blue, "plan", orders="B1 advance 2; the rest hold")
    sheet = await draft(club, club.blue, "B2")
    await club.order(club.red, "R1 hold")
    assert await club.where("B1") == [20, 33]
    await club.order(club.red, "R2 hold")
    assert club.pings[-1] == [club.blue.id]
    assert (await club.session()).decision.units == ("B2",)

    sheet = (await club.slash(club.blue, "plan")).response
    await club.blue.click(sheet, label="Discard draft")
    assert (await club.session()).decision.moment.turn == 3
    assert await club.where("B2") == [40, 35]


async def test_a_drafted_order_replaces_a_live_one_only_when_it_is_played(club):
    await club.begin(APART)
    await club.slash(club.blue, "plan", orders="B1 advance 1")
    sheet = await draft(club, club.blue, "B1")
    before = await plan_of(club, "blue")
    assert [each.order for each in before.orders] == ["B1 advance 1"]
    await club.blue.click(sheet, label="Play the plan")
    assert (await plan_of(club, "blue")).orders == before.draft


async def test_an_order_given_by_hand_or_typed_into_the_plan_replaces_a_drafted_one(club):
    await club.begin(APART)
    await draft(club, club.red, "R1", "R2")
    await club.order(club.red, "R1 hold")
    assert [each.slot.unit for each in (await plan_of(club, "red")).draft] == ["R2"]
    await club.slash(club.red, "plan", orders="R2 advance 1")
    await club.order(club.blue, "B1 hold")
    assert await club.where("R2") == [40, 6]


async def test_a_draft_expires_with_its_phase(club):
    await club.begin(APART)
    await draft(club, club.red, "R2")
    await club.order(club.red, "pass")
    await club.order(club.blue, "pass")
    await club.order(*await next_pass(club))
    assert not (await plan_of(club, "red")).draft


async def next_pass(club):
    return club.player((await club.session()).decision.sides[0]), "pass"


async def test_a_substitute_gets_no_draft(club):
    await club.begin(APART)
    await draft(club, club.red, "R2")
    await club.slash(club.red, "battle substitute", player=club.spectator)
    await club.spectator.click(club.post, label="Take the seat")
    assert "Nothing is planned" in await club.says(club.spectator, "plan")


async def test_a_typed_plan_is_answered_before_it_is_played(club):
    await club.begin(APART)
    sent = len(club.env.http_requests)
    reply = await club.slash(club.red, "plan", orders="R1 advance 2")
    paths = [request.path for request in club.env.http_requests[sent:]]
    answered = ["@original" in path for path in paths if "/messages" in path]
    assert answered[:2] == [True, False]
    assert 'R1 Infantry advances 2"' in text_of(reply.response)
