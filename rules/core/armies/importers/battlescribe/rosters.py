"""Reads a roster's selections as the lines of a list, or as the entries of a faction."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from rules.core.armies.armoury import Armoury
from rules.core.armies.factions import Offer
from rules.core.armies.importers import list_text
from rules.core.armies.importers.battlescribe.documents import Node, points_of
from rules.core.armies.importers.battlescribe.profiles import Described
from rules.core.armies.importers.imported import Reading
from rules.core.armies.importers.list_units import find_entry
from rules.core.armies.importers.listings import Characteristics, Listed, Listing, same_name
from rules.core.refusals import Ambiguous, Malformed, Refusal
from rules.core.text import spelling
from rules.core.text.allowed_names import army_name, as_pack_name
from rules.core.text.names import plain
from rules.core.text.pasted import Line
from rules.core.text.words import listing, quoted

MOST_SELECTIONS = 600


@dataclass(frozen=True)
class _Place(Line):
    """A roster has no lines that a player could find, so a fault names the unit instead."""

    unit: str = ""

    def __str__(self) -> str:
        return f"Unit {self.number}, {self.unit}" if self.unit else "The roster"


class Roster:
    def __init__(self, root: Node) -> None:
        self.root = root
        self._forces = list(_forces(root))
        selections = [each for force in self._forces for each in force.selections if each.number]
        self.units = [each for each in selections if not _is_a_setting(each)]
        self._settings = list(filter(_is_a_setting, selections))
        if sum(map(_size, selections)) > MOST_SELECTIONS:
            raise Malformed(f"A roster has at most {MOST_SELECTIONS} selections in it.")

    @property
    def army(self) -> str:
        """Name the catalogue that its units come from."""
        names = {each.catalogue_name: 0 for each in self._forces if each.selections}
        if len(names) > 1:
            mixed = listing(map(quoted, list(names)[:4]))
            raise Ambiguous(f"An army is of one faction, and this roster has {mixed}.")
        return next(iter(names), "")

    def profiles(self) -> list[list[Characteristics]]:
        return [found for each in self.units if (found := _with_models(each).profiles)]

    def notes(self) -> Iterator[str]:
        if self._settings:
            names = listing(quoted(each.name) for each in self._settings[:8])
            yield f"These are no units and cost nothing, so they are left out: {names}."

    def reading(self, armoury: Armoury, faction: str) -> Reading:
        """Read it as a list of this faction, or refuse each name that the faction lacks."""
        bare = self._reading(armoury, faction, with_names=False)
        if not any(each.custom_name for each in self.units):
            return bare
        with suppress(Refusal):
            named = self._reading(armoury, faction, with_names=True)
            if len(named.faults) == len(bare.faults):
                return named
        note = "The units' own names are left out, since one of them cannot be used in orders."
        return replace(bare, passed_over=(note,))

    def _reading(self, armoury: Armoury, faction: str, with_names: bool) -> Reading:
        offers = armoury.offers(faction)
        header = {"army": army_name(self.root.name) if plain(self.root.name) else ""}
        if (limit := points_of(self.root.cost_limits)) > 0:
            header["points"] = f"{limit:g}"
        lines = [_Place(0, 0, "", False, label, text) for label, text in header.items() if text]
        for number, unit in enumerate(self.units, 1):
            name = as_pack_name(unit.name)
            _, offer = find_entry(name, offers) or (None, None)
            phrases = [f"{unit.number}x {name}"] if unit.number > 1 or not offer else [name]
            if with_names and unit.custom_name:
                phrases.append(f"called {as_pack_name(unit.custom_name)}")
            phrases += _details(unit, offer, armoury, faction) if offer else []
            price = [f"{_cost(unit):g} pts"] if _cost(unit) else []
            lines.append(_Place(number, 0, "", False, "", ", ".join([*price, *phrases]), unit=name))
        return list_text.study_lines(armoury, faction, lines)

    def listing(
        self, name: str, fits: Callable[[Characteristics], bool], per_model: bool
    ) -> Listing:
        """List the entries that it took, each with every option that it took."""
        entries: dict[str, Listed] = {}
        for unit in self.units:
            entry = _entry(unit, fits, per_model)
            entries[entry.name] = _joined(entries.get(entry.name, entry), entry)
        army_rules = Described()
        army_rules.take(rules=(each for force in self._forces for each in force.rules))
        return Listing(name, self.army, tuple(entries.values()), army_rules.rules, True)


def _forces(node: Node) -> Iterator[Node]:
    for force in node.forces:
        yield force
        yield from _forces(force)


def _is_a_setting(selection: Node) -> bool:
    """Builders keep choices such as the size of the battle among the units."""
    is_free = not _cost(selection) and not _with_models(selection).profiles
    return selection.type == "upgrade" and is_free and not _models(selection)


def _cost(selection: Node) -> float:
    """A selection's own cost covers its whole number, but nothing inside it."""
    return points_of(selection.costs) + sum(map(_cost, selection.selections))


def _size(selection: Node) -> int:
    return 1 + sum(map(_size, selection.selections))


def _models(unit: Node) -> list[Node]:
    return list(filter(_is_a_model, unit.selections))


def _is_a_model(selection: Node) -> bool:
    described = Described()
    described.take(selection.profiles)
    return selection.type == "model" and not described.is_an_added_stand


def _with_models(unit: Node) -> Described:
    found = Described()
    for each in (unit, *_models(unit)):
        found.take(each.profiles, each.rules)
    return found


def _details(unit: Node, offer: Offer, armoury: Armoury, faction: str) -> list[str]:
    """Give the phrases that a typed list would have after a unit's name."""
    attached = [each for each in unit.selections if spelling.match(each.name, offer.attachable)]
    own = unit.model_copy(update={"selections": [s for s in unit.selections if s not in attached]})
    models = sum(each.number for each in _models(own))
    phrases = [f"{models // unit.number} models"] if models and not offer.single else []
    known = *offer.options, *offer.picks, *offer.standard
    for name, taken in _taken(own, known).items():
        counts = taken > 1 or unit.number > 1 or any(each.selections for each in _models(own))
        phrases.append(f"{taken}x {name}" if counts else name)
    for each in attached:
        name = spelling.require(each.name, offer.attachable, "entry")
        phrases.append(f"with {each.number}x {name}" if each.number > 1 else f"with {name}")
        phrases += _details(each, armoury.offers(faction)[name], armoury, faction)
    return phrases


def _taken(unit: Node, known: Sequence[str]) -> dict[str, int]:
    taken: dict[str, int] = {}
    for option in _options(unit, known):
        name = as_pack_name(option.name)
        # A pack adds a word to an option that has the name of an entry or of a rule.
        name = same_name(f"{name} Upgrade", known) or same_name(name, known) or name
        taken[name] = taken.get(name, 0) + option.number
    return taken


def _options(owner: Node, known: Sequence[str] = ()) -> Iterator[Node]:
    """Give each option, however deep. A selection that only holds others is no option."""
    for each in (each for each in owner.selections if each.number):
        is_a_thing = points_of(each.costs) or each.profiles or each.rules or not each.selections
        if not _is_a_model(each) and (is_a_thing or spelling.match(each.name, known)):
            yield each
        yield from _options(each, known)


def _entry(unit: Node, fits: Callable[[Characteristics], bool], per_model: bool) -> Listed:
    described, models = _with_models(unit), _models(unit)
    if not (profile := next(filter(fits, described.profiles), None)):
        raise Malformed(f"{quoted(unit.name)}: The roster has no profile for it that I can read.")
    counts_itself = per_model and unit.type == "model" and not models
    models = [unit] if counts_itself else models
    units = 1 if counts_itself else unit.number
    size = sum(each.number for each in models) // units
    return Listed(
        name=unit.name,
        cost=0 if counts_itself else points_of(unit.costs) / units,
        profile=profile,
        rules=described.rules,
        category=next((each.name for each in unit.categories if each.primary), ""),
        models=(size, size) if size else None,
        model_cost=sum(points_of(each.costs) for each in models) / units / size if size else 0,
        options=tuple({o.name: _option(o, size) for o in _options(unit)}.values()),
    )


def _option(option: Node, models: int) -> Listed:
    described = Described()
    described.take(option.profiles, option.rules)
    cost = points_of(option.costs) / option.number
    profile = next(iter(described.profiles), {})
    return Listed(
        option.name, cost, profile, described.rules, per_model=option.number == models > 1
    )


def _joined(first: Listed, second: Listed) -> Listed:
    """Make one entry of two units of it, which may differ in their size and options."""
    if first.profile != second.profile:
        raise Ambiguous(f"{quoted(first.name)}: Two of its units have different profiles.")
    sizes = [*(first.models or ()), *(second.models or ())]
    options = {each.name: each for each in (*second.options, *first.options)}
    models = (min(sizes), max(sizes)) if sizes else None
    return replace(first, models=models, options=tuple(options.values()))
