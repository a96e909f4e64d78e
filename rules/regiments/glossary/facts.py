"""The articles of the glossary, and the facts that its chapters quote."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from rules.core.chance.checks import FACES, NATURAL, Amount
from rules.core.glossary.articles import Article, read_chapters
from rules.core.glossary.listings import Facts, bullets
from rules.core.orders import grammar
from rules.core.ranked import surroundings
from rules.core.text.words import inches, listing, number, signed
from rules.regiments import verbs
from rules.regiments.armies import sizes
from rules.regiments.armies.catalogue import Catalogue, catalogue
from rules.regiments.glossary import examples
from rules.regiments.glossary.listings import RULESET, listings
from rules.regiments.mechanics import shooting, strikes


@cache
def articles() -> tuple[Article, ...]:
    facts = Facts("rules.regiments", _facts(catalogue()))
    chapters = tuple(read_chapters(RULESET, files(__package__) / "chapters", facts))
    return *chapters, *listings(catalogue(), {each.key for each in chapters}, facts)


def _facts(data: Catalogue) -> dict[str, object]:
    d3 = Amount.parse("D3")
    return {
        "grammar": grammar,
        "surroundings": surroundings,
        "easiest": NATURAL.settle(min(FACES)),
        "hardest": NATURAL.settle(max(FACES) + 1),
        "example": examples.worked(),
        "types": data.types,
        "verbs": bullets(f"`{verb.example}`: {verb.meaning}" for verb in verbs.VERBS),
        "army_sizes": bullets(
            f"{points} points: up to {most} units" for points, most in sizes.MOST_UNITS.items()
        ),
        "agreed_sizes": f"{sizes.AGREED[0]} to {sizes.AGREED[-1]}",
        "smallest_size": sizes.SMALLEST,
        "largest_size": sizes.LARGEST,
        "most_units_of_all": sizes.most_units(sizes.AGREED[-1]),
        "factions": bullets(f"{each.name}: {each.about}" for each in data.factions.values()),
        "maps": listing(table.name for table in data.maps),
        "moves": bullets(f"{kind.name}: Move {kind.move}" for kind in data.types.values()),
        "properties": listing(data.properties),
        "weapons": bullets(
            f"{weapon.name}: {inches(weapon.range)}, Power {weapon.power}"
            for weapon in data.weapons.values()
        ),
        "blast_weapons": listing(weapon.name for weapon in data.weapons.values() if weapon.hits),
        "d3": listing(str(d3.value(face)) for face in FACES),
        "to_hit": bullets(_to_hit()),
        "saves": bullets(_saves()),
    }


def _to_hit() -> Iterable[str]:
    last = len(shooting.TO_HIT) - 1
    for skill, target in enumerate(shooting.TO_HIT):
        yield f"Skill {skill}{' or more' if skill == last else ''}: {target}+"


def _saves() -> Iterable[str]:
    def lead(by: int) -> str:
        return signed(by) if by else number(by)

    above = None
    for least, save in strikes.SAVES:
        if above is None:
            yield f"{lead(least)} or more: saved on {save}+"
        else:
            yield f"{listing(map(lead, range(above - 1, least - 1, -1)), 'or')}: saved on {save}+"
        above = least
    yield f"{lead(strikes.SAVES[-1][0] - 1)} or less: saved on {strikes.BEST_SAVE}+"
