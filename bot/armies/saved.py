"""Where a player's own armies are kept. They belong to one player on one server."""

from collections.abc import Callable, Iterable, Sized
from dataclasses import dataclass
from itertools import count

from db import armies
from db.armies import SavedArmy
from db.database import Database
from db.transaction import Transaction
from rules.core.armies.armoury import Armoury
from rules.core.armies.lists import ArmyList
from rules.core.refusals import Refusal
from rules.core.text import names
from rules.core.text.allowed_names import LONGEST_NAME
from rules.core.text.names import plain
from rules.registry import RULESETS

MOST_ARMIES = 25
"""One menu holds this many."""


@dataclass(frozen=True)
class Owner:
    guild_id: int
    user_id: int


@dataclass(frozen=True)
class OwnArmy:
    """A saved army, with the factions that its server has now."""

    saved: SavedArmy
    armoury: Armoury

    @property
    def army(self) -> ArmyList:
        return self.saved.army


class Outdated(Exception):
    """An army has been changed since the player saw it."""

    def __init__(self, current: OwnArmy) -> None:
        self.current = current


class SavedArmies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def armies(self, owner: Owner) -> list[OwnArmy]:
        async with self._database.transaction() as tx:
            return await _armies(tx, owner)

    async def for_battle(self, owner: Owner) -> dict[str, list[ArmyList]]:
        """Give copies, by game, that no later change to an army or to a pack can touch."""
        by_game: dict[str, list[ArmyList]] = {key: [] for key in RULESETS}
        for own in await self.armies(owner):
            by_game[own.saved.ruleset].append(own.armoury.packed(own.army))
        return by_game

    async def get(self, owner: Owner, army_id: int) -> OwnArmy:
        return _with_id(await self.armies(owner), army_id)

    async def find(self, owner: Owner, name: str) -> OwnArmy:
        owned = {own.army.name: own for own in await self.armies(owner)}
        if not owned:
            raise Refusal("You have no armies on this server. `/army new` builds one.")
        return owned[names.find(name, {each: each for each in owned}, "army of yours")]

    async def require_room(self, owner: Owner) -> None:
        _require_room(await self.armies(owner))

    async def add(self, owner: Owner, armoury: Armoury, army: ArmyList) -> OwnArmy:
        async with self._database.transaction() as tx:
            others = await _armies(tx, owner)
            _require_room(others)
            saved = SavedArmy(
                owner.guild_id, owner.user_id, armoury.ruleset, _named_apart(army, others)
            )
            await armies.add(tx, saved)
        return OwnArmy(saved, armoury)

    async def change(
        self,
        owner: Owner,
        army_id: int,
        edit: Callable[[OwnArmy], ArmyList],
        seen_revision: int | None = None,
    ) -> OwnArmy:
        async with self._database.transaction() as tx:
            owned = await _armies(tx, owner)
            own = _with_id(owned, army_id)
            if seen_revision not in (None, own.saved.revision):
                raise Outdated(own)
            own.saved.army = _named_apart(edit(own), (each for each in owned if each is not own))
            own.saved.revision += 1
            await armies.save(tx, own.saved)
        return own

    async def delete(self, own: OwnArmy) -> None:
        async with self._database.transaction() as tx:
            await armies.delete(tx, own.saved.id)


async def _armies(tx: Transaction, owner: Owner) -> list[OwnArmy]:
    packs = await armies.packs(tx, owner.guild_id)
    owned = await armies.owned_by(tx, owner.guild_id, owner.user_id)
    return [OwnArmy(saved, RULESETS[saved.ruleset].armoury(packs)) for saved in owned]


def _require_room(owned: Sized) -> None:
    if len(owned) >= MOST_ARMIES:
        raise Refusal(f"You have {MOST_ARMIES} armies, the most. `/army delete` one first.")


def _with_id(owned: Iterable[OwnArmy], army_id: int) -> OwnArmy:
    if not (found := next((own for own in owned if own.saved.id == army_id), None)):
        raise Refusal("You no longer have that army. `/army list` shows yours.")
    return found


def _named_apart(army: ArmyList, others: Iterable[OwnArmy]) -> ArmyList:
    """A name that is taken gets a number, so that nothing is ever overwritten or hidden."""
    taken = {plain(own.army.name) for own in others}
    taken |= {
        plain(each.name) for ruleset in RULESETS.values() for each in ruleset.armoury().armies()
    }
    name, numbers = army.name, count(2)
    while plain(name) in taken:
        name = f"{army.name[: LONGEST_NAME - 3].strip()} {next(numbers)}"
    return army.model_copy(update={"name": name})
