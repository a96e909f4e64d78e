"""Cuts a text of short forms into the orders that are given one at a time."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rules.core.game.ruleset import Ruleset
from rules.core.orders import grammar
from rules.core.orders.order import Blanket, Order
from rules.core.orders.steps import END_TURN, PASS
from rules.core.refusals import Malformed, Refusal
from rules.core.sides import Side

_IDS = re.compile(r"[RB][0-9]+(?: [RB][0-9]+)*", re.IGNORECASE)


def cut(ruleset: Ruleset[Any], text: str) -> list[Order | Blanket]:
    """Cut short forms into an order for each unit, brigade or army that is spoken to."""
    if len(text) > (limit := grammar.MAX_ORDER_LENGTH):
        raise Malformed(f"An order is at most {limit} characters; this is {len(text)}.")
    blankets = {each.words: each for each in ruleset.turns.blankets}
    pattern = rf"(?:\band )?\b({'|'.join(blankets)})(?: this turn)?\b(?:,? and\b)?"
    orders: list[Order | Blanket] = []
    for piece in re.split(pattern, grammar.tidy(text)):
        if piece in blankets:
            orders.append(blankets[piece])
        elif re.sub(r"\b(?:and|then)\b|[ ,.;!]", "", piece):
            orders += _by_unit(ruleset, ruleset.read(piece))
    return orders or [ruleset.read(text)]


def by_phase(
    ruleset: Ruleset[Any], state: Any, side: Side, order: Order | Blanket
) -> list[Order | Blanket]:
    """Cut a unit's order where a later phase begins, as in `R1 advance 8; charge B1`."""
    if isinstance(order, Blanket) or len(order) == 1:
        return [order]
    parts: list[Order] = []
    for clause in order:
        step = Order((clause,))
        try:
            later = not parts or (
                ruleset.turns.schedule(state, side, step).moment
                > ruleset.turns.schedule(state, side, parts[-1]).moment
            )
        except Refusal:  # The order is refused in its own words when it is checked.
            later = False
        parts[-1:] = [*parts[-1:], step] if later else [Order((*parts[-1], clause))]
    return [*parts]


def short(order: Order | Blanket | str) -> str:
    """Write an order as logs, plans and buttons hold it."""
    return re.sub(r"\b[rb][0-9]+\b", lambda id: id[0].upper(), str(order))


def _by_unit(ruleset: Ruleset[Any], order: Order) -> Iterator[Order]:
    def subject(index: int) -> str | None:
        return None if order[index].step in (PASS, END_TURN) else order[index].subject

    for name, indexes in groupby(range(len(order)), subject):
        steps = [order[index].step for index in indexes]
        if not name or not _IDS.fullmatch(name):
            yield Order.to(name, *steps)
        elif ruleset.has_brigades:
            yield Order.to(name.upper(), *steps)
        else:
            yield from (Order.to(id, *steps) for id in name.upper().split())
