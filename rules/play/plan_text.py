"""Plans as players type them: `R1 advance 6; shoot B3; R2 if charged flee; the rest hold`."""

import re

from rules.core.game.answers import Moment
from rules.core.game.battle import AnyBattle
from rules.core.game.ruleset import Ruleset
from rules.core.game.standing_orders import ASK, OR, SetStanding, changes_standing
from rules.core.orders import grammar
from rules.core.orders.order import Order
from rules.core.refusals import Illegal, Malformed, Refusal
from rules.core.sides import Side
from rules.core.text import names
from rules.core.text.words import listing, quoted
from rules.play import cutting, plans
from rules.play.plans import Plan

_REACTION = re.compile(r"(.*?)[ ,:]*\b(?:if|when) charged\b[ ,:]*(.*)", re.IGNORECASE)


def extend(
    ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, plan: Plan, text: str
) -> Plan:
    """Add every line of a typed plan. If one is refused, none is added."""
    filled: dict[tuple[Moment, str | None], str] = {}
    for line in _lines(ruleset, state, side, text):
        try:
            if reaction := _REACTION.fullmatch(line):
                unit = _unit(ruleset, state, side, reaction[1])
                plan = plans.with_answer(plan, side, unit, _answer(ruleset, reaction[2]))
            else:
                slot = plans.schedule(ruleset, state, side, line)
                if (first := filled.setdefault((slot.moment, slot.unit), line)) != line:
                    raise Illegal(f"It would replace `{first}`. Put a unit's steps together.")
                plan = plans.add(ruleset, state, side, plan, line)
        except Refusal as refusal:
            raise type(refusal)(f"{quoted(line)}: {refusal.message}", refusal.rule) from None
    return plan


def without_answers(text: str) -> tuple[str, list[str]]:
    """Take what units do if charged out of a plan. Give the rest, and then those lines."""
    if len(text) > (limit := grammar.MAX_ORDER_LENGTH):
        raise Malformed(f"A plan is typed {limit} characters at a time; this is {len(text)}.")
    pieces = [piece.strip(" ,.") for piece in grammar.tidy(text).split(";")]
    answers = [piece for piece in pieces if _REACTION.fullmatch(piece)]
    return "; ".join(piece for piece in pieces if piece and piece not in answers), answers


def _lines(ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, text: str) -> list[str]:
    """Cut a plan into lines, wherever another unit or the army is spoken to, or a phase ends."""
    blankets = "|".join(map(str, ruleset.turns.blankets))
    if "charged" in text.casefold():  # An answer stands alone, whatever joins it to its neighbours.
        text = re.sub(
            rf"(?i)(?:\band )?\b(?:then|({blankets})(?: this turn)?)\b(?:,? and\b)?", r";\1;", text
        )
    orders, answers = without_answers(text)
    if not orders and not answers:
        raise Malformed(f"The plan is empty. Try `{next(iter(ruleset.turns.blankets))}`.")
    lines: list[str] = []
    for order in cutting.cut(ruleset, orders) if orders else ():
        if isinstance(order, Order) and changes_standing(order):
            raise Malformed("A standing order is not planned. Give it with `/order`, in your turn.")
        lines += map(cutting.short, cutting.by_phase(ruleset, state, side, order))
    return lines + answers


def _unit(ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, text: str) -> str | None:
    if names.plain(text) in ("", "all", "everyone", "all units"):
        return None
    roster = ruleset.views.roster(state, side)
    own = [line.id for line in roster if line.side is side]
    unit = names.find(text, {line.id: line.name for line in roster}, "unit", own)
    if unit not in own:
        raise Illegal(f"{unit} is not yours.")
    return unit


def _answer(ruleset: Ruleset[AnyBattle], text: str) -> SetStanding:
    """Read some choices, best first. The player is asked if none of them can be given."""
    if not (held := plans.answers(ruleset)):
        raise Illegal(f"A plan holds no answers to a charge in {ruleset.title}.")
    known = {name: name for name in sorted(held[0].choices, key=lambda name: name == ASK)}
    if not text:
        raise Malformed(f"Say what it does if charged: {listing(known, 'or')}.")
    words = re.split(r"(?i),? (?:or|else|otherwise) |, ?", text.strip(" ."))
    choices = [*(names.find(word, known, "answer to a charge") for word in words), ASK]
    return SetStanding(held[0].topic, OR.join(dict.fromkeys(choices[: choices.index(ASK)])) or ASK)
