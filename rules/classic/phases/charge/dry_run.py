"""What a preview says of the charges in an order. The Movement phase can have charges too."""

from collections.abc import Iterator, Sequence

from rules.classic.battle import Battle
from rules.classic.mechanics import charges, missiles, running
from rules.classic.mechanics.charge_odds import ChargeOdds
from rules.classic.phases.turn_phase import Given
from rules.classic.unit import Unit
from rules.classic.views.odds import charge_lines
from rules.core.table.geometry import Edge
from rules.core.text.words import listing


def odds(given: Given) -> Iterator[str]:
    for charge in given.charges:
        yield from charge_lines(ChargeOdds(given.battle, charge))
        battle, target = given.battle, given.battle.units[charge.target]
        flight = running.way(battle, target, battle.charges)
        if flight and charges.arrives(battle, charge):
            fate = (
                "still catches it" if running.is_caught(battle, charge, flight) else "falls short"
            )
            yield f"If {target.id} runs away instead, {charge.charger} {fate}."


def sides_taken(before: Battle, given: Given, others: Sequence[Unit]) -> Iterator[str]:
    """Say which other units could have charged the same side of a target, and now cannot."""
    for charge in given.charges:
        theirs = (charges.reaching(before, unit, before.units[charge.target]) for unit in others)
        if rivals := [each.charger for each in theirs if each and each.edge is charge.edge]:
            side = f"{charge.target}'s {charge.edge}"
            yield f"{charge.charger} takes {side}, so {listing(rivals)} cannot charge it."


def cautions(given: Given) -> Iterator[str]:
    battle = given.battle
    for charge in given.charges:
        if not charges.arrives(battle, charge):
            yield f"{charge.charger} will fall short, and be unformed"
        elif not ChargeOdds(battle, charge).arrives:
            yield f"{charge.charger} will find no room beside the other chargers, and be unformed"
        elif charge.edge is Edge.FRONT and battle.engaged(battle.units[charge.target]):
            yield f"{charge.target} is already fighting"


def likely_losses(given: Given) -> Iterator[str]:
    for charge in given.charges:
        if ChargeOdds(given.battle, charge).deadly:
            yield f"{charge.charger} will probably be destroyed"


def shots_given_up(given: Given) -> Iterator[str]:
    """Name the units that lose a shot, if the order ends the turn before the Shooting phase."""
    battle = given.battle
    for unit in battle.army(battle.to_act) if battle.resting else ():
        if missiles.has_a_shot(battle, unit):
            yield f"{unit.id} has a shot"
