"""What is wrong with an army list, for any ruleset whose entries are `Listed`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from rules.core.armies import factions
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import BaseEntry, Recruit
from rules.core.armies.lists import ArmyList, Choice
from rules.core.refusals import Illegal, if_legal

if TYPE_CHECKING:
    from rules.core.armies.armoury_kit import Kit


def of_unit(kit: "Kit[Any, Any]", army: ArmyList, choice: Choice) -> list[Illegal]:
    try:
        recruit = kit.enlist(army.faction, choice)
    except Illegal as fault:
        return [fault]
    found = [Illegal(fault, kit.rule) for fault in _misfits(kit, recruit, choice) if fault]
    return found or list(kit.recruit_faults(recruit))


def of_army(kit: "Kit[Any, Any]", army: ArmyList) -> list[Illegal]:
    if not kit.allows_size(army.points):
        return [kit.size_refusal(str(army.points))]
    recruits = [r for c in army.units if (r := if_legal(kit.enlist, army.faction, c))]
    total, units, found = sum(each.cost for each in recruits), len(army.units), []
    if total > army.points:
        found.append(f"The army costs {kit.money(total)}; the limit is {army.points}.")
    if not 1 <= units <= kit.most_units:
        found.append(f"An army has 1 to {kit.most_units} units; this has {units}.")
    if (generals := sum(each.is_general for each in recruits)) > 1:
        found.append(f"The army has {generals} generals. Name one.")
    chart_rule = kit.chart_rule or kit.rule
    return [
        *(Illegal(fault, kit.rule) for fault in found),
        *(Illegal(fault, chart_rule) for fault in _over_quota(kit, army, recruits)),
        *kit.list_faults(army, recruits),
    ]


def _misfits(
    kit: "Kit[Any, Any]", recruit: Recruit[BaseEntry], choice: Choice
) -> Iterator[str | None]:
    name, widths = recruit.entry.name, kit.widths(recruit.entry, recruit.models)
    yield factions.size_fault(name, recruit.entry.models, recruit.models)
    if recruit.width is not None and not widths:
        yield f"{name} has no rank width to choose."
    elif widths and recruit.width not in widths:
        yield f"{name} is {factions.span((widths[0], widths[-1]))} wide, not {recruit.width}."
    for slot, times in Counter(each.replaces or each.name for each in recruit.upgrades).items():
        if times > 1:
            yield f"{name} has {times} options for its {slot}; take one."
    if choice.retinue:
        yield f"Put {choice.retinue.entry} on a line of its own."
    if choice.spells:
        yield f"{name} has no spells to choose."


def _over_quota(
    kit: "Kit[Any, Any]", army: ArmyList, recruits: Sequence[Recruit[BaseEntry]]
) -> Iterator[str]:
    points, per = army.points, kit.limits_per
    for section, quota in kit.chart.items():
        costs = [each.cost for each in recruits if section in each.entry.sections]
        yield from quota.faults(section, costs, points)
    for entry in kit.faction(army.faction).entries:
        costs = [each.cost for each in recruits if each.entry.name == entry.name]
        yield from entry.limit.scaled(points, per).faults(entry.name, costs, points)
    bought = [option for each in recruits for option in each.upgrades]
    for name, option in by_name(each for each in bought if each.limit).items():
        costs = [each.cost for each in bought if each.name == name]
        yield from option.limit.scaled(points, per).faults(name, costs, points)
