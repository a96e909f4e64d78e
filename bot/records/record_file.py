"""A battle as a JSON file that outlives the bot."""

import json
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from bot.games.session import Session
from bot.messages.text import CONTROLS
from bot.records.model import FORMAT, VERSION, BattleRecord, EarlierSeed, Player, Step
from db.games import Status
from db.log import LogEntry
from rules.core.chance.dice import seal
from rules.core.chance.events import Ended, Event, Result
from rules.core.refusals import Malformed
from rules.core.text import data_files

MAX_BYTES = 32 * 1024 * 1024


def record_of(session: Session, entries: Sequence[LogEntry]) -> BattleRecord:
    """Make a battle's record. A live one holds only what the whole channel has seen."""
    game, terms = session.game, session.game.terms
    over = game.status is not Status.PLAYING
    return BattleRecord(
        ruleset=terms.ruleset,
        points=terms.points,
        scenario=terms.scenario,
        map=terms.map,
        table=terms.own_map.table if terms.own_map else None,
        turns=terms.turns,
        status=game.status,
        result=result_in([event for entry in entries[-1:] for event in entry.events]),
        players={
            side: Player(
                name=seat.name,
                computer=bool(seat.computer),
                army=seat.army if over else None,
                army_sha256=seat.army_sha256,
            )
            for side, seat in session.seats.items()
        },
        seed_sha256=seal(game.seed),
        seed=game.seed.hex() if over else None,
        earlier_seeds=tuple(
            EarlierSeed(
                last_entry=last, seed_sha256=seal(bytes.fromhex(seed)), seed=seed if over else None
            )
            for last, seed in sorted(game.earlier_seeds.items())
        ),
        fingerprint=game.fingerprint,
        dice_rolled=game.dice_counter,
        log=tuple(_step(entry, over) for entry in entries if over or not entry.unseen),
    )


def result_in(events: Sequence[Event]) -> Result | None:
    """Give the result as it was announced, however a later version would word it."""
    for event in events:
        if isinstance(event, Ended):
            reason = event.text.partition(": ")[2].removesuffix(".")
            return Result(winner=event.winner, reason=reason)
    return None


def write(record: BattleRecord) -> bytes:
    """Write each entry of the log on one line, so that the file is small and easy to compare."""
    document = record.model_dump(mode="json")
    steps = ",\n".join(f"  {_json(step)}" for step in document.pop("log"))
    heading = "".join(f' "{key}": {_json(value)},\n' for key, value in document.items())
    return f'{{\n{heading} "log": [\n{steps}\n ]\n}}\n'.encode()


def read(raw: bytes) -> BattleRecord:
    document = _parse(raw)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Malformed("That is not a battle record. `/battle export` gives one.")
    if str(version := document.get("version")) not in map(str, range(1, VERSION + 1)):
        raise Malformed(
            f"This Warherald reads records up to version {VERSION}, and that is version "
            f"{_json(version)[:20]}. Upgrade it."
        )
    return data_files.validate(BattleRecord, document)


def _parse(raw: bytes) -> Any:
    if len(raw) > MAX_BYTES:
        raise Malformed(f"The file is over {MAX_BYTES // 2**20} MB, which no record is.")
    text = re.sub(r"(?m)^```.*", "", data_files.decode(raw))
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Malformed(f"The file is not valid JSON at {where}. Download it again.") from None
    except (ValueError, RecursionError):
        raise Malformed("That is not a battle record. `/battle export` gives one.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a repeated key, or a reader could see one set of dice while another is checked."""
    if len(document := dict(pairs)) < len(pairs):
        raise Malformed("The file gives the same key twice in one place, so it has been edited.")
    return document


def _json(value: object) -> str:
    """A control character is spelt out, so that it cannot reorder the lines of a reader's view."""
    text = json.dumps(value, ensure_ascii=False)
    return CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _step(entry: LogEntry, over: bool) -> Step:
    events = tuple(event for event in entry.events if over or not event.secret)
    hidden = not over and entry.has_secrets
    return Step(
        number=entry.revision,
        at=datetime.fromtimestamp(round(entry.at), UTC),
        source=entry.source,
        side=entry.side,
        actor=entry.actor,
        order="" if hidden else entry.order_text,
        undone=entry.undone,
        cause=entry.cause,
        first_die=entry.first_die,
        dice_rolled=entry.dice_rolled,
        events=events,
    )
