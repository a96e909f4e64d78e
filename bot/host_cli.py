"""The commands that run the bot and look after it. Slow imports wait inside them."""

import asyncio
import json
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.army_cli import RulesetName
from bot.settings import load_settings
from db import restore as backups
from rules.core.words import count
from rules.registry import FLAGSHIP, RULESETS, find_ruleset

CHECK_FAILED = 1
_MOST_SHOWN = 20

app = typer.Typer(rich_markup_mode=None)

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.command()
def serve() -> None:
    """Run on Discord, with the settings in .env."""
    from bot.serve import serve

    serve()


@app.command()
def demo(
    ruleset_name: RulesetName = FLAGSHIP.key,
    two_players: Annotated[bool, typer.Option("--two-players", help="Play both seats.")] = False,
    points: Annotated[
        int | None, typer.Option(help="The size of each army. The smallest by default.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="A free one by default.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
) -> None:
    """Run the same bot in a local browser page, with no token."""
    from bot.demo import demo

    ruleset = find_ruleset(ruleset_name)
    points = min(ruleset.sizes) if points is None else points
    ruleset.require_armies(points)
    demo(ruleset, two_players, points, port, browser)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A file, or a folder for one named by the time.")],
) -> None:
    """Copy the database. The bot can keep running."""
    database, file = load_settings().db, file.expanduser()
    if file.is_dir():
        file /= f"warherald-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db"
    asyncio.run(backups.make_backup(database, file))
    print(f"{database} is backed up to {file} ({file.stat().st_size / 1e6:.1f} MB).")


@app.command()
def restore(file: Path) -> None:
    """Put a backup in place of the database, which is kept. Stop the bot first."""
    database = load_settings().db
    kept = asyncio.run(backups.restore(file.expanduser(), database))
    print(f"{database} is restored from {file}." + (f" The old one is {kept}." if kept else ""))


@app.command()
def verify(
    file: Path,
    posted_hash: Annotated[
        str | None, typer.Option("--hash", help="The hash from the battle's first post.")
    ] = None,
) -> None:
    """Check every die in the record of a finished battle. It exits 1 if any is wrong."""
    from bot import record
    from bot.verify import discrepancies

    with file.open("rb") as opened:
        battle = record.read(opened.read(record.MAX_BYTES + 1))
    if wrong := discrepancies(battle, posted_hash):
        more = [f"And {len(wrong) - _MOST_SHOWN} more."] * (len(wrong) > _MOST_SHOWN)
        print("The record does not verify.", *wrong[:_MOST_SHOWN], *more, sep="\n", file=sys.stderr)
        raise typer.Exit(CHECK_FAILED)
    undone = sum(step.dice_rolled for step in battle.log if step.undone)
    aside = f", {undone} of them in orders that were taken back" if undone else ""
    print(f"Every die matches the seed: {count(battle.dice_rolled, 'die', 'dice')}{aside}.")
    if posted_hash:
        print("The seed matches the hash that you gave.")
    else:
        print(f"Check that the battle's first post gives this hash: {battle.seed_sha256}")


@app.command()
def bench(
    ruleset_name: Annotated[
        str | None, typer.Option("--ruleset", help="Measure only this one.")
    ] = None,
    load: Annotated[bool, typer.Option("--load", help="Run the load test instead.")] = False,
    quick: Annotated[bool, typer.Option("--quick", help="A small, rough run.")] = False,
    folder: Annotated[
        Path, typer.Option(exists=True, file_okay=False, help="On the disk to measure.")
    ] = Path(),
    as_json: Json = False,
) -> None:
    """Measure how quickly the bot answers on this machine. It never opens your database."""
    from bot.bench import report, runs

    rulesets = [find_ruleset(ruleset_name)] if ruleset_name else list(RULESETS.values())
    measure = runs.under_load if load else runs.at_rest
    figures = measure(rulesets, runs.QUICK if quick else runs.FULL, folder)
    print(json.dumps(figures) if as_json else report.table(figures))
