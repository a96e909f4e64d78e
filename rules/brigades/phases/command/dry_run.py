"""What an order gives up, or puts at risk, in the words of its preview."""

from collections.abc import Iterator, Sequence

from rules.brigades import turns
from rules.brigades.battle import Battle, PhaseName
from rules.brigades.mechanics.fighting import fight_odds
from rules.brigades.phases.combat import rounds
from rules.brigades.phases.command import commanders, initiative
from rules.brigades.phases.command.activations import Activation, Authority
from rules.brigades.profiles import Kind
from rules.core.sides import Side
from rules.core.text.words import listing


def of_order(battle: Battle, order: Activation) -> Iterator[str]:
    """Whose turn it ends, whether it is obeyed or not (C14)."""
    if not order.commander:
        return
    if last := commanders.superseded(battle, order.commander):
        yield f"{last} will give no more orders this turn."
    behind = commanders.left_behind(battle, battle.each(order.units))
    if ids := [u.id for u in behind if u.id not in order.units and not commanders.unfit(battle, u)]:
        yield f"{listing(ids)} will take no more orders this turn."


def of_failure(battle: Battle, order: Activation) -> str:
    """What follows if a character's order is not obeyed."""
    if battle.units[order.commander or ""].kind is Kind.GENERAL:
        waiting = [id for id in able(battle) if id not in order.units]
        text = "If the general fails, nobody gives another order this turn"
        text += f", and {listing(waiting)} will stay put." if waiting else "."
    else:
        text = f"If it fails, {order.commander} gives no more orders this turn."
    first = not battle.units[order.units[0]].orders
    return text + (f" {listing(order.units)} may still go at half pace." if first else "")


def of_chances(battle: Battle, planned: Sequence[Activation]) -> Iterator[str]:
    """The moves that need no order, and are lost by not being taken first."""
    moving = {id for order in planned for id in order.units}
    others = [unit for unit in battle.troops(battle.to_act) if unit.id not in moving]
    following = [unit.id for unit in others if turns.may_follow(battle, unit)]
    if following and planned[0].warrant is not Authority.FOLLOWING:
        yield f"{listing(following)} will lose the chance to follow the last charge."
    homing = [unit.id for unit in others if initiative.may_home(battle, unit)]
    if homing and any(order.commander for order in planned):
        yield f"{listing(homing)} will lose the chance to home back."


def of_initiative(battle: Battle, but_for: Sequence[str]) -> Iterator[str]:
    for unit in battle.troops(battle.to_act):
        if unit.id not in but_for and initiative.provocations(battle, unit):
            yield f"{unit.id} will lose its initiative"


def of_half_pace(battle: Battle, but_for: Sequence[str] = ()) -> Iterator[str]:
    if losing := [id for id in battle.faltering if id not in but_for]:
        yield f"{listing(losing)} will lose the move at half pace"


def of_the_turn(battle: Battle) -> Iterator[str]:
    """A warning, if the end of this phase leaves nothing to do in the rest of the turn."""
    trial = battle.copy()
    turns.turn_page(trial)
    while trial.phase is not PhaseName.COMBAT:
        if turns.on_offer(trial):
            return
        turns.turn_page(trial)
    if not rounds.due(trial):
        ended = "the battle" if turns.is_last(battle) else "your turn"
        yield f"Nothing else is left to do, so that ends {ended}."


def able(battle: Battle) -> list[str]:
    """Those who could still act in this phase."""
    return [unit.id for unit in battle.army(battle.to_act) if turns.can_act(battle, unit)]


def certain_losses(battle: Battle, side: Side, units: Sequence[str]) -> list[str]:
    """Those of a side whom the fights that some units are in would destroy, whatever the dice."""
    hosts = (unit.joined or unit.id for unit in battle.each(units))
    fights = dict.fromkeys(filter(None, map(battle.layout.engagement_of, hosts)))
    return [id for fight in fights for id in fight_odds.doomed(battle, side, fight)]


def flagged(label: str, lost: Sequence[str]) -> str:
    """The warning leads, as a long label is cut short on its button."""
    return f"⚠ {listing(lost)} would be destroyed: {label}" if lost else label
