"""What one server, or one player, can see or change of another's."""

from bot.connection.throttle import LIMITS
from bot.messages.presses import KINDS, BattlePress, PanelPress
from tests.support.club import APART, said, text_of, unit
from tests.support.wire import at_once, everything_in

LOOKS = ("board", "battle status", "battle log", "battle export", "plan")
EVERYTHING = "SELECT * FROM games JOIN seats ON game_id = id"


def codes_of(family):
    codes = [code for code, kind in KINDS.items() if issubclass(kind, family)]
    assert codes
    return codes


async def press(club, member, post, custom_id):
    """Press a button as if it had been given another id."""
    async with at_once(club, change=lambda payload: payload["data"].update(custom_id=custom_id)):
        return await member.click(post, label="Call it off")


async def test_no_button_reaches_a_battle_on_another_server(club):
    await club.begin(APART)
    before = await club.sql(EVERYTHING)
    elsewhere = club.env.create_guild("Elsewhere")
    channel, visitor = elsewhere.create_text_channel("war"), elsewhere.add_member(club.red.user)
    for command in LOOKS:
        assert "no battle" in said(await visitor.slash(channel, command)).lower()
    assert "no battles" in said(await visitor.slash(channel, "battle list", everyone=True))
    assert not await visitor.autocomplete(channel, "unit", "unit", "")

    await visitor.slash(channel, "battle start")
    for code in codes_of(BattlePress):
        result = await press(club, visitor, channel.last_message, f"wh:{code}:1:1:r:pass")
        assert "not on this server" in said(result), code
    assert (await club.sql(EVERYTHING))[:2] == before


async def test_nobody_else_can_read_or_change_a_plan(club):
    await club.begin(APART)
    await club.slash(club.blue, "plan", orders="B2 advance 3.75")
    before, blue = await club.sql(EVERYTHING), (await club.session()).viewer(club.blue.id)
    assert "3.75" in await club.says(club.blue, "plan")
    for member in (club.red, club.spectator, club.moderator):
        for command in LOOKS:
            assert "3.75" not in await everything_in(await club.slash(member, command)), command

    challenges = club.guild.create_text_channel("challenges")
    await club.spectator.slash(challenges, "battle start")
    for code in codes_of(PanelPress):
        for member in (club.red, club.moderator):
            custom_id = f"wh:{code}:1:1:{blue[0]}p:B2 hold"
            result = await press(club, member, challenges.last_message, custom_id)
            assert "3.75" not in await everything_in(result)
            assert code == "panel" or "✋" in said(result)
    assert (await club.sql(EVERYTHING))[:2] == before


async def test_a_deployment_is_in_no_export_request_or_suggestion_until_it_is_shown(club):
    await club.begin(map="Miller's Green")
    await club.order(club.red, "R1 deploy 33.5,4")
    await club.order(club.red, "auto deploy; ready")
    await club.slash(club.red, "battle undo")
    assert "a secret order" in text_of(club.post)
    await club.order(club.red, "auto deploy; ready")
    for member in (club.blue, club.moderator):
        for command in (*LOOKS, "battle replay"):
            assert "33.5" not in await everything_in(await club.slash(member, command)), command
        assert "33.5" not in str(await member.autocomplete(club.channel, "order", "text", ""))
    assert not any("33.5" in text_of(post) for post in club.posts)


async def test_the_seed_is_in_nothing_that_is_sent_until_the_battle_ends(club):
    await club.begin([unit("R1", 20, 15, properties=["Longbow"]), *APART[1:]])
    await club.order(club.red, "R1 shoot B1")
    game = (await club.session()).game
    files = [await everything_in(await club.slash(club.red, command)) for command in LOOKS]
    assert game.seed.hex() not in str([files, club.env.http_requests])
    assert repr(game.seed) not in repr(game)
    await club.concede(club.red)
    assert game.seed.hex() in str(club.env.http_requests)


async def test_the_last_battles_log_can_be_read_during_and_after_a_rematch(club):
    async def log(**options):
        return await everything_in(await club.slash(club.spectator, "battle log", **options))

    await club.begin(APART)
    await club.concede(club.blue)
    await club.blue.click(club.post, label="Rematch")
    assert "Blue concedes" in await log()
    await club.red.click(club.post, label="Accept")
    assert "Dice seed" not in await log()
    assert "Blue concedes" in await log(back=1)
    assert "not had that many" in await log(back=2)


async def test_a_costly_command_is_limited_for_each_person_and_orders_are_not(club):
    await club.begin(APART)
    uses, seconds = LIMITS["battle export"]
    replies = [await club.slash(club.red, "battle export") for _ in range(uses + 1)]
    assert [bool(each.response.attachments) for each in replies] == [True] * uses + [False]
    assert "Try again in" in said(replies[-1])
    assert replies[-1].ephemeral
    assert "✋" not in await club.says(club.blue, "battle export")
    await club.order(club.red, "R1 hold")
    await club.env.advance_time(seconds + 1)
    assert "✋" not in await club.says(club.red, "battle export")


async def test_rolling_again_by_button_counts_against_the_same_limit(club):
    club.monkeypatch.setitem(LIMITS, "roll", (2, 60))
    roll = (await club.slash(club.red, "roll", dice="2d6")).response
    again = [await club.red.click(roll, label="Roll again") for _ in range(2)]
    assert ["Try again in 60 seconds" in said(each) for each in again] == [False, True]
    assert len(club.posts) == 2, "The refusal is private, though a roll is not."


async def test_each_limit_names_a_command_that_exists(club):
    assert set(LIMITS) < {command.qualified_name for command in club.bot.tree.walk_commands()}
