"""The terms that a challenger can change from a menu. A new term needs only a row in `MENUS`."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from db.games import Terms
from rules.core.game.turns import LENGTHS
from rules.core.refusals import Refusal
from rules.core.text.words import count
from rules.registry import RULESETS

_DEADLINES = (1, 4, 12, 24, 48, 72, 168)


@dataclass(frozen=True)
class TermValue:
    value: Any
    label: str
    """A closed menu shows only this, so it must make sense without the menu's title."""
    about: str = ""


@dataclass(frozen=True)
class TermMenu:
    field: str
    """This is a field of `Terms`. Posted menus carry it, so it must never change."""
    title: str
    values: Callable[[Terms], Sequence[TermValue]]


def _games(terms: Terms) -> list[TermValue]:
    return [TermValue(game.key, game.title, game.about) for game in RULESETS.values()]


def _sizes(terms: Terms) -> list[TermValue]:
    armoury = RULESETS[terms.ruleset].armoury()
    notes = {armoury.default_points: "The usual size"}
    sizes = sorted({*armoury.sizes, terms.points})
    return [TermValue(size, armoury.money(size), notes.get(size, "")) for size in sizes]


def _scenarios(terms: Terms) -> list[TermValue]:
    scenarios = RULESETS[terms.ruleset].scenarios
    return [TermValue(str(key), key.capitalize(), about) for key, about in scenarios.items()]


def _maps(terms: Terms) -> list[TermValue]:
    tables = RULESETS[terms.ruleset].armoury().maps(terms.points)
    return [TermValue(table.name, table.name) for table in tables]


def _lengths(terms: Terms) -> list[TermValue]:
    turns = RULESETS[terms.ruleset].turns
    return [
        TermValue(None, count(length, turns.noun), "The usual length")
        if length == turns.count
        else TermValue(length, count(length, turns.noun))
        for length in LENGTHS
    ]


def _deadlines(terms: Terms) -> list[TermValue]:
    allowed = sorted({*_DEADLINES, terms.deadline_hours or _DEADLINES[0]})
    timed = (TermValue(hours, f"{count(hours, 'hour')} for each decision") for hours in allowed)
    return [TermValue(None, "No deadline"), *timed]


def _posts(terms: Terms) -> list[TermValue]:
    return [
        TermValue(False, "A post for each stretch of play", "It lasts until another must act"),
        TermValue(True, "A post for every activation", "The channel gets many more posts"),
    ]


GAME = TermMenu("ruleset", "Game", _games)
SIZE = TermMenu("points", "Size", _sizes)
MENUS = {
    menu.field: menu
    for menu in (
        GAME,
        SIZE,
        TermMenu("scenario", "Scenario", _scenarios),
        TermMenu("map", "Map", _maps),
        TermMenu("turns", "Turns", _lengths),
        TermMenu("deadline_hours", "Deadline", _deadlines),
        TermMenu("post_each_activation", "Posts", _posts),
    )
}


def with_picked(terms: Terms, field: str, picked: str) -> Terms:
    """Change one term to what was picked from its menu, and make the others suit it."""
    offered = MENUS[field].values(terms) if field in MENUS else ()
    if not (found := next((each for each in offered if str(each.value) == picked), None)):
        raise Refusal("The terms have changed, and that is no longer on offer.")
    changed = replace(terms, **{field: found.value})
    if changed.ruleset != terms.ruleset:
        changed = replace(changed, points=RULESETS[changed.ruleset].armoury().default_points)
    return with_suitable_field(changed)


def with_suitable_field(terms: Terms) -> Terms:
    """Replace a scenario or a map that the game and size do not have."""
    usual = RULESETS[terms.ruleset].turns.count
    scenarios, maps = ([each.value for each in values(terms)] for values in (_scenarios, _maps))
    return replace(
        terms,
        turns=None if terms.turns == usual else terms.turns,
        scenario=terms.scenario if terms.scenario in scenarios else scenarios[0],
        map=terms.map if terms.map in maps else random.choice(maps),
    )
