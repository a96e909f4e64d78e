"""Readies the events of a restored backup to go on."""

from collections.abc import Mapping

from bot.events import army_choice
from bot.events.loaded import LoadedEvent
from db import events, games
from db.events import Notice, Topic
from db.games import Status
from db.replaced import EventResult, GameKey
from db.transaction import Transaction
from rules.competitions.competition import Manner, Verdict


async def restore_events(tx: Transaction, later: Mapping[GameKey, EventResult]) -> None:
    """Keep the results that the backup's battles have had since, and give players time afresh."""
    for event in [each for each in await events.not_at_rest(tx) if each.is_open]:
        loaded, live = await LoadedEvent.read(tx, event.id), await events.live_games(tx, event.id)
        for pairing in loaded.undecided:
            if not (game := live.get(pairing.game_id or 0)):
                continue
            key = GameKey(game.id, game.guild_id, game.channel_id, game.challenge_id)
            if result := next((later[each] for each in later if key.is_same_battle(each)), None):
                pairing.verdict, pairing.manner = Verdict(result.verdict), Manner(result.manner)
                pairing.red_score, pairing.blue_score = result.red_score, result.blue_score
                await events.save(tx, event, pairing)
            elif game.status is Status.CHALLENGE:
                seats = await games.seats_at(tx, game.id)
                army_choice.start_clock(game, seats)
                await games.save(tx, game, seats)
        await events.save(tx, event, Notice(event.id, Topic.RESTORE))
