"""Takes a person out of an event's data. Their results stay, so nobody else's standing changes."""

from bot.events.loaded import LoadedEvent
from bot.privacy.name_removal import ANONYMOUS
from db import events
from db.events import Stage, Withdrawal
from db.transaction import Transaction
from rules.competitions import progress


async def erase_entrant(tx: Transaction, event_id: int, user_id: int) -> None:
    loaded = await LoadedEvent.read(tx, event_id)
    if not (entrant := loaded.entrant_of(user_id)):
        return
    if loaded.event.stage is Stage.SIGN_UP:
        loaded.entrants.remove(entrant)
        await events.set_entrants(tx, event_id, loaded.entrants)
        return
    if loaded.event.is_open and entrant.seed in progress.still_in(loaded.competition):
        entrant.withdrawn = Withdrawal.BY_CHOICE
    entrant.user_id, entrant.name, entrant.army = None, ANONYMOUS, None
    entrant.username = ""
    await events.save(tx, loaded.event, entrant)
