"""The tables and lists that the chapters of the glossary quote."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from rules.classic import resolve, verbs, victory
from rules.classic.armies import armoury
from rules.classic.mechanics import (
    blows,
    leadership,
    missiles,
    sizes,
    standing,
    tables,
)
from rules.classic.mechanics.gear import ARMOUR, Gear
from rules.classic.special import built_in
from rules.classic.views import descriptions
from rules.core.chance.checks import SECOND_DIE
from rules.core.glossary.articles import Article
from rules.core.glossary.listings import Listing, bullets
from rules.core.text.words import listing, signed

_KINDS = {Gear.LARGE: ("K10", "profile"), Gear.CHARACTER: ("K51", "characters")}
_STATS = range(1, tables.BEST_STAT + 1)


@cache
def articles() -> tuple[Article, ...]:
    return armoury.ClassicArmoury().rulebook(_facts(), map(_gear, Gear))


def _facts() -> dict[str, object]:
    return {
        "verbs": bullets(f"`{verb.example}`: {verb.meaning}" for verb in verbs.VERBS),
        "forms": bullets(f"`{form.example}`" for form in resolve.FORMS),
        "standing": bullets(
            f"{order.question}: "
            + listing((f"`standing {order.topic} {choice}`" for choice in order.choices), "or")
            for order in standing.ALL
        ),
        "wound_table": bullets(
            f"S{strength}: " + " ".join(str(tables.to_wound(strength, t) or "N") for t in _STATS)
            for strength in _STATS
        ),
        "hit_table": bullets(_hit_table()),
        "second_die": bullets(f"{n}: a 6, then {then}+" for n, then in SECOND_DIE.items()),
        "shot_modifiers": bullets(
            f"{signed(by)} {name}" for name, by in missiles.MODIFIERS.items()
        ),
        "blow_modifiers": bullets(f"{signed(by)} {name}" for name, by in blows.MODIFIERS.items()),
        "armour": bullets(f"{item}: {steps}" for item, steps in ARMOUR.items()),
        "weapons": bullets(
            f"{g}: {descriptions.gear(g)}" for g in Gear if g not in (*ARMOUR, *_KINDS)
        ),
        "command": bullets(
            f"{name}, for {price} points: {armoury.ClassicArmoury.equipment[name]}"
            for name, price in built_in.PRICES.items()
        ),
        "unformed": signed(leadership.UNFORMED),
        "objectives": "; ".join(map(str, victory.OBJECTIVES)),
        "table_sizes": bullets(
            f"From {max(size.from_points, sizes.FEWEST_POINTS)} points: {size.width} by "
            f'{size.depth}, with zones {size.zone_depth}" deep'
            for size in sizes.SIZES
        ),
        "factions": bullets(f"{n}: {a}" for n, a in armoury.ClassicArmoury().factions().items()),
    }


def _hit_table() -> Iterator[str]:
    leads = range(tables.BEST_STAT - 1, -tables.BEST_STAT, -1)
    for number, group in groupby(leads, lambda lead: tables.to_hit(lead, 0)):
        best, *_, worst = (signed(lead).replace("+0", "0") for lead in group)
        yield f"{best} to {worst}: needs {number}"


def _gear(item: Gear) -> Listing:
    rule, topic = ("K8", "armour") if item in ARMOUR else ("K22", "weapons")
    rule, topic = _KINDS.get(item, (rule, topic))
    text = f"{descriptions.gear(item)}."
    return Listing(item.capitalize(), "equipment", "Equipment", (text,), (topic,), (rule,))
