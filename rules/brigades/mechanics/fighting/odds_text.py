"""The odds of shots and fights, in words. They come from the strikes that are really rolled."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.brigades.battle import Battle
from rules.brigades.mechanics.fighting import fight_odds, targets
from rules.brigades.mechanics.fighting.fight_odds import Arrival, RoundOdds
from rules.brigades.mechanics.fighting.melee import Round
from rules.brigades.mechanics.fighting.strikes import Strike, hits_on
from rules.brigades.mechanics.movement import charges
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.mechanics.movement.moves import Move
from rules.brigades.unit import Unit
from rules.core.chance.distribution import Distribution
from rules.core.sides import Side
from rules.core.text.words import listing, number, percent


def on_average(hits: Distribution) -> str:
    mean = number(hits.mean)
    return f"{mean} {'hit' if mean == '1' else 'hits'} on average"


def toll(target: Unit, hits: Distribution) -> str:
    stand = hits.at_least(target.stand_hits - target.hits)
    loss = f"loses a stand {percent(stand)} of the time" if stand else "cannot lose a stand"
    text = f"{target.id} takes {on_average(hits)}, and {loss}"
    wiped_out = hits.at_least(target.stamina)
    return text + (f" (wiped out {percent(wiped_out)})." if wiped_out >= 0.005 else ".")


def of_volley(battle: Battle, volley: Sequence[Strike]) -> Iterator[str]:
    yield from (f"{strike.title}. Hits on {strike.hit.target}+." for strike in volley)
    for target in battle.each(dict.fromkeys(strike.target for strike in volley)):
        yield toll(target, hits_on(target, volley))


def chances(margin: Distribution, side: Side) -> str:
    return (
        f"{side.label} wins the round {percent(margin.at_least(1))}, draws "
        f"{percent(margin.exactly(0))}, loses {percent(margin.at_most(-1))}."
    )


def of_round(units: Iterable[Unit], odds: RoundOdds, side: Side) -> Iterator[str]:
    yield chances(odds.margin, side)
    for unit in units:
        if (hits := odds.hits.get(unit.id)) and hits.highest:
            yield toll(unit, hits)


def of_next_round(battle: Battle, unit: str, side: Side) -> Iterator[str]:
    """Describe the odds of the next round that a unit is in."""
    combat = Round.around(battle, unit, targets.known_to(battle, side))
    return of_round(combat.units, RoundOdds.of(combat, side), side)


def of_arrival(ends: Sequence[Arrival], unit: str) -> Iterator[str]:
    """Describe the odds of the round that a move leads to, with and without shots at it."""
    battle, side = ends[0].battle, Side.of(unit)
    yield from of_round(battle.troops(), fight_odds.after(ends, unit), side)
    engagement = battle.layout.engagement_of(unit)
    if shooters := {s.unit: None for end in ends for s in end.shots if s.target in engagement}:
        unopposed = fight_odds.after([replace(end, shots=()) for end in ends], unit)
        yield (
            f"That allows for {listing(shooters)} shooting at the charge. "
            f"With no shots, {side.label} wins {percent(unopposed.wins)}."
        )


def edges(battle: Battle, charge: ChargeMove) -> str:
    """Name the edge that a charge meets, or the two that a die will choose between."""
    other = charges.other_zone(battle, charge)
    return f"{charge.edge} or {other.edge}" if other else charge.edge


def of_moves(ends: Sequence[Arrival], moves: Sequence[Move]) -> Iterator[str]:
    """Describe the odds of each fight that moves lead to, for the first unit to get there."""
    layout = ends[0].battle.layout
    leads = {layout.engagement_of(move.unit): move.unit for move in reversed(moves)}
    for engagement, unit in reversed(leads.items()):
        yield from of_arrival(ends, unit) if engagement else ()


def flagged(label: str, lost: Sequence[str]) -> str:
    """Put a warning at the start of a label, since a long label is cut short on its button."""
    return f"⚠ {listing(lost)} would be destroyed: {label}" if lost else label
