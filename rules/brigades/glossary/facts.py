"""What the glossary's templates can quote besides a module's constants, as in `{sight.SIGHT}`."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache

from rules.brigades import ground, profiles, unit, verbs
from rules.brigades.armies import factions
from rules.brigades.armies.armoury import BrigadesArmoury
from rules.brigades.mechanics import standing_orders
from rules.brigades.mechanics.table import cover
from rules.brigades.phases.combat import winner_choices
from rules.brigades.phases.command import blunders
from rules.brigades.profiles import Kind
from rules.brigades.special import giants, misfires, own_moves, spells
from rules.core.glossary.articles import Article
from rules.core.glossary.listings import bullets
from rules.core.orders.grammar import Verb
from rules.core.table.terrain import Ground
from rules.core.text.words import listing, number, percent


@cache
def articles() -> Sequence[Article]:
    armoury = BrigadesArmoury()
    return armoury.rulebook(_facts(armoury))


def _facts(armoury: BrigadesArmoury) -> dict[str, object]:
    upgrades = factions.SWORD, factions.WIZARDRY, factions.MOUNT, factions.ROUND
    for_ambush = [v for v in verbs.VERBS if {"ambush", "hide"}.intersection(v.phrases)]
    return {
        "verbs": _verbs(verb for verb in verbs.VERBS if verb not in for_ambush),
        "ambush_verbs": _verbs(for_ambush),
        "standing_orders": bullets(
            f"{each.question} (`{each.topic}`): {listing(map('`{}`'.format, each.choices), 'or')}"
            for each in standing_orders.STANDING_ORDERS
        ),
        "outmatched": percent(winner_choices.OUTMATCHED),
        "paces": bullets(
            f"{kind.capitalize()}: {pace}; half pace {number(pace / 2)}"
            for kind, pace in unit.PACES.items()
        ),
        "diagonal": number(math.hypot(profiles.LONG_EDGE, profiles.SHORT_EDGE)),
        "terrain": bullets(
            f"{kind.capitalize()}: {'; '.join(_effects(kind))}" for kind in ground.EFFECTS
        ),
        "to_hit": [cover.OPEN_TO_HIT + grade for grade in cover.Grade],
        "spell_dice": {name: spell.attacks for name, spell in spells.BUILT_IN.items()},
        "blunders": _die_table(blunders.BLUNDERS),
        "mishaps": _die_table(blunders.MISHAPS),
        "whims": _die_table(giants.WHIMS),
        "stampedes": _die_table(own_moves.STAMPEDES),
        "flames": _die_table({face: text for face, (_, text) in misfires.FLAMES.items()}),
        "rockets": _die_table({face: text for face, (_, text) in misfires.ROCKETS.items()}),
        "sizes": listing(map(str, armoury.sizes)),
        "faction_list": bullets(f"{name}: {about}" for name, about in armoury.factions().items()),
        "upgrades": bullets(
            f"{each.name}, {each.cost} points. {factions.EQUIPMENT[each.name]}."
            for each in upgrades
        ),
    }


def _verbs(listed: Iterable[Verb]) -> str:
    return bullets(f"`{verb.example}`: {verb.meaning}" for verb in listed)


def _effects(kind: Ground) -> Iterator[str]:
    effect = ground.EFFECTS[kind]
    if effect.enters == set(Kind):
        yield "open to all"
    else:
        yield f"{_troops(effect.enters)} only" if effect.enters else "impassable"
    if effect.defends:
        yield f"{'fortifies' if kind is Ground.HIGH_WALL else 'defends'} {_troops(effect.defends)}"
    marks = {
        "dense": effect.dense,
        "obscuring": effect.obscures,
        "blocks sight": effect.blocks_sight,
    }
    yield from (mark for mark, applies in marks.items() if applies)


def _troops(kinds: Collection[Kind]) -> str:
    return listing("monsters" if kind is Kind.MONSTER else kind for kind in Kind if kind in kinds)


def _die_table(results: Mapping[int, str]) -> str:
    return bullets(
        f"{listing((str(face) for face in results if results[face] == result), 'or')}: {result}"
        for result in dict.fromkeys(results.values())
    )
