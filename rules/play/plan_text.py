"""Plans as players type them: `R1 advance 6; shoot B3; R2 if charged flee; the rest hold`."""

import re
from collections.abc import Iterator

from rules.core.game.answers import Moment
from rules.core.game.battle import AnyBattle
from rules.core.game.ruleset import Ruleset
from rules.core.game.standing_orders import ASK, OR, SetStanding
from rules.core.orders import grammar
from rules.core.orders.steps import PASS
from rules.core.refusals import Illegal, Malformed, Refusal
from rules.core.sides import Side
from rules.core.text import names
from rules.core.text.words import listing, quoted
from rules.play import plans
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


def _lines(ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, text: str) -> list[str]:
    """Cut a plan into lines, wherever another unit or the army is spoken to, or a phase ends."""
    if len(text) > grammar.MAX_ORDER_LENGTH:
        limit = grammar.MAX_ORDER_LENGTH
        raise Malformed(f"A plan is typed {limit} characters at a time; this is {len(text)}.")
    lines: list[str] = []
    blankets = [each.words for each in ruleset.turns.blankets]
    subject = None
    for clause in _clauses(ruleset, text):
        if clause in blankets or _REACTION.fullmatch(clause):
            lines.append(clause)
            subject = None
            continue
        command = grammar.parse(clause, ruleset.verbs)[0]
        if isinstance(command.step, SetStanding):
            raise Malformed("A standing order is not planned. Give it with `/order`, in your turn.")
        if not subject or command.step == PASS or command.subject not in (None, subject):
            lines.append(clause)
            subject = None if command.step == PASS else command.subject
            continue
        alone = clause if command.subject else f"{_ids_in_capitals(subject)} {clause}"
        if _goes_with(ruleset, state, side, lines[-1], alone, named=bool(command.subject)):
            lines[-1] += f"; {clause}"
        else:  # "R1 advance 8, then charge B1" is an order for each of two phases.
            lines.append(alone)
    if not lines:
        raise Malformed(f"The plan is empty. Try `{blankets[0]}`.")
    return lines


def _goes_with(
    ruleset: Ruleset[AnyBattle], state: AnyBattle, side: Side, line: str, step: str, named: bool
) -> bool:
    """Say whether a step belongs to a line. One that names no unit never goes ahead of it."""
    try:
        first, second = (plans.schedule(ruleset, state, side, each).moment for each in (line, step))
        return second == first or (second < first and not named)
    except Refusal:  # On its own, the line at fault is refused in its own words.
        return False


def _ids_in_capitals(text: str) -> str:
    return re.sub(r"\b[rb][0-9]+\b", lambda id: id[0].upper(), text)


def _clauses(ruleset: Ruleset[AnyBattle], text: str) -> Iterator[str]:
    """Cut text into clauses. A blanket order stands alone, whatever punctuation is around it."""
    blankets = "|".join(map(str, ruleset.turns.blankets))
    for piece in re.split(rf";|\bthen\b|\b({blankets})(?: this turn)?\b", grammar.tidy(text)):
        if clause := re.sub(r"^[ ,.]*(?:and\b)? *|[ ,.]*(?:\band)?[ ,.]*$", "", piece or ""):
            yield _ids_in_capitals(clause)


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
