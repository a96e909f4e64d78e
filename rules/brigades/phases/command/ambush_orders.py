"""The order that brings units out of ambush. It is given to a point, from any distance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics.instructions import Instruction, order_for
from rules.brigades.mechanics.movement import characters
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.mechanics.table.shapes import SKIN
from rules.brigades.phases.command import commanders, dry_run, order_aids, order_rolls
from rules.brigades.phases.command.activations import Activation, Authority
from rules.brigades.phases.common import reported
from rules.brigades.special import ambush, company
from rules.brigades.unit import Unit
from rules.brigades.verbs import Ambush
from rules.brigades.vocabulary import BuiltIn
from rules.core.chance.events import Declared, Moved
from rules.core.game.answers import Action, DryRun, Option
from rules.core.refusals import Illegal, Malformed, if_legal
from rules.core.table.geometry import Block
from rules.core.text.words import percent

_MOST_OFFERS = 4


@dataclass(frozen=True)
class Springing:
    """An order to come on, and where it would put each of its units."""

    order: Activation
    places: tuple[Footprint, ...]


def is_open(battle: Battle, unit: Unit) -> bool:
    waits = unit.hidden and not unit.has(BuiltIn.SUMMONED)
    return waits and not unit.finished and bool(_able(battle, [unit]))


def plan(battle: Battle, given: Instruction) -> Springing:
    step, units = given.step, [battle.units[id] for id in given.units]
    assert isinstance(step, Ambush)
    if not units:
        raise Malformed(f"Start with the unit, as in `{battle.to_act.unit_id(1)} {step}`.")
    ambush.require_company(units)
    if tried := next((unit for unit in units if unit.finished), None):
        raise Illegal(f"{tried.id} cannot try to come on again this turn.", "C14")
    if why := company.bar_to_brigade(units):
        raise why
    places = ambush.places(battle, units, step.at, step.facing)
    if not (able := [each for each in _able(battle, units) if given.by in (None, each.id)]):
        who = f"{given.by} can give no such order" if given.by else "No character has any orders"
        raise Illegal(f"{who} now.", "C14")
    at_the_point = [unit.copy() for unit in units]
    for each in at_the_point:
        each.footprint = Footprint((Block(step.at, 0, SKIN, SKIN),))
    character = commanders.likeliest(battle, able, at_the_point)
    nerve = commanders.nerve(battle, character, at_the_point)
    rescue = order_aids.rescue(battle, nerve, character, units[0])
    order = Activation(given.units, (), Authority.ORDER, character.id, nerve, rescue)
    return Springing(order, tuple(places))


def give(referee: Referee, springing: Springing) -> None:
    battle, order = referee.battle, springing.order
    assert order.commander
    assert order.nerve
    character, units = battle.units[order.commander], [battle.units[id] for id in order.units]
    if last := commanders.superseded(battle, character.id):
        referee.note(f"{last} gives no more orders this turn.")
    text = order_rolls.heading(battle, order)
    referee.record(Declared(action="order", unit=character.id, text=text))
    _begin(battle, springing)
    if order_aids.roll(referee, order.nerve, character, units[0]):
        referee.note("The ambush waits, and may try again next turn.")
        referee.note(order_rolls.end_orders(battle, character, units))
    else:
        _come_on(referee, springing)


def preview(referee: Referee, springing: Springing) -> DryRun[Battle]:
    battle, order = referee.battle, springing.order
    before = battle.copy()
    _begin(battle, springing)
    _come_on(referee, springing)
    lines = dry_run.of_ambush(before, order, reported(referee), battle)
    return DryRun(battle, order.units[0], lines, dry_run.cautions_of(before, [order]))


def offers(battle: Battle, unit: Unit) -> Iterator[Option]:
    def options() -> Iterator[Option]:
        for where, point in ambush.likely_points(battle, unit.side):
            if springing := if_legal(plan, battle, Instruction((unit.id,), Ambush(point))):
                label = f"Come on {where}, {point} · order {percent(springing.order.chance)}"
                yield Option(Action.MOVE, order_for([unit], Ambush(point)), label)

    return islice(options(), _MOST_OFFERS)


def _able(battle: Battle, units: Sequence[Unit]) -> list[Unit]:
    free = (each for each in battle.characters(units[0].side) if not each.finished)
    return [each for each in free if not any(company.bar_to_order(each, u) for u in units)]


def _begin(battle: Battle, springing: Springing) -> None:
    order = springing.order
    assert order.commander
    battle.faltering = battle.followers = ()
    commanders.begin(battle, battle.units[order.commander], [battle.units[i] for i in order.units])


def _come_on(referee: Referee, springing: Springing) -> None:
    for id, place in zip(springing.order.units, springing.places, strict=True):
        unit = referee.battle.units[id]
        unit.footprint, unit.hidden = place, False
        text = f"{unit} comes out of ambush at {place.centre}."
        referee.record(
            Moved(unit=id, how="ambush", to=place.centre, facing=place.facing, text=text)
        )
        characters.displace(referee, unit, ())
