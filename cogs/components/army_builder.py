"""The buttons and menus of one saved army, which must belong to whoever presses them."""

from collections.abc import Callable

from bot.armies.saved import Outdated, OwnArmy
from bot.messages import armies, builder, presses, text_box
from bot.messages.custom_ids import CustomId
from cogs.support import army_actions
from cogs.support.replies import Reply
from rules.core.armies import editing
from rules.core.armies.editing import Place
from rules.core.armies.lists import ArmyList
from rules.core.refusals import Refusal
from rules.core.text.allowed_names import LONGEST_NAME, LONGEST_UNIT_NAME, army_name

_UnitPress = presses.ChangeUnit | presses.RemoveUnit | presses.RepeatUnit | presses.NameUnit
_OUTDATED = "The army had changed since that page was drawn. This is how it stands now."


async def handle(reply: Reply, press: presses.ArmyPress) -> None:
    saved = reply.bot.saved_armies
    match press:
        case presses.OpenBuilder():
            await _open(reply, press)
        case presses.ShowArmy():
            own = await saved.get(reply.owner, press.army_id or press.picked_id)
            await reply.build(armies.own_parade, own)
        case presses.AddUnit():
            await _add_unit(reply, press)
        case (
            presses.ChangeUnit() | presses.RemoveUnit() | presses.RepeatUnit() | presses.NameUnit()
        ):
            await _change_unit(reply, press)
        case presses.Resize():
            await _set(reply, press, points=press.points)
        case presses.AskName():
            custom_id = CustomId.of(press.to(presses.Rename), reply.bot.database.epoch)
            box = text_box.modal("Rename the army", "Its new name", custom_id, LONGEST_NAME)
            await reply.interaction.response.send_modal(box)
        case presses.AskUnitName():
            named = press.to(presses.NameUnit, place=press.place)
            custom_id, hint = (
                CustomId.of(named, reply.bot.database.epoch),
                "Leave it empty for none",
            )
            box = text_box.modal("Name it", "Its name", custom_id, LONGEST_UNIT_NAME, hint, False)
            await reply.interaction.response.send_modal(box)
        case presses.Rename():
            await _set(reply, press, name=army_name(press.name))
        case presses.DeleteArmy():
            await _delete(reply, press)


async def _open(reply: Reply, press: presses.OpenBuilder) -> None:
    own = await reply.bot.saved_armies.get(reply.owner, press.army_id)
    if press.place and press.revision == own.saved.revision:
        await reply.build(builder.unit_page, own, press.place)
    else:
        await reply.build(builder.army_page, own, _OUTDATED if press.place else "")


async def _add_unit(reply: Reply, press: presses.AddUnit) -> None:
    own = await _change(reply, press, lambda own: editing.add(own.armoury, own.army, press.entry))
    place = Place(len(own.army.units) - 1)
    if own.armoury.unit_menus(own.army, place.choice(own.army)):
        await reply.build(builder.unit_page, own, place)
    else:
        await reply.build(builder.army_page, own, added=True)


async def _change_unit(reply: Reply, press: _UnitPress) -> None:
    """Change nothing if the page is outdated, since it numbers the units as they stood then."""

    def edit(own: OwnArmy) -> ArmyList:
        match press:
            case presses.RemoveUnit():
                return editing.remove(own.army, press.place)
            case presses.RepeatUnit():
                return editing.repeat(own.armoury, own.army, press.place)
            case presses.NameUnit():
                return editing.name(own.army, press.place, press.name)
        return editing.pick(own.armoury, own.army, press.place, press.menu, press.values)

    try:
        own = await _change(reply, press, edit, press.revision)
    except Outdated as outdated:
        await reply.build(builder.army_page, outdated.current, _OUTDATED)
        return
    if isinstance(press, presses.ChangeUnit | presses.NameUnit):
        await reply.build(builder.unit_page, own, press.place)
    else:
        await reply.build(builder.army_page, own, added=isinstance(press, presses.RepeatUnit))


async def _set(reply: Reply, press: presses.ArmyPress, **fields: object) -> None:
    own = await _change(reply, press, lambda own: own.army.model_copy(update=fields))
    await reply.build(builder.army_page, own)


async def _change(
    reply: Reply,
    press: presses.ArmyPress,
    edit: Callable[[OwnArmy], ArmyList],
    seen_revision: int | None = None,
) -> OwnArmy:
    return await reply.bot.saved_armies.change(reply.owner, press.army_id, edit, seen_revision)


async def _delete(reply: Reply, press: presses.DeleteArmy) -> None:
    own = await reply.bot.saved_armies.get(reply.owner, press.army_id)
    if own.army.name != press.name:
        raise Refusal(f"That army is now called {own.army.name}, so nothing was deleted.")
    await army_actions.delete_army(reply, own)
