"""What a returning player is told: the status, a stopped plan, and each new phase."""

from rules.core.chance.events import Note, PhaseBegan, Roll
from rules.play.report import report
from tests.support.club import APART, labels, said, text_of, unit


async def test_a_long_status_keeps_the_newest_events_and_every_unit(club):
    archers = [unit(f"B{n}", 6 * n, 22, properties=["Longbow"]) for n in range(1, 10)]
    await club.begin([unit("R1", 30, 8, models=40, width=8), *archers])
    await club.order(club.red, "R1 hold")
    for number in range(1, 10):
        await club.slash(club.blue, "order", text=f"B{number} advance 0.5; shoot R1")
        await club.slash(club.blue, "order", text=f"B{number} advance 0.5")
    result = await club.slash(club.red, "battle status")
    newest = next(e.text for entry in (await club.log())[::-1] for e in entry.events[::-1])
    (whole,) = result.response.attachments
    assert newest in said(result)
    assert all(f"B{number} Infantry: 20/20" in said(result) for number in range(1, 10))
    assert "B1 Infantry advances" in (await whole.read()).decode()
    assert "B1 Infantry advances" not in said(result)


async def test_carrying_on_with_nothing_planned_opens_the_panel(club):
    await club.begin(APART)
    await club.slash(club.blue, "plan", orders="B1 advance 2")
    await club.order(club.red, "R1 hold")
    await club.slash(club.blue, "battle undo")
    sheet = (await club.slash(club.blue, "plan")).response
    await club.blue.click(sheet, label="Carry on")
    assert "the battle waits for you" in text_of(sheet)
    assert {"B2", "Hold", "Hold all the rest"} <= set(labels(sheet))


async def test_a_stopped_plan_says_that_its_other_orders_are_kept(club):
    await club.begin([unit("R1", 20, 15), unit("B1", 20, 25), unit("B2", 40, 35)])
    await club.slash(club.blue, "plan", orders="B1 advance 4; B2 advance 1")
    await club.order(club.red, "R1 advance 5")
    panel = text_of((await club.blue.click(club.post, label="Orders")).response)
    assert "Your plan stopped. `B1 advance 4` was not given." in panel
    assert "Its other orders go on after your next order." in panel


def test_a_phase_that_begins_as_a_report_ends_is_announced():
    events = [Note(text="R1 holds."), PhaseBegan(turn=2, phase="charge", text="Turn 2")]
    assert report(events)[-1] == "Turn 2"


def test_a_test_of_nerve_says_what_holds():
    fields = {"unit": "R1", "dice": (2, 4), "target": 5, "summed": True, "result": 6}
    (line,) = report([Roll(purpose="break", text="failed", **fields)])
    assert line == "  break test, holds on 5 or less: 2 4 = 6 → failed"
