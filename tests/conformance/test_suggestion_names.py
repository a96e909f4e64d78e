"""A client may send a suggestion's name in place of its value, and the command gets the value."""

from discord import app_commands

from bot.connection.suggestion_names import value_in
from rules.core.armies.lists import PackForm
from rules.core.game.answers import Action, Outcome
from tests.conformance.test_by_chat import begin
from tests.support.battles import smallest, states
from tests.support.club import said

SHORT_COMMANDS = {
    "move": Action.MOVE,
    "charge": Action.CHARGE,
    "shoot": Action.SHOOT,
    "ability": Action.ABILITY,
    "rally": Action.RALLY,
}


def suggested_options(command):
    """Discord itself turns away a name that is given for a number."""
    text = [each for each in command.parameters if each.type.name == "string"]
    return [each for each in text if each.autocomplete]


async def begin_where_possible(club, ruleset, action):
    """Begin a battle at a position that allows the action. Returns who is to act, if any does."""
    for state in states(ruleset)[:-1]:
        decision = ruleset.decision(state)
        side, units = decision.sides[0], decision.units if decision.moment.turn else ()
        first = next((unit for unit in units if ruleset.can(state, side, unit, action)), None)
        if first and action in {each.action for each in ruleset.options(state, side, first)}:
            club.monkeypatch.setattr(type(ruleset), "start", lambda *_, s=state: Outcome(s, ()))
            club.channel = club.guild.create_text_channel(action.name)
            await begin(club, ruleset)
            return club.player(side)
    return None


async def walk(club, ruleset, member, command):
    """Fill in each option with a name that is suggested for it. Returns the options with none."""
    names, values, unfilled = {}, {}, []
    for option in sorted(suggested_options(command), key=lambda each: each.name != "ruleset"):
        typed = ruleset.key if option.name == "ruleset" else ""
        choices = await member.autocomplete(
            club.channel, command.qualified_name, option.display_name, typed, **names
        )
        assert [value_in(each["name"]) for each in choices] == [each["value"] for each in choices]
        if choices:
            names[option.display_name] = choices[0]["name"]
            values[option.name] = choices[0]["value"]
        else:
            unfilled.append(option.name)
    received = {}

    async def receive(_cog, interaction, **options):
        received.update(options)
        await interaction.response.send_message("Received", ephemeral=True)

    with club.monkeypatch.context() as patch:
        patch.setattr(command, "_callback", receive)
        made_up = {"attachment": ("a.txt", b"text"), "user": club.blue}
        others = {
            each.display_name: each.choices[0].value
            if each.choices
            else made_up.get(each.type.name, "a")
            for each in command.parameters
            if each.required and each.display_name not in names
        }
        await club.slash(member, command.qualified_name, **names, **others)
    assert values.items() <= received.items()
    return unfilled


async def test_every_option_takes_the_names_that_it_suggests(club, ruleset):
    army = ruleset.armoury().armies_of(smallest(ruleset))[0]
    template = ruleset.armoury().template(PackForm.TOML).encode()
    await club.bot.packs.add(club.guild.id, ruleset.key, "faction.toml", template)
    await club.slash(club.red, "army new", faction=army.faction, ruleset=ruleset.key, name="Mine")
    await club.slash(club.moderator, "map import", file=("map.toml", b'name = "Heath"'))
    await club.slash(club.moderator, "event create", name="Cup", format="swiss")
    club.channel = club.guild.create_text_channel("lost")
    await begin(club, ruleset)
    await club.concede(club.red)
    await begin(club, ruleset)
    await club.bot.http.delete_channel(club.channel.id)
    commands = [
        command
        for command in club.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command) and suggested_options(command)
    ]
    for command in commands:
        action = SHORT_COMMANDS.get(command.qualified_name)
        if action and (member := await begin_where_possible(club, ruleset, action)):
            assert set(await walk(club, ruleset, member, command)) <= {"then", "target"}
    member = await begin_where_possible(club, ruleset, Action.MOVE)
    for command in commands:
        if command.qualified_name not in SHORT_COMMANDS:
            player = club.red if command.parent else member
            assert not await walk(club, ruleset, player, command), command.qualified_name


async def test_a_name_is_carried_out_as_its_value_even_after_a_restart(club, ruleset):
    member = await begin_where_possible(club, ruleset, Action.MOVE)
    choice, *_ = await member.autocomplete(club.channel, "order", "text", "")
    assert choice["name"] != choice["value"]
    await club.restart()
    assert "✋" not in said(await club.slash(member, "order", text=choice["name"]))
    assert (await club.log())[1].order_text == choice["value"]
