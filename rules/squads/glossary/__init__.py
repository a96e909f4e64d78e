"""Squads' glossary: written chapters, whose numbers come from the code, and its data."""

from functools import cache

from rules.core import listings, loose, orders
from rules.core.glossary import Entry
from rules.core.words import listing
from rules.squads import (
    armoury,
    attacks,
    battle,
    deployment,
    ground,
    profiles,
    victory,
)
from rules.squads import entries as limits
from rules.squads.armoury import SquadsArmoury
from rules.squads.casualties import CASUALTIES
from rules.squads.steps import VERBS


@cache
def entries() -> tuple[Entry, ...]:
    modules = armoury, attacks, battle, deployment, ground, limits, loose, orders, profiles, victory
    facts = listings.constants(*modules) | {
        "verbs": listings.bullets(f"`{verb.example}`: {verb.meaning}" for verb in VERBS),
        "caps": listing(map(str, armoury.CAPS)),
        "blocking": listing(ground.BLOCKING),
        "cover": listing(ground.COVER),
        "markers": "; ".join(map(str, ground.OBJECTIVES)),
        "casualties": listings.bullets(
            f"`standing casualties {choice}`: {meaning}."
            for choice, meaning in CASUALTIES.choices.items()
        ),
    }
    return SquadsArmoury().rulebook(facts)
