"""Fits a ready-made army to an agreed size, so that the computer never starts far behind."""

from collections import Counter
from collections.abc import Sequence

from rules.core.armies.armoury import Armoury
from rules.core.armies.lists import ArmyList, Choice
from rules.regiments.armies import sizes
from rules.regiments.armies.factions import BATTLE_LINE, Entry, Faction


def resized(armoury: Armoury[Entry, Faction], army: ArmyList, points: int) -> ArmyList:
    """Keep what the size pays for, and then go round the army's units again while any fits."""
    chart = armoury.force_chart(army.faction, points)
    section = {each: armoury.entry(army.faction, each.entry).section for each in army.units}
    smallest = {each: _smallest(armoury, army, each) for each in army.units}
    cost = {each: armoury.cost(army, each) for each in (*army.units, *smallest.values())}
    if points < army.points:
        kept = [army.units[0], next(each for each in army.units if section[each] == BATTLE_LINE)]
        units = [smallest[each] for each in kept]
    else:
        kept, units = list(army.units), list(army.units)
    taken = Counter(section[each] for each in kept)

    def add(choice: Choice, versions: Sequence[Choice]) -> bool:
        spare, most = points - sum(cost[each] for each in units), chart[section[choice]].most
        has_room = len(units) < sizes.most_units(points) and taken[section[choice]] < (most or 0)
        if not has_room or not (fitting := [each for each in versions if cost[each] <= spare]):
            return False
        units.append(fitting[0])
        taken[section[choice]] += 1
        return True

    unused_first = sorted(army.units, key=lambda each: each in kept)
    while sum(add(each, (each, smallest[each])) for each in unused_first):
        pass
    return army.model_copy(update={"points": points, "units": tuple(units)})


def _smallest(armoury: Armoury[Entry, Faction], army: ArmyList, choice: Choice) -> Choice:
    if choice.retinue:
        return choice.model_copy(update={"retinue": _smallest(armoury, army, choice.retinue)})
    fewest = armoury.entry(army.faction, choice.entry).models[0]
    return choice.model_copy(update={"models": fewest}) if choice.models else choice
