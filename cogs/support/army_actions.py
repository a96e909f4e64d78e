"""What both commands and buttons do with armies and packs."""

import asyncio

import discord

from bot.armies.packs import require_moderator
from bot.armies.saved import OwnArmy
from bot.delivery.channels import SEND_FAILURES
from bot.messages import armies, builder, cards
from bot.messages.message import Message
from bot.messages.presses import DeletePack
from bot.messages.text import escape
from cogs.support.replies import Reply
from rules.core.armies import editing, which_game
from rules.core.armies.armoury import Armoury
from rules.core.armies.importers import any_file
from rules.core.armies.importers.imported import MOST_BYTES, File, Imported
from rules.core.armies.lists import ArmyList
from rules.core.glossary.articles import FACTION
from rules.core.refusals import Refusal
from rules.core.text import data_files, spelling
from rules.core.text.allowed_names import army_name
from rules.core.text.names import plain
from rules.registry import RULESETS


def games(reply: Reply, ruleset: str | None) -> list[str]:
    """List the game that was named, or else all of them with the host's default first."""
    first = reply.ruleset(ruleset).key
    return [first] if ruleset else [first, *(key for key in RULESETS if key != first)]


async def armouries(reply: Reply, ruleset: str | None) -> list[Armoury]:
    return await reply.bot.packs.armouries(reply.guild_id, games(reply, ruleset))


async def begin(
    reply: Reply, ruleset: str | None, faction: str | None, points: int | None, name: str | None
) -> None:
    """Begin an army, or else ask for its faction. A size that was given picks among the games."""
    known = await armouries(reply, ruleset)
    suiting = [each for each in known if points and each.allows_size(points)] or known
    armoury = which_game.faction(known, faction) if faction else suiting[0]
    if points and not armoury.allows_size(points):
        raise armoury.size_refusal(str(points))
    if not faction:
        await reply.send(builder.first_page(armoury, points, name and army_name(name)))
        return
    army = editing.begin(armoury, faction, points or armoury.default_points, name)
    await reply.build(
        builder.army_page, await reply.bot.saved_armies.add(reply.owner, armoury, army)
    )


async def download(attachment: discord.Attachment) -> File:
    data_files.require_size(attachment.size, MOST_BYTES)
    try:
        return File(await attachment.read(), attachment.filename)
    except SEND_FAILURES as error:
        raise Refusal("I could not fetch that file. Attach it again.") from error


async def import_list(
    reply: Reply, ruleset: str | None, file: File, name: str | None = None
) -> None:
    known = await armouries(reply, ruleset)
    found = await asyncio.to_thread(any_file.read_list, known, file, name)
    await reply.bot.saved_armies.require_room(reply.owner)
    if not found.reading:
        await _begin_from_faction_file(reply, found, file, name)
        return
    brought = await reply.bot.packs.for_list(reply.guild_id, reply.actor, found, file)
    armoury, reading = brought.armoury, brought.reading
    if reading.differences or (reading.faults and not reading.is_draft):
        await reply.send(armies.before_saving(armoury, reading))
    else:
        await save(reply, armoury, reading.army)
    if brought.is_new:
        await reply.aside(armies.imported(armoury, reading.army.faction, False, brought.notes))
    elif brought.notes:
        await reply.aside(armies.noted([], brought.notes))


async def _begin_from_faction_file(
    reply: Reply, found: Imported, file: File, name: str | None
) -> None:
    """A builder's "army file" is a whole faction, so the player has yet to choose the units."""
    packs, pack = reply.bot.packs, found.pack
    assert pack
    name = name and army_name(name)
    armoury = await packs.armoury(reply.guild_id, pack.ruleset)
    if faction := spelling.match(pack.name, armoury.factions()):
        note = Message(
            f"That file is a whole faction, so choose your units from this server's "
            f"{escape(faction)}. Or `/army import` the list that your builder prints as text."
        )
    else:
        armoury = await packs.adopt(reply.guild_id, reply.actor, pack, found.kept or file)
        note = armies.imported(armoury, pack.name, False, found.notes)
    await begin(reply, pack.ruleset, faction or pack.name, None, name)
    await reply.aside(note)


async def save(reply: Reply, armoury: Armoury, army: ArmyList) -> None:
    own = await reply.bot.saved_armies.add(reply.owner, armoury, army)
    if armoury.faults(army):
        note = "✓ Saved as a draft. It can fight once it is legal."
    else:
        note = f"✓ Saved. `/battle start` offers it for {RULESETS[armoury.ruleset].title}."
    await reply.build(armies.own_parade, own, note)


async def delete_army(reply: Reply, own: OwnArmy) -> None:
    note = "✓ It is deleted. To have it back, `/army import` this list."
    message = armies.export(own.armoury, own.army, note)
    await reply.bot.saved_armies.delete(own)
    await reply.send(message)


async def delete_pack(reply: Reply, name: str) -> None:
    """Delete a pack and hand back its file. Anything but its whole name has to be confirmed."""
    require_moderator(reply.actor)
    saved = await reply.bot.packs.find(reply.guild_id, name)
    if plain(name) != plain(saved.name):
        await reply.send(armies.before_deleting(saved.name, DeletePack(saved.name)))
        return
    note = (
        f"✓ {escape(saved.name)} is deleted. Its battles go on, and its armies are kept "
        "in case this file is imported again."
    )
    message = Message(note, (armies.pack_file(saved),))
    await reply.bot.packs.delete(saved)
    await reply.send(message)


async def faction_page(reply: Reply, ruleset: str, name: str) -> Message:
    packs = reply.bot.packs
    name = (await packs.armoury(reply.guild_id, ruleset)).find_faction(name)
    index = await packs.index(reply.guild_id)
    entry = next(each for each in index.chapter(ruleset, name) if each.kind == FACTION)
    return cards.glossary_entry(index, entry, ruleset)
