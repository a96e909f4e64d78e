"""The articles of the glossary, and the facts that its chapters quote."""

from functools import cache

from rules.core.glossary import listings
from rules.core.glossary.articles import Article
from rules.core.loose import cluster
from rules.core.text.words import listing
from rules.squads import ground
from rules.squads.armies.armoury import SquadsArmoury
from rules.squads.mechanics.casualties import CASUALTIES
from rules.squads.phases.deployment import FORWARD_DEPTH
from rules.squads.special.keywords import Keyword
from rules.squads.verbs import VERBS


@cache
def articles() -> tuple[Article, ...]:
    facts = {
        "cluster": cluster,
        "verbs": listings.bullets(f"`{verb.example}`: {verb.meaning}" for verb in VERBS),
        "keyword_names": listing(Keyword),
        "forward": FORWARD_DEPTH,
        "caps": listing(map(str, SquadsArmoury.sizes)),
        "blocking": listing(ground.BLOCKING),
        "cover": listing(ground.COVER),
        "markers": "; ".join(map(str, ground.OBJECTIVES)),
        "casualties": listings.bullets(
            f"`standing casualties {choice}`: {meaning}."
            for choice, meaning in CASUALTIES.choices.items()
        ),
    }
    return SquadsArmoury().rulebook(facts)
