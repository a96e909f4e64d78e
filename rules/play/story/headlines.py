"""What matters most in some activations: the units lost or put to flight, and the fights won."""

from collections import Counter
from collections.abc import Sequence

from rules.core.chance.events import Destroyed, Moved
from rules.core.sides import Side
from rules.play.report import Markup
from rules.play.story.passages import Activation, Units
from rules.play.story.rounds import last_rounds

_MOST_NAMED = 4
"""More units than this are given by their ids alone."""


def headlines(activations: Sequence[Activation], units: Units, markup: Markup) -> list[str]:
    events = [event for each in activations if not each.undone for event in each.public]
    lost = {event.unit for event in events if isinstance(event, Destroyed)}
    last_moves = {event.unit: event.how for event in events if isinstance(event, Moved)}
    fleeing = {unit for unit, how in last_moves.items() if how == "flight"} - lost
    won = Counter(fight.winner for fight in last_rounds(events))

    news = {
        "Lost": _names(lost, units, markup),
        "Fleeing": _names(fleeing, units, markup),
        "Fights won": ", ".join(f"{side.label} {won[side]}" for side in Side if won[side]),
    }
    return [f"{markup.strong(f'{label}:')} {told}" for label, told in news.items() if told]


def _names(ids: set[str], units: Units, markup: Markup) -> str:
    armies = []
    for side in Side:
        own = [unit for unit in units.values() if unit.id in ids and unit.side is side]
        if names := [unit.title if len(own) <= _MOST_NAMED else unit.id for unit in own]:
            armies.append(markup.badged(side, markup.text(", ".join(names))))
    return "; ".join(armies)
