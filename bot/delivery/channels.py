"""The requests that the bot makes to the channel of a game or of a club's event."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Protocol

import aiohttp
import discord

from bot.messages import fallbacks
from bot.messages.custom_ids import CustomId
from bot.messages.message import PROMPT_NUMBER, Message
from bot.messages.presses import Press, StepThrough
from bot.messages.stretch import seals_dice
from db.database import Database
from db.games import Game

SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
CHANNEL_GONE = 10003
MESSAGE_GONE = 10008
THREAD_SHUT = (50083, 160005)
REJECTED = (400, 413)
"""The message is malformed, caught by a server's word filter, or too large."""
RECENT_MESSAGES = 50
"""We look this far back for a post that Discord may have taken without our hearing of it."""
_UPLOADS_LIMITED = 400001
_BURYING_MESSAGES = 3
"""This many messages of other people's bury a post. One of the bot's own does too."""

logger = logging.getLogger(__name__)


class Place(Protocol):
    guild_id: int
    channel_id: int


@dataclass(frozen=True)
class Post:
    """A post of a battle's story, as Discord has it."""

    id: int
    tells: StepThrough
    """Its button says which entries it tells, so the channel itself shows what has been posted."""
    components: list[Any]
    buried: bool = False

    @property
    def seals_dice(self) -> bool:
        """A seed's hash proves nothing on a post that is marked as edited."""
        return any(seals_dice(getattr(each, "content", "")) for each in self.components)


class Channels:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database

    async def send(
        self, place: Place, message: Message, nonce: str | None = None
    ) -> discord.Message:
        """Send a message. For a few minutes, Discord answers a repeated nonce with the first."""
        epoch = self._database.epoch
        fields = replace(message, epoch=epoch).to_post()
        if nonce:
            fields["nonce"] = f"{nonce}{epoch}"
        try:
            sent: discord.Message = await self._channel(place).send(**fields)
        except discord.HTTPException as error:
            if not (message.uploads and uploads_limited(error)):
                raise
            return await self.send(place, fallbacks.without_uploads(message), nonce)
        return sent

    async def post(self, game: Game, message: Message, nonce: str) -> StepThrough | None:
        """Send a post of the story, and say what the message that Discord now has tells."""
        return self._tells(game, await self.send(game, message, nonce))

    async def edit(self, place: Place, message_id: int, message: Message) -> None:
        fields = replace(message, epoch=self._database.epoch).to_edit()
        try:
            await self._channel(place).get_partial_message(message_id).edit(**fields)
        except discord.HTTPException as error:
            if not (message.uploads and uploads_limited(error)):
                raise
            await self.edit(place, message_id, fallbacks.without_uploads(message))

    async def is_locked(self, place: Place) -> bool:
        with suppress(*SEND_FAILURES):
            channel = await self._client.fetch_channel(place.channel_id)
            return isinstance(channel, discord.Thread) and channel.locked
        return False

    async def find(self, place: Place, press: Press) -> int | None:
        """Find the id of a recent post by a button in its last row."""
        with suppress(discord.Forbidden):
            async for message in self._channel(place).history(limit=RECENT_MESSAGES):
                if press in self._last_presses(message):
                    return message.id
        return None

    async def latest_post(self, game: Game, within: int) -> Post | None:
        """Find a battle's newest post among so many of the channel's newest messages."""
        later: list[discord.Message] = []
        with suppress(discord.Forbidden):
            async for message in self._channel(game).history(limit=within):
                if tells := self._tells(game, message):
                    own = any(each.author == self._client.user for each in later)
                    buried = own or len(later) >= _BURYING_MESSAGES
                    return Post(message.id, tells, message.components, buried)
                later.append(message)
        return None

    async def retire(self, game: Game, post: Post) -> None:
        """Take the prompt and its buttons off an old post. If this fails, they only go stale."""
        if post.seals_dice or all(each.id != PROMPT_NUMBER for each in post.components):
            return
        view = discord.ui.LayoutView(timeout=None)
        for each in post.components:
            if isinstance(each, discord.TextDisplay) and each.id != PROMPT_NUMBER:
                view.add_item(discord.ui.TextDisplay.from_component(each))
            elif isinstance(each, discord.MediaGalleryComponent):
                view.add_item(discord.ui.MediaGallery.from_component(each))
        view.add_item(discord.ui.ActionRow.from_component(post.components[-1]))
        view.stop()
        try:
            old = self._channel(game).get_partial_message(post.id)
            await old.edit(view=view, allowed_mentions=discord.AllowedMentions.none())
        except SEND_FAILURES as error:
            logger.info("An old post of game %s keeps its buttons: %s", game.id, error)

    def _tells(self, game: Game, message: discord.Message) -> StepThrough | None:
        for press in self._last_presses(message):
            if isinstance(press, StepThrough) and press.game_id == game.id:
                return press
        return None

    def _last_presses(self, message: discord.Message) -> list[Press | None]:
        """List the presses in our own post's last row, unless it is from before a restore."""
        if message.author != self._client.user or not message.components:
            return []
        controls = getattr(message.components[-1], "children", ())
        ids = (CustomId.parse(control.custom_id or "") for control in controls)
        return [each.press() for each in ids if each and each.epoch == self._database.epoch]

    def _channel(self, place: Place) -> discord.PartialMessageable:
        """A partial channel needs no cache, so this reaches archived threads too."""
        return self._client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)


def uploads_limited(error: Exception) -> bool:
    return getattr(error, "code", None) == _UPLOADS_LIMITED
