"""The values that the chapters quote, other than the constants of this package's modules."""

from rules.core.glossary.listings import bullets
from rules.core.loose import cluster
from rules.core.text.words import listing
from rules.warbands import ground, profiles
from rules.warbands.armies.armoury import WarbandsArmoury
from rules.warbands.battle import CHESTS
from rules.warbands.mechanics import charges
from rules.warbands.positions import OBJECTIVES
from rules.warbands.turns import WarbandsTurns
from rules.warbands.unit import WEIGHT
from rules.warbands.verbs import TARGET, VERBS


def facts() -> dict[str, object]:
    armoury = WarbandsArmoury()
    return {
        "cluster": cluster,
        "sizes": listing(map(str, armoury.sizes)),
        "agreed": f"{armoury.agreed_sizes[0]} to {armoury.agreed_sizes[-1]}",
        "verbs": bullets(f"`{verb.example}`: {verb.meaning}" for verb in VERBS),
        "blankets": listing(f"`{blanket}`" for blanket in WarbandsTurns().blankets),
        "factions": bullets(f"{name}: {about}" for name, about in armoury.factions().items()),
        "upgrades": bullets(
            f"{each.name}: {listing(upgrade.name for upgrade in each.equipment)}"
            for each in armoury.catalogue().factions.values()
        ),
        "chart": bullets(f"{type}: {quota}" for type, quota in armoury.chart.items()),
        "weights": bullets(f"{type}: {weight}" for type, weight in WEIGHT.items()),
        "bases": bullets(f'{type}: {across}"' for type, across in profiles.ACROSS.items()),
        "most_models": listing(f"{type} {most}" for type, most in profiles.MOST_MODELS.items()),
        "objectives": "; ".join(map(str, OBJECTIVES)),
        "chests": " and ".join(map(str, CHESTS)),
        "blocking": listing(ground.BLOCKING),
        "cover": listing(ground.COVER),
        "maps": listing(table.name for table in armoury.catalogue().maps),
        "standing": bullets(f"`standing target {c}`: {m}" for c, m in TARGET.choices.items()),
        "charge_odds": bullets(f'{gap}": {charges.chance(gap):.0%}' for gap in range(4, 13, 2)),
    }
