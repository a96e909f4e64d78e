"""The terms that a challenger can change from a menu. A new term needs only a row in `MENUS`."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from db.games import Terms
from db.maps import OwnMap
from rules.core.game.turns import LENGTHS
from rules.core.refusals import Refusal
from rules.core.text.words import count
from rules.play import map_files
from rules.registry import RULESETS

_OWN = "This server's own"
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
    own = suitable([terms.own_map], terms.ruleset, terms.points)
    built_in = [TermValue(table.name, table.name) for table in tables]
    return [*built_in, *(TermValue(each.table.name, each.table.name, _OWN) for each in own)]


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
MAP = TermMenu("map", "Map", _maps)
MENUS = {
    menu.field: menu
    for menu in (
        GAME,
        SIZE,
        TermMenu("scenario", "Scenario", _scenarios),
        MAP,
        TermMenu("turns", "Turns", _lengths),
        TermMenu("deadline_hours", "Deadline", _deadlines),
        TermMenu("post_each_activation", "Posts", _posts),
    )
}


def on_offer(menu: TermMenu, terms: Terms, own: Sequence[OwnMap] = ()) -> list[TermValue]:
    """List a menu's values on a server that has its `own` maps."""
    values = {each.value: each for each in menu.values(terms)}
    for each in suitable(own, terms.ruleset, terms.points) if menu is MAP else ():
        values[each.table.name] = TermValue(each.table.name, each.table.name, _OWN)
    return list(values.values())


def suitable(own: Iterable[OwnMap | None], ruleset: str, points: int) -> list[OwnMap]:
    of_game = (each for each in own if each and each.ruleset == ruleset)
    return [each for each in of_game if map_files.suits(RULESETS[ruleset], each.table, points)]


def with_map(terms: Terms, name: str, own: Sequence[OwnMap]) -> Terms:
    """Name the map, and take a copy of it if it is the server's own."""
    known = suitable((*own, terms.own_map), terms.ruleset, terms.points)
    return replace(terms, map=name, own_map=next((m for m in known if m.table.name == name), None))


def with_picked(terms: Terms, field: str, picked: str, own: Sequence[OwnMap] = ()) -> Terms:
    """Change one term to what was picked from its menu, and make the others suit it."""
    offered = on_offer(MENUS[field], terms, own) if field in MENUS else ()
    if not (found := next((each for each in offered if str(each.value) == picked), None)):
        raise Refusal("The terms have changed, and that is no longer on offer.")
    changed = replace(terms, **{field: found.value})
    if field == MAP.field:
        changed = with_map(terms, found.value, own)
    if changed.ruleset != terms.ruleset:
        changed = replace(changed, points=RULESETS[changed.ruleset].armoury().default_points)
    return with_suitable_field(changed)


def with_suitable_field(terms: Terms) -> Terms:
    """Replace a scenario or a map that the game and size do not have."""
    usual = RULESETS[terms.ruleset].turns.count
    scenarios, maps = ([each.value for each in values(terms)] for values in (_scenarios, _maps))
    terms = with_map(terms, terms.map if terms.map in maps else random.choice(maps), ())
    return replace(
        terms,
        turns=None if terms.turns == usual else terms.turns,
        scenario=terms.scenario if terms.scenario in scenarios else scenarios[0],
    )
