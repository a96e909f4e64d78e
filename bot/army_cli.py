"""`warherald army`: the ready-made lists, and a check for your own lists and packs."""

from pathlib import Path
from typing import Annotated

import typer

from rules.core import datafiles, list_text, names
from rules.core.armies import Pack
from rules.core.armoury import Armoury
from rules.core.words import count
from rules.registry import FLAGSHIP, RULESETS, find_ruleset

app = typer.Typer(help="Army lists and faction packs.", no_args_is_help=True, rich_markup_mode=None)

RulesetName = Annotated[str, typer.Option("--ruleset", help=f"One of: {', '.join(RULESETS)}.")]


@app.command("list")
def list_armies(ruleset_name: RulesetName = FLAGSHIP.key) -> None:
    """Name the ready-made armies."""
    print("\n".join(army.name for army in find_ruleset(ruleset_name).armies()))


@app.command()
def show(name: list[str], ruleset_name: RulesetName = FLAGSHIP.key) -> None:
    """Print a ready-made army's list."""
    ruleset = find_ruleset(ruleset_name)
    armies = {army.name: army for army in ruleset.armies()}
    army = armies[names.find(" ".join(name), {each: each for each in armies}, "army")]
    print(list_text.write(ruleset.armoury(), army), end="")


@app.command()
def check(
    file: Path,
    pack: Annotated[Path | None, typer.Option(help="The pack that a list's faction is in.")] = None,
    ruleset_name: RulesetName = FLAGSHIP.key,
) -> None:
    """Check an army list, or a faction pack in TOML or CSV, and print it as it was read."""
    ruleset = find_ruleset(ruleset_name)
    armoury = ruleset.armoury([_read_pack(ruleset.armoury(), pack)] if pack else [])
    text = datafiles.read_text(read_file(file))
    if armoury.pack_form(text) or file.suffix.lower() == ".toml":
        checked = _read_pack(armoury, file)
        armoury = ruleset.armoury([checked])
        entries = count(len(armoury.offers(checked.name)), "entry", "entries")
        print(f"{checked.name} is a valid pack, with {entries}.")
        for entry in armoury.glossary():
            print(f"\n## {entry.title}\n{entry.text}")
    else:
        army = list_text.read(armoury, text)
        print(list_text.write(armoury, army))
        print(f"The army is legal: {armoury.total(army)} of {army.points} points.")


def read_file(file: Path) -> bytes:
    """No more of it than shows that it is too big."""
    with file.open("rb") as opened:
        return opened.read(datafiles.MAX_FILE_BYTES + 1)


def _read_pack(armoury: Armoury, file: Path) -> Pack:
    return armoury.read_pack(read_file(file), file.name)
