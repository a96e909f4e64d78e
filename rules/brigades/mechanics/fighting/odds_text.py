"""The odds of shots and fights, in words. They come from the strikes that are really rolled."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.brigades.battle import Battle, PhaseName
from rules.brigades.mechanics.fighting import fight_odds, volleys
from rules.brigades.mechanics.fighting.fight_odds import Arrival, Prospect
from rules.brigades.mechanics.fighting.melee import Round
from rules.brigades.mechanics.fighting.strikes import Strike, hits_on
from rules.brigades.mechanics.movement import charge_plans, charges
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.mechanics.table import shapes
from rules.brigades.phases.shooting import magic
from rules.brigades.unit import Impetus, Unit
from rules.core.chance.distribution import Distribution
from rules.core.game.answers import Card, Odds
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.terrain import Table
from rules.core.text.words import listing, number, percent

Section = tuple[str, tuple[str, ...], str, Distribution | None]
"""A heading, its lines, and the title and bars of a chart."""


def between(battle: Battle, viewer: Side | None, unit_name: str, target_name: str) -> Odds:
    unit = battle.present(unit_name, viewer)
    target = battle.present(target_name, unit.side.enemy)
    if unit.side is target.side:
        raise Illegal(f"{unit.id} and {target.id} are on the same side.")
    if target.is_character:
        raise Illegal(f"{target} is a character, and cannot be a target.", "C42")
    sections = list(_from_afar(battle, unit, target))
    if not unit.is_character:
        sections.append(_hand_to_hand(battle, unit, target))
    if not sections:
        raise Illegal(f"{unit} has no way to harm {target.id}, except by joining a unit.", "C42")
    card = Card(f"{unit} against {target}", "", tuple(s[:2] for s in sections), unit.side)
    charts = [(title, spread) for *_, title, spread in sections if spread]
    return Odds(card, *(charts[0] if charts else ("", None)))


def on_average(hits: Distribution) -> str:
    mean = number(hits.mean)
    return f"{mean} {'hit' if mean == '1' else 'hits'} on average"


def toll(target: Unit, hits: Distribution) -> str:
    stand = hits.at_least(target.profile.hits - target.hits)
    loss = f"loses a stand {percent(stand)} of the time" if stand else "cannot lose a stand"
    text = f"{target.id} takes {on_average(hits)}, and {loss}"
    wiped_out = hits.at_least(target.stamina)
    return text + (f" (wiped out {percent(wiped_out)})." if wiped_out >= 0.005 else ".")


def volley_lines(battle: Battle, volley: Sequence[Strike]) -> Iterator[str]:
    yield from (f"{strike.title}. Hits on {strike.hit.target}+." for strike in volley)
    for target in battle.each(dict.fromkeys(strike.target for strike in volley)):
        yield toll(target, hits_on(target, volley))


def chances(margin: Distribution, side: Side) -> str:
    return (
        f"{side.label} wins the round {percent(margin.at_least(1))}, draws "
        f"{percent(margin.exactly(0))}, loses {percent(margin.at_most(-1))}."
    )


def round_lines(units: Iterable[Unit], prospect: Prospect, side: Side) -> Iterator[str]:
    yield chances(prospect.margin, side)
    for unit in units:
        if (hits := prospect.hits.get(unit.id)) and hits.highest:
            yield toll(unit, hits)


def fight_lines(battle: Battle, unit: str, side: Side) -> Iterator[str]:
    """The odds of the next round that a unit is in."""
    bout = round_of(battle, unit)
    return round_lines(bout.units, Prospect.of(bout, side), side)


def arrival_lines(ends: Sequence[Arrival], unit: str) -> Iterator[str]:
    """The odds of the round that a move leads to, whether or not the enemy shoots at it."""
    battle, side = ends[0].battle, Side.of(unit)
    yield from round_lines(battle.troops(), fight_odds.after(ends, unit), side)
    engagement = battle.layout.engagement_of(unit)
    if shooters := {s.unit: None for end in ends for s in end.shots if s.target in engagement}:
        unopposed = fight_odds.after([replace(end, shots=()) for end in ends], unit)
        yield (
            f"That allows for {listing(shooters)} shooting at the charge. "
            f"With no shots, {side.label} wins {percent(unopposed.wins)}."
        )


def edges(battle: Battle, charge: ChargeMove) -> str:
    """The edge that a charge meets, or the two that a die will choose between."""
    other = charges.other_zone(battle, charge)
    return f"{charge.edge} or {other.edge}" if other else charge.edge


def round_of(battle: Battle, unit: str) -> Round:
    return Round.of(battle, battle.layout.engagement_of(unit))


def head_on(unit: Unit, target: Unit) -> Round:
    """A charge on open ground, with both in line."""
    pair = {each.id: each.copy() for each in (unit, target)}
    for each, facing in zip(pair.values(), (0, 180), strict=True):
        each.footprint = shapes.arrayed(
            Point(50, 50), facing, each.size, len(each.roles), shapes.Formation.LINE
        )
    pair[unit.id].impetus, pair[target.id].impetus = Impetus((target.id,), bonus=True), Impetus()
    field = Battle(Table(name="", width=100, depth=100), {}, pair, phase=PhaseName.COMBAT)
    return round_of(field, unit.id)


def _from_afar(battle: Battle, unit: Unit, target: Unit) -> Iterator[Section]:
    battle = battle.copy()
    unit, target = battle.units[unit.id], battle.units[target.id]
    unit.acted = False
    spells = {
        c.spell.capitalize(): c.strikes
        for aim, c in magic.possible(battle, unit)
        if aim == target.id
    }
    for spell, blows in spells.items():
        hits, cast = hits_on(target, blows), magic.CASTING.chance
        if blows:
            yield (
                spell,
                (f"It is cast {percent(cast)} of the time. If so, {toll(target, hits)}",),
                f"{spell}: hits on {target.id}",
                hits,
            )
    if volleys.guns(unit):
        try:
            volley = volleys.volley(battle, unit, target)
        except Illegal as why:
            yield "Shooting", (f"No shot: {why.message}",), "", None
        else:
            yield (
                "Shooting",
                tuple(volley_lines(battle, volley)),
                f"Hits on {target.id}",
                hits_on(target, volley),
            )


def _hand_to_hand(battle: Battle, unit: Unit, target: Unit) -> Section:
    side, title = unit.side, f"{unit.side.label} wins the round by"
    if target.id in battle.layout.engagement_of(unit.id):
        margin = round_of(battle, unit.id).margin(side)
        return "The next round", tuple(fight_lines(battle, unit.id, side)), title, margin
    try:
        if battle.engaged(unit):
            raise Illegal(f"{unit.id} is engaged.")
        charge = charge_plans.plan(battle, unit, target)
    except Illegal as why:
        bout = head_on(unit, target)
        prospect = Prospect.of(bout, side)
        lines = *round_lines(bout.units, prospect, side), f"Not from here: {why.message}"
        return "A charge head on, in the open", lines, title, prospect.margin
    ends = fight_odds.arrivals(battle, [charge])
    heading, margin = (
        f"A charge on its {edges(battle, charge)}",
        fight_odds.after(ends, unit.id).margin,
    )
    return heading, tuple(arrival_lines(ends, unit.id)), title, margin
