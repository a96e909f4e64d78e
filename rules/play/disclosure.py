"""What an order has given away of the enemy's standing orders, and how to take those away."""

from typing import Any

from rules.core.chance.dice import LooseDice
from rules.core.game import standing_orders
from rules.core.game.ruleset import Ruleset
from rules.core.game.standing_orders import SetStanding
from rules.core.refusals import if_legal
from rules.core.sides import Side


def shows_standing_order(ruleset: Ruleset[Any], state: Any, side: Side, order: str) -> bool:
    """Say whether an order would have gone differently under other enemy standing orders.

    Every choice is tried, so the answer itself says nothing of which they have made.
    """
    if not (topics := ruleset.standing_orders):
        return False

    def seen(battle: Any) -> object:
        outcome = if_legal(ruleset.play, battle, side, order, LooseDice(0))
        return outcome and (outcome.events, ruleset.decision(outcome.state))

    plain = without_standing_orders(ruleset, state, side.enemy)
    by_default = seen(plain)
    for topic in topics:
        for choice in list(topic.choices)[1:]:
            other = plain.copy()
            other.standing, _ = standing_orders.change(
                topics, plain.standing, side.enemy, None, SetStanding(topic.topic, choice)
            )
            if seen(other) != by_default:
                return True
    return False


def without_standing_orders(ruleset: Ruleset[Any], state: Any, side: Side) -> Any:
    """Put a side's standing orders back to their defaults, in a copy of the battle."""
    if not ruleset.standing_orders:
        return state
    owners = {str(side), *(unit.id for unit in state.units.values() if unit.side is side)}
    cleared = state.copy()
    cleared.standing = {
        key: choice for key, choice in state.standing.items() if key.split()[0] not in owners
    }
    return cleared
