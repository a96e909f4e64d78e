"""An army list in the plain form that a person would type: `20 Spearmen, 5 wide, Heavy Armor`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from rules.core.armies.armoury import Armoury
from rules.core.armies.importers.imported import Reading
from rules.core.armies.importers.list_exports import Export, builder_of
from rules.core.armies.importers.list_reader import Reader
from rules.core.armies.importers.list_units import find_entry
from rules.core.armies.importers.listings import same_name
from rules.core.armies.lists import ArmyList, Choice
from rules.core.refusals import Malformed, if_legal
from rules.core.text import pasted
from rules.core.text.faults import Faults
from rules.core.text.pasted import Line
from rules.core.text.words import quoted

IS_A_PACK = "That is a faction pack, not an army list. `/faction import` takes it."


def write(armoury: Armoury, army: ArmyList) -> str:
    size = f"{armoury.currency.capitalize()}: {army.points}"
    header = f"Army: {army.name}\nFaction: {army.faction}\n{size}\n"
    header += "Draft: not legal yet\n" if armoury.faults(army) else ""
    units = [
        f"{line} [{armoury.money(cost, short=True)}]" if cost else line
        for line, cost in tally(armoury, army)
    ]
    return "\n".join([header, *units]) + "\n"


def tally(armoury: Armoury, army: ArmyList) -> Iterator[tuple[str, int]]:
    """Give each line and its cost. Identical units in a row share a line if their size is fixed."""
    offers = if_legal(armoury.offers, army.faction) or {}
    for choice, run in groupby(army.units):
        line, cost = describe(armoury, army, choice), armoury.cost(army, choice)
        times, offer = len(list(run)), offers.get(choice.entry)
        if times > 1 and offer and offer.fixed:
            yield f"{times}x {line}", times * cost
        else:
            yield from [(line, cost)] * times


def describe(armoury: Armoury, army: ArmyList, choice: Choice) -> str:
    offer = (if_legal(armoury.offers, army.faction) or {}).get(choice.entry)
    models = choice.models or (offer.models[0] if offer else None)
    if not models or (offer and offer.single):
        parts = [choice.entry]
    else:
        parts = [
            f"{choice.entry} ({models})" if offer and offer.fixed else f"{models} {choice.entry}"
        ]
    parts += [f"called {choice.called}"] if choice.called else []
    parts += [f"{choice.width} wide"] if choice.width else []
    parts += [*choice.options, *choice.spells]
    parts += [f"with {describe(armoury, army, choice.retinue)}"] if choice.retinue else []
    return ", ".join(parts)


def study(armoury: Armoury, text: str) -> Reading:
    """Read a list, legal or not. If any of it is unclear, refuse it with every fault."""
    if armoury.pack_form(text):
        raise Malformed(IS_A_PACK)
    lines = _whole(armoury, pasted.lines(text))
    if not lines:
        raise Malformed(f"That is empty. A list has a line to each unit, as `{armoury.example}`.")
    faction = _faction(armoury, lines)
    export = Export(lines, faction, armoury.offers(faction))
    return replace(Reader(armoury, faction).read(export.lines), passed_over=tuple(export.notes))


def study_lines(armoury: Armoury, faction: str, lines: Sequence[Line]) -> Reading:
    """Read lines that an importer wrote for a faction."""
    return Reader(armoury, faction).read(_whole(armoury, lines))


def read(armoury: Armoury, text: str) -> ArmyList:
    """Read a legal army at our prices, or refuse it with each fault's line and rule."""
    reading = study(armoury, text)
    reading.faults.refuse()
    return reading.army


def claim(armoury: Armoury, text: str) -> int:
    """Score how much of a list is in the words of one of this armoury's factions."""
    return max(_votes(armoury, _whole(armoury, pasted.lines(text))).values(), default=0)


def _whole(armoury: Armoury, lines: Sequence[Line]) -> list[Line]:
    joined = set(filter(pasted.has_a_join, _names(armoury)))
    return [pasted.keep_whole(line, joined) for line in lines]


def _names(armoury: Armoury) -> Iterator[str]:
    for faction in armoury.factions():
        yield faction
        for offer in armoury.offers(faction).values():
            yield from (offer.name, offer.section, *offer.options, *offer.picks, *offer.standard)


def _faction(armoury: Armoury, lines: Sequence[Line]) -> str:
    """Find the faction that the list names, or else the one that most of its lines belong to."""
    faults = Faults()
    for line in lines:
        if line.label == "faction":
            with faults.at(str(line)):
                return armoury.find_faction(next(iter(pasted.phrases(line.text)), ""))
    faults.refuse()

    votes = _votes(armoury, lines)
    best = [faction for faction, count in votes.items() if count == max(votes.values())]
    priced = sum(line.has_a_price and not line.is_marked and not line.bullet for line in lines)
    if (builder := builder_of(lines)) and 3 * votes[best[0]] < max(priced, 1):
        raise Malformed(
            f"That list is from {quoted(builder)}, but no faction on this server has its units, "
            "and an export has no stats that I can read. Ask a moderator to `/faction import` its "
            "faction first. `/faction list` shows the games and factions that I have."
        )
    if len(best) > 1:
        unit = [*armoury.offers(best[0])][-1]
        raise Malformed(
            f"I cannot tell whose army this is. Begin with a line such as `Faction: {best[0]}`, "
            f"and then give a line to each unit, such as `{unit}`."
        )
    return best[0]


def _votes(armoury: Armoury, lines: Sequence[Line]) -> dict[str, int]:
    """A `Faction:` line outweighs a faction in a title, and that outweighs the units."""
    phrases = [
        (each, 10_000 if line.label == "faction" else 100)
        for line in lines[:30]
        for each in pasted.phrases(line.text)[:3]
    ]
    return {
        faction: sum(
            weight if same_name(phrase, [faction]) else bool(find_entry(phrase, offers))
            for phrase, weight in phrases
        )
        for faction in armoury.factions()
        if (offers := armoury.offers(faction))
    }
