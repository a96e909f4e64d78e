"""Replies to `/roll`, `/resolve` and `/odds`."""

from dataclasses import replace

from bot.messages import cards
from bot.messages.message import Button, Message, Upload, with_overflow
from bot.messages.presses import ResolveAgain, RollAgain
from bot.messages.text import MARKDOWN, MAX_CONTENT, code, escape
from rendering.chart import draw_chart
from rules import notation
from rules.core.chance.dice import LooseDice
from rules.core.game.answers import Card, Odds
from rules.core.text.words import clip, number
from rules.notation import odds_text
from rules.play.report import report
from rules.registry import RULESETS

_HEADER = 560
"""Room for the roller's name and comment. The dice get the rest of the message."""
_MOST_ROLLS_TABLED = 4


def roll(text: str, request: notation.Request, user_id: int) -> Message:
    comment = escape(" ".join(request.comment.split()))
    header = clip(f"🎲 <@{user_id}> {comment}".strip(), _HEADER)
    rolled = notation.roll(request, LooseDice())
    body = notation.describe(rolled, limit=MAX_CONTENT - len(header) - 1, markdown=True)
    return Message(f"{header}\n{body}", rows=[[Button("Roll again", RollAgain(text))]])


def resolve(ruleset_key: str, text: str, user_id: int) -> Message:
    events = RULESETS[ruleset_key].resolve(text, LooseDice())
    lines = [f"🎲 <@{user_id}> {code(clip(text, 100))}", *report(events, MARKDOWN)]
    again = Button("Roll again", ResolveAgain(ruleset_key, text))
    return replace(with_overflow(lines, report(events), "rolls.txt"), rows=[[again]])


def dice_odds(request: notation.Request, at_least: int | None) -> Message:
    rolls = notation.odds(request)
    brief = len(rolls) > _MOST_ROLLS_TABLED
    sections = tuple(_section(each, at_least, brief) for each in rolls)
    charted = next((each for each in rolls if not each.pass_or_fail), None)
    card = Card("Exact odds", odds_text.left_out(request), sections)
    return odds(
        Odds(card, charted.heading or charted.reading, charted.distribution)
        if charted
        else Odds(card, "", None),
        at_least,
    )


def _section(
    roll: notation.RollOdds, at_least: int | None, brief: bool
) -> tuple[str, tuple[str, ...]]:
    """An attack's reading is too long for a heading, so it goes under one."""
    lines = odds_text.chances(roll, at_least, brief)
    if roll.heading:
        return roll.heading, (clip(roll.reading, 120 if brief else 650), *lines)
    return clip(roll.reading, 120 if brief else 250), tuple(lines)


def odds(answer: Odds, mark: int | None = None) -> Message:
    embed = cards.embed(answer.card)
    if not answer.distribution:
        return Message(embed=embed)
    embed.set_image(url="attachment://odds.png")
    chart = draw_chart(answer.chart_title, answer.distribution.items(), mark)
    alt = f"A bar chart. {answer.chart_title}: {number(answer.distribution.mean, 2)} on average."
    return Message(embed=embed, uploads=(Upload("odds.png", chart, alt),))
