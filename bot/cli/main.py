"""The `warherald` command. Slow imports wait inside the commands that need them."""

import io
import json
import re
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from bot.cli import armies, hosting, simulation
from bot.cli.armies import RulesetName, read_file
from bot.cli.hosting import Json
from bot.settings import SettingsError
from db.database import StorageError
from rules import notation
from rules.core.chance.dice import LooseDice, ScriptedDice
from rules.core.refusals import Malformed, Refusal
from rules.notation import odds_text
from rules.play.report import report
from rules.play.self_play import summarise
from rules.registry import FLAGSHIP, find_ruleset, game_title, index, label, run_position

BAD_INPUT = 2

app = typer.Typer(
    help="A referee for miniature wargames played by chat.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(hosting.app)
app.add_typer(armies.app, name="army")


@app.command()
def run(
    file: Path,
    as_json: Json = False,
    board: Annotated[Path | None, typer.Option(help="Draw the final board to a PNG file.")] = None,
) -> None:
    """Play the orders in a position file."""
    ruleset, outcome = run_position(read_file(file))
    if board:
        from rendering.board import draw_board

        board.write_bytes(draw_board(ruleset.scene(outcome.state, None)))
    if as_json:
        for event in outcome.events:
            print(json.dumps({"event": event.event} | event.model_dump(mode="json")))
        print(json.dumps({"event": "state"} | ruleset.views.facts(outcome.state)))
        return
    units = [f"{u.id} {u.name}: {u.condition}" for u in ruleset.views.roster(outcome.state, None)]
    print("\n".join([*report(outcome.events), "", *units]).strip())
    if decision := ruleset.decision(outcome.state):
        print(f"\nNext is {decision.moment.label}, with {decision.sides[0].label} to act.")


@app.command()
def simulate(
    ruleset_name: RulesetName = FLAGSHIP.key,
    games: Annotated[int, typer.Option(min=1, max=100_000)] = 20,
    seed: int = 1,
    red: Annotated[str, typer.Option(help="ai, easy or random.")] = "ai",
    blue: Annotated[str, typer.Option(help="ai, easy or random.")] = "ai",
    points: Annotated[int | None, typer.Option(help="The size of each army.")] = None,
    plan: Annotated[bool, typer.Option("--plan", help="The computer leaves plans.")] = False,
    as_json: Json = False,
) -> None:
    """Have the computer play itself."""
    ruleset = find_ruleset(ruleset_name)
    points = ruleset.armoury().default_points if points is None else points
    ruleset.require_armies(points)
    battles = simulation.simulate(
        ruleset, points, simulation.choose_players(red, blue, plan), games, seed
    )
    console = Console(stderr=True)
    quiet = not console.is_terminal
    summary = summarise(list(track(battles, "Playing", games, console=console, disable=quiet)))
    if as_json:
        print(json.dumps(summary))
        return
    for name, value in summary.items():
        shown = (
            ", ".join(f"{k} {v}" for k, v in value.items()) if isinstance(value, dict) else value
        )
        print(f"{name.replace('_', ' ')}: {shown}")


@app.command(context_settings={"ignore_unknown_options": True})
def roll(
    text: Annotated[list[str], typer.Argument(help="Such as: 20d6 4+")],
    faces: Annotated[str, typer.Option(help="The first faces rolled, such as 1,1,6.")] = "",
    as_json: Json = False,
) -> None:
    """Roll dice."""
    if not re.fullmatch(r"([0-9]{1,4}([, ]+|$))*", faces.strip()):
        raise Malformed("--faces takes whole numbers with commas between them, such as 1,1,6.")
    request = notation.parse(" ".join(text))
    dice = ScriptedDice(map(int, re.findall("[0-9]+", faces)), LooseDice())
    rolled = notation.roll(request, dice)
    if as_json:
        print(json.dumps({"results": rolled.results, "comment": request.comment}))
    else:
        print(
            f"{request.comment}\n{notation.describe(rolled, limit=20_000, markdown=False)}".strip()
        )


@app.command()
def resolve(
    numbers: Annotated[list[str], typer.Argument(help="Such as: break discipline 7, lost by 3")],
    ruleset_name: RulesetName = FLAGSHIP.key,
) -> None:
    """Roll a whole attack, or a test, by a ruleset's own code."""
    print("\n".join(report(find_ruleset(ruleset_name).resolve(" ".join(numbers), LooseDice()))))


@app.command()
def odds(
    text: Annotated[list[str], typer.Argument(help="A roll, written as for `roll`.")],
    at_least: Annotated[int | None, typer.Option(help="The result that you need.")] = None,
) -> None:
    """Give the exact odds of a roll."""
    request = notation.parse(" ".join(text))
    for each in notation.odds(request):
        heading = [f"{each.heading}:"] if each.heading else []
        print(each.reading, *heading, *odds_text.chances(each, at_least), sep="\n  ")
    if comment := odds_text.left_out(request):
        print(comment)


@app.command()
def rules(
    words: Annotated[list[str], typer.Argument(help="A word, or a short question.")],
    ruleset_name: RulesetName = FLAGSHIP.key,
    as_json: Json = False,
) -> None:
    """Look up a rule."""
    found = index().search(" ".join(words), find_ruleset(ruleset_name).key)
    if not found.sure:
        print("There is no good match. These are the nearest.", file=sys.stderr)
    if as_json:
        keys = ("title", "ruleset", "text", "kind", "rules")
        print(
            json.dumps([{key: getattr(article, key) for key in keys} for article in found.articles])
        )
        return
    best, *others = found.articles
    heading = f"{best.title} ({', '.join((game_title(best), *best.rules))})"
    print(*filter(None, (heading, found.lead, best.text)), sep="\n\n")
    if others:
        print(f"\nSee also: {'; '.join(label(each, found.ruleset) for each in others[:5])}")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Older Windows code pages have no arrows.
            stream.reconfigure(errors="replace")
    try:
        app()
    except (Refusal, SettingsError, StorageError) as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
    except OSError as error:
        print(f"{error.filename or 'Error'}: {error.strerror or error}.", file=sys.stderr)
        sys.exit(BAD_INPUT)
