"""What Regiments asks of an army list, beyond the shared checks (G3, G6, G16)."""

from collections.abc import Iterator, Mapping, Sequence

from rules.core.armies.factions import Recruit
from rules.core.armies.force_chart import Quota
from rules.core.armies.list_checks import ListChecks
from rules.core.armies.lists import ArmyList, Choice
from rules.core.refusals import Illegal, if_legal
from rules.core.text import spelling
from rules.core.text.words import count, listing
from rules.regiments.armies import muster, sizes
from rules.regiments.armies.catalogue import catalogue
from rules.regiments.armies.factions import SPELL_LORES, Entry, Faction


class RegimentsChecks(ListChecks[Entry, Faction]):
    def force_chart(self, faction: str, points: int) -> Mapping[str, Quota]:
        return {section.name: section.quota(points) for section in self.faction(faction).sections}

    def section_faults(
        self, section: str, quota: Quota, costs: Sequence[int], points: int
    ) -> Iterator[str]:
        if not quota.allows(len(costs)):
            takes = f"{quota.fewest} to {quota.most} from {section}"
            yield f"A {points}-point army takes {takes}; this has {len(costs)}."

    def count_faults(self, army: ArmyList, recruits: Sequence[Recruit[Entry]]) -> Iterator[Illegal]:
        if len(army.units) > (most := sizes.most_units(army.points)):
            yield Illegal(f"The army has {len(army.units)} units; the most is {most}.", "G16")
        # A commander counts even if something is wrong with its line.
        entries = (if_legal(self.entry, army.faction, choice.entry) for choice in army.units)
        if not any(entry and entry.is_commander for entry in entries):
            yield Illegal("The army has no commander.", "G6")

    def width_faults(self, recruit: Recruit[Entry]) -> Iterator[Illegal]:
        widths = self.widths(recruit.entry, recruit.models)
        if widths and recruit.width not in widths:
            allowed = f"{widths[0]} to {widths[-1]} wide"
            yield Illegal(f"{recruit.entry.name} is {allowed}, not {recruit.width}.", "G3")

    def pick_faults(self, recruit: Recruit[Entry]) -> Iterator[Illegal]:
        entry, data = recruit.entry, catalogue().for_faction(self.faction(recruit.faction))
        kind = f"spell for {entry.name}"
        spells = [spelling.require(name, entry.spells, kind, "G16") for name in recruit.picks]
        lores = sorted(data.abilities[name].kind for name in spells)
        if entry.most_spells:
            if len(spells) > entry.most_spells or len(set(spells)) < len(spells):
                most = count(entry.most_spells, "spell")
                yield Illegal(f"{entry.name} picks at most {most}, and none twice.", "G16")
        elif entry.spells and lores != sorted(SPELL_LORES):
            yield Illegal(f"{entry.name} picks one minor and one major spell.", "G16")

    def attachment_faults(
        self, recruit: Recruit[Entry], attached: Choice | None
    ) -> Iterator[Illegal]:
        entry = recruit.entry
        if attached:
            retinue = self.enlist(recruit.faction, attached)
            yield from self.choice_faults(retinue)
            if retinue.entry.name not in entry.retinues or attached.retinue:
                allowed = listing(entry.retinues, "or") or "no retinue"
                yield Illegal(f"{entry.name} takes {allowed}, not {retinue.entry.name}.", "G6")
        elif not entry.type:
            yield muster.needs_retinue(entry)
