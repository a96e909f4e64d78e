"""A rule's question, as the players meet it in the channel."""

from bot.games import waiting
from bot.records import record_file, verify
from db import erasure
from rules.core.game.answers import Outcome
from rules.core.sides import Side
from tests.rules.brigades.table import RULES, Game, bows, general, levy
from tests.support import audit
from tests.support.club import DAY, labels, said, text_of

UNITS = levy("R1", 50, 30), levy("R2", 20, 30), general("R9", 30, 20), bows("B1", 50, 45)


async def charged(club, **options):
    """Red charges archers whose owner wants to be asked whether they shoot."""
    state = Game(*UNITS).state
    state.standing = {"blue chargers": "ask"}
    club.monkeypatch.setattr(type(RULES), "start", lambda *_: Outcome(state, ()))
    red, *_, blue = (a.name for a in RULES.armoury().armies_of(RULES.armoury().default_points))
    options |= {"opponent": club.blue, "ruleset": "brigades", "army": red}
    await club.slash(club.red, "battle start", **options)
    await club.blue.click(club.post, label="Accept")
    await club.blue.select(club.post, [blue])
    await club.order(club.red, "R1 charge B1")
    return state


async def test_the_owner_is_pinged_and_one_tap_goes_on_from_there_even_after_a_restart(club):
    start = await charged(club)
    assert club.pings[-1] == [club.blue.id]
    assert "Does it shoot?" in text_of(club.post)
    assert labels(club.post)[:2] == ["Shoot at R1", "Hold fire"]
    assert "waiting for" in await club.says(club.red, "order", text="R2 advance 5")
    assert await club.offered(club.blue, "order", "text") == ["choose shoot", "choose hold"]

    await club.restart()
    await club.blue.click(club.post, label="Shoot at R1")
    told = "\n".join(map(text_of, club.posts))
    assert (told.count("into the front of"), told.count("shoots at the charging R1")) == (1, 1)
    assert club.pings[-1] == [club.red.id]
    assert "taken back" not in await club.says(club.blue, "battle undo")
    await audit.assert_replays(club.bot.sessions, (await club.session()).game.id, start)

    await club.concede(club.red)
    assert verify.discrepancies(record_file.record_of(await club.session(), await club.log())) == []


async def test_other_words_bring_back_the_answers_and_a_typed_one_can_be_taken_back(club):
    await charged(club)
    refused = await club.slash(club.blue, "order", text="shoot later")
    assert "A question comes first." in said(refused)
    assert labels(refused.response)[:2] == ["choose shoot", "choose hold"]
    await club.order(club.blue, "hold fire")
    assert (await club.session()).decision.sides == (Side.RED,)
    assert "taken back" in await club.says(club.blue, "battle undo")
    assert labels(club.post)[:2] == ["Shoot at R1", "Hold fire"]


async def test_a_deadline_gives_the_default(club):
    await charged(club, deadline=24)
    await club.env.advance_time(DAY + 3600)
    assert (await club.log())[-1].order_text == "choose shoot"
    assert (await club.session()).decision.sides == (Side.RED,)


async def test_a_standing_order_can_be_changed_at_a_question_which_stays_open(club):
    await charged(club)
    await club.order(club.blue, "standing chargers hold")
    await club.blue.click(club.post, label="Shoot at R1")
    assert "shoots at the charging R1" in text_of(club.post)
    assert (await club.session()).state.standing == {"blue chargers": "hold"}


async def test_an_erased_name_leaves_the_position_from_before_a_question_too(club):
    await charged(club)
    game = (await club.session()).game
    async with club.bot.database.transaction() as tx:
        await erasure.rename_army(tx, game.id, Side.RED, "Nobody's", ())
    await club.order(club.blue, "choose hold")
    assert (await club.session()).state.armies[Side.RED] == "Nobody's"


def test_a_question_in_a_late_players_own_turn_earns_no_fresh_deadline():
    game = Game(general("R9", 50, 30), levy("R1", 50, 40))
    game.state.standing, game.state.foresight = {"red foresight": "ask"}, (Side.RED,)
    asked = game.apply("R1 advance 10", [6, 4]).decision
    assert asked.reaction
    assert waiting.same_sitting(asked, game.play("choose reroll").decision)
