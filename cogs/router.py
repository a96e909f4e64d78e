"""Routes every button, menu and box by its id alone, so that all of them outlive a restart."""

from contextlib import suppress
from typing import Any

import discord
from discord.ext import commands

from bot.connection.command_tree import TooLate
from bot.messages import presses, text_box
from bot.messages.custom_ids import CustomId
from bot.messages.message import Button, Message
from cogs.components import (
    armoury,
    army_builder,
    challenges,
    dice_and_rules,
    events,
    panel,
    rulings,
    story,
)
from cogs.support.replies import Cog, Interaction, Reply, Shown
from db.games import Status

_RESTORED = "That button is from before my host restored a backup. Nothing was changed."
_REPLACE_THEIR_POST = (
    presses.Accept,
    presses.CallOff,
    presses.ChooseReadyArmy,
    presses.ChooseOpponent,
    presses.ChangeTerm,
    presses.AllowEnd,
    presses.AllowUndo,
    presses.AnswerAdjustment,
    presses.AnswerPause,
    presses.RefuseRequest,
    presses.SeatPress,
)


class Router(Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        typed = interaction.type is discord.InteractionType.modal_submit
        if typed or interaction.type is discord.InteractionType.component:
            with suppress(TooLate):
                await self._route(interaction, typed)

    async def _route(self, interaction: Interaction, typed: bool) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        custom_id = CustomId.parse(str(data.get("custom_id")))
        kind = custom_id.kind if custom_id else presses.Press
        async with Reply(interaction, _shown(interaction, kind)) as reply:
            outdated = custom_id and custom_id.epoch != self.bot.database.epoch
            # A box that a command opened names nothing stored, so a restore cannot outdate it.
            if custom_id and outdated and (custom_id.row_id or not typed):
                await _turn_away(reply, custom_id)
                return
            if custom_id and issubclass(kind, presses.BattlePress):
                await reply.game(custom_id.row_id)  # This refuses a battle of another channel.
            picked = text_box.answers(data) if typed else data.get("values", ())
            await _handle(reply, await self.bot.press_stash.read(custom_id, picked))


async def _handle(reply: Reply, press: presses.Press) -> None:
    match press:
        case presses.PanelPress():
            await panel.handle(reply, press)
        case presses.ChallengePress():
            await challenges.handle(reply, press)
        case presses.RulingPress():
            await rulings.handle(reply, press)
        case presses.Award():
            await rulings.award(reply, press)
        case presses.StoryPress():
            await story.handle(reply, press)
        case presses.SeatPress():
            await rulings.answer_seat_offer(reply, press)
        case presses.ArmyPress():
            await army_builder.handle(reply, press)
        case presses.EventPress():
            await events.handle(reply, press)
        case presses.ArmouryPress():
            await armoury.handle(reply, press)
        case _:
            await dice_and_rules.handle(reply, press)


async def _turn_away(reply: Reply, custom_id: CustomId) -> None:
    """Refuse a press from before a restore, whose ids may now stand for something else."""
    message = Message(f"✋ {_RESTORED} Give the command again.")
    if issubclass(custom_id.kind, presses.BattlePress):
        game = await reply.game(custom_id.row_id)
        if game.status is Status.PLAYING:
            orders = Button("Orders", presses.OpenPanel(game.id))
            message = Message(f"✋ {_RESTORED}", rows=[[orders]])
        elif game.status is Status.CHALLENGE:
            message = Message(f"✋ {_RESTORED} Use the challenge's own post.")
    # A private panel shows a position that is gone, so this takes its place.
    await (reply.send if issubclass(custom_id.kind, presses.PanelPress) else reply.aside)(message)


def _shown(interaction: Interaction, kind: type[presses.Press]) -> Shown | None:
    if kind in (presses.AskName, presses.AskUnitName):
        return None  # A box has to be the first response.
    private = interaction.message and interaction.message.flags.ephemeral
    if kind in (presses.RollAgain, presses.ResolveAgain):
        return Shown.PRIVATELY if private else Shown.PUBLICLY
    return Shown.IN_PLACE if private or issubclass(kind, _REPLACE_THEIR_POST) else Shown.PRIVATELY
