"""What a player sees when an order is inferred, has two meanings, or is for several units."""

from tests.support.club import labels, said, text_of, unit

APART = [unit("R1", 10, 5), unit("R2", 30, 5), unit("B1", 20, 33), unit("B2", 40, 33)]


async def orders(club):
    return [entry.order_text for entry in await club.log() if entry.order_text]


async def test_an_exact_order_is_played_at_once_and_logged_in_its_short_form(club):
    await club.begin(APART)
    assert "`R1 advance 3`" in await club.says(club.red, "order", text="move R1 up three inches")
    assert (await orders(club))[-1] == "R1 advance 3"


async def test_several_units_wait_for_confirm_and_then_the_rest_become_the_plan(club):
    await club.begin(APART)
    before = await club.revision()
    preview = await club.slash(club.red, "order", text="everyone advance")
    assert "`R1 advance 8; R2 advance 8`" in said(preview)
    assert "Any that must wait become your plan" in said(preview)
    assert await club.revision() == before
    await club.red.click(preview.response, label="Confirm")
    await club.order(club.blue, "B1 hold")
    assert (await orders(club))[-3:] == ["R1 advance 8", "B1 hold", "R2 advance 8"]


async def test_two_meanings_are_buttons_that_lead_to_a_preview(club):
    await club.begin(APART)
    asked = (await club.slash(club.red, "order", text="R1 wheel 45")).response
    assert labels(asked) == ["R1 left 45", "R1 right 45"]
    await club.red.click(asked, label="R1 right 45")
    assert "**Preview** `R1 right 45`" in text_of(asked)


async def test_an_inferred_plan_keeps_its_answer_to_a_charge(club):
    await club.begin(APART)
    shown = await club.slash(club.blue, "plan", orders="B1 forward; if charged flee")
    assert "`B1 advance 8; if charged flee`" in said(shown)
    await club.blue.click(shown.response, label="Add to draft")
    sheet = await club.says(club.blue, "plan")
    assert "B1 advance 8" in sheet
    assert "flee" in sheet


async def test_a_plan_and_a_moderator_confirm_what_is_inferred_too(club):
    await club.begin(APART)
    assert "**Preview** `B1 advance 8`" in await club.says(club.blue, "plan", orders="B1 forward")
    assert "live" in await club.says(club.blue, "plan", orders="B2 waits")
    asked = (await club.slash(club.moderator, "battle act", order="R2 forward")).response
    await club.moderator.click(asked, label="R2 advance 8")
    assert "R2 advance 8" in await orders(club)


async def test_a_move_that_goes_nowhere_is_played_only_once_it_is_confirmed(club):
    await club.begin(APART)
    before = await club.revision()
    preview = await club.slash(club.red, "order", text="R1 advance 0")
    assert "would go nowhere" in said(preview)
    assert await club.revision() == before
    await club.red.click(preview.response, label="Confirm")
    asked = (await club.slash(club.moderator, "battle act", order="B1 advance 0")).response
    await club.moderator.click(asked, label="B1 advance 0")
    assert (await orders(club))[-2:] == ["R1 advance 0", "B1 advance 0"]


async def test_autocomplete_offers_a_sentence_only_if_it_is_legal(club):
    await club.begin(APART)
    offered = await club.offered(club.red, "order", "text", "R1 wheels left 20")
    assert offered == ["R1 wheels left 20"]
    assert not await club.offered(club.red, "order", "text", "R1 wheels left 20 and runs 30")
