"""The terms of a battle, the armies that suit them, and the position that they start from."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from bot.games.session import Session
from bot.games.sessions import Change
from bot.games.term_menus import suitable, with_map, with_suitable_field
from db.games import Seat, Terms
from db.log import LogEntry, Source
from db.maps import OwnMap
from rules.core.armies.lists import ArmyList
from rules.core.chance.dice import SealedDice, seal
from rules.core.chance.events import Note
from rules.core.game.answers import Outcome, Setup
from rules.core.game.battle import BaseBattle
from rules.core.game.ruleset import Ruleset
from rules.core.refusals import Illegal, Refusal
from rules.core.table.terrain import Table
from rules.core.text import names
from rules.core.text.faults import Faulty
from rules.play import map_trials
from rules.registry import RULESETS

OwnArmies = Mapping[str, Sequence[ArmyList]]
"""This has a player's own armies, by the key of their game."""


def choose_terms(
    ruleset: Ruleset[Any],
    points: int | None,
    scenario: str | None,
    map_name: str | None,
    own: Sequence[OwnMap] = (),
) -> Terms:
    """Fill the gaps in what a challenger asked for. A map implies its size."""
    armoury = ruleset.armoury()
    if points is None:
        sizes = [armoury.default_points, *armoury.sizes]
        sizes_of = {name: n for n in reversed(sizes) for name in map_names(ruleset, n, own)}
        known = {name: name for name in sizes_of}
        points = sizes_of[names.find(map_name, known, "map")] if map_name else sizes[0]
    ruleset.require_size(points)
    scenarios = {str(key): str(key) for key in ruleset.scenarios}
    maps = {name: name for name in map_names(ruleset, points, own)}
    scenario = names.find(scenario, scenarios, "scenario") if scenario else ""
    map_name = names.find(map_name, maps, f"map for {points} points") if map_name else ""
    return with_suitable_field(with_map(Terms(ruleset.key, points, scenario, ""), map_name, own))


def map_names(ruleset: Ruleset[Any], points: int, own: Sequence[OwnMap]) -> list[str]:
    imported = (each.table for each in suitable(own, ruleset.key, points))
    return [table.name for table in (*imported, *ruleset.armoury().maps(points))]


def game_of_map(name: str | None, own: Sequence[OwnMap]) -> str | None:
    """Give the game of the server's own map that has just this name, if there is one."""
    named = (each for each in own if names.plain(each.table.name) == names.plain(name or ""))
    return next((each.ruleset for each in named), None)


def implied_by_army(
    name: str | None, own: OwnArmies, ruleset: Ruleset[Any], is_named: bool, points: int | None
) -> tuple[Ruleset[Any], int | None]:
    """Take the game and the size from an army, where the challenger has not named them."""
    if not name:
        return ruleset, points
    try:
        key, army = game_of_army(name, own, ruleset.key)
    except Refusal:
        if points is None:
            raise
        return ruleset, points  # Among the armies of one size, the name may still be clear.
    if is_named and key != ruleset.key:
        raise Refusal(f"{army.name} is an army for {RULESETS[key].title}, not {ruleset.title}.")
    return RULESETS[key], army.points if points is None else points


def game_of_army(name: str, own: OwnArmies, likeliest: str) -> tuple[str, ArmyList]:
    """Find an army of any game, and its game's key. Part of a name means the likeliest game's."""
    found = {
        army.name: (key, army)
        for key in (*RULESETS, likeliest)
        for army in (*RULESETS[key].armoury().armies(), *own.get(key, ()))
    }
    known = {army.name: f"{army.name} {army.faction}" for _, army in found.values()}
    preferred = [army.name for key, army in found.values() if key == likeliest]
    return found[names.find(name, known, "army", preferred)]


def find_army(terms: Terms, name: str, own: OwnArmies) -> ArmyList:
    """Find one of a player's own armies, or a ready-made one, that is legal on these terms."""
    ruleset = RULESETS[terms.ruleset]
    fitting = [army for army in own.get(terms.ruleset, ()) if army.points == terms.points]
    fitting += ruleset.armoury().armies_of(terms.points)
    army = army_named(name, fitting, f"{terms.points}-point army of {ruleset.title}")
    if faults := _faults(terms, army):
        raise Faulty([Refusal(f"{army.name} cannot take the field."), *faults])
    return army


def suits(terms: Terms, army: ArmyList) -> bool:
    return army.points == terms.points and not _faults(terms, army)


def _faults(terms: Terms, army: ArmyList) -> list[Illegal]:
    """An imported map has been tried with the ready-made armies of one size, and no others."""
    ruleset = RULESETS[terms.ruleset]
    if (faults := ruleset.faults(army, _table(terms))) or not terms.own_map:
        return faults
    try:
        map_trials.deployed(ruleset, terms.own_map.table, army)
    except Illegal as fault:
        return [fault]
    return []


def army_named(name: str, armies: Sequence[ArmyList], kind: str) -> ArmyList:
    by_name = {army.name: army for army in reversed(armies)}
    known = {army.name: f"{army.name} {army.faction}" for army in armies}
    return by_name[names.find(name, known, kind)]


def opening(session: Session) -> Change:
    """Make the battle's first change, with any roll that comes before the first decision."""
    game, ruleset, start = session.game, session.ruleset, _start(session)
    size = ruleset.armoury().money(game.terms.points)
    events = (
        Note(text=f"{ruleset.title}, {size}: {session.versus}."),
        *start.events,
        Note(text=f"The dice are sealed. SHA-256 of the seed: {seal(game.seed)}"),
    )
    dice = SealedDice(game.seed, 0, game.cause)
    outcome = ruleset.play_on(Outcome(start.state, events), dice)
    return Change(Source.REFEREE, "", outcome.events, outcome.state, dice_counter=dice.counter)


def first_position(session: Session, entry: LogEntry) -> BaseBattle[Any]:
    """Work out again the position that a battle's first log entry left."""
    start, dice = _start(session), SealedDice(session.game.seed_at(entry.revision), 0, entry.cause)
    return (session.ruleset.play_on(start, dice) if entry.dice_rolled else start).state


def _start(session: Session) -> Outcome[BaseBattle[Any]]:
    terms = session.game.terms
    armies = {side: seat.army for side, seat in session.seats.items() if seat.army}
    return session.ruleset.start(Setup(armies, _table(terms), terms.scenario, terms.turns))


def _table(terms: Terms) -> Table:
    if terms.own_map:
        return terms.own_map.table
    maps = RULESETS[terms.ruleset].armoury().maps(terms.points)
    return next((table for table in maps if table.name == terms.map), maps[0])


def computers_army(terms: Terms, opponent: Seat) -> ArmyList:
    armies = RULESETS[terms.ruleset].require_armies(terms.points)
    return random.choice([army for army in armies if army != opponent.army] or armies)
