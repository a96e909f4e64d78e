"""The commands that a person takes with them, to servers that the bot is not on."""

from tests.support.club import labels, said

ANYWHERE = {"roll", "odds", "resolve", "rules"}
SERVER, USER = 0, 1
BOT_DM, OTHER_DM = 1, 2


async def test_only_the_dice_and_the_rules_can_be_added_to_an_account(club):
    for command in club.bot.tree.get_commands():
        sent = command.to_dict(club.bot.tree)
        if command.name in ANYWHERE:
            assert sent["integration_types"] == [SERVER, USER]
            assert sent["contexts"] == [SERVER, BOT_DM, OTHER_DM]
        else:
            assert sent["integration_types"] == [SERVER]
            assert OTHER_DM not in sent["contexts"]
    assert club.bot.personal_link.endswith("scope=applications.commands&integration_type=1")


async def test_they_work_on_a_server_that_the_bot_knows_nothing_of(club):
    for guild in club.bot.guilds:
        club.bot._connection._remove_guild(guild)
    attack = "10 shots BS3+ S4 AP-1 D2 lethal hits, sustained hits 1, twin-linked vs T4 Sv3+ W2"
    for name, options, shows in (
        ("roll", {"dice": f"{attack} # for the long and glorious honour of the chapter"}, "slain"),
        ("resolve", {"numbers": "break 8"}, "A break test"),
    ):
        result = await club.slash(club.red, name, **options)
        assert shows in said(result)
        assert shows in said(await club.blue.click(result.response, label="Roll again"))
    chances = await club.says(club.red, "odds", dice=attack, at_least=3)
    assert "Models slain" in chances
    assert "excess damage lost" in chances
    assert "no battle" in await club.says(club.red, "odds", unit="R1", target="B1")
    assert not await club.offered(club.red, "odds", "unit")
    assert await club.offered(club.red, "resolve", "numbers")
    assert await club.offered(club.red, "rules", "keyword", "fly")
    entry = (await club.slash(club.red, "rules", keyword="flying")).response
    assert (await club.red.click(entry, label=labels(entry)[0])).response.embeds
    assert not club.bot.guilds
