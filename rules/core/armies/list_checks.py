"""The part of `Armoury` that finds what is wrong with an army list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rules.core.armies import factions
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import Recruit
from rules.core.armies.force_chart import Quota
from rules.core.armies.limits import Limited, Tally
from rules.core.armies.lists import ArmyList, Choice
from rules.core.armies.recruiting import EntryT, FactionT, Recruiting
from rules.core.refusals import Illegal, if_legal
from rules.core.text.words import listing


class ListChecks(Recruiting[EntryT, FactionT]):
    def faults(self, army: ArmyList) -> list[Illegal]:
        if army.faction not in self.factions():
            return [Illegal(f"This server has no faction called {army.faction}.", self.rule)]
        found = [fault for choice in army.units for fault in self.unit_faults(army, choice)]
        return found + self.army_faults(army)

    def unit_faults(self, army: ArmyList, choice: Choice) -> list[Illegal]:
        try:
            recruit = self.enlist(army.faction, choice)
            found = [*self.choice_faults(recruit), *self.attachment_faults(recruit, choice.retinue)]
        except Illegal as fault:
            return [fault]
        return found or list(self.recruit_faults(recruit))

    def choice_faults(self, recruit: Recruit[EntryT]) -> Iterator[Illegal]:
        """Check a unit's size, width, options and picks against its entry."""
        name = recruit.entry.name
        if fault := factions.size_fault(name, recruit.entry.models, recruit.models):
            yield Illegal(fault, self.rule)
        yield from self.width_faults(recruit)
        for slot, times in Counter(each.place for each in recruit.upgrades).items():
            if times > 1:
                rivals = dict.fromkeys(u.name for u in recruit.upgrades if u.place == slot)
                which = f": {listing(rivals, 'or')}" if len(rivals) > 1 else ""
                text = f"{name} has {times} options for its {slot}; take just one{which}."
                yield Illegal(text, self.rule)
        for option in recruit.upgrades:
            if option.only_with and set(recruit.options).isdisjoint(option.only_with):
                others = listing(option.only_with, "or")
                yield Illegal(f"{name} takes {option.name} only with {others}.", self.rule)
        yield from self.pick_faults(recruit)

    def army_faults(self, army: ArmyList) -> list[Illegal]:
        """List the faults that belong to no one unit."""
        if not self.allows_size(army.points):
            return [self.size_refusal(str(army.points))]
        recruits = [r for c in army.units if (r := if_legal(self.enlist, army.faction, c))]
        found = []
        if (total := self.total(army)) > army.points:
            found.append(f"The army costs {self.money(total)}; the limit is {army.points}.")
        return [
            *(Illegal(fault, self.rule) for fault in found),
            *self.count_faults(army, recruits),
            *(Illegal(f, self.chart_rule or self.rule) for f in self._over_quota(army, recruits)),
            *self.list_faults(army, recruits),
        ]

    # A game overrides whichever of these its rules need.

    def recruit_faults(self, recruit: Recruit[EntryT]) -> Iterable[Illegal]:
        """Check the game's own rules for a unit that has passed every other check."""
        return ()

    def list_faults(self, army: ArmyList, recruits: Sequence[Recruit[EntryT]]) -> Iterable[Illegal]:
        """Check the game's own rules for a whole army."""
        return ()

    def width_faults(self, recruit: Recruit[EntryT]) -> Iterator[Illegal]:
        name, widths = recruit.entry.name, self.widths(recruit.entry, recruit.models)
        if recruit.width is not None and not widths:
            yield Illegal(f"{name} has no rank width to choose.", self.rule)
        elif widths and recruit.width not in widths:
            allowed = factions.span((widths[0], widths[-1]))
            yield Illegal(f"{name} is {allowed} wide, not {recruit.width}.", self.rule)

    def pick_faults(self, recruit: Recruit[EntryT]) -> Iterator[Illegal]:
        """Check a unit's free picks. By default it may have none."""
        if recruit.picks:
            yield Illegal(f"{recruit.entry.name} has no free extras to pick.", self.rule)

    def attachment_faults(
        self, recruit: Recruit[EntryT], attached: Choice | None
    ) -> Iterator[Illegal]:
        """Check the unit that a list attaches to another. By default it may attach none."""
        if attached:
            yield Illegal(f"Put {attached.entry} on a line of its own.", self.rule)

    def count_faults(
        self, army: ArmyList, recruits: Sequence[Recruit[EntryT]]
    ) -> Iterator[Illegal]:
        """Check how many units an army has, and how many of them lead it."""
        if not 1 <= (units := len(army.units)) <= self.most_units:
            yield Illegal(f"An army has 1 to {self.most_units} units; this has {units}.", self.rule)
        if (generals := sum(each.is_general for each in recruits)) > 1:
            yield Illegal(f"The army has {generals} generals. Name one.", self.rule)

    def section_faults(
        self, section: str, quota: Quota, costs: Sequence[int], points: int
    ) -> Iterator[str]:
        """Say how the units of a section, which have these costs, break its quota."""
        return quota.faults(section, costs, points)

    def _over_quota(self, army: ArmyList, recruits: Sequence[Recruit[EntryT]]) -> Iterator[str]:
        points, per = army.points, self.limits_per
        # A unit of an absurd size still fills its place in the chart.
        taken = [
            (entry, self.cost(army, choice))
            for choice in army.units
            if (entry := if_legal(self.entry, army.faction, choice.entry))
        ]
        for section, quota in self.force_chart(army.faction, points).items():
            costs = [cost for entry, cost in taken if section in entry.sections]
            yield from self.section_faults(section, quota, costs, points)
        bought = [option for each in recruits for part in each.parts for option in part.upgrades]
        spent: dict[str, list[int]] = defaultdict(list)
        for entry, cost in taken:
            spent[entry.name].append(cost)
        for option in bought:
            spent[option.name].append(option.cost)
        limits: dict[str, Limited] = by_name((*bought, *self.faction(army.faction).entries))
        yield from dict.fromkeys(Tally(limits, spent, points, per).faults())
