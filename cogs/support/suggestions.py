"""Autocomplete cannot be deferred, so it reads without locking and never fails."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Iterator
from itertools import islice
from typing import Any

from discord import app_commands

from bot.connection.suggestion_names import LONGEST, name_for
from bot.games.session import Session
from bot.messages.message import MAX_CHOICES
from cogs.support.replies import Interaction
from rules.core.armies.lists import ArmyList
from rules.core.game.answers import Action, Option
from rules.core.game.ruleset import Ruleset
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.text.names import plain
from rules.play.language import reading
from rules.registry import RULESETS, find_ruleset

Choices = list[app_commands.Choice[str]]
Offers = Iterable[tuple[str, str]]
"""The label and the value of each."""
Completer = Callable[[Interaction, str], Coroutine[Any, Any, Choices]]


def choices(offers: Offers, typed: str = "") -> Choices:
    """The offers that contain every word typed so far."""
    words = plain(typed).split()
    matching = {
        value: label
        for label, value in offers
        if len(value) <= LONGEST and all(word in plain(f"{label} {value}") for word in words)
    }
    return [
        app_commands.Choice(name=name_for(label, value), value=value)
        for value, label in islice(matching.items(), MAX_CHOICES)
    ]


def in_battle(offer: Callable[[Session, Interaction, str], Offers]) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> Choices:
        bot, channel_id = interaction.client, interaction.channel_id or 0

        async def work() -> Choices:
            game = await bot.lookup.game(interaction.guild_id or 0, channel_id)
            session = await bot.sessions.load(game.id)
            return await asyncio.to_thread(
                lambda: choices(offer(session, interaction, typed), typed)
            )

        try:
            return await bot.keystrokes.answer(channel_id, interaction.user.id, work) or []
        except Refusal:
            return []

    return complete


def _ready(session: Session, side: Side) -> dict[str, str]:
    """The side's units that could be given an order, with their names."""
    units = session.decision.units if session.decision else ()
    roster = session.battle.roster(side)
    return {u.id: f"{u.id} {u.name}" for u in roster if u.side is side and u.id in units}


def _options(
    session: Session, interaction: Interaction, *actions: Action, after: str = ""
) -> list[Option]:
    """For the unit that the command has been given so far."""
    side, unit = session.acting(interaction.user.id), interaction.namespace.unit
    options = session.battle.options(side, unit, after) if unit else []
    return [option for option in options if option.action in actions]


def units_that_can(action: Action) -> Completer:
    def offer(session: Session, interaction: Interaction, typed: str) -> Offers:
        side = session.acting(interaction.user.id)
        for unit, label in _ready(session, side).items():
            if session.battle.can(side, unit, action):
                yield label, unit

    return in_battle(offer)


def targets(action: Action) -> Completer:
    def offer(session: Session, interaction: Interaction, typed: str) -> Offers:
        ability = plain(interaction.namespace.ability or "")
        for option in _options(session, interaction, action):
            if option.target and ability in plain(option.ability or ""):
                yield option.label, option.target

    return in_battle(offer)


@in_battle
def abilities(session: Session, interaction: Interaction, typed: str) -> Offers:
    options = _options(session, interaction, Action.ABILITY)
    return [(option.ability, option.ability) for option in options if option.ability]


@in_battle
def moves(session: Session, interaction: Interaction, typed: str) -> Offers:
    return [(option.label, option.words) for option in _options(session, interaction, Action.MOVE)]


def next_steps(so_far: Callable[[Any], str]) -> Completer:
    """What could follow the steps that the command's other options spell out."""

    def offer(session: Session, interaction: Interaction, typed: str) -> Offers:
        options = _options(session, interaction, *Action, after=so_far(interaction.namespace))
        return [(option.label, option.words) for option in options]

    return in_battle(offer)


@in_battle
def orders(session: Session, interaction: Interaction, typed: str) -> Iterator[tuple[str, str]]:
    """A tap replaces all that was typed, so what was typed comes first, if it is legal."""
    side, battle = session.acting(interaction.user.id), session.battle
    ready = _ready(session, side)
    named = [unit for unit in ready if plain(typed).split()[:1] == [plain(unit)]]
    listed = (option for unit in named for option in battle.options(side, unit))
    if known := next((each for each in listed if each.text.lower() == typed.strip().lower()), None):
        yield f"{known.text} · {known.label}", known.text
    else:
        units, read = reading.glance(session.ruleset, battle.state, side, typed)
        if read:
            same = plain(read.text) == plain(typed)
            yield typed.strip() if same else f"{read.text} · {typed.strip()}", typed.strip()
        named = named or [unit for unit in units if unit in ready][:1]
    options = [option for unit in named for option in battle.options(side, unit)]
    for option in options or battle.options(side):
        name = f" · {ready[named[0]]}" if options and plain(named[0]) not in plain(typed) else ""
        yield f"{option.text} · {option.label}{name}", option.text
    holding = [unit for unit in ready if not named and battle.can(side, unit, Action.HOLD)]
    if holding and battle.allows(side, f"{holding[0]} hold"):
        for unit in holding:
            yield f"{unit} hold · {ready[unit]} (type {unit} for its moves)", f"{unit} hold"


@in_battle
def any_unit(session: Session, interaction: Interaction, typed: str) -> Offers:
    viewer = session.viewer(interaction.user.id)
    roster = sorted(session.battle.roster(viewer), key=lambda u: u.side is not viewer)
    return [(f"{unit.id} {unit.name}", unit.id) for unit in roster if unit.alive]


async def rulesets(interaction: Interaction, typed: str) -> Choices:
    return choices(((f"{each.title}: {each.about}", key) for key, each in RULESETS.items()), typed)


async def sizes(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    if not (ruleset := given_ruleset(interaction)):
        return []
    return [
        app_commands.Choice(name=f"{ruleset.armoury().money(size)} of {ruleset.title}", value=size)
        for size in ruleset.armoury().sizes
        if str(size).startswith(str(typed or "").strip())
    ]


def army_offer(army: ArmyList, game: str = "") -> tuple[str, str]:
    details = ", ".join(filter(None, (game, army.faction, str(army.points))))
    return f"{army.name} ({details})", army.name


async def factions(interaction: Interaction, typed: str) -> Choices:
    """Offer those of the game that the command has been given so far, or else of every game."""
    if not interaction.namespace.ruleset:
        known = await interaction.client.packs.armouries(interaction.guild_id or 0, list(RULESETS))
        offers = (
            (f"{name} ({RULESETS[armoury.ruleset].title})", name)
            for armoury in known
            for name in armoury.factions()
        )
        return choices(offers, typed)
    if not (ruleset := given_ruleset(interaction)):
        return []
    armoury = await interaction.client.packs.armoury(interaction.guild_id or 0, ruleset.key)
    return choices(((name, name) for name in armoury.factions()), typed)


def given_ruleset(interaction: Interaction) -> Ruleset[Any] | None:
    try:
        return find_ruleset(interaction.namespace.ruleset or interaction.client.settings.ruleset)
    except Refusal:
        return None
