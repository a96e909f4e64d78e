"""Taking a person's names out of a battle that others keep. Its orders and dice stay."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from bot.games.session import Session
from db import erasure, games, people
from db.erasure import Wording
from db.games import Status
from db.log import Source
from db.transaction import Transaction
from rules.core.sides import Side
from rules.core.text.names import plain

ANONYMOUS = "A former player"
ANONYMOUS_ARMY = "A former player's army"

_NAMING_NOTES = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"[^:]+: (?P<red>.+) \(Red\) against (?P<blue>.+) \(Blue\)\.",
        r"(?P<red>.+) takes over Red from (?P<red_before>.+)\.",
        r"(?P<blue>.+) takes over Blue from (?P<blue_before>.+)\.",
        r"(?P<who>.+), a moderator, acts for (?:Red|Blue)\.",
        r"(?P<who>.+), a moderator, decides the battle\.",
        r"(?:Red|Blue) takes back .+, with the consent of (?P<who>.+)\.",
        r"The battle is ended by a moderator, (?P<who>.+), with no result\.",
        r"The battle is ended by (?P<who>.+), since (?P<other>.+) has left the server, with no .+",
        r"The battle is ended by (?!agreement, )(?P<who>.+), with no result\.",
        r"(?P<who>.+) restores the battle from its log\. .+",
    )
]
"""These are all the sentences in which any version names somebody, who may be called "Red"."""


@dataclass(frozen=True)
class _Mention:
    name: str
    side: Side | None
    """The name is known to have held this seat."""


async def unclaimed_names(tx: Transaction, game_id: int) -> set[str]:
    """List the names in a log that belong to no known user, as version 0.1.0 left some."""
    claimed = {person.name for person in await people.of_game(tx, game_id)}
    return {each.name for each in _mentions(await erasure.wordings(tx, game_id))} - claimed


async def remove_names(
    tx: Transaction, session: Session, user_id: int, names: Collection[str]
) -> None:
    """`names` are all that the user is known to have been called, here or elsewhere."""
    game_id = session.game.id
    everybody, wordings = await people.of_game(tx, game_id), await erasure.wordings(tx, game_id)
    own = [person for person in everybody if person.user_id == user_id]
    claimed = {person.name for person in everybody}
    unclaimed = [each for each in _mentions(wordings) if each.name not in claimed]

    sides = {person.side for person in own if person.side}
    sides |= {each.side for each in unclaimed if each.side and each.name in names}
    removed = {person.name for person in own} | {e.name for e in unclaimed if e.name in names}
    if sides:  # They may have been called something else at the time.
        others = {each.name for each in unclaimed if each.side and each.side not in sides}
        removed |= {each.name for each in unclaimed} - others

    for wording in wordings:
        notes = tuple(_without(note, removed) for note in wording.notes)
        actor = ANONYMOUS if wording.actor in removed else wording.actor
        if (actor, notes) != (wording.actor, wording.notes):
            await erasure.reword(tx, game_id, wording.revision, actor, notes)
    for side in sides:
        await _rename_army(tx, session, side, {*names, *removed})
    await erasure.leave_game(tx, game_id, user_id, ANONYMOUS)


async def _rename_army(tx: Transaction, session: Session, side: Side, names: set[str]) -> None:
    """An army or a unit that is called after its player has the name in every saved position."""
    game, seat = session.game, session.seats[side]
    pattern = re.compile("|".join(rf"(?<!\w){re.escape(name)}s?(?!\w)" for name in names), re.I)
    if not (army := seat.army):
        return
    # A unit may have only a part of the name, as "Ann's Guard" has for Ann Lee.
    parts = {word for name in names for word in re.findall(r"[^\W\d_]{3,}", plain(name))}
    called = (part.called for choice in army.units for part in choice.parts if part.called)
    erased = {each for each in called if pattern.search(each) or _has_any(each, parts)}
    if pattern.search(f"{army.name}\n{army.about}"):
        army = army.model_copy(update={"name": ANONYMOUS_ARMY, "about": ""})
    elif not erased:
        return
    old, new = f"{side.label}: {seat.army.name} (", f"{side.label}: {army.name} ("
    for opening in (await erasure.wordings(tx, game.id))[:1]:
        notes = tuple(note.replace(old, new) for note in opening.notes)
        await erasure.reword(tx, game.id, opening.revision, opening.actor, notes)
    await erasure.rename_army(tx, game.id, side, army.name, erased)
    # The list of a battle that is over has been fingerprinted, so it can go but cannot change.
    units = (c.unnamed() if erased & {p.called for p in c.parts} else c for c in army.units)
    renamed = army.model_copy(update={"units": tuple(units)})
    seat.army = renamed if game.status is Status.PLAYING else None
    await games.save(tx, game, session.seats)


def _has_any(name: str, words: set[str]) -> bool:
    return any({word, word.removesuffix("s")} & words for word in plain(name).split())


def _mentions(wordings: list[Wording]) -> Iterator[_Mention]:
    for wording in wordings:
        seat = None if wording.source is Source.MODERATOR else wording.side
        found = [_Mention(wording.actor, seat)]
        for match in filter(None, map(_match, wording.notes)):
            for slot, name in match.groupdict().items():
                found.append(_Mention(name, next((s for s in Side if slot.startswith(s)), None)))
        yield from (each for each in found if each.name not in ("", ANONYMOUS))


def _match(note: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(note) for pattern in _NAMING_NOTES)), None)


def _without(note: str, names: set[str]) -> str:
    if match := _match(note):
        for slot in reversed(match.groupdict()):
            if match[slot] in names:
                note = note[: match.start(slot)] + ANONYMOUS + note[match.end(slot) :]
    return note
