"""From a challenge to the first turn: terms, seats and armies."""

import asyncio
import random
import secrets
from collections.abc import Callable, Sequence

from bot import clock
from bot.games.sessions import Actor, Change, Session, Sessions
from db import games
from db.games import ChannelTaken, Game, Seat, Seats, Status, Terms
from db.log import Source
from rules.core.armies.lists import ArmyList
from rules.core.chance.dice import seal
from rules.core.chance.events import Note
from rules.core.game.answers import Setup
from rules.core.refusals import Refusal
from rules.core.table.terrain import Table
from rules.core.text import names
from rules.core.text.faults import Faulty
from rules.registry import RULESETS, find_ruleset


class TermsChanged(Refusal):
    """A rematch was accepted as it stood before an army was changed."""


def choose_terms(
    ruleset_name: str,
    points: int | None,
    scenario: str | None,
    map_name: str | None,
    army: str | None,
    own: Sequence[ArmyList] = (),
) -> Terms:
    """What a challenger asked for, with the gaps filled in. An army or a map implies its size."""
    ruleset = find_ruleset(ruleset_name)
    if points is None and army:
        points = named(army, [*own, *ruleset.armoury().armies()], "army").points
    if points is None:
        sizes = [ruleset.armoury().default_points, *ruleset.armoury().sizes]
        sizes_of = {
            table.name: size for size in reversed(sizes) for table in ruleset.armoury().maps(size)
        }
        known = {name: name for name in sizes_of}
        points = sizes_of[names.find(map_name, known, "map")] if map_name else sizes[0]
    ruleset.require_size(points)
    scenarios = {str(key): str(key) for key in ruleset.scenarios}
    maps = {table.name: table.name for table in ruleset.armoury().maps(points)}
    return Terms(
        ruleset.key,
        points,
        names.find(scenario, scenarios, "scenario") if scenario else next(iter(scenarios)),
        names.find(map_name, maps, f"map for {points} points")
        if map_name
        else random.choice(list(maps)),
    )


def find_army(terms: Terms, name: str, own: Sequence[ArmyList] = ()) -> ArmyList:
    """One of a player's own armies, or a ready-made one, if it is legal on these terms."""
    ruleset = RULESETS[terms.ruleset]
    fitting = [army for army in own if army.points == terms.points] + ruleset.armoury().armies_of(
        terms.points
    )
    army = named(name, fitting, f"{terms.points}-point army")
    if faults := ruleset.faults(army, _table(terms)):
        raise Faulty([Refusal(f"{army.name} cannot take the field."), *faults])
    return army


def named(name: str, armies: Sequence[ArmyList], kind: str) -> ArmyList:
    by_name = {army.name: army for army in reversed(armies)}
    known = {army.name: f"{army.name} {army.faction}" for army in armies}
    return by_name[names.find(name, known, kind)]


class Challenges:
    """Each step returns the game as it then stands. If it has begun, follow with `carry_on`."""

    def __init__(self, sessions: Sessions, hours: float) -> None:
        self._sessions = sessions
        self._lifetime = hours * clock.HOUR

    async def issue(
        self,
        guild_id: int,
        channel_id: int,
        terms: Terms,
        seats: Seats,
        rematch_of: int | None = None,
    ) -> Session:
        people = {seat.user_id for seat in seats.values() if not seat.computer}
        game = Game(guild_id, channel_id, terms, secrets.token_bytes(32), rated=len(people) > 1)
        game.rematch_of = rematch_of
        game.expires_at = game.due_at = clock.now() + self._lifetime
        for seat in seats.values():
            if seat.computer and not seat.army:
                seat.army = _computers_army(terms, seats[seat.side.enemy])
        try:
            async with self._sessions.database.transaction() as tx:
                await games.create(tx, game, seats)
        except ChannelTaken:
            raise Refusal(
                "This channel already has a battle or a challenge. Finish it, `/battle end` it, "
                "or start yours with `thread: True`."
            ) from None
        return Session(game, seats)

    async def announced(self, game_id: int, actor: Actor, message_id: int) -> Session:
        def remember(session: Session) -> None:
            session.game.challenge_id = message_id

        return await self._step(game_id, actor, remember)

    async def accept(self, game_id: int, actor: Actor, amendments: int = 0) -> Session:
        """`amendments` is the number that had been made to the terms which the actor saw."""

        def sit(session: Session) -> None:
            seat = next((seat for seat in session.seats.values() if not seat.accepted), None)
            if not seat:
                raise Refusal(f"This challenge has been accepted: it is {session.versus}.")
            if session.seats[seat.side.enemy].user_id == actor.id:
                raise Refusal("This is your own challenge. Your opponent has to accept it.")
            if seat.user_id not in (None, actor.id):
                raise Refusal(f"This challenge is for {seat.name}.")
            if amendments != session.game.amendments:
                raise TermsChanged(
                    "An army has been changed since. Read the challenge, and press its Accept."
                )
            seat.user_id, seat.name, seat.accepted = actor.id, actor.name, True
            session.game.expires_at = session.game.due_at = clock.now() + self._lifetime

        return await self._step(game_id, actor, sit)

    async def choose_army(
        self, game_id: int, actor: Actor, name: str, own: Sequence[ArmyList] = ()
    ) -> Session:
        def choose(session: Session) -> None:
            seats = [session.seats[side] for side in session.sides_of(actor.id)]
            rematch = session.game.rematch_of is not None
            if not seats or not (seats[0].accepted or rematch):
                taken = all(seat.accepted for seat in session.seats.values())
                raise Refusal("You are not in this battle." if taken else "Press Accept first.")
            seat = next((seat for seat in seats if not seat.army), seats[0])
            before, seat.army = seat.army, find_army(session.game.terms, name, own)
            if rematch and before and before != seat.army:
                # What was offered was the same armies, so this is a new offer to the other player.
                session.game.amendments += 1
                for each in session.seats.values():
                    each.accepted = each.user_id == actor.id or bool(each.computer)

        return await self._step(game_id, actor, choose)

    async def cancel(self, game_id: int, actor: Actor) -> Session:
        def withdraw(session: Session) -> None:
            if not session.sides_of(actor.id) and not actor.moderator:
                raise Refusal("Only its players, or a moderator, can call off a challenge.")
            call_off(session.game)

        return await self._step(game_id, actor, withdraw)

    async def _step(self, game_id: int, actor: Actor, step: Callable[[Session], None]) -> Session:
        async with self._sessions.open(game_id) as session:
            game, seats = session.game, session.seats.values()
            if game.status is not Status.CHALLENGE or (game.expires_at or 0) <= clock.now():
                raise Refusal("That challenge is closed. `/battle start` makes a new one.")
            await asyncio.to_thread(step, session)
            if game.status is Status.CHALLENGE and all(s.accepted and s.army for s in seats):
                game.cause, game.last_actor_id = actor.cause, actor.id
                for seat in seats:
                    seat.starter_id = seat.user_id
                await self._sessions.commit(session, await asyncio.to_thread(opening, session))
            else:
                await self._sessions.save(session)
            return session


def call_off(game: Game) -> None:
    game.status, game.due_at = Status.CANCELLED, None


def rematch_seats(session: Session, actor: Actor) -> Seats:
    """The same players and armies, with the colours swapped."""
    if not session.sides_of(actor.id):
        raise Refusal(f"A rematch is for {session.versus}. `/battle start` begins your own battle.")
    if not all(seat.user_id for seat in session.seats.values()):
        raise Refusal("Your opponent has had their data deleted. `/battle start` begins a battle.")
    return {
        old.side.enemy: Seat(
            old.side.enemy,
            old.user_id,
            old.name,
            accepted=old.user_id == actor.id or bool(old.computer),
            computer=old.computer,
            army=old.army,
        )
        for old in reversed(session.seats.values())
    }


def opening(session: Session) -> Change:
    """The battle's first change. It rolls no dice."""
    terms = session.game.terms
    armies = {side: seat.army for side, seat in session.seats.items() if seat.army}
    outcome = session.ruleset.start(Setup(armies, _table(terms), terms.scenario))
    size = session.ruleset.armoury().money(terms.points)
    events = (
        Note(text=f"{session.ruleset.title}, {size}: {session.versus}."),
        *outcome.events,
        Note(text=f"The dice are sealed. SHA-256 of the seed: {seal(session.game.seed)}"),
    )
    return Change(Source.REFEREE, "", events, outcome.state)


def _table(terms: Terms) -> Table:
    maps = RULESETS[terms.ruleset].armoury().maps(terms.points)
    return next((table for table in maps if table.name == terms.map), maps[0])


def _computers_army(terms: Terms, opponent: Seat) -> ArmyList:
    armies = RULESETS[terms.ruleset].require_armies(terms.points)
    return random.choice([army for army in armies if army != opponent.army] or armies)
