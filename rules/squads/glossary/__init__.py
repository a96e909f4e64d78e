"""Squads' glossary: written chapters, whose numbers come from the code, and its data."""

from functools import cache

from rules.core.glossary import listings
from rules.core.glossary.articles import Article
from rules.core.loose import cluster
from rules.core.orders import grammar
from rules.core.text.words import listing
from rules.squads import battle, ground, profiles, victory
from rules.squads.armies import armoury
from rules.squads.armies import entries as limits
from rules.squads.armies.armoury import SquadsArmoury
from rules.squads.mechanics import attacks
from rules.squads.mechanics.casualties import CASUALTIES
from rules.squads.phases import deployment
from rules.squads.verbs import VERBS


@cache
def entries() -> tuple[Article, ...]:
    modules = (
        armoury,
        attacks,
        battle,
        deployment,
        ground,
        limits,
        cluster,
        grammar,
        profiles,
        victory,
    )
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
