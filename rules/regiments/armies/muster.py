"""Turns a line of an army list into the sheet of the unit that it makes (G3, G6, G16)."""

from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import Recruit
from rules.core.refusals import Illegal
from rules.core.text.words import listing
from rules.regiments.armies.catalogue import Catalogue, catalogue
from rules.regiments.armies.factions import Entry
from rules.regiments.profiles import MAX_MODELS, Profile, Sheet, TroopType


def troop_type(entry: Entry) -> TroopType:
    if not entry.type:
        raise needs_retinue(entry)
    found = catalogue().types[entry.type]
    return found.on_long_base() if entry.long_base else found


def needs_retinue(entry: Entry) -> Illegal:
    return Illegal(f"{entry.name} needs a retinue: {listing(entry.retinues, 'or')}.", "G6")


def sheet(data: Catalogue, recruit: Recruit[Entry]) -> Sheet:
    commander = _profile(data, recruit) if recruit.entry.is_commander else None
    if commander and not recruit.attached:
        return Sheet(type=troop_type(recruit.entry), width=1, models=0, commander=commander)
    troops = recruit.attached or recruit
    kind = troop_type(troops.entry)
    width = kind.widths[0] if troops.width is None else troops.width
    if not 1 <= width <= MAX_MODELS:
        raise Illegal(f"A count of models is from 1 to {MAX_MODELS}, not {width}.", "G16")
    profile = _profile(data, troops)
    return Sheet(type=kind, width=width, models=troops.models, troops=profile, commander=commander)


def _profile(data: Catalogue, recruit: Recruit[Entry]) -> Profile:
    entry = recruit.entry
    abilities = (*entry.abilities, *recruit.picks)
    gear = [name for name in recruit.gear if name not in by_name(recruit.equipment)]
    profile = data.profile(entry.name, entry.stats, gear, abilities, recruit.own_cost)
    if not recruit.rules:
        return profile
    properties = by_name((*profile.properties, *recruit.rules)).values()
    return profile.model_copy(update={"properties": tuple(properties)})
