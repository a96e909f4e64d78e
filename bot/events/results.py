"""Reads each pairing's result from its game, so that none can be lost between the two."""

import asyncio

from bot.delivery.publisher import Publisher
from bot.events.loaded import LoadedEvent
from bot.events.store import EventStore
from bot.games import challenges, endings
from bot.games.play import Play
from bot.games.rulings import Rulings
from bot.games.session import Session
from bot.games.sessions import Sessions
from db.events import Entrant, Pairing, Stage
from db.games import Ending, Pairer, Status
from rules.competitions.competition import Manner, Verdict
from rules.core.sides import Side

VERDICTS = {Side.RED: Verdict.RED, Side.BLUE: Verdict.BLUE, None: Verdict.DRAW}
"""This gives the verdict for a finished battle's winner."""
_MANNERS = {
    Ending.PLAYED: Manner.PLAYED,
    Ending.CONCEDED: Manner.CONCEDED,
    Ending.FORFEITED: Manner.FORFEIT,
    Ending.DESERTED: Manner.FORFEIT,
}


class Results:
    def __init__(
        self,
        store: EventStore,
        sessions: Sessions,
        play: Play,
        rulings: Rulings,
        publisher: Publisher,
    ) -> None:
        self._store, self._sessions, self._play = store, sessions, play
        self._rulings, self._publisher = rulings, publisher

    async def bring_up_to_date(self, loaded: LoadedEvent) -> None:
        """Record the battles that have ended, and end those that the event no longer waits for."""
        live = await self._store.live_games(loaded)
        for pairing in loaded.undecided if loaded.event.stage is Stage.RUNNING else ():
            came = [not loaded.entrants[player].withdrawn for player in pairing.players]
            if not all(came):
                await self._withdraw(loaded, pairing, Verdict.of_attendance(*came))
            elif pairing.game_id and pairing.game_id not in live:
                await self._record(loaded, pairing, await self._sessions.load(pairing.game_id))
        live = await self._store.live_games(loaded)
        for pairing in loaded.every_pairing:
            if pairing.game_id in live and (why := _why_unwanted(loaded, pairing)):
                await self._close(loaded, pairing, why)

    async def _withdraw(self, loaded: LoadedEvent, pairing: Pairing, verdict: Verdict) -> None:
        """A battle that has begun is forfeited, so that withdrawing is no way out of a loss."""
        session = await self._sessions.load(pairing.game_id) if pairing.game_id else None
        winner = next((side for side in Side if VERDICTS[side] is verdict), None)
        if session and winner and session.game.status is Status.PLAYING:
            reason = f"{winner.enemy.label} has left the event"
            await self._rulings.decide(session.game.id, winner, Ending.FORFEITED, reason)
            session = await self._sessions.load(session.game.id)
        if session and session.game.ending:
            await self._record(loaded, pairing, session)
        else:
            pairing.verdict, pairing.manner = verdict, Manner.UNPLAYED
            await self._store.save(loaded, pairing)

    async def _record(self, loaded: LoadedEvent, pairing: Pairing, session: Session) -> None:
        game, red, blue = session.game, session.seats[Side.RED], session.seats[Side.BLUE]
        if not game.ending:  # Time ran out for choosing armies.
            pairing.verdict = Verdict.of_attendance(bool(red.army), bool(blue.army))
            pairing.manner = Manner.FORFEIT
        else:
            finished = game.status is Status.FINISHED
            pairing.verdict = VERDICTS[game.winner] if finished else Verdict.BOTH_LOSE
            pairing.manner = _MANNERS.get(game.ending, Manner.AWARDED)
        if game.status is Status.FINISHED and session.cached:
            pairing.red_score, pairing.blue_score = await asyncio.to_thread(_scores, session)
        await self._store.save(loaded, pairing, *_fix_armies(loaded, pairing, session))

    async def _close(self, loaded: LoadedEvent, pairing: Pairing, why: str) -> None:
        """Call off a game or end it. The battle of a cancelled event goes on as a friendly one."""
        assert pairing.game_id
        async with self._sessions.open(pairing.game_id) as session:
            game = session.game
            await self._store.save(loaded, *_fix_armies(loaded, pairing, session))
            if game.status is Status.PLAYING and (pairing.verdict or pairing.void):
                ending = endings.without_result(f"The battle is ended, because {why}.")
                await self._sessions.commit(session, ending)
            else:
                if game.status is Status.CHALLENGE:
                    challenges.call_off(game)
                else:
                    game.paired_by = Pairer.MODERATOR
                await self._sessions.save(session)
        if game.status is Status.CANCELLED:
            await self._publisher.update_challenge(session, f"It is off, because {why}.")
        else:
            await self._play.post_and_play_on(game.id)


def _why_unwanted(loaded: LoadedEvent, pairing: Pairing) -> str | None:
    if pairing.void:
        return "an earlier result of the event has been corrected"
    if pairing.verdict and pairing.manner is Manner.UNPLAYED:
        return "a player has left the event"
    if pairing.verdict:
        return "the event already has its result"
    return None if loaded.event.is_open else "the event is cancelled"


def _scores(session: Session) -> list[float]:
    return [session.ruleset.views.score(session.state, side) for side in (Side.RED, Side.BLUE)]


def _fix_armies(loaded: LoadedEvent, pairing: Pairing, session: Session) -> list[Entrant]:
    """Keep the armies that were chosen, if they are for the whole event."""
    if not loaded.event.terms.fixed_armies:
        return []
    entrants = [loaded.entrants[player] for player in pairing.players]
    for entrant, side in zip(entrants, (Side.RED, Side.BLUE), strict=True):
        if entrant.user_id:
            entrant.army = session.seats[side].army or entrant.army
    return entrants
