"""Lets a pack offer the upgrades of the built-in factions, by naming them."""

from collections.abc import Iterable
from typing import Any

from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import Faction
from rules.core.armies.outfitting import AnyFaction
from rules.core.armies.pack_spells import PackSpell
from rules.core.text import spelling


def with_upgrades_borrowed(pack: AnyFaction, built_in: Iterable[Faction[Any]]) -> AnyFaction:
    """Copy in each upgrade that an entry names and the pack does not define, with its spells."""
    factions = list(built_in)
    ours = by_name(each for faction in factions for each in faction.equipment)
    own = by_name((*pack.rules, *pack.equipment, *pack.spells))
    named = (name for each in pack.entries for name in (*each.rules, *by_name(each.options)))
    matches = (spelling.match(name, ours) for name in named if not spelling.match(name, own))
    if not (wanted := dict.fromkeys(filter(None, matches))):
        return pack
    equipment = (ours[name].model_copy(update={"bearers": (), "costs": {}}) for name in wanted)
    taught = (spell for each in factions for spell in each.spells if isinstance(spell, PackSpell))
    spells = (spell for spell in taught if wanted.keys() & set(spell.casters))
    return pack.model_copy(
        update={"equipment": (*pack.equipment, *equipment), "spells": (*pack.spells, *spells)}
    )
