"""A small server to play on, and short ways to do what its members do."""

import discord

from bot.client import create_bot
from bot.delivery.channels import Channels
from db import log
from rules.core.game.answers import Outcome
from rules.core.sides import Side
from rules.registry import FLAGSHIP
from tests.support import limits

HOUR = 3600
DAY = 24 * HOUR
ARMIES = "Gate Watch", "Border Wardens"
STATS = {"skill": 3, "power": 3, "defense": 4, "attacks": 1, "wounds": 1, "discipline": 8}


def unit(id, x, y, **more):
    return {"id": id, "models": 20, "width": 5, "at": [x, y], "stats": STATS} | more


APART = [unit("R1", 20, 5), unit("R2", 40, 5), unit("B1", 20, 35), unit("B2", 40, 35)]


def components(message, kind):
    found = [each if isinstance(each, dict) else each.to_dict() for each in message.components]
    return [each for each in found if each["type"] == kind]


def text_of(message):
    """All the words of a message, whether they are content, embeds or Components V2."""
    parts = [message.content, *(each["content"] for each in components(message, limits.TEXT))]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [f"{field.name}\n{field.value}" for field in embed.fields]
    return "\n".join(filter(None, parts))


def said(result):
    """All the words of a reply and of its follow-ups."""
    messages = filter(None, [result.response, *result.followups])
    return "\n".join(filter(None, map(text_of, messages)))


def controls(message):
    return [control for row in components(message, limits.ROW) for control in row["components"]]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def button(message, start):
    """The label that starts with these words: the rest of it gives the odds."""
    return next(label for label in labels(message) if label.startswith(start))


async def finish(change):
    """Make a change through a service, with nobody to answer."""
    async with change as result:
        return result


class Club:
    def __init__(self, env, monkeypatch):
        self.env, self.monkeypatch = env, monkeypatch
        self.guild = guild = env.create_guild()
        self.channel = guild.create_text_channel("war")
        self.red, self.blue, self.spectator = (
            guild.add_member(env.create_user(name)) for name in ("ann", "bob", "cal")
        )
        role = guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
        self.moderator = guild.add_member(env.create_user("mod"), roles=[role])
        self.expected_faults = []

    @property
    def bot(self):
        return self.env.bot

    def player(self, side):
        return self.red if side is Side.RED else self.blue

    async def slash(self, member, command, **options):
        result = await member.slash(self.channel, command, **options)
        assert result.acknowledged
        return result

    async def says(self, member, command, **options):
        return said(await self.slash(member, command, **options))

    async def order(self, member, text):
        """Give an order that must be accepted, even if it would go nowhere."""
        result = await self.slash(member, "order", text=str(text))
        reply = said(result)
        assert "✋" not in reply
        if "would go nowhere" in reply:
            await member.click(result.response, label="Confirm")
        return reply

    async def choose(self, member, message, value):
        """Pick a value in whichever of a message's menus offers it."""
        now = next(each for each in self.channel.history(viewer=member) if each.id == message.id)
        (menu,) = (
            menu
            for menu in controls(now)
            if any(option["value"] == value for option in menu.get("options", ()))
        )
        return await member.select(now, [value], custom_id=menu["custom_id"])

    def keep_old_buttons(self):
        """Leave every post its buttons, as on a phone that has yet to hear of an edit."""

        async def leave(*_):
            pass

        self.monkeypatch.setattr(Channels, "retire", leave)

    async def concede(self, member):
        question = (await self.slash(member, "battle concede")).response
        await member.click(question, label="Concede")

    async def offered(self, member, command, option, typed="", **filled):
        choices = await member.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        assert all(0 < len(choice[part]) <= 100 for choice in choices for part in ("name", "value"))
        return [choice["value"] for choice in choices]

    @property
    def posts(self):
        """What everybody can see."""
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    @property
    def post(self):
        return self.posts[-1]

    @property
    def pings(self):
        """The users whom each message that the bot sent was allowed to ping."""
        sent = (r for r in self.env.http_requests if r.method == "POST" and "/messages" in r.path)
        return [[int(u) for u in r.json["allowed_mentions"].get("users", [])] for r in sent]

    async def begin(self, units=None, position=None, **options):
        """Start a battle between Red and Blue: at deployment, or with units already in place."""
        if units:
            state = FLAGSHIP.position({"unit": units} | (position or {}))
            self.monkeypatch.setattr(type(FLAGSHIP), "start", lambda *_: Outcome(state, ()))
        options = {"opponent": self.blue, "army": ARMIES[0]} | options
        await self.slash(self.red, "battle start", **{k: v for k, v in options.items() if v})
        if options["opponent"] is self.blue:
            await self.blue.click(self.post, label="Accept")
            await self.blue.select(self.post, [ARMIES[1]])

    async def session(self):
        game = await self.bot.lookup.game(self.guild.id, self.channel.id)
        return await self.bot.sessions.load(game.id)

    async def revision(self):
        return (await self.session()).game.revision

    async def log(self):
        game = (await self.session()).game
        async with self.bot.database.transaction() as tx:
            return await log.entries(tx, game.id)

    async def where(self, unit_id):
        facts = FLAGSHIP.views.facts((await self.session()).state)
        return next(each["at"] for each in facts["units"] if each["id"] == unit_id)

    async def sql(self, statement, *values):
        async with self.bot.database.transaction() as tx:
            return [tuple(row) for row in await tx.fetch(statement, values)]

    async def restart(self, down_for=0):
        await self.bot.close()
        if down_for:
            await self.env.advance_time(down_for)
        await self.env.restart_bot(create_bot())
        await self.env.advance_time(1)
