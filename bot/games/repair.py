"""Rebuilds a battle whose latest snapshot cannot be read, from an earlier one and the log."""

import asyncio
from typing import Any

from bot.games import terms
from bot.games.session import Session
from bot.games.sessions import Change, Sessions
from db import log
from db.log import LogEntry, Source
from rules.core.chance.dice import Dice, SealedDice
from rules.core.chance.events import Note
from rules.core.game.answers import Outcome
from rules.core.game.battle import BaseBattle
from rules.core.game.ruleset import Ruleset
from rules.core.refusals import Refusal
from rules.core.text.words import count
from rules.play import adjusting


async def rebuild(sessions: Sessions, session: Session, actor: str) -> Change:
    """Make the change that puts the battle back, as far as its orders give the same results."""
    async with sessions.database.transaction() as tx:
        opening, *rest = await log.entries(tx, session.game.id)
    orders = [entry for entry in rest if entry.source is not Source.REFEREE and not entry.undone]

    state, unsaved = None, list[LogEntry]()
    for entry in (*reversed(orders), opening):
        if earlier := (await sessions.load(session.game.id, entry.revision)).cached:
            state = earlier.state
            break
        unsaved = unsaved if entry is opening else [entry, *unsaved]
    state = state or await asyncio.to_thread(terms.first_position, session, opening)
    state, lost = await asyncio.to_thread(_play_again, session, state, unsaved)

    text = f"{actor} restores the battle from its log. "
    if lost:
        text += (
            f"The last {count(len(lost), 'order')} could not be played again: play on from here."
        )
    else:
        text += "Every order and roll stands."
    undoes = lost[0].revision if lost else None
    return Change(Source.REFEREE, actor, (Note(text=text),), state, undoes=undoes)


def replayed(
    ruleset: Ruleset[Any], state: BaseBattle[Any], entry: LogEntry, dice: Dice
) -> Outcome[BaseBattle[Any]]:
    """Play the order or the adjustment of an entry again."""
    assert entry.side
    if entry.source is Source.ADJUSTMENT:
        return adjusting.play(ruleset, state, entry.order_text, dice)
    return ruleset.play(state, entry.side, entry.order_text, dice)


def _play_again(
    session: Session, state: BaseBattle[Any], orders: list[LogEntry]
) -> tuple[BaseBattle[Any], list[LogEntry]]:
    """Play orders with the same dice. Return the state, and the orders that it stopped short of."""
    for index, entry in enumerate(orders):
        dice = SealedDice(session.game.seed_at(entry.revision), entry.first_die, entry.cause)
        try:
            outcome = replayed(session.ruleset, state, entry, dice)
        except Refusal:
            return state, orders[index:]
        if outcome.events != entry.rules_events:  # The rules have been changed since.
            return state, orders[index:]
        state = outcome.state
    return state, []
