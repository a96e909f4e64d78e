"""Autocomplete for the options of `/battle start` that depend on each other."""

from contextlib import suppress
from typing import Any

from bot.games.terms import implied_by_army, map_names
from cogs.support.replies import Interaction, owner_of
from cogs.support.suggestions import Choices, army_offer, choices, given_ruleset
from rules.core.game.ruleset import Ruleset
from rules.core.refusals import Refusal
from rules.registry import RULESETS


async def scenarios(interaction: Interaction, typed: str) -> Choices:
    ruleset, _ = await _game_and_size(interaction)
    if not ruleset:
        return []
    return choices(((about, key) for key, about in ruleset.scenarios.items()), typed)


async def maps(interaction: Interaction, typed: str) -> Choices:
    """Offer the maps for the size that is given or implied, or else for every size."""
    ruleset, points = await _game_and_size(interaction)
    if not ruleset:
        return []
    sizes = [points] if points else ruleset.armoury().sizes
    own = await interaction.client.maps.all(interaction.guild_id or 0)
    names = [name for size in sizes for name in map_names(ruleset, size, own)]
    return choices(zip(names, names, strict=True), typed)


async def armies(interaction: Interaction, typed: str) -> Choices:
    """Offer a player's legal armies, and then ready-made ones: other games' only once typed for."""
    if not (first := given_ruleset(interaction)):
        return []
    games = [first] if interaction.namespace.ruleset else dict.fromkeys([first, *RULESETS.values()])
    own = await interaction.client.saved_armies.for_battle(owner_of(interaction))
    points = _given_points(interaction)
    fitting = [
        (game, army)
        for game in games
        for army in own[game.key]
        if points in (None, army.points) and not game.faults(army)
    ]
    for game in games if typed else [first]:
        ready_made = game.armoury().armies_of(points) if points else game.armoury().armies()
        fitting += [(game, army) for army in ready_made]
    offers = (army_offer(army, "" if game is first else game.title) for game, army in fitting)
    return choices(offers, typed)


async def _game_and_size(interaction: Interaction) -> tuple[Ruleset[Any] | None, int | None]:
    given, points = interaction.namespace, _given_points(interaction)
    if (ruleset := given_ruleset(interaction)) and given.army:
        own = await interaction.client.saved_armies.for_battle(owner_of(interaction))
        with suppress(Refusal):
            return implied_by_army(given.army, own, ruleset, bool(given.ruleset), points)
    return ruleset, points


def _given_points(interaction: Interaction) -> int | None:
    points = interaction.namespace.points
    return points if isinstance(points, int) and points else None
