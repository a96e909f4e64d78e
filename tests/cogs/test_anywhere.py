"""The commands that need no battle."""

import re

import pytest

from tests.support.club import said


async def test_a_roll_is_public_says_how_it_was_read_and_rolls_again(club):
    result = await club.slash(club.red, "roll", dice="20D6 t4 # to *hit* @everyone")
    assert not result.ephemeral
    assert "to \\*hit\\* @\u200beveryone" in said(result)
    assert "4+" in said(result) or "4 or more" in said(result)
    await club.restart()
    again = await club.blue.click(result.response, label="Roll again")
    assert club.blue.mention in said(again)
    assert len(club.posts) == 2


async def test_a_private_roll_stays_private_however_long_it_is(club):
    dice = "; ".join(["1000d6 3+ > 4+"] * 19) + " # " + "*" * 190
    result = await club.slash(club.red, "roll", dice=dice, private=True)
    again = await club.red.click(result.response, label="Roll again")
    assert "✋" not in said(result) + said(again)
    assert not club.posts


@pytest.mark.parametrize("dice", ["9999999d999999999", "1d1!", "9" * 5000, "(" * 400, "2d6 4+1"])
async def test_a_bad_roll_is_refused_in_private(club, dice):
    result = await club.slash(club.red, "roll", dice=dice)
    assert result.ephemeral
    assert said(result).startswith("✋")
    assert len(said(result)) < 300


async def test_rolls_work_in_a_direct_message(club):
    assert "🎲" in said(await club.red.user.slash("roll", dice="2d6"))
    assert "Flying" in said(await club.red.user.slash("rules", keyword="flying"))


async def test_resolve_gives_the_report_of_a_battle(club):
    numbers = "melee 200 dice, skill 4 v 3, power 6 v 3, poisoned"
    result = await club.slash(club.red, "resolve", numbers=numbers)
    assert "> hit 3+ (Skill 4 v 3): **6" in said(result)
    assert "> save 6+ (Power 6 v Defense 3" in said(result)
    assert re.search(r"\d+ slain", said(await club.red.click(result.response, label="Roll again")))
    refused = await club.slash(club.red, "resolve", numbers="melee 10 dice")
    assert refused.ephemeral
    assert "number for skill" in said(refused)
    assert len(await club.offered(club.red, "resolve", "numbers")) == 4
    assert (await club.offered(club.red, "resolve", "numbers", "rally"))[0] == "rally"


async def test_a_huge_attack_still_gets_its_reply(club):
    numbers = "shoot 100 mortars, def 3, reroll saves, poisoned"
    club.monkeypatch.setattr("rules.core.chance.dice.LooseDice.roll", lambda *_: 6)
    reply = (await club.slash(club.red, "resolve", numbers=numbers)).response
    assert b"0 slain" in await reply.attachments[0].read()


async def test_odds_are_exact_and_charted(club):
    result = await club.slash(club.red, "odds", dice="2d6", at_least=8)
    assert "Mean 7, from 2 to 12.\nAt least 8: 41.7%" in said(result)
    assert result.response.attachments[0].description
    assert "At least 12: 2.8%" in await club.says(club.red, "odds", dice="2d6")
    assert "Passes 58.3%" in await club.says(club.red, "odds", dice="2d6<=7")
    many = "; ".join(f"{n}d6 3+ r1 > 4+ > save 5+" for n in range(10, 28))
    assert (await club.says(club.red, "odds", dice=many)).count("Mean") == 18
    assert "either" in await club.says(club.red, "odds")
    assert "no battle" in await club.says(club.red, "odds", unit="R1", target="B1")


async def test_help_names_every_command(club):
    home = (await club.slash(club.red, "help")).response
    text = said(await club.red.click(home, label="Every command"))
    for command in club.bot.tree.walk_commands():
        assert f"/{command.qualified_name}" in text
        assert 0 < len(command.description) <= 100
        assert all(len(each.description) <= 100 for each in getattr(command, "parameters", ()))


async def test_the_bot_asks_for_no_privileged_intents_and_only_the_permissions_it_needs(club):
    intents = club.bot.intents
    assert not any([intents.members, intents.presences, intents.message_content])
    assert "permissions=309237763072" in club.bot.invite_link
    assert "applications.commands" in club.bot.invite_link
