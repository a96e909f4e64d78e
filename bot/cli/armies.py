"""`warherald army`: the ready-made lists, and a check for your own lists and packs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from rules.core.armies import which_game
from rules.core.armies.armoury import Armoury
from rules.core.armies.importers import list_text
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
    armouries = _armouries(ruleset, [_read_pack(ruleset, pack)] if pack else [])
    text = data_files.read_text(read_file(file))
    if which_game.has_pack(armouries, text) or file.suffix.lower() == ".toml":
        _print_pack(_read_pack(ruleset, file), text)
        return
    armoury = which_game.army_list(armouries, text)
    reading = list_text.study(armoury, text)
    army = reading.army
    for difference in reading.differences:
        print(f"Warning: {difference}")
    reading.faults.refuse()
    print(list_text.write(armoury, army))
    print(f"The army is legal: {armoury.total(army)} of {armoury.money(army.points)}.")


def read_file(file: Path) -> bytes:
    """Read a file, but no more of it than shows that it is too big."""
    with file.open("rb") as opened:
        return opened.read(data_files.MAX_FILE_BYTES + 1)


def _armouries(ruleset: str | None, packs: Sequence[Pack] = ()) -> list[Armoury]:
    games = [find_ruleset(ruleset)] if ruleset else RULESETS.values()
    return [game.armoury(packs) for game in games]


def _read_pack(ruleset: str | None, file: Path) -> Pack:
    return which_game.read_pack(_armouries(ruleset), read_file(file), file.name)


def _print_pack(pack: Pack, text: str) -> None:
    game = RULESETS[pack.ruleset]
    armoury = game.armoury([pack])
    entries = count(len(armoury.offers(pack.name)), "entry", "entries")
    print(f"{pack.name} is a valid {game.title} pack, with {entries}.")
    for warning in (*armoury.passed_over(text), *armoury.warnings(pack.name)):
        print(f"Warning: {warning}")
    for entry in armoury.glossary():
        print(f"\n## {entry.title}\n{entry.text}")
