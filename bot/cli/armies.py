"""`warherald army`: the ready-made lists, and a check for your own lists and packs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from rules.core.armies.armoury import Armoury
from rules.core.armies.importers import any_file, list_text
from rules.core.armies.importers.imported import MOST_BYTES, File, Reading
from rules.core.armies.lists import Pack
from rules.core.text import data_files, names
from rules.core.text.words import count
from rules.registry import RULESETS, find_ruleset

app = typer.Typer(help="Army lists and faction packs.", no_args_is_help=True, rich_markup_mode=None)

RulesetName = Annotated[str, typer.Option("--ruleset", help=f"One of: {', '.join(RULESETS)}.")]
_AnyRuleset = Annotated[
    str | None,
    typer.Option("--ruleset", help=f"One of: {', '.join(RULESETS)}. Leave it out for any."),
]


@app.command("list")
def list_armies(ruleset: _AnyRuleset = None) -> None:
    """Name the ready-made armies."""
    for armoury in _armouries(ruleset):
        for army in RULESETS[armoury.ruleset].armoury().armies():
            print(f"{army.name} ({armoury.ruleset}, {army.faction}, {armoury.money(army.points)})")


@app.command()
def show(name: list[str], ruleset: _AnyRuleset = None) -> None:
    """Print a ready-made army's list."""
    armies = {
        army.name: (armoury, army)
        for armoury in _armouries(ruleset)
        for army in RULESETS[armoury.ruleset].armoury().armies()
    }
    found = names.find(" ".join(name), {each: each for each in armies}, "army")
    print(list_text.write(*armies[found]), end="")


@app.command()
def check(
    file: Path,
    pack: Annotated[Path | None, typer.Option(help="The pack that a list's faction is in.")] = None,
    ruleset: _AnyRuleset = None,
) -> None:
    """Check an army list or a faction pack, and print it as it was read."""
    packs = [any_file.read_pack(_armouries(ruleset), _opened(pack)).pack] if pack else []
    found = any_file.read(_armouries(ruleset, list(filter(None, packs))), _opened(file))
    armoury = RULESETS[found.ruleset].armoury(list(filter(None, [*packs, found.pack])))
    if found.pack:
        entries = count(len(armoury.offers(found.pack.name)), "entry", "entries")
        print(f"{found.pack.name} is a valid {RULESETS[found.ruleset].title} pack, with {entries}.")
    for warning in (*found.notes, *(armoury.warnings(found.pack.name) if found.pack else ())):
        print(f"Warning: {warning}")
    for line in armoury.account(found.pack.name) if found.pack else ():
        print(line)
    if found.reading:
        _print_list(armoury, found.reading)
    elif found.pack:
        for article in armoury.pack_articles(found.pack.name):
            print(f"\n## {article.title}\n{article.text}")


def read_file(file: Path, limit: int = data_files.MAX_FILE_BYTES) -> bytes:
    """Read a file, but no more of it than shows that it is too big."""
    with file.open("rb") as opened:
        return opened.read(limit + 1)


def _armouries(ruleset: str | None, packs: Sequence[Pack] = ()) -> list[Armoury]:
    games = [find_ruleset(ruleset)] if ruleset else RULESETS.values()
    return [game.armoury(packs) for game in games]


def _opened(file: Path) -> File:
    return File(read_file(file, MOST_BYTES), file.name)


def _print_list(armoury: Armoury, reading: Reading) -> None:
    army = reading.army
    for difference in reading.differences:
        print(f"Warning: {difference}")
    reading.faults.refuse()
    print(list_text.write(armoury, army), *armoury.army_account(army), sep="\n")
    print(f"The army is legal: {armoury.total(army)} of {armoury.money(army.points)}.")
