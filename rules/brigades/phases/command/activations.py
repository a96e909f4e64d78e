"""Works out the activations that a line of steps amounts to, as if every order were obeyed.

Steps that fit into one move share one activation. Any other step needs another, and another roll.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from rules.brigades.battle import Battle, PhaseName, Referee
from rules.brigades.mechanics.instructions import Instruction
from rules.brigades.mechanics.movement import charges, destinations
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.mechanics.movement.moves import Move
from rules.brigades.mechanics.table.footprints import merged
from rules.brigades.mechanics.table.shapes import TOUCH
from rules.brigades.phases.command import commanders, initiative, order_aids
from rules.brigades.phases.command.commanders import OutOfCommandRange
from rules.brigades.phases.command.parts import Part, dry_run_move
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.verbs import Support
from rules.brigades.vocabulary import BuiltIn
from rules.core.chance.checks import Nerve
from rules.core.orders.steps import Charge, GoTo, Step
from rules.core.refusals import Illegal, Malformed, if_legal
from rules.core.text.words import listing

STEPS = (*destinations.STEPS, GoTo, Charge, Support)


class Authority(Enum):
    """What allows units to move: a character's order, or a rule that needs none."""

    ORDER = auto()
    INITIATIVE = auto()
    HALF_PACE = auto()
    FOLLOWING = auto()
    SPELL = auto()
    OWN_POWER = auto()


_FOR_THE_FIT = Authority.ORDER, Authority.OWN_POWER


@dataclass(frozen=True)
class Activation:
    """One move by a unit or a brigade, and what allows it."""

    units: tuple[str, ...]
    moves: tuple[Move, ...]
    authority: Authority
    commander: str | None = None
    nerve: Nerve | None = None
    rescue: float = 0
    """Foresight or an item adds this much to the chance."""

    @property
    def chance(self) -> float:
        return self.nerve.chance + self.rescue if self.nerve else 1

    @property
    def charges(self) -> list[ChargeMove]:
        return [move for move in self.moves if isinstance(move, ChargeMove)]

    @property
    def remarks(self) -> list[str]:
        """Report the units of a brigade that its charge leaves behind."""
        idle = (id for id in self.units if all(move.unit != id for move in self.moves))
        return [f"{id} can neither charge nor support, and stays where it is." for id in idle]


def chance_of(planned: Sequence[Activation]) -> float:
    """Give the chance that every order is obeyed. One re-roll saves only one of them."""
    plain = [activation.chance - activation.rescue for activation in planned]
    return math.prod(plain) + sum(
        activation.rescue * math.prod(plain[:index] + plain[index + 1 :])
        for index, activation in enumerate(planned)
    )


def plan(battle: Battle, given: Sequence[Instruction]) -> tuple[list[Activation], Battle]:
    """List the activations that some steps amount to, and the battle after them all."""
    try:
        return _plan(battle, given)
    except OutOfCommandRange:
        # The character who suits a unit's first order may be out of range for its next.
        generals = [c.id for c in battle.characters(battle.to_act) if c.kind is Kind.GENERAL]
        if len(given) == 1 or not generals:
            raise
        steps = Counter(id for each in given for id in each.units)
        repeated = {id for id, count in steps.items() if count > 1}
        named = [
            each if repeated.isdisjoint(each.units) else replace(each, by=each.by or generals[0])
            for each in given
        ]
        if planned := if_legal(_plan, battle, named):
            return planned
        raise


def plan_if_legal(
    battle: Battle, units: Sequence[Unit], *steps: Step, by: str | None = None
) -> tuple[Activation, Battle] | None:
    """Give the first activation that some steps amount to, and the battle after them all."""
    ids = tuple(unit.id for unit in units)
    planned = if_legal(plan, battle, [Instruction(ids, step, by) for step in steps])
    return (planned[0][0], planned[1]) if planned else None


def _plan(battle: Battle, given: Sequence[Instruction]) -> tuple[list[Activation], Battle]:
    builder, planned = _Builder(battle, given[0]), []
    for each in given[1:]:
        if each.shares_roll:
            builder.add(each)
        elif not builder.absorbs(each):
            planned.append(builder.close())
            builder = _Builder(builder.after, each)
    return [*planned, builder.close()], builder.after


def begin(battle: Battle, activation: Activation, before: Battle | None = None) -> None:
    """Use up what an activation costs, obeyed or not. Give `before` if its moves are made."""
    before = before or battle
    units = battle.each(activation.units)
    battle.faltering = ()
    if activation.commander:
        commanders.begin(battle, battle.units[activation.commander], units)
    elif activation.authority is Authority.OWN_POWER and battle.commander:
        commanders.finish(battle, battle.units[battle.commander])
    for unit in units:
        unit.finished |= activation.authority is not Authority.ORDER
    unordered = activation.authority is Authority.INITIATIVE
    behind = (
        (id, c.unit)
        for c in activation.charges
        for id in charges.followers(before, before.units[c.unit], unordered)
    )
    # Several units may have charged together, and each may have its one follower.
    led = {leader for id, leader in battle.followers if id in activation.units}
    others = (each for each in battle.followers if each[1] not in led)
    battle.followers = tuple(others if activation.authority is Authority.FOLLOWING else behind)


def dry_run(referee: Referee, activation: Activation) -> None:
    begin(referee.battle, activation)
    for move in activation.moves:
        dry_run_move(referee, move)
    for remark in activation.remarks:
        referee.note(remark)


def _drives_itself(battle: Battle, instruction: Instruction) -> bool:
    alone = len(instruction.units) == 1 and not instruction.by
    return alone and bool(battle.units[instruction.units[0]].has(BuiltIn.SELF_DRIVEN))


class _Builder:
    """Builds one activation as its steps come in. A brigade's may have a part for each unit."""

    def __init__(self, battle: Battle, instruction: Instruction) -> None:
        self.before, self.after = battle, battle.copy()
        self.given: list[Instruction] = []
        self.done: list[Move] = []
        self.part: Part | None = None
        self.authority = Authority.ORDER
        if battle.phase is PhaseName.SHOOTING:
            self.authority = Authority.SPELL
        elif instruction.units and set(instruction.units) <= set(battle.faltering):
            self.authority = Authority.HALF_PACE
        elif _drives_itself(battle, instruction):
            self.authority = Authority.OWN_POWER
        elif isinstance(instruction.step, Support) and len(instruction.units) == 1:
            leader = battle.present(instruction.step.friend, battle.to_act)
            if (instruction.units[0], leader.id) in battle.followers:
                self.authority = Authority.FOLLOWING
        self.add(instruction)

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(id for each in self.given for id in each.units))

    def add(self, instruction: Instruction) -> None:
        if not instruction.units:
            raise Malformed(f"Start with the unit, as in `{self.before.to_act.unit_id(1)} …`.")
        if twice := [id for id in instruction.units if id in self.ids]:
            raise Illegal(f"One order gives {twice[0]} one move.", "C13")
        if not isinstance(instruction.step, STEPS):
            raise Malformed("Only moves and charges can be strung together. Give that on its own.")
        self._require_able(instruction)
        self._finish_part()
        self.given.append(instruction)
        self.part = Part(self.after, instruction, halved=self.authority is Authority.HALF_PACE)

    def absorbs(self, instruction: Instruction) -> bool:
        same = self.part and instruction.units == self.given[-1].units
        if not (same and self.part and self.part.absorbs(instruction)):
            return False
        self.given.append(instruction)
        return True

    def close(self) -> Activation:
        """Finish the activation, and leave `after` as it would be once that was obeyed."""
        activation = self._activation()
        begin(self.after, activation, self.before)
        return activation

    def _activation(self) -> Activation:
        battle, units = self.before, self.before.each(self.ids)
        named = next((each.by for each in self.given if each.by), None)
        if self.authority is Authority.ORDER:
            commanders.require_brigade(battle, units)
        self._finish_part()
        done, first = tuple(self.done), self.done[0]
        if not isinstance(first, ChargeMove) and all(move.cost <= TOUCH for move in done):
            raise Illegal(
                f"That would leave {listing(self.ids)} just as now. To stay put, use `hold`.", "C13"
            )
        target = battle.units[first.target] if isinstance(first, ChargeMove) else None
        alone = len(units) == 1 and not named and self.authority is not Authority.SPELL
        if target and alone and initiative.may_charge(battle, units[0], target):
            return Activation(self.ids, done, Authority.INITIATIVE)
        self._require_together(
            battle.faltering if self.authority is Authority.HALF_PACE else self.ids
        )
        if self.authority is not Authority.ORDER:
            return Activation(self.ids, done, self.authority)
        character = commanders.commander_for(battle, units, named)
        nerve = commanders.nerve(battle, character, units)
        rescue = order_aids.rescue(battle, nerve, character, units[0])
        return Activation(self.ids, done, self.authority, character.id, nerve, rescue)

    def _require_able(self, instruction: Instruction) -> None:
        battle, units = self.before, instruction.units
        if self.authority is Authority.HALF_PACE:
            if isinstance(instruction.step, Charge | Support):
                raise Illegal(
                    "A move after a failed order never goes into contact or support.", "C14"
                )
            if strays := [id for id in instruction.units if id not in battle.faltering]:
                raise Illegal(f"{strays[0]} was not part of the order that failed.", "C14")
        elif self.authority is Authority.FOLLOWING and self.given:
            raise Illegal("One unit follows a charge, on its own.", "C21")
        elif self.authority is Authority.OWN_POWER and self.given:
            raise Illegal(f"{self.ids[0]} moves by itself, and shares no order.", "C15")
        elif self.authority in _FOR_THE_FIT or battle.engaged(battle.units[units[0]]):
            for id in units:
                if why := commanders.unfit(battle, battle.units[id]):
                    raise why

    def _finish_part(self) -> None:
        if self.part:
            self.done += self.part.finish()
        self.part = None

    def _require_together(self, members: Sequence[str]) -> None:
        if len(members) == 1:
            return
        after, free = self.after, self.after.each(members)
        if after.near_enemy(free[0].side, merged(unit.footprint for unit in free)):
            free = [unit for unit in free if not after.engaged(unit)]
        if not commanders.in_touch(free):
            ids = listing(unit.id for unit in free)
            text = f"Those of a brigade that do not charge must end touching, and {ids} would not."
            raise Illegal(text, "C15")
