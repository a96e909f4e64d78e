"""Deleting an army or a pack. Only its whole name does so at once, and its file is handed back."""

from bot.armies.packs import require_moderator
from bot.armies.saved import OwnArmy
from bot.messages import armies
from bot.messages.message import Message
from bot.messages.presses import Does, Tap
from bot.messages.text import escape
from cogs.support.replies import Handler, Reply
from db.armies import SavedPack
from rules.core.refusals import Refusal
from rules.core.text.names import plain


async def army(reply: Reply, name: str) -> None:
    own = await reply.bot.saved_armies.find(reply.owner, name)
    if plain(name) == plain(own.army.name):
        await _delete_army(reply, own)
    else:
        tap = Tap(Does.DELETE_ARMY, own.saved.id, text=own.army.name)
        await reply.send(armies.before_deleting(own.army.name, tap))


async def pack(reply: Reply, name: str) -> None:
    require_moderator(reply.actor)
    saved = await reply.bot.packs.find(reply.guild_id, name)
    if plain(name) == plain(saved.name):
        await _delete_pack(reply, saved)
    else:
        await reply.send(armies.before_deleting(saved.name, Tap(Does.DELETE_PACK, text=saved.name)))


async def _confirm_army(reply: Reply, tap: Tap) -> None:
    own = await reply.bot.saved_armies.get(reply.owner, tap.game)
    if own.army.name != tap.text:
        raise Refusal(f"That army is now called {own.army.name}, so nothing was deleted.")
    await _delete_army(reply, own)


async def _confirm_pack(reply: Reply, tap: Tap) -> None:
    await pack(reply, tap.text)


async def _delete_army(reply: Reply, own: OwnArmy) -> None:
    note = "✓ It is deleted. To have it back, `/army import` this list."
    message = armies.export(own.armoury, own.army, note)
    await reply.bot.saved_armies.delete(own)
    await reply.send(message)


async def _delete_pack(reply: Reply, saved: SavedPack) -> None:
    note = (
        f"✓ {escape(saved.name)} is deleted. Its battles go on, and its armies are kept "
        "in case this file is imported again."
    )
    message = Message(note, (armies.pack_file(saved),))
    await reply.bot.packs.delete(saved)
    await reply.send(message)


HANDLERS: dict[Does, Handler] = {Does.DELETE_ARMY: _confirm_army, Does.DELETE_PACK: _confirm_pack}
