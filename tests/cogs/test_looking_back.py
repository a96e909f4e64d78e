"""The step-through, and the post that ends a battle."""

import shutil
from pathlib import Path

from bot.cli.bench.offline import offline_bot
from bot.messages import steps
from bot.messages.text import pages
from rules.core.chance.events import Attacked, FightScored, Note, PhaseBegan, Roll
from rules.play.story.passages import Activation
from tests.support.club import controls, labels, said, text_of, unit
from tests.support.paths import ROOT
from tests.support.played_battle import FACING, shoot_undo_and_concede


def enabled(message, label):
    return not next(c for c in controls(message) if c.get("label") == label).get("disabled")


async def every_step(member, post):
    """Go back to the first step, and then forward to the last."""
    step = (await member.click(post, label="Step through")).response
    assert step.ephemeral
    while enabled(step, "◀ Back"):
        await member.click(step, label="◀ Back")
    seen = [(text_of(step), step.attachments)]
    while enabled(step, "Forward ▶"):
        await member.click(step, label="Forward ▶")
        seen.append((text_of(step), step.attachments))
    return seen


async def test_each_step_has_its_own_board_and_dice_and_says_if_it_was_taken_back(club):
    await shoot_undo_and_concede(club)
    seen = await every_step(club.spectator, club.post)
    assert ["hit 4+" in text for text, _ in seen] == [False, True, False, True, False]
    assert ["was taken back" in text for text, _ in seen] == [False, True, False, False, False]
    assert len({await board.read() for _, (board,) in seen}) > 3


async def test_the_dice_of_a_long_step_run_on_over_pages(club):
    club.monkeypatch.setattr(steps, "_PAGE", 90)
    await club.begin(FACING)
    await club.order(club.red, "R1 shoot B1")
    pages = [text for text, _ in await every_step(club.red, club.post) if "Step 2 of 2" in text]
    assert len(pages) > 1
    assert "hit 4+" in "".join(pages)
    assert "save" in "".join(pages)


def test_a_step_does_not_end_with_the_heading_of_the_next():
    first, second = (PhaseBegan(turn=1, phase=name, text=name) for name in ("Combat", "Charge"))
    told = Activation([Note(text="R1 holds."), first, Note(text="R1 wins."), second])
    text = "\n".join(steps._blocks(told, {}))
    assert "Combat" in text
    assert text.endswith("R1 wins.")


def test_a_page_of_a_step_never_ends_inside_a_fight(monkeypatch):
    def fight(n):
        red, blue = f"R{n}", f"B{n}"
        for one, other in ((red, blue), (blue, red)):
            yield Attacked(unit=one, target=other, how="melee", text=f"{one} strikes {other}")
            yield Roll(unit=one, purpose="hit", dice=(1, 2), result=0, text=f"{one} misses")
        yield FightScored(units=(red, blue), scores={}, winner=None, text=f"{red} and {blue} draw.")

    told = Activation([event for n in (1, 2, 3) for event in fight(n)])
    for limit in range(150, 300, 10):
        monkeypatch.setattr(steps, "_PAGE", limit)
        found = pages(steps._blocks(told, {}), limit)
        assert len(found) > 1
        assert all(sum(f"R{n}" in page for page in found) == 1 for n in (1, 2, 3))


async def test_the_step_through_shows_no_secret(club):
    await club.begin()
    await club.order(club.red, "R1 deploy 33.5,4")
    await club.order(club.red, "auto deploy; ready")
    seen = await every_step(club.blue, club.post)
    assert len(seen) == 2
    shown = "".join(text + board.description for text, (board,) in seen)
    assert "Red has deployed" in shown
    assert "33.5" not in shown
    assert "auto deploy" not in shown


async def test_every_die_in_the_logs_of_the_first_release_is_in_a_step(tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "_PAGE", 10**6)
    old = Path(shutil.copy(ROOT / "tests/fixtures/0.1.0.sqlite", tmp_path))
    async with offline_bot(old) as offline:
        for game_id in range(1, 7):
            session = await offline.bot.sessions.load(game_id)
            entries = await offline.bot.lookup.entries(session.game)
            found = steps.steps_of(entries)
            pages = [steps.step(session, found, at, 0, None).content for at in range(len(found))]
            rolls = [event for each in entries for event in each.events if isinstance(event, Roll)]
            lines = [line for line in "\n".join(pages).splitlines() if line.startswith("> ")]
            assert sum("→" in line for line in lines) == len(rolls) > 0


async def test_the_ending_names_the_winner_and_says_how_the_score_was_made(club):
    archers = unit("R1", 20, 20, properties=["Longbow"], models=40, width=20)
    await club.begin([archers, unit("B1", 20, 27, models=1, width=1, cost=120)])
    await club.order(club.red, "R1 shoot B1")
    story, ending = club.posts[-2:]
    assert "B1 is wiped out" in text_of(story)
    report, small_print = ending.components[0].content, ending.components[2].content
    assert report.startswith("## 🏆 ann wins\nRed wins: every Blue unit")
    assert "🟥 ann: 120\n- 120 for destroying or routing B1" in report
    assert "Turn 2: R1 Infantry destroyed B1 Infantry. Red was then ahead for good" in report
    assert [line[:3] for line in small_print.splitlines()] == ["-# ", "-# "]
    assert (len(story.attachments), len(ending.attachments)) == (0, 1)
    assert labels(ending) == ["Rematch", "Replay", "Step through"]
    replay = await club.spectator.click(ending, label="Replay")
    assert "Luck" in said(replay)
    assert replay.response.attachments[0].filename == "replay.gif"
