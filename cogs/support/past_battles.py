"""Naming a finished battle from any channel of its server, for those who could see it."""

import re
from datetime import UTC, datetime

import discord

from bot.games.session import Session
from cogs.support import access, suggestions
from cogs.support.replies import Interaction, Reply
from db.past_battles import PastBattle
from rules.core.refusals import Refusal
from rules.core.text.words import clip
from rules.registry import RULESETS

_CHANNEL = re.compile(r"<#(\d{1,19})>|<?https://[\w.]+/channels/\d+/(\d{1,19})(?:/\d*)?>?")
_LARGEST_ID = 2**63 - 1
_LONGEST_NAME = 20
_NOT_FOUND = (
    "I know of no such finished battle that you can see. Pick the `battle` from the list, or give "
    "a link to its channel or thread."
)


async def suggest(interaction: Interaction, typed: str) -> suggestions.Choices:
    """There is no time to ask Discord about archived threads, so some need their link."""
    member = interaction.user
    if not isinstance(member, discord.Member):
        return []
    found = await interaction.client.lookup.finished_on(member.guild.id, member.id)
    offers = ((_label(each), str(each.game_id)) for each in found if _surely_sees(member, each))
    return suggestions.choices(offers, typed)


async def named(reply: Reply, text: str, back: int) -> Session:
    """Load the battle that a suggestion or a link names. A hidden one is refused as unknown."""
    lookup, member, text = reply.bot.lookup, reply.member, text.strip()
    if link := _CHANNEL.fullmatch(text):
        channel_id = int(link[1] or link[2])
        if channel_id > _LARGEST_ID or not await access.can_see(member, channel_id):
            raise Refusal(_NOT_FOUND)
        game_id = await lookup.past_battle(channel_id, back)
    elif back:
        raise Refusal("`back` counts the battles of one channel, so leave it out with this one.")
    else:
        game_id = int(text) if re.fullmatch(r"\d{1,9}", text) else 0
    battle = await lookup.finished(reply.guild_id, member.id, game_id)
    if battle and (_surely_sees(member, battle) or await access.can_see(member, battle.channel_id)):
        return await reply.bot.sessions.load(game_id)
    raise Refusal(_NOT_FOUND)


def _surely_sees(member: discord.Member, battle: PastBattle) -> bool:
    channel_id = battle.event_parent_id or battle.channel_id
    return battle.played_in or access.sees_in_cache(member, channel_id)


def _label(battle: PastBattle) -> str:
    players = " v ".join(clip(name, _LONGEST_NAME) for name in (battle.red, battle.blue))
    day = datetime.fromtimestamp(battle.ended_at, UTC)
    game = RULESETS[battle.ruleset].title
    return " · ".join(filter(None, (players, f"{day.day} {day:%b %Y}", game, battle.event)))
