"""An event that has been loaded, with its entrants and its pairings."""

from dataclasses import dataclass, replace

from db import events
from db.events import ClubEvent, Entrant, Pairing, Stage
from db.transaction import Transaction
from rules.competitions.competition import Competition, Format, Player
from rules.core.refusals import Refusal


class NoSuchEvent(Refusal):
    """The event has been erased."""


@dataclass
class LoadedEvent:
    event: ClubEvent
    entrants: list[Entrant]
    """An entrant's place in this list is their seed."""
    every_pairing: list[Pairing]
    """This has the void ones too."""
    channels: dict[int, int]
    """This gives the channel of each of the event's games."""

    @classmethod
    async def read(cls, tx: Transaction, event_id: int) -> "LoadedEvent":
        if not (event := await events.get(tx, event_id)):
            raise NoSuchEvent("That event no longer exists.")
        return cls(
            event,
            await events.entrants(tx, event_id),
            await events.pairings(tx, event_id),
            await events.channels_of_games(tx, event_id),
        )

    @property
    def pairings(self) -> list[Pairing]:
        standing = (each for each in self.every_pairing if not each.void)
        return sorted(standing, key=lambda each: (each.round, each.number, each.replay))

    @property
    def undecided(self) -> list[Pairing]:
        return [each for each in self.pairings if each.verdict is None]

    @property
    def competition(self) -> Competition:
        withdrawn = frozenset(each.seed for each in self.entrants if each.withdrawn)
        size, rounds = len(self.entrants), self.event.rounds or 0
        return Competition(self.event.format, size, rounds, self.pairings, withdrawn)

    @property
    def can_be_joined_late(self) -> bool:
        """Say whether there is a round to come that somebody who is out could be paired in."""
        event = self.event
        running = event.stage is Stage.RUNNING and event.format is not Format.KNOCKOUT
        return running and self.competition.latest_round < (event.rounds or 0)

    def as_of(self, round: int) -> "LoadedEvent":
        earlier = [each for each in self.every_pairing if each.round <= round]
        return replace(self, every_pairing=earlier)

    def entrant_of(self, user_id: int) -> Entrant | None:
        return next((each for each in self.entrants if each.user_id == user_id), None)

    def pairing(self, pairing_id: int) -> Pairing:
        return next(each for each in self.every_pairing if each.id == pairing_id)

    def battle_of(self, player: Player) -> Pairing | None:
        """Find the pairing that a player has yet to finish."""
        return next((each for each in self.undecided if player in each.players), None)

    def name_of(self, player: Player) -> str:
        """Two who go by the same name are told apart by their usernames."""
        entrant = self.entrants[player]
        alike = sum(each.name.casefold() == entrant.name.casefold() for each in self.entrants)
        if alike > 1 and entrant.username:
            return f"{entrant.name} ({entrant.username})"
        return entrant.name

    def require_open(self) -> None:
        if not self.event.is_open:
            how = "was cancelled" if self.event.stage is Stage.CANCELLED else "is over"
            raise Refusal(f"“{self.event.name}” {how}.")
