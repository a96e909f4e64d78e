"""Works out which units each step of an order is for. One step may be for a whole brigade."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.brigades.battle import Battle
from rules.brigades.unit import Unit
from rules.brigades.verbs import FALL_BACK, FIGHT, FOLLOW, PRESS_ON, PURSUE, Ambush, Back, By, Fire
from rules.brigades.vocabulary import BuiltIn
from rules.core.orders.order import Order
from rules.core.orders.steps import END_TURN, HOLD, PASS, Step, Use
from rules.core.refusals import Illegal, Malformed, OutOfTurn
from rules.core.sides import Side
from rules.core.text.names import plain

THE_REST = ("the rest", "all", "everyone")
CHARACTERS = ("characters", "all characters")


@dataclass(frozen=True)
class Instruction:
    """A step, with the ids of the units that it is for."""

    units: tuple[str, ...]
    """This is empty for a step that is for the whole army."""
    step: Step
    by: str | None = None
    """The player has named this character to give the order."""
    shares_roll: bool = False
    """The step began with `with`, and so shares the Command roll of the step before it."""

    @property
    def leader(self) -> str | None:
        return self.units[0] if self.units else None

    def only_unit(self, battle: Battle, example: str) -> Unit:
        if not self.units:
            raise Malformed(f"Start with the unit, as in `{example}`.")
        if len(self.units) > 1:
            raise Illegal(f"That order is for one unit at a time, as in `{example}`.", "C15")
        return battle.units[self.units[0]]


def order_for(units: Iterable[Unit], *steps: Step) -> Order:
    return Order.to(" ".join(unit.id for unit in units), *steps)


def read(battle: Battle, side: Side, order: Order) -> list[Instruction]:
    given: list[Instruction] = []
    for index, clause in enumerate(order):
        subject, step, by = clause.subject or "", clause.step, None
        if subject.startswith("with ") and not index:
            raise Malformed(
                "`with` adds to the step before it, in the same order. A plan cannot hold it."
            )
        shares_roll = subject.startswith("with ") and subject != order[index - 1].subject
        subject = subject.removeprefix("with ")
        if isinstance(step, By):
            by, step = _own(battle, side, step.character).id, step.step
        if named := re.fullmatch(r"(.+?) orders? (.+)", subject):
            subject, by = named[2], _own(battle, side, named[1]).id
        if subject in ("", *THE_REST, *CHARACTERS):
            units = _implied(battle, side, subject, step)
        else:
            units = [_own(battle, side, name) for name in names_in(battle, subject)]
        for unit in units:
            _require_arrived(unit, step)
        given.append(Instruction(tuple(dict.fromkeys(u.id for u in units)), step, by, shares_roll))
    # A unit takes all of its orders from one character (C14), so `by` covers its earlier steps.
    named_for = {id: each.by for each in given if each.by for id in each.units}
    return [
        replace(each, by=each.by or next(filter(None, map(named_for.get, each.units)), None))
        for each in given
    ]


def names_in(battle: Battle, text: str) -> list[str]:
    """Split a list of units, such as "R1 R2", "R1, R2 and R3" or "pikes and bows"."""
    if any(text == unit.name.casefold() for unit in battle.units.values()):
        return [text]
    parts = re.split(r" *(?:[,+&]|\band\b) *| (?=[RBrb][0-9]+\b)", text)
    return [part for part in parts if part] or [text]


def _implied(battle: Battle, side: Side, subject: str, step: Step) -> list[Unit]:
    """Find the units for a step that names none. A bare answer is for those who were asked."""
    if step == HOLD and subject in CHARACTERS:
        return battle.characters(side)
    if isinstance(step, Use) and not subject:
        said = plain(step.ability)
        items = ((u, rule) for u in battle.army(side) for rule in u.sheet.announced_rules)
        return [unit for unit, rule in items if said in plain(rule.name)]
    if battle.aftermath and (step in (HOLD, PURSUE, PRESS_ON, FALL_BACK) or isinstance(step, Back)):
        asked = battle.aftermath.winners
    elif not subject and step not in (PASS, END_TURN, FOLLOW, FIGHT) and not isinstance(step, Fire):
        asked = battle.faltering
    else:
        asked = ()
    units = [unit for unit in battle.each(asked) if unit.side is side]
    if step == HOLD and not (subject or units):
        raise Malformed(f"Say who holds, as in `{side.unit_id(1)} hold`. `pass` ends the phase.")
    return units


def _require_arrived(unit: Unit, step: Step) -> None:
    if unit.hidden and unit.has(BuiltIn.SUMMONED):
        raise Illegal(f"{unit} has yet to be summoned.", "C47")
    if unit.hidden and not (isinstance(step, Ambush) or step == HOLD):
        how = f"`{unit.id} ambush at x,y`"
        raise Illegal(f"{unit} waits in ambush. Bring it on with {how} in a Command phase.")


def _own(battle: Battle, side: Side, name: str) -> Unit:
    unit = battle.find(name, side)
    if unit.side is not side:
        raise OutOfTurn(f"{unit} is {unit.side.label}'s, and {side.label} is to act.")
    if unit.absent:
        raise Illegal(f"{unit} is off the table.", "C10")
    return unit
