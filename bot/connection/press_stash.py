"""Keeps in the database the text of any press that is too long for its control's id."""

from collections.abc import Sequence
from dataclasses import replace

from bot import clock
from bot.messages.custom_ids import CustomId
from bot.messages.message import Message
from bot.messages.presses import Press
from db import stash
from db.database import Database
from rules.core.refusals import Refusal


class PressStash:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def fit(self, message: Message) -> Message:
        """Give the message with ids that are all short enough to send."""
        message = replace(message, epoch=self._database.epoch)
        ids = (message.id_of(control) for row in message.rows for control in row)
        if not (texts := {each.text for each in ids if each.too_long}):
            return message
        async with self._database.transaction() as tx:
            keys = {text: await stash.keep(tx, text, clock.now()) for text in texts}
        return replace(message, stash_keys={**message.stash_keys, **keys})

    async def read(self, custom_id: CustomId | None, picked: Sequence[str]) -> Press:
        if custom_id and custom_id.stashed:
            async with self._database.transaction() as tx:
                text = await stash.fetch(tx, custom_id.text)
            custom_id = replace(custom_id, text=text, stashed=False) if text else None
        if not custom_id or not (press := custom_id.press(picked)):
            raise Refusal("That button is too old to work. Give the command again.")
        return press
