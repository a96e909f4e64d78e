"""The rules of Warbands in words. `chapters/` holds templates, filled from the code's constants."""

from functools import cache

from rules.core.glossary import listings
from rules.core.glossary.articles import Article
from rules.core.glossary.listings import bullets
from rules.core.loose import cluster
from rules.core.text.words import listing
from rules.warbands import (
    battle,
    charges,
    fights,
    ground,
    magic,
    profiles,
    strikes,
    targets,
    unit,
    verbs,
    victory,
)
from rules.warbands.armies import armoury
from rules.warbands.armies.armoury import WarbandsArmoury
from rules.warbands.foresight import BLANKET_ORDERS
from rules.warbands.positions import OBJECTIVES
from rules.warbands.profiles import Type

_MODULES = (
    armoury,
    battle,
    charges,
    ground,
    cluster,
    magic,
    profiles,
    strikes,
    targets,
    unit,
    victory,
)


@cache
def entries() -> tuple[Article, ...]:
    return WarbandsArmoury().rulebook(facts())


def facts() -> dict[str, object]:
    kit = WarbandsArmoury()
    return listings.constants(*_MODULES) | {
        "sizes": listing(map(str, kit.sizes)),
        "agreed": f"{kit.agreed_sizes[0]} to {kit.agreed_sizes[-1]}",
        "verbs": bullets(f"`{verb.example}`: {verb.meaning}" for verb in verbs.VERBS),
        "blankets": listing(f"`{order}`" for order in BLANKET_ORDERS),
        "factions": bullets(f"{name}: {about}" for name, about in kit.factions().items()),
        "chart": bullets(f"{type}: {quota}" for type, quota in kit.chart.items()),
        "weights": bullets(f"{type}: {weight}" for type, weight in unit.WEIGHT.items()),
        "bases": bullets(f'{type}: {profiles.ACROSS[type]}"' for type in Type),
        "most_models": listing(f"{type} {most}" for type, most in profiles.MOST_MODELS.items()),
        "objectives": "; ".join(map(str, OBJECTIVES)),
        "chests": " and ".join(map(str, battle.CHESTS)),
        "blocking": listing(ground.BLOCKING),
        "cover": listing(ground.COVER),
        "maps": listing(table.name for table in kit.catalogue().maps),
        "standing": bullets(
            f"`standing target {c}`: {m}" for c, m in fights.TARGET.choices.items()
        ),
        "dashes": bullets(f'{gap}": {charges.chance(gap):.0%}' for gap in range(4, 13, 2)),
    }
