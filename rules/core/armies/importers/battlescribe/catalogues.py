"""Follows a catalogue's links, and lists its entries with all that each has and may take."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rules.core.armies.factions import MOST_OFFERS
from rules.core.armies.importers.battlescribe import limits, modifiers
from rules.core.armies.importers.battlescribe.documents import Node, points_of
from rules.core.armies.importers.battlescribe.modifiers import Circumstances
from rules.core.armies.importers.battlescribe.profiles import Described
from rules.core.armies.importers.listings import Characteristics, Listed, Listing
from rules.core.refusals import Malformed
from rules.core.text.words import clip, listing, quoted

_MOST_STEPS = 50_000
"""Links can lead round and round, so only this many are followed."""
_MOST_DEPTH = 12


@dataclass(frozen=True)
class _Entry:
    """An entry or a group, and then the link that led to it, if one did."""

    nodes: tuple[Node, ...]
    is_group: bool = False
    slot: str | None = None

    @property
    def own(self) -> Node:
        return self.nodes[0]

    @property
    def cost(self) -> float:
        return next((points_of(each.costs) for each in reversed(self.nodes) if each.costs), 0)

    @property
    def ids(self) -> set[str]:
        categories = (each.target_id for node in self.nodes for each in node.categories)
        return {*categories, *(node.id for node in self.nodes)}


class Catalogue:
    def __init__(self, root: Node, beside: Sequence[Node]) -> None:
        """`beside` has the files that came with it, which its links may lead to."""
        self.root = root
        self._by_id = {each.id: each for file in (*beside, root) for each in file.walk() if each.id}
        self._steps = 0
        self._missing: dict[str, None] = {}
        self._inexact: dict[str, None] = {}
        self._changing: dict[str, None] = {}
        self._passed_over: list[str] = []

    def profiles(self) -> list[list[Characteristics]]:
        """List the profiles of each entry that has any."""
        return [found for each in self._units() if (found := self._with_models(each).profiles)]

    def listing(self, name: str, fits: Callable[[Characteristics], bool]) -> Listing:
        units = []
        for each in self._units():
            if profile := next(filter(fits, self._with_models(each).profiles), None):
                units.append((each, profile))
            else:
                self._passed_over.append(each.own.name)
        if len(units) > MOST_OFFERS:
            raise Malformed(f"A pack has 1 to {MOST_OFFERS} entries; this has {len(units)}.")
        entries = tuple(self._unit(each, profile) for each, profile in units)
        return Listing(name, self.root.name, entries, self._described([self.root]).rules)

    def notes(self) -> Iterator[str]:
        """Say what the listing lacks."""
        if self._missing:
            yield (
                f"The catalogue links to {_some(self._missing)} in another file. The pack lacks "
                "the options there, and has only the names of the rules. To have them, import a "
                "zip of the catalogue and its game system (.gst)."
            )
        if self._passed_over:
            yield f"These have no unit's profile, and are left out: {_some(self._passed_over)}."
        if self._inexact:
            yield (
                f"The limits on {_some(self._inexact)} depend on more than a pack can say. "
                "Each has the limit that it has by itself, at 1000 points."
            )
        if self._changing:
            yield f"Other choices may change {_some(self._changing)}. The pack has them unchanged."

    def _units(self) -> Iterator[_Entry]:
        return self._choices([self.root], Circumstances())

    def _unit(self, entry: _Entry, profile: Characteristics) -> Listed:
        given = Circumstances(is_a=entry.ids)
        models = self._models(entry)
        options = {each.name: each for each in self._options(entry, given)}
        # An option can put its unit into a category, as one that makes a general a wizard does.
        for taken in self._choices(entry.nodes, given):
            changes = replace(given, taken=entry.ids | taken.ids)
            gained = {
                each.value
                for node in entry.nodes
                for each in changes.in_force(node)
                if (each.type, each.field) == ("add", "category")
            }
            for each in self._options(entry, replace(changes, is_a=entry.ids | gained), gained):
                options.setdefault(each.name, replace(each, only_with=(taken.own.name,)))
        sizes = [limits.in_a_unit(each.nodes) for each in models]
        fewest, most = sum(low for low, _ in sizes), sum(high or low for low, high in sizes)
        if len({each.cost for each in models}) > 1:
            self._changing[f"the price of {entry.own.name}"] = None
        primary = (each.name for node in entry.nodes for each in node.categories if each.primary)
        return replace(
            self._listed(entry, is_a_unit=True),
            profile=profile,
            rules=self._with_models(entry).rules,
            category=next(primary, ""),
            models=(max(fewest, 1), max(most, 1)) if models else None,
            model_cost=models[sizes.index(max(sizes, key=lambda s: s[0]))].cost if models else 0,
            options=tuple(options.values()),
        )

    def _options(
        self, entry: _Entry, given: Circumstances, wanted: object = True
    ) -> Iterator[Listed]:
        owners = [(entry, False), *((model, True) for model in self._models(entry))]
        for owner, per_model in owners if wanted else ():
            for each in self._choices(owner.nodes, given):
                if self._is_a_model(each):
                    continue
                if any(self._choices(each.nodes, given)):
                    self._changing[each.own.name] = None
                is_standard = bool(limits.in_a_unit(each.nodes)[0]) and not each.cost
                listed = self._listed(each, is_a_unit=False)
                yield replace(listed, slot=each.slot, per_model=per_model, is_standard=is_standard)

    def _listed(self, entry: _Entry, is_a_unit: bool) -> Listed:
        name, described = entry.own.name, self._described(entry.nodes)
        limit = limits.in_an_army(entry.nodes, is_a_unit)
        if not limit.is_exact:
            self._inexact[name] = None
        prices = {each.type_id for node in entry.nodes for each in node.costs}
        if any(each.field in prices for each in modifiers.all_of(entry.nodes)):
            self._changing[f"the price of {name}"] = None
        if any(modifiers.all_of(each for node in entry.nodes for each in node.profiles)):
            self._changing[f"the stats of {name}"] = None
        profile = next(iter(described.profiles), {})
        return Listed(
            name, entry.cost, profile, described.rules, "", None, 0, limit.in_all, limit.each_1000
        )

    def _models(self, entry: _Entry) -> list[_Entry]:
        choices = self._choices(entry.nodes, Circumstances(is_a=entry.ids))
        return list(filter(self._is_a_model, choices))

    def _is_a_model(self, entry: _Entry) -> bool:
        return entry.own.type == "model" and not self._described(entry.nodes).is_an_added_stand

    def _with_models(self, entry: _Entry) -> Described:
        return self._described([n for each in (entry, *self._models(entry)) for n in each.nodes])

    def _choices(
        self, owners: Sequence[Node], given: Circumstances, slot: str | None = None, depth: int = 0
    ) -> Iterator[_Entry]:
        """Give the entries on offer inside some nodes, taking them out of their groups."""
        for each in (each for owner in owners for each in self._inside(owner)):
            self._step(depth)
            if given.hides(*each.nodes):
                continue
            if each.is_group:
                takes_one = limits.in_a_unit(each.nodes)[1] == 1
                inner = slot or (each.own.name if takes_one else None)
                yield from self._choices(each.nodes, given, inner, depth + 1)
            else:
                yield replace(each, slot=slot)

    def _inside(self, owner: Node) -> Iterator[_Entry]:
        yield from (_Entry((each,)) for each in owner.selection_entries)
        yield from (_Entry((each,), is_group=True) for each in owner.selection_entry_groups)
        for link in owner.entry_links:
            if target := self._target(link):
                yield _Entry((target, link), is_group=link.type == "selectionEntryGroup")

    def _described(self, nodes: Iterable[Node], depth: int = 0) -> Described:
        found = Described()
        for node in nodes:
            self._step(depth)
            found.take(node.profiles, node.rules)
            groups = [each for each in node.info_groups if not each.hidden]
            for link in (each for each in node.info_links if not each.hidden):
                target = self._target(link)
                if link.type == "rule":  # The rule's name is enough to find its effects.
                    found.take(rules=[target or link])
                elif target and link.type == "profile":
                    found.take(profiles=[target])
                elif target:
                    groups.append(target)
            found.join(self._described(groups, depth + 1))
        return found

    def _target(self, link: Node) -> Node | None:
        if link.target_id not in self._by_id:
            self._missing[link.name.partition(" (")[0]] = None
        return self._by_id.get(link.target_id)

    def _step(self, depth: int) -> None:
        self._steps += 1
        if depth > _MOST_DEPTH or self._steps > _MOST_STEPS:
            raise Malformed(
                "The catalogue's links go round in a circle, or are too many to follow."
            )


def _some(names: Iterable[str]) -> str:
    named = [quoted(clip(each, 50)) for each in names]
    return listing(named if len(named) <= 8 else [*named[:7], f"{len(named) - 7} more"])
