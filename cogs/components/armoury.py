"""The controls that come before an army is saved, and those for factions and packs."""

from bot.messages import armies, presses
from bot.messages.presses import ANY_GAME
from cogs.support import army_actions
from cogs.support.replies import Reply
from rules.core.armies.importers.imported import File
from rules.core.armies.lists import ArmyList
from rules.registry import RULESETS


async def handle(reply: Reply, press: presses.ArmouryPress) -> None:
    packs = reply.bot.packs
    match press:
        case presses.NewArmy() if press.ruleset == ANY_GAME:
            suits = RULESETS[press.picked].armoury().allows_size(press.points)
            points = press.points if suits else None
            await army_actions.begin(reply, press.picked, None, points, press.name)
        case presses.NewArmy():
            await army_actions.begin(reply, press.ruleset, press.picked, press.points, press.name)
        case presses.PasteList() | presses.PasteNamedList():
            ruleset = None if press.ruleset == ANY_GAME else press.ruleset
            name = press.name if isinstance(press, presses.PasteNamedList) else None
            await army_actions.import_list(reply, ruleset, File(press.text.encode()), name)
        case presses.SaveList():
            armoury = await packs.armoury(reply.guild_id, press.ruleset)
            await army_actions.save(reply, armoury, ArmyList.model_validate_json(press.army_json))
        case presses.BrowseFactions() if press.ruleset == ANY_GAME:
            await reply.send(armies.faction_list(await packs.armoury(reply.guild_id, press.picked)))
        case presses.BrowseFactions():
            await reply.send(await army_actions.faction_page(reply, press.ruleset, press.picked))
        case presses.DeletePack():
            await army_actions.delete_pack(reply, press.name)
