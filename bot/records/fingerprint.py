"""One hash of a finished battle's record, which its last post makes public.

It leaves out all that `/forget` may later change. An army list counts through its own hash, which
outlasts the list. Posted fingerprints depend on every detail here, so none can ever change.
"""

import hashlib
import json
from typing import Any

from pydantic import BaseModel

from bot.records.model import BattleRecord, Step
from db.log import Source
from rules.core.armies.lists import ArmyList
from rules.core.chance.events import Event, Note


def of_record(record: BattleRecord) -> str:
    players = {
        side: {"computer": player.computer, "army_sha256": player.army_sha256}
        for side, player in record.players.items()
    }
    heading = _fields(record, "format", "version", "fingerprint", "players", "log")
    return _hash(heading | {"players": players, "log": [_step(step) for step in record.log]})


def of_army(army: ArmyList) -> str:
    return _hash(_fields(army))


def _step(step: Step) -> dict[str, Any]:
    events = [_fields(event) | {"event": event.event} for event in _nameless_events(step)]
    return _fields(step, "actor", "at", "events") | {"at": step.at.timestamp(), "events": events}


def _nameless_events(step: Step) -> list[Event]:
    """The referee's notes name people, and so does the note before a moderator's order."""
    if step.source is Source.REFEREE:
        return [event for event in step.events if not isinstance(event, Note)]
    return list(step.events[1:] if step.source is Source.MODERATOR else step.events)


def _fields(model: BaseModel, *without: str) -> dict[str, Any]:
    """Defaults are left out, so that a field which a later version adds changes nothing."""
    return model.model_dump(mode="json", exclude=set(without), exclude_defaults=True)


def _hash(document: dict[str, Any]) -> str:
    # Programs that reformat JSON write 3.0 as 3, and -0.0 as 0.
    uniform = json.loads(json.dumps(document), parse_float=_number)
    text = json.dumps(uniform, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def _number(written: str) -> float:
    value = float(written)
    return int(value) if value.is_integer() else value
