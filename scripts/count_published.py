"""Counts how much of the published Warmaster Revolution armies the referee applies in full.

FOLDER is `public/json/warmaster-revolution` in a copy of github.com/dsusco/wm-selector.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from pathlib import Path
from typing import Annotated

import typer

from rules.brigades.armies.armoury import BrigadesArmoury
from rules.brigades.armies.factions import LIMITS_PER, Entry
from rules.brigades.armies.selector import army_file, published
from rules.brigades.profiles import Kind
from rules.brigades.ruleset import Brigades
from rules.core.armies.catalogue import by_name
from rules.core.armies.importers import any_file
from rules.core.armies.importers.imported import File
from rules.core.armies.lists import ArmyList, Choice
from rules.core.armies.pack_parts import EquipmentKind
from rules.core.game.answers import Level, Setup
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule
from rules.core.text import data_files
from rules.play.self_play import ComputerPlayer, random_player, self_play

Counted = tuple[str, Sequence[Rule]]
"""This is a thing's name, and all the rules that it depends on."""


def main(
    folder: Annotated[Path, typer.Argument(exists=True, file_okay=False)],
    play: Annotated[int, typer.Option(help="Play each army at this many points.")] = 0,
    only: Annotated[str, typer.Option(help="Play only the factions with this in their name.")] = "",
    seed: int = 0,
    write_checksums: Annotated[bool, typer.Option(help="Trust these files' texts.")] = False,
) -> None:
    files = [File(path.read_bytes(), path.name) for path in sorted(folder.glob("*.json"))]
    if write_checksums:
        _write_checksums(files)
    packs = (any_file.read_pack([BrigadesArmoury()], file).pack for file in files)
    armoury = BrigadesArmoury(list(filter(None, packs)))
    factions = [armoury.faction(name) for name in armoury.packs]
    print(f"Armies imported: {len(factions)}")
    _report("Troop entries", (each for name in armoury.packs for each in _troops(armoury, name)))
    _report("Spells", ((f"{f.name}: {s.name}", [s]) for f in factions for s in f.spells))
    items = by_name(e for f in factions for e in f.equipment if e.kind is EquipmentKind.ITEM)
    _report("Items", ((name, [item]) for name, item in items.items()))
    for name in armoury.packs if play else ():
        if only.casefold() in name.casefold():
            print(_play(armoury, name, play, seed), flush=True)


def _troops(armoury: BrigadesArmoury, name: str) -> Iterator[Counted]:
    faction = armoury.faction(name)
    for entry in faction.entries:
        if not entry.type.is_character:
            yield f"{name}: {entry.name}", armoury.enlist(name, Choice(entry=entry.name)).rules
    for each in faction.equipment:
        if each.stand:
            yield f"{name}: {each.name}", [each, *(by_name(faction.rules)[n] for n in each.rules)]


def _report(heading: str, things: Iterable[Counted]) -> None:
    gaps = [(name, [r.name for r in rules if not r.is_refereed]) for name, rules in things]
    print(f"{heading} fully refereed: {sum(not left for _, left in gaps)} of {len(gaps)}")
    for name, left in gaps:
        if left:
            others = [each for each in left if not name.endswith(each)]
            print(f"  {name}" + (f" ({', '.join(others)})" if others else ""))


def _play(armoury: BrigadesArmoury, name: str, points: int, seed: int) -> str:
    """The computer plays the army, against another faction that gives its orders at random."""
    chance = random.Random(f"{name} {seed}")
    names = name, chance.choice(list(armoury.packs))
    armies = [armoury.packed(_army(armoury, each, points, chance)) for each in names]
    setup = Setup(
        dict(zip(Side, armies, strict=True)), chance.choice(armoury.maps(points)), "pitched"
    )
    players = dict(zip(Side, (ComputerPlayer(Level.NORMAL), random_player), strict=True))
    *_, last = self_play(Brigades(), setup, players, seed)
    if not (result := last.outcome.state.result):
        raise RuntimeError(f"The battle of {name} did not end.")
    return f"{name} ({len(armies[0].units)} units) against {names[1]}: {result.reason}"


def _army(armoury: BrigadesArmoury, name: str, points: int, chance: random.Random) -> ArmyList:
    """Take what the army must, and then whatever still fits, with options picked at random."""
    entries: list[Entry] = [each for each in armoury.faction(name).entries if each.cost]
    general = next(each for each in entries if each.type is Kind.GENERAL)
    needed = [e for e in entries for _ in range(e.limit.scaled(points, LIMITS_PER).fewest)]
    needed = needed or [next(each for each in entries if not each.type.is_character)]
    units = tuple(Choice(entry=each.name) for each in (general, *needed))
    army = ArmyList(name=name, faction=name, points=points, units=units)
    chance.shuffle(entries)
    entries.sort(key=lambda each: not each.spells)
    for entry, _ in zip(cycle(entries), range(armoury.most_units), strict=False):
        options = chance.sample(list(armoury.offered(entry)), k=min(len(entry.upgrades), 2))
        for taken in (options, options[:1], []):
            unit = Choice(entry=entry.name, options=tuple(taken))
            units = (unit, *army.units[1:]) if entry is general else (*army.units, unit)
            larger = army.model_copy(update={"units": units})
            if not armoury.faults(larger):
                army = larger
                break
    if faults := armoury.faults(army):
        raise RuntimeError(f"{name} fields no legal army: {faults[0]}")
    return army


def _write_checksums(files: Iterable[File]) -> None:
    armies = (army_file.read(data_files.decode(file.raw)) for file in files)
    lines = [
        "# `scripts/count_published.py --write-checksums` writes this file. It has a checksum of",
        "# each published text, so that other text under a known name is not misapplied.",
        "[checksums]",
        *(f'"{each.name}" = "{" ".join(published.checksums(each))}"' for each in armies),
    ]
    Path(str(published.FOLDER / "checksums.toml")).write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    typer.run(main)
