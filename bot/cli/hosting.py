"""The commands that run the bot and look after it. Slow imports wait inside them."""

import asyncio
import json
import sys
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.armies import RulesetName
from bot.messages.text import without_controls
from bot.settings import load_settings
from db import restore as backups
from db.database import Database, exclusive
from rules.core.text.words import count, listing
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
    from bot.cli.demo import demo

    ruleset = find_ruleset(ruleset_name)
    points = min(ruleset.armoury().sizes) if points is None else points
    ruleset.require_armies(points)
    demo(ruleset, two_players, points, port, browser)


@app.command()
def backup(
    file: Annotated[
        Path, typer.Argument(readable=False, help="A file, or a folder for one named by the time.")
    ],
) -> None:
    """Copy the database. The bot can keep running."""
    database, file = load_settings().db, file.expanduser()
    if file.is_dir():
        file /= f"warherald-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db"
    asyncio.run(backups.make_backup(database, file))
    print(f"{database} is backed up to {file} ({file.stat().st_size / 1e6:.1f} MB).")


@app.command()
def restore(file: Annotated[Path, typer.Argument(readable=False)]) -> None:
    """Put a backup in place of the database, which is kept. Stop the bot first."""
    from bot.cli import restoring

    database = load_settings().db
    restored = asyncio.run(restoring.restore(file.expanduser(), database))
    kept = f" The old one is {restored.kept}." if restored.kept else ""
    print(f"{database} is restored from {file}.{kept}")
    print(
        f"Old buttons no longer work, and {count(restored.live_battles, 'live battle')} got a new "
        "seed. The channels are told when the bot starts."
    )
    if restored.results_kept:
        print("Results since the backup stay in the ratings, and are not rated again.")
    elif restored.live_battles:
        print("There was no later copy of them to read, so any that has ended since is live again.")


@app.command()
def adopt(
    application_id: Annotated[
        int, typer.Argument(min=1, max=2**63 - 1, help="As `serve` gave it when it refused.")
    ],
) -> None:
    """Give the database to another Discord application. It erases nothing. Stop the bot first."""
    from bot.privacy import ownership

    held = _with_database(lambda database: ownership.adopt(database, application_id))
    print(f"The database now belongs to application {application_id}.")
    if held:
        print(
            f"Invite that bot to {count(len(held), 'server')}: {_ids(held)}. Their data is kept "
            "until you do, or until you run: warherald release-servers"
        )


@app.command()
def release_servers() -> None:
    """Let the data go of servers that this bot has never been seen in. Stop the bot first."""
    from bot.privacy import ownership
    from bot.privacy.forgetting import DAYS_KEPT

    if released := _with_database(ownership.release_servers):
        print(
            f"The data of {count(len(released), 'server')} will be erased {DAYS_KEPT} days after "
            f"the bot next starts, unless it is invited there: {_ids(released)}."
        )
    else:
        print("No server's data is being held.")


def _with_database(work: Callable[[Database], Awaitable[set[int]]]) -> set[int]:
    async def run(database: Database) -> set[int]:
        await database.open()
        try:
            return await work(database)
        finally:
            await database.close()

    path = load_settings().db
    backups.require_database(path)
    with exclusive(path):
        return asyncio.run(run(Database(path)))


def _ids(guild_ids: set[int]) -> str:
    return listing(map(str, sorted(guild_ids)))


@app.command()
def verify(
    file: Path,
    posted_hashes: Annotated[
        list[str] | None,
        typer.Option("--hash", help="From the battle's first post. Repeat it for any restore."),
    ] = None,
    posted_fingerprint: Annotated[
        str | None, typer.Option("--fingerprint", help="From the battle's last post.")
    ] = None,
) -> None:
    """Check the record of a finished battle. It exits 1 if anything in it is wrong."""
    from bot.records import record_file
    from bot.records.verify import discrepancies, findings

    with file.open("rb") as opened:
        battle = record_file.read(opened.read(record_file.MAX_BYTES + 1))
    if wrong := discrepancies(battle, posted_hashes or (), posted_fingerprint):
        more = [f"And {len(wrong) - _MOST_SHOWN} more."] if len(wrong) > _MOST_SHOWN else []
        lines = map(without_controls, [*wrong[:_MOST_SHOWN], *more])
        print("The record does not verify.", *lines, sep="\n", file=sys.stderr)
        raise typer.Exit(CHECK_FAILED)
    print(*findings(battle, posted_hashes or (), posted_fingerprint), sep="\n")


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
    from bot.cli.bench import report, runs

    rulesets = [find_ruleset(ruleset_name)] if ruleset_name else list(RULESETS.values())
    measure = runs.under_load if load else runs.at_rest
    figures = measure(rulesets, runs.QUICK if quick else runs.FULL, folder)
    print(json.dumps(figures) if as_json else report.table(figures))
