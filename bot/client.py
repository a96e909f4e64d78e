"""The bot itself. The live bot, the demo and the tests all get it from `create_bot`."""

import logging

import discord
from discord.ext import commands

from bot.alarm import Alarm
from bot.barracks import Barracks
from bot.challenges import Challenges
from bot.herald import Herald
from bot.library import Library
from bot.play import Play
from bot.rulings import Rulings
from bot.scheduler import Scheduler
from bot.sessions import Sessions
from bot.settings import Settings, load_settings
from db.database import Database

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)

logger = logging.getLogger(__name__)


class Warherald(commands.Bot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True, user=False),
        )
        self.settings = settings
        self.database = Database(settings.db)
        self._alarm = Alarm(self)
        self.sessions = Sessions(self.database, on_due=self._alarm.set)
        self.herald = Herald(self, self.sessions)
        self.play = Play(self.sessions, self.herald)
        self.rulings = Rulings(self.sessions)
        self.barracks = Barracks(self.database)
        self.library = Library(self.database)
        self.challenges = Challenges(self.sessions, settings.challenge_hours)
        self.scheduler = Scheduler(self._alarm, self.sessions, self.play, self.herald)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await self.database.open()
        await self.load_extension("cogs")  # By name, since cogs import this package.
        synced = await self.tree.sync()
        logger.info("%d commands are ready. Invite the bot: %s", len(synced), self.invite_link)
        self.scheduler.start()

    async def close(self) -> None:
        self._alarm.stop()
        try:
            await super().close()
        finally:
            await self.database.close()


def create_bot(settings: Settings | None = None) -> Warherald:
    """The bot, not yet started, configured from the environment."""
    return Warherald(settings or load_settings())
