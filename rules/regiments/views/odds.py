"""The card that `/odds` shows for two units."""

from collections.abc import Iterator

from rules.core.chance.distribution import Distribution
from rules.core.game.answers import Card, Odds
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from rules.regiments.battle import Battle, DeclaredCharge, PhaseName
from rules.regiments.mechanics import abilities, after_charges, charges, shooting
from rules.regiments.mechanics.after_charges import AfterCharges, Answer
from rules.regiments.mechanics.odds import Fight
from rules.regiments.mechanics.strikes import Strike
from rules.regiments.unit import Unit
from rules.regiments.views import odds_words
from rules.regiments.vocabulary import Trait

Section = tuple[str, tuple[str, ...], str, Distribution | None]
"""A section is a heading, its lines, and the title and bars of a chart."""


def between(battle: Battle, viewer: Side | None, unit_name: str, target_name: str) -> Odds:
    unit = battle.find(unit_name, viewer)
    target = battle.find(target_name, unit.side.enemy)
    if battle.phase is PhaseName.DEPLOYMENT:
        raise Illegal("There are no odds until the armies are revealed.", "G14")
    if unit.side is target.side:
        raise Illegal(f"{unit.id} and {target.id} are on the same side.")
    sections = [*_ranged(battle, unit, target), *_hand_to_hand(battle, viewer, unit, target)]
    card = Card(f"{unit} against {target}", "", tuple(s[:2] for s in sections), unit.side)
    charts = [(title, spread) for *_, title, spread in sections if spread]
    return Odds(card, *(charts[0] if charts else ("", None)))


def _ranged(battle: Battle, unit: Unit, target: Unit) -> Iterator[Section]:
    for shooter in unit.shooters:
        assert shooter.profile.weapon
        whose = "" if shooter == unit.body else f"{shooter.profile.name}'s "
        name = whose + shooter.profile.weapon.name
        try:
            yield _strike(name, shooting.aim(battle, shooter, target), target)
        except Illegal as why:
            yield name, (f"No shot: {why.message}",), "", None
    for casting in abilities.possible(battle, unit.fighters):
        if casting.ability.hits and target in casting.targets:
            strike = casting.strikes()[casting.targets.index(target)]
            yield _strike(casting.ability.name, strike, target)


def _strike(name: str, strike: Strike, target: Unit) -> Section:
    losses = odds_words.strike_losses(strike, target)
    return name, (losses,), f"{name}: wounds on {target.id}", strike.wounds


def _hand_to_hand(
    battle: Battle, viewer: Side | None, unit: Unit, target: Unit
) -> Iterator[Section]:
    """Show the real fight if one is under way or can be declared now, or else a later turn's."""
    if battle.phase is PhaseName.CHARGE and not battle.reacting:
        charge = if_legal(charges.plan, battle, unit, target)
        battle = after_charges.declared(battle, charge) if charge else battle
    for charger, charged in ((unit, target), (target, unit)):
        if (charge := battle.charge_by(charger)) and charge.target == charged.id:
            yield from _declared(battle, viewer, charge, unit.side)
            return
    if fight := AfterCharges(battle, viewer).fight(unit, target):
        yield _fight("The next round", fight, unit, target)
    elif why := unit.body.has(Trait.NO_CHARGING):
        yield "Charge", (f"{unit.id} cannot charge ({why}).",), "", None
    else:
        yield from _later(battle, viewer, unit, target)


def _declared(
    battle: Battle, viewer: Side | None, charge: DeclaredCharge, side: Side
) -> Iterator[Section]:
    charger, target = battle.units[charge.charger], battle.units[charge.target]
    own, enemy = (charger, target) if charger.side is side else (target, charger)
    answer = battle.charge_by(target)
    whose = "its" if charger is own else f"{target.id}'s"
    first = "Front to front" if answer else f"A charge on {whose} {charge.edge}"
    for given, after in after_charges.of_answers(battle, target, viewer):
        heading = first if given is Answer.HOLD else f"If {target.id} {given}"
        if fight := after.fight(charger, target):
            yield _fight(heading, fight, own, enemy)
        else:
            yield heading, tuple(odds_words.outcome_lines(after, charger, target, side)), "", None


def _later(battle: Battle, viewer: Side | None, unit: Unit, target: Unit) -> Iterator[Section]:
    try:
        edge, caveat = charges.measure(battle, unit, target).edge, []
    except Illegal as why:
        edge, caveat = target.block.arc_of(unit.block.centre), [f"Not from here: {why.message}"]
    if target.fleeing:
        yield "Charge", (*caveat, f"{target.id} is destroyed if it is caught."), "", None
        return
    held = after_charges.supposing(battle, unit, target, edge, viewer)
    yield _fight(f"A charge on its {edge}", held, unit, target, *caveat)
    could_answer = edge is Edge.FRONT if caveat else if_legal(charges.measure, battle, target, unit)
    if could_answer and charges.can_charge(battle, target):
        met = after_charges.supposing(battle, unit, target, edge, viewer, met=True)
        yield _fight(f"If {target.id} {Answer.COUNTER}", met, unit, target)


def _fight(heading: str, fight: Fight, unit: Unit, enemy: Unit, *caveat: str) -> Section:
    lines = (*odds_words.fight_lines(fight, unit.side, unit, enemy), *caveat)
    return heading, lines, f"{unit.side.label} wins the round by", fight.margin(unit.side)
