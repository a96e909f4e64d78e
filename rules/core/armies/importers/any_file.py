"""The one way in for a list or a pack in any form. Commands and the command line all read here.

Each function takes the armouries of the possible games, the likeliest first.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.core.armies import which_game
from rules.core.armies.armoury import Armoury
from rules.core.armies.importers import list_text, tables
from rules.core.armies.importers.battlescribe import importer as battlescribe
from rules.core.armies.importers.imported import File, FileKind, Imported
from rules.core.refusals import Malformed
from rules.core.text.allowed_names import army_name

Importer = Callable[[Sequence[Armoury], File], Imported | None]
"""It gives None for a file that is not in its form, and refuses a faulty one that is."""


def _for_one_game(armouries: Sequence[Armoury], file: File) -> Imported | None:
    return next(filter(None, (each.read_other_form(file) for each in armouries)), None)


IMPORTERS: Sequence[Importer] = (battlescribe.read, _for_one_game)
"""These are asked in turn. A file that none of them knows is a typed pack or list."""


def read(armouries: Sequence[Armoury], file: File) -> Imported:
    """Read whatever a file holds."""
    return _read(armouries, file, _typed_pack_or_list)


def read_pack(armouries: Sequence[Armoury], file: File) -> Imported:
    """Read a file that has to hold a pack."""
    found = _read(armouries, file, _typed_pack)
    if not found.pack:
        raise Malformed("That is an army list, not a faction pack. `/army import` takes it.")
    return found


def read_list(armouries: Sequence[Armoury], file: File, name: str | None = None) -> Imported:
    """Read a list, or a builder's whole faction. A `name` takes the place of the list's own."""
    found = _read(armouries, file, _typed_list)
    if not (reading := found.reading):
        return found
    army = reading.army.model_copy(update={"name": army_name(name)}) if name else reading.army
    return replace(found, reading=replace(reading, army=army))


def _read(
    armouries: Sequence[Armoury], sent: File, typed: Callable[[Sequence[Armoury], File], Imported]
) -> Imported:
    file, notes = tables.as_csv(armouries, sent)
    found = next(filter(None, (importer(armouries, file) for importer in IMPORTERS)), None)
    if not found and file.kind in (FileKind.XML, FileKind.JSON):
        raise Malformed(
            f"That is {file.kind.name}, but from no list builder that I know for this game. "
            "Export the list from the builder as plain text."
        )
    found = found or typed(armouries, file)
    return replace(found, notes=(*notes, *found.notes), kept=found.kept or file)


def _typed_pack_or_list(armouries: Sequence[Armoury], file: File) -> Imported:
    is_pack = which_game.has_pack(armouries, file.text) or file.name.lower().endswith(".toml")
    return _typed_pack(armouries, file) if is_pack else _typed_list(armouries, file)


def _typed_pack(armouries: Sequence[Armoury], file: File) -> Imported:
    pack = which_game.read_pack(armouries, file.raw, file.name)
    armoury = next(each for each in armouries if each.ruleset == pack.ruleset)
    return Imported(pack.ruleset, pack, notes=tuple(armoury.passed_over(file.text)))


def _typed_list(armouries: Sequence[Armoury], file: File) -> Imported:
    armoury = which_game.army_list(armouries, file.text)
    reading = list_text.study(armoury, file.text)
    return Imported(armoury.ruleset, reading=reading, notes=reading.passed_over)
