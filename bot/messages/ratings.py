"""A player's record, and a server's leaderboards."""

from collections.abc import Sequence
from typing import Any

from bot.games.lookup import FullRecord
from bot.messages import rankings
from bot.messages.message import Message
from db.records import Record
from rendering.ranking import RankedRow, Ranking
from rules.core.game.ruleset import Ruleset
from rules.core.text.words import count
from rules.registry import RULESETS


def record(own: FullRecord, leaders: Sequence[Record]) -> str:
    lines = [f"<@{own.overall.user_id}>: {_rated(own.overall)}"]
    lines += [f"- {RULESETS[each.ruleset].title}: {_rated(each)}" for each in own.by_game]
    if own.against_computer:
        lines += ["", "**Against the computer**, which is not rated"]
        levels = own.against_computer.items()
        lines += [f"- {level.value.capitalize()}: {_results(each)}" for level, each in levels]
    if leaders:
        lines += ["", "**On this server**, in all games together"]
        lines += [f"{n}. <@{each.user_id}>: {_rated(each)}" for n, each in enumerate(leaders, 1)]
    lines.append("-# A battle counts once both players have played, for the two who began it.")
    return "\n".join(lines)


def leaderboard(ruleset: Ruleset[Any], ranked: Sequence[tuple[str, Record]], most: int) -> Message:
    """Those whose ratings look the same share a place."""
    ratings = [round(each.rating) for _, each in ranked]
    rows = [
        RankedRow(
            ratings.index(rating) + 1,
            name,
            (str(rating), f"{each.wins}–{each.draws}–{each.losses}"),
        )
        for (name, each), rating in zip(ranked[:most], ratings, strict=False)
    ]
    players = count(len(ranked), "rated player")
    subtitle = f"The best {most} of {players}" if len(ranked) > most else players
    ranking = Ranking(f"{ruleset.title} leaderboard", subtitle, ("Rating", "W–D–L"), rows)
    return rankings.table(ranking)


def _rated(each: Record) -> str:
    return f"rated **{each.rating:.0f}**, {_results(each)}"


def _results(each: Record) -> str:
    losses = count(each.losses, "loss", "losses")
    return f"{count(each.wins, 'win')}, {losses}, {count(each.draws, 'draw')}"
