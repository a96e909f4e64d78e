"""A moderator's result for a pairing whose battle is over, or has not begun."""

from bot.events.loaded import LoadedEvent
from bot.events.organising import require_moderator
from bot.events.store import EventStore
from bot.games.session import Actor
from db.events import Notice, Pairing, Stage, Topic
from db.games import Status
from rules.competitions import progress
from rules.competitions.competition import WIN, Manner, Player, Verdict
from rules.core.refusals import Refusal


class Corrections:
    def __init__(self, store: EventStore) -> None:
        self._store = store

    async def correct(
        self, event_id: int, pairing_id: int, actor: Actor, verdict: Verdict, agreed_up_to: int = 0
    ) -> tuple[LoadedEvent, list[Pairing]]:
        """Set a result, unless that would undo battles. Then list them, and change nothing.

        `agreed_up_to` is the id of the newest pairing that the moderator has agreed to undo.
        """
        require_moderator(actor, "correct a result")
        async with self._store.changing(event_id) as loaded:
            pairing = loaded.pairing(pairing_id)
            await self._require_correctable(loaded, pairing)
            if pairing.verdict is verdict:
                raise Refusal("That is already its result.")
            _require_no_gain(loaded, pairing, actor, verdict)
            pairing.verdict, pairing.manner = verdict, Manner.AWARDED
            outdated = progress.outdated(loaded.competition)
            undone = [each for each in loaded.pairings if each in outdated]
            battles = [each for each in undone if each.manner is not Manner.UNPLAYED]
            if any(each.id > agreed_up_to for each in battles):
                return loaded, battles
            for each in undone:
                each.void = True
            # An event that had finished names its champion again, after any battle that it needs.
            loaded.event.stage, loaded.event.at_rest = Stage.RUNNING, False
            notice = Notice(event_id, Topic.AWARD, pairing.id, actor.id)
            await self._store.save(loaded, pairing, *undone, notice)
        return loaded, []

    async def _require_correctable(self, loaded: LoadedEvent, pairing: Pairing) -> None:
        if loaded.event.stage is Stage.CANCELLED:
            loaded.require_open()
        if pairing.void:
            raise Refusal("That battle no longer counts, since an earlier result was corrected.")
        if pairing.blue is None:
            raise Refusal("That was a bye, so there is no result to correct.")
        game = (await self._store.live_games(loaded)).get(pairing.game_id or 0)
        if game and game.status is Status.PLAYING:
            raise Refusal("That battle is being played. `/battle award` in its thread ends it.")


def pairing_of(loaded: LoadedEvent, user_id: int, round: int | None) -> tuple[Pairing, Player]:
    """Find a player's battle in a round. With none given, it is the last that has a result."""
    if not (entrant := loaded.entrant_of(user_id)):
        raise Refusal(f"They are not in “{loaded.event.name}”.")
    own = [each for each in loaded.pairings if entrant.seed in each.players]
    if round:
        own = [each for each in own if each.round == round]
    else:
        own = [each for each in own if each.verdict and each.blue is not None]
    if not own:
        lacking = f"no battle in round {round}" if round else "no result yet. Give the `round`"
        raise Refusal(f"They have {lacking}.")
    return own[-1], entrant.seed


def _require_no_gain(loaded: LoadedEvent, pairing: Pairing, actor: Actor, verdict: Verdict) -> None:
    """A moderator may give up points in their own battle, but not take any from their opponent."""
    entrant = loaded.entrant_of(actor.id)
    if not entrant or entrant.seed not in pairing.players:
        return
    own_win = Verdict.RED if entrant.seed == pairing.red else Verdict.BLUE
    gives_up_win = verdict is Verdict.DRAW and pairing.points_of(entrant.seed) == WIN
    if verdict in (own_win, Verdict.DRAW, Verdict.BOTH_LOSE) and not gives_up_win:
        raise Refusal(
            "You have a stake in that battle, so another moderator has to give that result."
        )
