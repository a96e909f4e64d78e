"""The builder's buttons and menus. A tap's `game` is the army's id, and it is checked as theirs."""

import asyncio
from collections.abc import Callable

from bot.armies.saved import OwnArmy
from bot.messages import armies, builder
from bot.messages.presses import Does, Tap
from bot.messages.prompts import prompt
from cogs.support import deleting
from cogs.support.replies import Handler, Reply
from rules.core.armies import editing, which_game
from rules.core.armies.armoury import Armoury
from rules.core.armies.editing import Place
from rules.core.armies.importers import list_text
from rules.core.armies.lists import ArmyList
from rules.core.refusals import Refusal
from rules.core.text.allowed_names import LONGEST_NAME, army_name
from rules.registry import RULESETS

_OUTDATED = "The army had changed since that page was drawn. This is how it stands now."


class _Outdated(Refusal):
    """A page numbers the units as they stood when it was drawn."""


def games(reply: Reply, ruleset: str | None) -> list[str]:
    """The one that was named, or else all of them, with the host's own first."""
    first = reply.ruleset(ruleset).key
    return [first] if ruleset else [first, *(key for key in RULESETS if key != first)]


async def armouries(reply: Reply, ruleset: str | None) -> list[Armoury]:
    return await reply.bot.packs.armouries(reply.guild_id, games(reply, ruleset))


async def begin(
    reply: Reply, ruleset: str | None, faction: str | None, points: int | None, name: str | None
) -> None:
    """With no faction, it asks for one. A size that was given picks among the games."""
    known = await armouries(reply, ruleset)
    suiting = [each for each in known if points and each.allows_size(points)] or known
    armoury = which_game.faction(known, faction) if faction else suiting[0]
    if points and not armoury.allows_size(points):
        raise armoury.size_refusal(str(points))
    if not faction:
        await reply.send(builder.first_page(armoury, points, name and army_name(name)))
        return
    points = points or RULESETS[armoury.ruleset].armoury().default_points
    army = editing.begin(armoury, faction, points, name)
    await reply.send(
        builder.army_page(await reply.bot.saved_armies.add(reply.owner, armoury, army))
    )


async def import_list(reply: Reply, ruleset: str | None, text: str) -> None:
    armoury = await asyncio.to_thread(which_game.army_list, await armouries(reply, ruleset), text)
    reading = await asyncio.to_thread(list_text.study, armoury, text)
    if reading.differences or (reading.faults and not reading.is_draft):
        await reply.send(armies.before_saving(armoury, reading))
    else:
        await _save(reply, armoury, reading.army)


async def _save_as_read(reply: Reply, tap: Tap) -> None:
    ruleset, _, army = tap.text.partition("; ")
    armoury = await reply.bot.packs.armoury(reply.guild_id, ruleset)
    await _save(reply, armoury, ArmyList.model_validate_json(army))


async def _save(reply: Reply, armoury: Armoury, army: ArmyList) -> None:
    own = await reply.bot.saved_armies.add(reply.owner, armoury, army)
    if armoury.faults(army):
        note = "✓ Saved as a draft. It can fight once it is legal."
    else:
        note = f"✓ Saved. `/battle start` offers it for {RULESETS[armoury.ruleset].title}."
    await reply.build(armies.own_parade, own, note)


async def _new(reply: Reply, tap: Tap) -> None:
    ruleset, points, *called, picked = tap.parts
    name = next(iter(called), None)
    if ruleset == builder.ANY_GAME:
        suits = RULESETS[picked].armoury().allows_size(int(points))
        await begin(reply, picked, None, int(points) if suits else None, name)
    else:
        await begin(reply, ruleset, picked, int(points), name)


async def _paste(reply: Reply, tap: Tap) -> None:
    ruleset, _, text = tap.text.partition("; ")
    await import_list(reply, None if ruleset == builder.ANY_GAME else ruleset, text)


async def _open(reply: Reply, tap: Tap) -> None:
    own = await reply.bot.saved_armies.get(reply.owner, tap.game)
    if tap.text and tap.revision == own.saved.revision:
        await reply.send(builder.unit_page(own, Place.parse(tap.parts[-1])))
    else:
        await reply.send(builder.army_page(own, _OUTDATED if tap.text else ""))


async def _show(reply: Reply, tap: Tap) -> None:
    own = await reply.bot.saved_armies.get(reply.owner, tap.game or int(tap.text))
    await reply.build(armies.own_parade, own)


async def _add(reply: Reply, tap: Tap) -> None:
    own = await reply.bot.saved_armies.change(
        reply.owner, tap.game, lambda own: editing.add(own.armoury, own.army, tap.parts[-1])
    )
    place = Place(len(own.army.units) - 1)
    has_choices = own.armoury.unit_menus(own.army, place.choice(own.army))
    await reply.send(builder.unit_page(own, place) if has_choices else builder.army_page(own))


async def _turn(reply: Reply, tap: Tap) -> None:
    where, dial, *values = tap.parts
    place = Place.parse(where)
    if own := await _change_unit(
        reply, tap, lambda own: editing.pick(own.armoury, own.army, place, dial, values)
    ):
        await reply.send(builder.unit_page(own, place))


async def _remove(reply: Reply, tap: Tap) -> None:
    place = Place.parse(tap.text)
    if own := await _change_unit(reply, tap, lambda own: editing.remove(own.army, place)):
        await reply.send(builder.army_page(own))


async def _resize(reply: Reply, tap: Tap) -> None:
    await _set(reply, tap, points=int(tap.text))


async def _ask_name(reply: Reply, tap: Tap) -> None:
    box = prompt("Rename the army", "Its new name", tap.to(Does.RENAME), LONGEST_NAME)
    await reply.interaction.response.send_modal(box)


async def _rename(reply: Reply, tap: Tap) -> None:
    await _set(reply, tap, name=army_name(tap.text))


async def _set(reply: Reply, tap: Tap, **fields: object) -> None:
    own = await reply.bot.saved_armies.change(
        reply.owner, tap.game, lambda own: own.army.model_copy(update=fields)
    )
    await reply.send(builder.army_page(own))


async def _change_unit(
    reply: Reply, tap: Tap, edit: Callable[[OwnArmy], ArmyList]
) -> OwnArmy | None:
    """If the page is outdated, nothing is changed and the army is shown afresh."""

    def if_fresh(own: OwnArmy) -> ArmyList:
        if tap.revision != own.saved.revision:
            raise _Outdated(_OUTDATED)
        return edit(own)

    try:
        return await reply.bot.saved_armies.change(reply.owner, tap.game, if_fresh)
    except _Outdated:
        own = await reply.bot.saved_armies.get(reply.owner, tap.game)
        await reply.send(builder.army_page(own, _OUTDATED))
        return None


HANDLERS: dict[Does, Handler] = {
    Does.NEW_ARMY: _new,
    Does.PASTE: _paste,
    Does.SAVE_LIST: _save_as_read,
    Does.BUILD: _open,
    Does.SHOW_ARMY: _show,
    Does.ADD_UNIT: _add,
    Does.TURN_DIAL: _turn,
    Does.REMOVE_UNIT: _remove,
    Does.RESIZE: _resize,
    Does.ASK_NAME: _ask_name,
    Does.RENAME: _rename,
    **deleting.HANDLERS,
}
