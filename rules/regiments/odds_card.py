"""The odds between two units, in words."""

from collections.abc import Iterator

from rules.core.answers import Card, Odds
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.spread import Spread
from rules.core.words import number, percent
from rules.regiments import abilities, charges, odds, shooting
from rules.regiments.battle import Battle, Phase
from rules.regiments.effects import Trait
from rules.regiments.strikes import Strike
from rules.regiments.unit import Unit

Section = tuple[str, tuple[str, ...], str, Spread | None]
"""A heading, its lines, and the title and bars of a chart."""


def between(battle: Battle, viewer: Side | None, unit_name: str, target_name: str) -> Odds:
    unit = battle.find(unit_name, viewer)
    target = battle.find(target_name, unit.side.enemy)
    if battle.phase is Phase.DEPLOYMENT:
        raise Illegal("There are no odds until the armies are revealed.", "G14")
    if unit.side is target.side:
        raise Illegal(f"{unit.id} and {target.id} are on the same side.")
    sections = [*_from_afar(battle, unit, target), _hand_to_hand(battle, unit, target)]
    card = Card(f"{unit} against {target}", "", tuple(s[:2] for s in sections), unit.side)
    charts = [(title, spread) for *_, title, spread in sections if spread]
    return Odds(card, *(charts[0] if charts else ("", None)))


def toll(unit: Unit, fates: list[odds.Fate]) -> str:
    """Such as: loses 2.5 models. For a lone model, its wounds say more."""
    if unit.models > 1:
        return f"loses {number(odds.models_lost(unit, fates).mean)} models on average"
    return f"takes {number(sum(fate.chance * fate.wounds for fate in fates))} wounds on average"


def strike_toll(strike: Strike, target: Unit) -> str:
    any_wound = percent(strike.wounds.at_least(1))
    losses = toll(target, odds.fates(target, [strike]))
    return f"{target.id} {losses}. At least one wound: {any_wound}."


def fight_lines(fight: odds.Fight, side: Side) -> Iterator[str]:
    margin = fight.margin(side)
    yield (
        f"{side.label} wins the round {percent(margin.at_least(1))}, ties "
        f"{percent(margin.exactly(0))}, loses {percent(margin.at_most(-1))}."
    )
    for unit in fight.units:
        fate = [toll(unit, fight.fates[unit.id])]
        if (wiped_out := fight.wiped_out(unit)) >= 0.005:
            fate.append(f"wiped out {percent(wiped_out)}")
        never_breaks = unit.body.has(Trait.CRUMBLE)
        fate.append("never breaks" if never_breaks else f"breaks {percent(fight.breaks(unit))}")
        yield f"{unit}: {', '.join(fate)}."


def _from_afar(battle: Battle, unit: Unit, target: Unit) -> Iterator[Section]:
    strikes = {
        casting.ability.name: casting.strike(target)
        for casting in abilities.possible(battle, unit)
        if target in casting.targets
    }
    if weapon := unit.body.profile.weapon:
        try:
            strikes = {weapon.name: shooting.aim(battle, unit, target), **strikes}
        except Illegal as why:
            yield weapon.name, (f"No shot: {why.message}",), "", None
    for name, strike in strikes.items():
        if strike:
            yield (
                name,
                (strike_toll(strike, target),),
                f"{name}: wounds on {target.id}",
                strike.wounds,
            )


def _hand_to_hand(battle: Battle, unit: Unit, target: Unit) -> Section:
    caveat: tuple[str, ...] = ()
    if any(contact.enemy == target.id for contact in battle.contacts_of(unit)):
        heading, fight = "The next round", odds.Fight(battle, unit)
    elif why := unit.body.has(Trait.NO_CHARGING):
        return "Charge", (f"{unit.id} cannot charge ({why}).",), "", None
    else:
        declared = battle.charge_by(unit)
        edge = target.block.arc_of(unit.block.centre)
        try:
            mine = declared and declared.target == target.id
            edge = (declared if declared and mine else charges.measure(battle, unit, target)).edge
        except Illegal as why_not:
            caveat = (f"Not from here: {why_not.message}",)
        if target.fleeing:
            return "Charge", (*caveat, f"{target.id} is destroyed if it is caught."), "", None
        heading, fight = f"A charge on its {edge}", odds.if_charged(battle, unit, target, edge)
    lines = (*fight_lines(fight, unit.side), *caveat)
    return heading, lines, f"{unit.side.label} wins the round by", fight.margin(unit.side)
