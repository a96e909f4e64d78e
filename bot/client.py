"""The bot itself. The live bot, the demo and the tests all get it from `create_bot`."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord
import yarl
from discord.ext import commands

from bot import clock
from bot.armies.packs import ServerPacks
from bot.armies.saved import SavedArmies
from bot.connection.command_tree import Tree
from bot.connection.gateway import Backoff, keep_connected
from bot.connection.keystrokes import Keystrokes
from bot.connection.press_stash import PressStash
from bot.connection.receipts import Receipts
from bot.delivery.alarm import Alarm
from bot.delivery.channels import SEND_FAILURES
from bot.delivery.downtime import Downtime
from bot.delivery.notices import Notices
from bot.delivery.preferences import PlayerPreferences
from bot.delivery.publisher import Publisher
from bot.delivery.scheduler import Scheduler
from bot.events.services import EventServices
from bot.games.adjustments import Adjustments
from bot.games.challenges import Challenges
from bot.games.forfeits import Forfeits
from bot.games.holidays import Holidays
from bot.games.locks import Locks
from bot.games.lookup import Lookup
from bot.games.moving import Moving
from bot.games.pauses import Pauses
from bot.games.play import Play
from bot.games.preparing import Preparer
from bot.games.rulings import Rulings
from bot.games.server_maps import ServerMaps
from bot.games.sessions import Sessions
from bot.games.substitution import Substitution
from bot.privacy import ownership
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

_TIME_TO_FINISH = 8
"""A stop waits this many seconds for the commands in hand. Docker kills after ten."""
_THREADS = 64
"""A game keeps only a few busy, so several slow games leave plenty for the rest."""

logger = logging.getLogger(__name__)


class Warherald(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            shard_count=1,  # For a simulated Discord. `connect` asks the real one.
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=discord.app_commands.AppCommandContext(guild=True, dm_channel=True),
        )
        self.settings = settings
        self.answering: set[asyncio.Task[Any]] = set()
        """These tasks are answering somebody."""
        assert isinstance(self.tree, Tree)
        self.throttle = self.tree.throttle
        self.keystrokes = Keystrokes()
        self.receipts = Receipts()
        self.building = Locks()
        """A channel has one reply built at a time, so that it cannot fill the threads."""
        self.animating = asyncio.Lock()
        """A replay takes much memory, so only one is drawn at a time."""
        self.database = Database(settings.db)
        self._downtime, self._backoff = Downtime(), Backoff()
        self._syncing: asyncio.Task[None] | None = None
        self._alarm = Alarm(self)
        self.sessions = Sessions(self.database, on_due=self._alarm.set)
        self.preparer = Preparer(self.sessions, is_answering=lambda: bool(self.answering))
        self.publisher = Publisher(self, self.sessions)
        self.play = Play(self.sessions, self.publisher)
        self.rulings = Rulings(self.sessions, self.play, self.publisher)
        self.adjustments = Adjustments(self.sessions, self.play, self.publisher)
        self.substitution = Substitution(self.sessions, self.play, self.publisher)
        self.notices = Notices(self, self.sessions, self.publisher.channels)
        self.forfeits = Forfeits(
            self.sessions, self.play, self.publisher, self.notices, self._downtime
        )
        self.pauses = Pauses(self.sessions, self.publisher)
        self.moving = Moving(self.sessions, self.play)
        self.holidays = Holidays(self.database, self._alarm)
        self.lookup = Lookup(self.database)
        self.press_stash = PressStash(self.database)
        self.preferences = PlayerPreferences(self.database, self._alarm)
        self.saved_armies = SavedArmies(self.database)
        self.packs = ServerPacks(self.database)
        self.maps = ServerMaps(self.database)
        self.challenges = Challenges(
            self.sessions, self.play, self.publisher, settings.challenge_hours
        )
        self.events = EventServices(
            self,
            self.sessions,
            play=self.play,
            publisher=self.publisher,
            challenges=self.challenges,
            rulings=self.rulings,
            moving=self.moving,
            notices=self.notices,
            downtime=self._downtime,
        )
        self.scheduler = Scheduler(
            self._alarm,
            self._downtime,
            self.sessions,
            self.play,
            self.publisher,
            self.forfeits,
            self.notices,
        )

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    @property
    def personal_link(self) -> str:
        """Give the link that adds the dice and the rules to a person's own account."""
        link = discord.utils.oauth_url(self.application_id or 0, scopes=["applications.commands"])
        return f"{link}&integration_type=1"

    async def setup_hook(self) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        await self.database.open()
        await ownership.require_own(self, self.database)
        await self.load_extension("cogs")  # By name, since cogs import this package.
        self._syncing = asyncio.create_task(self._sync())  # Discord may hold it up for minutes.
        self.scheduler.start()

    async def _sync(self) -> None:
        try:
            synced = await self.tree.sync()
            logger.info("%d commands are ready. Invite the bot: %s", len(synced), self.invite_link)
            logger.info("Anyone can add its dice to their own account: %s", self.personal_link)
        except SEND_FAILURES as error:
            logger.error("The commands are as they were, since they could not be synced: %s", error)

    async def connect(self, *, reconnect: bool = True) -> None:
        self.shard_count = None  # type: ignore[assignment]  # Discord says how many it wants.
        await super().connect(reconnect=reconnect)

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        self._downtime.disconnected(shard_id)
        await super().launch_shard(gateway, shard_id, initial=initial)
        keep_connected(self, shard_id, self._backoff)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._downtime.disconnected(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._downtime.connected(shard_id)
        self._alarm.set(clock.now())  # In case the host was suspended, and the alarm with it.

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def close(self) -> None:
        self.scheduler.stop()
        self.events.stop()
        if self._syncing:
            self._syncing.cancel()
        try:
            if self.answering:
                await asyncio.wait(set(self.answering), timeout=_TIME_TO_FINISH)
            await super().close()
        finally:
            await self.database.close()


def create_bot(settings: Settings | None = None) -> Warherald:
    """Make the bot from the host's settings, without starting it."""
    return Warherald(settings or load_settings())
