"""Imports a catalogue as a pack, and a roster as an army."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.core.armies.armoury import Armoury
from rules.core.armies.importers.battlescribe import documents, games
from rules.core.armies.importers.battlescribe.catalogues import Catalogue
from rules.core.armies.importers.battlescribe.documents import Document, Kind, Node
from rules.core.armies.importers.battlescribe.rosters import Roster
from rules.core.armies.importers.imported import File, Imported
from rules.core.armies.importers.listings import Listing, same_name
from rules.core.refusals import Malformed, Refusal
from rules.core.text import spelling
from rules.core.text.allowed_names import as_pack_name
from rules.core.text.words import listing, quoted


def read(armouries: Sequence[Armoury], file: File) -> Imported | None:
    if not (found := documents.in_file(file)):
        return None
    chosen = _the_one(found)
    systems = {each.root.id: each.root.name for each in found if each.kind is Kind.GAME_SYSTEM}
    root = chosen.root
    system = root.game_system_name or (games.SYSTEMS | systems).get(root.game_system_id, "")
    games.require_ours(system, chosen.kind)
    if chosen.kind is Kind.ROSTER:
        army = _roster(armouries, Roster(root), system)
        assert army.reading
        return replace(army, notes=(*army.notes, *army.reading.passed_over))
    return _catalogue(armouries, root, [each.root for each in found if each is not chosen], system)


def _the_one(found: Sequence[Document]) -> Document:
    """Pick the roster or the catalogue. Any other file beside it serves only for its links."""
    linked = {link.target_id for each in found for link in each.root.catalogue_links}
    for kind in (Kind.ROSTER, Kind.CATALOGUE):
        own = [each for each in found if each.kind is kind and each.root.id not in linked]
        if len(own) > 1:
            raise Malformed(f"That zip holds {len(own)} {kind}s. Send one at a time.")
        if own:
            return own[0]
    name = quoted(found[0].root.name, 60)
    if found[0].kind is Kind.INDEX:
        raise Malformed(
            f"That is a BattleScribe data index, {name}, which only says where the files are. "
            "Send one army's catalogue (.cat or .catz), or a roster (.ros or .rosz)."
        )
    raise Malformed(
        f"That is the BattleScribe game system {name}, which has what the armies share and no "
        "army. Send one army's catalogue (.cat or .catz), by itself or zipped with this file."
    )


def _catalogue(
    armouries: Sequence[Armoury], root: Node, beside: Sequence[Node], system: str
) -> Imported:
    catalogue = Catalogue(root, beside)
    if not (profiles := catalogue.profiles()):
        linked = listing(quoted(each.name) for each in root.catalogue_links[:4])
        hint = f" It links to {linked}: zip them together." if linked else ""
        raise Malformed(f"The catalogue {quoted(root.name)} has no units with profiles.{hint}")
    armoury = games.fitting(armouries, profiles, system, Kind.CATALOGUE)
    made = _pack(armoury, catalogue.listing(as_pack_name(root.name), armoury.fits))
    return replace(made, notes=(*made.notes, *catalogue.notes()))


def _roster(armouries: Sequence[Armoury], roster: Roster, system: str) -> Imported:
    """Prefer a faction that the server has. Failing that, make one of the roster's own profiles."""
    if not roster.units:
        raise Malformed("That roster has no units in it.")
    if profiles := roster.profiles():
        armouries = [games.fitting(armouries, profiles, system, Kind.ROSTER)]
    notes, name = tuple(roster.notes()), _pack_name(roster)
    for armoury in armouries:
        factions = armoury.factions()
        for faction in filter(
            None, (same_name(roster.army, factions), spelling.match(name, factions))
        ):
            try:
                return Imported(armoury.ruleset, None, roster.reading(armoury, faction), notes)
            except Refusal as fault:
                if not profiles or faction not in armoury.packs:
                    raise
                if spelling.match(name, [faction]):
                    hint = f"A moderator can `/faction import` this file to replace {faction}."
                    raise Refusal(f"{fault}\n{hint}") from None
                if not spelling.match(name, factions):
                    first = str(fault).partition("\n")[0]
                    notes += (f"This server's {faction} does not fit the roster. {first}",)
    if not profiles:
        game = f" of {quoted(system, 60)}" if system else ""
        raise Malformed(
            f"This server has no faction called {quoted(roster.army)}{game}, and the roster has no "
            "profiles. Ask a moderator to `/faction import` that army's catalogue first."
        )
    return _with_own_profiles(armouries[0], roster, name, notes)


def _with_own_profiles(
    armoury: Armoury, roster: Roster, name: str, notes: Sequence[str]
) -> Imported:
    per_model = armoury.layout.priced_per_model
    made = _pack(armoury, roster.listing(name, armoury.fits, per_model))
    assert made.pack
    reading = roster.reading(type(armoury)([made.pack]), made.pack.name)
    partial = (
        f"{made.pack.name} has only what this roster took, and none of the army's limits. "
        f"For all of {quoted(roster.army)}, import its catalogue."
    )
    return replace(made, reading=reading, notes=(*notes, partial, *made.notes))


def _pack(armoury: Armoury, listed: Listing) -> Imported:
    made = armoury.read_listing(listed)
    if free := [each.name for each in listed.entries if not (each.cost or each.model_cost)]:
        note = f"The file gives no price for {listing(free)}, so the pack charges none."
        return replace(made, notes=(*made.notes, note))
    return made


def _pack_name(roster: Roster) -> str:
    """A roster has only part of a faction, so its pack must not take the whole one's name."""
    army = as_pack_name(roster.army)[:20].strip() or "Army"
    title = re.sub(r"(?i)\b(?:with|on|\d+ ?(?:points?|pts?|p))\b", "", roster.root.name)
    return as_pack_name(f"{army} of {as_pack_name(title) or 'a roster'}")
