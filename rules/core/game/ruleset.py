"""A ruleset: the one object through which every front end plays a game."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any, Generic, cast

from pydantic import TypeAdapter

from rules.core.armies.armoury import Armoury
from rules.core.armies.lists import ArmyList, Choice, Pack
from rules.core.chance import forms
from rules.core.chance.dice import Dice, LooseDice
from rules.core.chance.events import Event, Note, Result
from rules.core.chance.forms import Form
from rules.core.game import asking, auras, closeups, questions, rule_notes, standing_orders
from rules.core.game.adjuster import Adjuster
from rules.core.game.answers import (
    Action,
    Card,
    Commander,
    Decision,
    DryRun,
    Lens,
    Level,
    Nudge,
    Option,
    Outcome,
    Preview,
    Setup,
)
from rules.core.game.battle import AnyBattle
from rules.core.game.computer import Computer
from rules.core.game.positions import Position
from rules.core.game.questions import Progress
from rules.core.game.referee import Referee
from rules.core.game.standing_orders import SetStanding, StandingOrder
from rules.core.game.turns import Turns
from rules.core.game.views import Views
from rules.core.glossary.articles import Article
from rules.core.orders import grammar, verbs
from rules.core.orders.grammar import Verb
from rules.core.orders.order import Order
from rules.core.orders.steps import END_TURN, PASS
from rules.core.refusals import Illegal, Malformed, OutOfTurn, Refusal
from rules.core.sides import Side
from rules.core.table.scene import Scene
from rules.core.table.terrain import Ground, Measure, Table
from rules.core.text import lenient
from rules.core.text.words import listing


class Ruleset(Generic[AnyBattle]):
    """A game subclasses this to name itself and its parts. Every method has a working default.

    No method changes a battle that it is given, and each raises a `Refusal` for bad input. Where
    one takes an order, it also takes the text that a player typed, which is parsed here alone.
    """

    key: str
    title: str
    about: str
    scenarios: Mapping[str, str]
    """This says what each scenario is about. The first is the default."""
    battle_type: type[AnyBattle]
    armoury_type: type[Armoury]
    position_type: type[Position[Any]]
    turns: Turns[AnyBattle]
    views: Views[AnyBattle]
    adjuster: Adjuster[AnyBattle] = Adjuster()
    forms: Sequence[Form] = ()
    """`/resolve` rolls these for players at a real table."""
    standing_orders: Sequence[StandingOrder] = ()
    measure = Measure.INCHES
    lacks: Mapping[str, tuple[str, str]] = {}
    """For a move that other games have, such as "back", this says why not, and by which rule."""
    has_brigades = False
    """Units that stand together can share one order, as in `R1 R2 advance 20`."""

    @cached_property
    def computer(self) -> Computer[AnyBattle]:
        return Computer(self.turns)

    @cached_property
    def grounds(self) -> Sequence[Ground]:
        """List the kinds of terrain that it has rules for. By default, its maps show them all."""
        maps = self.armoury().catalogue().maps
        return [kind for kind in Ground if any(table.pieces(kind) for table in maps)]

    @cached_property
    def verbs(self) -> Sequence[Verb]:
        """List every verb, in the order that `/help` teaches them."""
        phases = (*self.turns.phases, *self.turns.reactions, *self.turns.set_up)
        own = dict.fromkeys(verb for phase in phases for verb in phase.verbs)
        standing = [standing_orders.verb(self.standing_orders)] if self.standing_orders else []
        ending = [verbs.END_TURN] if any(phase.takes_end_turn for phase in phases) else []
        return tuple(dict.fromkeys((*own, verbs.HOLD, verbs.PASS, *ending, *standing)))

    def armoury(self, packs: Sequence[Pack] = ()) -> Armoury:
        """Give the factions, armies and maps, as a server that has these packs sees them."""
        return self.armoury_type(packs)

    def faults(self, army: ArmyList, table: Table | None = None) -> list[Illegal]:
        """List every reason why an army, with the pack that it carries, cannot take the field."""
        armoury = self.armoury_type.of(army)
        return armoury.faults(army) or (armoury.table_faults(army, table) if table else [])

    def glossary(self) -> Sequence[Article]:
        return self.armoury().rulebook({})

    def require_size(self, points: int) -> None:
        armoury = self.armoury()
        if not armoury.allows_size(points):
            raise Illegal(f"A {self.title} battle is {armoury.sizes_in_words}, not {points}.")

    def require_armies(self, points: int) -> list[ArmyList]:
        self.require_size(points)
        if not (armies := self.armoury().armies_of(points)):
            sizes = listing(map(str, self.armoury().sizes), "or")
            raise Illegal(f"No ready-made {self.title} army suits {points}. Choose {sizes}.")
        return armies

    def resolve(self, text: str, dice: Dice) -> list[Event]:
        """Roll an attack or a test from the numbers that a player at a real table typed."""
        return forms.resolve(self.forms, text, dice)

    # Starting, saving and ending.

    def start(self, setup: Setup) -> Outcome[AnyBattle]:
        units: dict[str, Any] = {}
        for side in Side:
            army = setup.armies[side]
            if faults := self.faults(army, setup.table):
                raise faults[0]
            units |= {unit.id: unit for unit in self._muster(army, side)}
        armies = {side: setup.armies[side].name for side in Side}
        battle = self.battle_type(table=setup.table, armies=armies, units=units)
        battle.turns = setup.turns or self.turns.count
        self.turns.open(battle)
        referee = Referee(battle, LooseDice(0))
        referee.note(f"{self.scenarios[setup.scenario]}. The field is {setup.table.name}.")
        if battle.turns != self.turns.count:
            referee.note(f"The players have agreed on {battle.turns} {self.turns.noun}s.")
        for side in Side:
            referee.note(self._roll_call(battle, side, setup.armies[side]))
        for note in rule_notes.at_the_start(battle):
            referee.note(note)
        self.prepare(referee, setup)
        return referee.outcome()

    def in_muster_order(self, army: ArmyList) -> Sequence[Choice]:
        """List an army's choices in the order in which its units are numbered."""
        return army.units

    def prepare(self, referee: Referee[AnyBattle], setup: Setup) -> None:
        """Set whatever else a new battle needs, such as its scenario. It rolls no dice."""

    def position(self, document: Mapping[str, Any]) -> AnyBattle:
        """Make the battle that a position file describes."""
        position = lenient.validate(self.position_type, document)
        maps = self.armoury_type.catalogue().maps
        battle = cast(AnyBattle, position.set_up(self.battle_type, self.turns, maps))
        auras.spread(battle)
        return battle

    def card(self, battle: AnyBattle, viewer: Side | None, name: str) -> Card:
        """Answer `/unit` with the game's own card, and then the unit's special rules."""
        card, unit = self.views.card(battle, viewer, name), battle.lookup(name, viewer)
        if unit.given_names:
            card = replace(card, title=f"{unit.id} {self.views.line(battle, viewer, unit).name}")
        return card if unit.destroyed else rule_notes.with_rules(card, unit, self.armoury())

    def save(self, battle: AnyBattle) -> bytes:
        return self._adapter.dump_json(battle)

    def load(self, saved: bytes) -> AnyBattle:
        return cast(AnyBattle, self._adapter.validate_json(saved))

    def end(self, battle: AnyBattle, result: Result) -> Outcome[AnyBattle]:
        """Stop the battle for a reason outside the rules, such as a concession."""
        referee = Referee.on_a_copy(battle)
        referee.end(result)
        return referee.outcome()

    # What a player may do.

    def decision(self, battle: AnyBattle) -> Decision | None:
        """Say who must decide what. There is no decision once the battle is over."""
        return self.turns.decision(battle)

    def awaits(self, battle: AnyBattle, side: Side) -> bool:
        return side in self.turns.awaited(battle) and not self.turns.phase(battle).automatic

    def options(
        self, battle: AnyBattle, side: Side, unit: str | None = None, after: Order | str = ""
    ) -> list[Option]:
        """List good legal orders, best first: for one unit, or else the few that need none picked.

        With `after`, they are the steps that could follow that order.
        """
        if not self.awaits(battle, side):
            return []
        phase = self.turns.phase(battle)
        if not unit:
            return self.turns.army_options(battle, side)
        if (found := battle.find(unit, side)).side is not side:
            return []
        if after:
            return phase.next_steps(battle, found, self.read(after))
        return phase.unit_options(battle, found)

    def companions(self, battle: AnyBattle, side: Side, units: Sequence[str]) -> list[str]:
        """List the units that could be added to some that are to move together. It is quick."""
        group = self._group(battle, side, units)
        return [u.id for u in self.turns.phase(battle).companions(battle, group)] if group else []

    def commanders(self, battle: AnyBattle, side: Side, units: Sequence[str]) -> list[Commander]:
        """List who could give some units their order, with the usual choice first."""
        group = self._group(battle, side, units)
        return self.turns.phase(battle).commanders(battle, group) if group else []

    def group_options(
        self, battle: AnyBattle, side: Side, units: Sequence[str], by: str | None = None
    ) -> list[Option]:
        """List good orders for some units together, best first. `by` names their commander."""
        group = self._group(battle, side, units)
        return self.turns.phase(battle).group_options(battle, group, by) if group else []

    def can(self, battle: AnyBattle, side: Side, unit: str, action: Action) -> bool:
        """Say whether a unit has any order of one kind, far more quickly than `options` would."""
        own = self.awaits(battle, side) and (found := battle.find(unit, side)).side is side
        return own and self.turns.phase(battle).can(battle, found, action)

    def standing(self, battle: AnyBattle, side: Side) -> list[tuple[Option, bool]]:
        """List every standing order that a side could give its army, and if it is in force."""
        return list(standing_orders.menu(self.standing_orders, battle.standing, side))

    def late_order(self, battle: AnyBattle, side: Side) -> Order:
        """Give the harmless order that is played for a side that has run out of time."""
        return self.turns.phase(battle).late_order(battle, side)

    def advise(self, battle: AnyBattle, side: Side, level: Level, luck: random.Random) -> Order:
        """Give the computer's order. It gives the default answer to a rule's question."""
        if battle.pause:
            return self.late_order(battle, side)
        return self.computer.advise(battle, side, level, luck)

    # Giving orders.

    def read(self, order: Order | str) -> Order:
        if isinstance(order, Order):
            return order
        parsed = questions.read(order) or grammar.parse(order, self.verbs)
        self.require_measure(order)
        if (step := parsed[0].step) in (PASS, END_TURN) and parsed.subject:
            text = f"`{step}` is for your whole army, and takes no unit. For one, use `hold`."
            raise Malformed(text)
        return parsed

    def require_measure(self, text: str) -> None:
        if grammar.has_another_measure(text, self.measure):
            inches = self.measure is Measure.INCHES
            right, wrong = ("inches", "centimetres") if inches else ("centimetres", "inches")
            raise Malformed(f"{self.title} is measured in {right}, and not in {wrong}.")

    def apply(
        self, battle: AnyBattle, side: Side, order: Order | str, dice: Dice
    ) -> Outcome[AnyBattle]:
        """Carry out one order and no more. A refusal rolls nothing."""
        given, order = order, self._from(battle, side, order)
        if changes_standing(order):
            referee = Referee(battle.copy(), dice)
            self._change_standing(referee, side, order)
            return referee.outcome()
        if battle.pause or questions.is_answer(order):
            stopped = battle.pause and battle.pause.progress.order
            step = partial(self._carry_out, *stopped) if stopped else self.turns.proceed
            return asking.go_on(battle, order, dice, step)
        progress, step = Progress((side, str(given))), partial(self._carry_out, side, order)
        outcome = asking.take_step(battle, progress, dice, step)
        assert outcome
        if outcome.state.pause and not outcome.state.pause.progress.faces:
            self.dry_run(battle, side, order)  # A later step of the order may yet be refused.
        return outcome

    def proceed(self, battle: AnyBattle, dice: Dice) -> Outcome[AnyBattle] | None:
        """Take the next step that leaves nobody a choice, if there is one."""
        if battle.result or battle.pause:
            return None
        return asking.take_step(battle, Progress(), dice, self.turns.proceed)

    def play(
        self, battle: AnyBattle, side: Side, order: Order | str, dice: Dice
    ) -> Outcome[AnyBattle]:
        """Carry out an order and all that follows from it, up to the next real decision."""
        return self.play_on(self.apply(battle, side, order, dice), dice)

    def play_on(self, outcome: Outcome[AnyBattle], dice: Dice) -> Outcome[AnyBattle]:
        """Add every step that leaves nobody a choice, up to the next real decision."""
        events = list(outcome.events)
        while following := self.proceed(outcome.state, dice):
            outcome = following
            events += outcome.events
        return Outcome(outcome.state, tuple(events))

    def allows(self, battle: AnyBattle, side: Side, order: Order | str) -> bool:
        try:
            self.apply(battle, side, order, LooseDice(0))
        except Refusal:
            return False
        return True

    # Looking before giving one.

    def dry_run(self, battle: AnyBattle, side: Side, order: Order | str) -> DryRun[AnyBattle]:
        """Check an order, and carry it out on a copy as far as it goes without dice."""
        order, referee = self._from(battle, side, order), Referee.on_a_copy(battle)
        referee.battle.arrows = ()
        if changes_standing(order):
            self._change_standing(referee, side, order)
            return DryRun(referee.battle, None, [event.text for event in referee.events])
        if battle.pause or questions.is_answer(order):
            return asking.dry_run(referee.battle, order)
        return self.turns.dry_run(referee.battle, side, order)

    def preview(self, battle: AnyBattle, side: Side, order: Order | str) -> Preview:
        return closeups.preview(self.views, battle, side, self.dry_run(battle, side, order))

    def nudge(self, battle: AnyBattle, side: Side, order: Order | str, nudge: Nudge) -> Order:
        """Give the order that ends a little to one side of where this one does."""
        order = self._from(battle, side, order)
        if battle.pause or questions.is_answer(order):
            raise Illegal("An answer has no move to adjust.")
        self.turns.require_due(battle, side, order)
        return self.turns.phase(battle).nudge(battle, side, order, nudge)

    def scene(self, battle: AnyBattle, viewer: Side | None, lens: Lens | None = None) -> Scene:
        """Describe the board as a viewer sees it. A viewer of None is the public."""
        if not lens:
            return self.views.board(battle, viewer)
        side = battle.find(lens.unit, viewer).side if lens.unit else None
        after = [self.dry_run(battle, side, order).battle for order in lens.orders if side]
        return closeups.through_lens(self.views, battle, viewer, lens, after)

    @property
    def _adapter(self) -> TypeAdapter[Any]:
        return _adapter_for(cast(type, self.battle_type))

    def _from(self, battle: AnyBattle, side: Side, order: Order | str) -> Order:
        """Read an order, from a side that must be free to give one."""
        if battle.result:
            raise OutOfTurn("The battle is over.")
        if not self.awaits(battle, side):
            raise OutOfTurn(f"The battle is waiting for {side.enemy.label}.")
        return self.read(order)

    def _carry_out(self, side: Side, order: Order | str, referee: Referee[AnyBattle]) -> bool:
        referee.battle.arrows = ()
        self.turns.carry_out(referee, side, self.read(order))
        return True

    def _group(self, battle: AnyBattle, side: Side, names: Sequence[str]) -> list[Any]:
        """Find some units, or none unless their side is to act and they are all its own."""
        units = {(unit := battle.find(name, side)).id: unit for name in names}
        own = self.awaits(battle, side) and all(Side.of(id) is side for id in units)
        return list(units.values()) if own else []

    def _change_standing(self, referee: Referee[AnyBattle], side: Side, order: Order) -> None:
        battle = referee.battle
        for clause in order:
            if not isinstance(clause.step, SetStanding):
                raise Malformed("Change a standing order on its own, with no other steps.")
            unit = battle.own_unit(side, [clause]).id if clause.subject else None
            battle.standing, text = standing_orders.change(
                self.standing_orders, battle.standing, side, unit, clause.step
            )
            referee.record(Note(text=text, secret=True))

    def _muster(self, army: ArmyList, side: Side) -> list[Any]:
        units = self.armoury_type.of(army).muster(army, side)
        for unit, choice in zip(units, self.in_muster_order(army), strict=False):
            named = (part for part in choice.parts if part.called)
            unit.given_names = tuple(
                (part.entry if choice.retinue else unit.name, part.called) for part in named
            )
        return units

    def _roll_call(self, battle: AnyBattle, side: Side, army: ArmyList) -> str:
        units = "; ".join(f"{unit.id} {self.views.name(unit)}" for unit in battle.army(side))
        return f"{side.label}: {army.name} ({army.faction}). {units}."


def changes_standing(order: Order) -> bool:
    return any(isinstance(step, SetStanding) for step in order.steps)


@cache
def _adapter_for(battle_type: type) -> TypeAdapter[Any]:
    """A ruleset is sent to other processes, and an adapter cannot be, so it is kept here."""
    return TypeAdapter(battle_type)
