"""The odds of shots and fights, in words. They come from the strikes that are really rolled."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add

from rules.brigades import assaults, charges, magic, shapes, shooting
from rules.brigades.battle import Battle, Phase, Referee
from rules.brigades.charges import Charge
from rules.brigades.drafts import NO_DICE
from rules.brigades.melee import Round
from rules.brigades.strikes import Strike
from rules.brigades.unit import Impetus, Unit
from rules.core.answers import Card, Odds
from rules.core.geometry import Point
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.spread import Spread
from rules.core.terrain import Table
from rules.core.words import number, percent

Section = tuple[str, tuple[str, ...], str, Spread | None]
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


def hits_on(target: Unit, volley: Sequence[Strike]) -> Spread:
    spreads = (strike.hits for strike in volley if strike.target == target.id)
    return reduce(add, spreads, Spread.certain(0)).map(lambda hits: min(hits, target.stamina))


def toll(target: Unit, hits: Spread) -> str:
    stand = hits.at_least(target.profile.hits - target.hits)
    text = (
        f"{target.id} takes {number(hits.mean)} hits on average, and loses a stand {percent(stand)}"
    )
    wiped_out = hits.at_least(target.stamina)
    return text + (f" (wiped out {percent(wiped_out)})." if wiped_out >= 0.005 else ".")


def volley_lines(battle: Battle, volley: Sequence[Strike]) -> Iterator[str]:
    yield from (f"{strike.title}, hitting on {strike.hit.target}+." for strike in volley)
    for target in battle.each(dict.fromkeys(strike.target for strike in volley)):
        yield toll(target, hits_on(target, volley))


def round_lines(bout: Round, side: Side) -> Iterator[str]:
    margin = bout.margin(side)
    yield (
        f"{side.label} wins the round {percent(margin.at_least(1))}, draws "
        f"{percent(margin.exactly(0))}, loses {percent(margin.at_most(-1))}."
    )
    struck = {strike.target for strike in bout.strikes}
    yield from (toll(unit, bout.hits_on(unit)) for unit in bout.units if unit.id in struck)


def round_of(battle: Battle, unit: str) -> Round:
    return Round.of(battle, battle.layout.engagement_of(unit))


def if_charged(battle: Battle, charge: Charge) -> Round:
    trial = battle.copy()
    assaults.arrive(Referee(trial, NO_DICE), charge)
    return round_of(trial, charge.unit)


def head_on(unit: Unit, target: Unit) -> Round:
    """A charge on open ground, with both in line."""
    pair = {each.id: each.copy() for each in (unit, target)}
    for each, facing in zip(pair.values(), (0, 180), strict=True):
        each.footprint = shapes.arrayed(
            Point(50, 50), facing, each.size, len(each.roles), shapes.Formation.LINE
        )
    pair[unit.id].impetus, pair[target.id].impetus = Impetus((target.id,), bonus=True), Impetus()
    field = Battle(Table(name="", width=100, depth=100), {}, pair, phase=Phase.COMBAT)
    return round_of(field, unit.id)


def _from_afar(battle: Battle, unit: Unit, target: Unit) -> Iterator[Section]:
    battle = battle.copy()
    unit, target = battle.units[unit.id], battle.units[target.id]
    unit.acted = False
    volleys = {
        c.spell.capitalize(): c.strikes
        for aim, c in magic.possible(battle, unit)
        if aim == target.id
    }
    for spell, blows in volleys.items():
        hits, cast = hits_on(target, blows), magic.CASTING.chance
        if blows:
            yield (
                spell,
                (f"It is cast {percent(cast)} of the time. If so, {toll(target, hits)}",),
                f"{spell}: hits on {target.id}",
                hits,
            )
    if shooting.guns(unit):
        try:
            volley = shooting.volley(battle, unit, target)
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
    notes: list[str] = []
    if target.id in battle.layout.engagement_of(unit.id):
        heading, bout = "The next round", round_of(battle, unit.id)
    else:
        try:
            if battle.engaged(unit):
                raise Illegal(f"{unit.id} is engaged.")
            charge = charges.plan(battle, unit, target)
        except Illegal as why:
            heading, bout = "A charge head on, in the open", head_on(unit, target)
            notes.append(f"Not from here: {why.message}")
        else:
            heading, bout = f"A charge on its {charge.edge}", if_charged(battle, charge)
            notes += closing_fire_lines(battle, charge)
    lines = (*round_lines(bout, unit.side), *notes)
    return heading, lines, f"{unit.side.label} wins the round by", bout.margin(unit.side)


def closing_fire_lines(battle: Battle, charge: Charge) -> list[str]:
    """Standing orders are secret, so this takes it that the enemy shoots."""
    battle = battle.copy()
    battle.standing = {}
    shots = assaults.closing_fire(battle, charge)
    unit = battle.units[charge.unit]
    return [f"Before that it may be shot at: {toll(unit, hits_on(unit, shots))}"] if shots else []
