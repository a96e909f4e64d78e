"""The sequence of play. Skipping empty phases, plans and `end turn` follow from its phases."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any, Generic

from rules.core.chance.events import PhaseBegan
from rules.core.game.answers import Action, Decision, DryRun, Moment, Option, Slot
from rules.core.game.asking import QuestionPhase
from rules.core.game.battle import AnyBattle
from rules.core.game.phase import Phase
from rules.core.game.referee import Referee
from rules.core.orders.order import THE_REST_HOLD, Blanket, Order
from rules.core.orders.steps import END_TURN, HOLD, Step
from rules.core.refusals import Illegal, OutOfTurn
from rules.core.sides import Side
from rules.core.text.words import listing

LENGTHS = range(3, 13)
"""Players may agree on any of these numbers of turns."""
_QUESTION = QuestionPhase[Any]()


class Turns(ABC, Generic[AnyBattle]):
    """A ruleset subclasses `AlternatingTurns` or `WholeArmyTurns`, and lists its phases."""

    set_up: Sequence[Phase[AnyBattle]] = ()
    """These phases come once, before the first turn."""
    phases: Sequence[Phase[AnyBattle]]
    """These phases come in every turn."""
    reactions: Sequence[Phase[AnyBattle]] = ()
    """These interrupt another phase. A ruleset that has any says when, in `reaction`."""
    count: int
    """A battle lasts this many turns, unless its players agree on another number."""
    noun = "turn"
    """The rules may call a turn something else, such as a round."""
    rule: str | None = None
    """A refusal cites this rule when an order comes at the wrong time."""
    set_up_rule: str | None = None
    """A refusal cites this rule for an order of the set-up, if that is not `rule`."""
    length_rule: str | None = None
    """A refusal cites this rule for a turn after the last, if that is not `rule`."""

    @abstractmethod
    def end_battle(self, referee: Referee[AnyBattle]) -> None:
        """Decide who has won, after the last turn."""

    def take_stock(self, referee: Referee[AnyBattle]) -> None:
        """Deal with what can follow any step, such as the end of an army."""

    def refresh(self, battle: AnyBattle) -> None:
        """Forget whatever lasts for one turn."""

    def last_turn(self, battle: AnyBattle) -> int:
        return battle.turns or self.count

    # The two kinds of turn answer these.

    @abstractmethod
    def moment_of(
        self, battle: AnyBattle, turn: int, side: Side, phase: Phase[AnyBattle]
    ) -> Moment:
        """Say when a side has one of `phases` in a turn."""

    @abstractmethod
    def is_last_go(self, battle: AnyBattle) -> bool:
        """Say whether the phases are being played for the last time."""

    @abstractmethod
    def start_phases_again(self, battle: AnyBattle) -> None:
        """Go on to the next turn, or to the other side's part of this one."""

    @abstractmethod
    def caption(self, battle: AnyBattle) -> str:
        """Name the phase for the strip above the board."""

    @abstractmethod
    def heading(self, battle: AnyBattle) -> str:
        """Name the turn and the phase for a report."""

    # Where the battle stands.

    def phase(self, battle: AnyBattle) -> Phase[AnyBattle]:
        """Give the phase whose rules take the next order."""
        return _QUESTION if battle.pause else self.reaction(battle) or self.named(battle.phase)

    def reaction(self, battle: AnyBattle) -> Phase[AnyBattle] | None:
        """Give whichever of `reactions` is due."""
        return None

    def named(self, name: str) -> Phase[AnyBattle]:
        return self._by_name[name]

    def moment(self, battle: AnyBattle) -> Moment:
        phase = self.named(battle.phase)
        if phase in self.set_up:
            return Moment(0, self.set_up.index(phase), phase.title)
        return self.moment_of(battle, battle.turn, battle.to_act, phase)

    def awaited(self, battle: AnyBattle) -> tuple[Side, ...]:
        return () if battle.result else self.phase(battle).sides(battle)

    def decision(self, battle: AnyBattle) -> Decision | None:
        return None if battle.result else self.phase(battle).decision(battle, self.moment(battle))

    def phase_of(self, step: Step) -> Phase[AnyBattle] | None:
        """Find the first phase that has a step's verb. `hold` and `pass` have none."""
        having = (phase for phase in self._by_name.values() if _has_verb(phase, step))
        return next(having, None)

    def army_options(self, battle: AnyBattle, side: Side) -> list[Option]:
        return self.phase(battle).army_options(battle, side)

    # Orders.

    def carry_out(self, referee: Referee[AnyBattle], side: Side, order: Order) -> None:
        phase = self.phase(referee.battle)
        self.require_due(referee.battle, side, order)
        phase.carry_out(referee, side, order)
        if phase.is_ended_by(order):
            self.end_phase(referee)
        else:
            self.take_stock(referee)

    def dry_run(self, battle: AnyBattle, side: Side, order: Order) -> DryRun[AnyBattle]:
        self.require_due(battle, side, order)
        return self.phase(battle).dry_run(battle, side, order)

    def require_due(self, battle: AnyBattle, side: Side, order: Order) -> None:
        """Refuse an order that has a step of another phase."""
        now = self.phase(battle)
        for step in order.steps:
            if (due := self.phase_of(step)) and not _has_verb(now, step):
                raise self.wrong_phase(battle, side, due)

    def wrong_phase(self, battle: AnyBattle, side: Side, due: Phase[AnyBattle]) -> OutOfTurn:
        now = self.named(battle.phase)
        if now in self.set_up:
            text = f"The armies are still setting up. Try `{now.verbs[0].example}`."
        elif due in self.set_up:
            text = "The battle has begun, so it is too late for that."
        elif self.phases.index(due) < self.phases.index(now):
            text = f"It is the {now.title}, and your {due.title} is over."
        else:
            later = f"That is for the {due.title}: `pass` to go on, or put it in a `/plan`."
            text = f"It is the {now.title}. {later}"
        setting_up = now in self.set_up or due in self.set_up
        return OutOfTurn(text, (setting_up and self.set_up_rule) or self.rule)

    # From one phase to the next.

    def open(self, battle: AnyBattle) -> None:
        """Put a new battle in its first phase."""
        first = (*self.set_up, *self.phases)[0]
        battle.turn, battle.phase = 0 if self.set_up else 1, first.name

    def proceed(self, referee: Referee[AnyBattle]) -> bool:
        """Take the next step that leaves nobody a choice, and say whether there was one."""
        phase = self.phase(referee.battle)
        if phase.proceed(referee):
            self.take_stock(referee)
        elif phase.is_over(referee.battle):
            self.end_phase(referee)
        else:
            return False
        return True

    def end_phase(self, referee: Referee[AnyBattle]) -> None:
        battle, phase = referee.battle, self.named(referee.battle.phase)
        phase.finish(referee)
        self.take_stock(referee)
        if battle.result:
            return
        if phase is self.phases[-1] and self.is_last_go(battle):
            self.end_battle(referee)
            return
        self.advance(battle)
        if battle.turn:
            text = self.heading(battle)
            referee.record(PhaseBegan(turn=battle.turn, phase=battle.phase, text=text))

    def advance(self, battle: AnyBattle) -> None:
        """Go on to the next phase, with no dice and no events."""
        sequence = list(self._by_name.values())
        following = sequence[sequence.index(self.named(battle.phase)) + 1 :]
        phase = following[0] if following else self.phases[0]
        if phase is self.phases[0]:
            battle.resting = False
            self.start_phases_again(battle)
            self.refresh(battle)
        battle.phase = phase.name
        phase.begin(battle)

    # Plans.

    @cached_property
    def blankets(self) -> dict[Blanket, Phase[AnyBattle]]:
        """List what a plan can tell the whole army, with the commonest first."""
        found = [(phase.blanket, phase) for phase in self.phases if phase.blanket]
        return dict(sorted(found, key=lambda each: each[0].words != THE_REST_HOLD.words))

    def schedule(self, battle: AnyBattle, side: Side, order: Order | Blanket) -> Slot:
        """Find the next moment at which an order could be given. It is not checked further."""
        if battle.result or not battle.turn:
            text = f"Orders can be planned from the first {self.noun} until the battle ends."
            raise Illegal(text, self.rule)
        unit = self.planned_unit(battle, side, order) if isinstance(order, Order) else None
        phase = self.planned_phase(battle, side, unit, order)
        if phase in self.set_up:
            raise Illegal("That order is for before the first turn.", self.set_up_rule or self.rule)
        now, moment = self.moment(battle), self.moment_of(battle, battle.turn, side, phase)
        if moment < now or (moment == now and phase.has_acted(battle, side, unit)):
            moment = self.moment_of(battle, battle.turn + 1, side, phase)
        if moment.turn > (last := self.last_turn(battle)):
            text = f"That would be in {self.noun} {moment.turn}, and a battle has {last}."
            raise Illegal(text, self.length_rule or self.rule)
        idle = not unit or not isinstance(order, Order) or self.is_idle(phase, order)
        return Slot(moment, unit.id if unit else None, idle)

    def planned_unit(self, battle: AnyBattle, side: Side, order: Order) -> Any | None:
        if END_TURN in order.steps:  # It would have to wait in every phase at once.
            each = listing(f"`{blanket}`" for blanket in self.blankets)
            raise Illegal(f"A plan ends one phase at a time, with {each}.", self.rule)
        return battle.own_unit(side, order) if order.subject else None

    def planned_phase(
        self, battle: AnyBattle, side: Side, unit: Any | None, order: Order | Blanket
    ) -> Phase[AnyBattle]:
        """A `hold` or a `pass` is for this phase if it can be, and otherwise for the next move."""
        if isinstance(order, Blanket):
            return self.blankets[order]
        if phase := next(filter(None, map(self.phase_of, order.steps)), None):
            return phase
        now = self.named(battle.phase)
        own = self.moment_of(battle, battle.turn, side, now) == self.moment(battle)
        fits = own and (not unit or now.can_act(battle, unit))
        return now if fits else next(iter(self.blankets.values()))

    def is_idle(self, phase: Phase[AnyBattle], order: Order) -> bool:
        """Say whether nothing is lost if the chance to give a unit's order never comes."""
        return all(step == HOLD for step in order.steps)

    def skip_to(self, battle: AnyBattle, side: Side, moment: Moment) -> AnyBattle:
        """Give the battle as it would be if nothing happened until a side was asked then."""
        battle = battle.copy()
        battle.pause = battle.before_pause = None
        while self.moment(battle) < moment:
            self.named(battle.phase).skip(battle)
            self.advance(battle)
        battle.to_act, battle.arrows = side, ()
        return battle

    @cached_property
    def _by_name(self) -> dict[str, Phase[AnyBattle]]:
        return {phase.name: phase for phase in (*self.set_up, *self.phases)}


class AlternatingTurns(Turns[AnyBattle]):
    """Both sides act in every phase, a unit each in turn. The phases say who is next."""

    def moment_of(
        self, battle: AnyBattle, turn: int, side: Side, phase: Phase[AnyBattle]
    ) -> Moment:
        label = f"{self.noun.capitalize()} {turn}"
        label += f" · {phase.title}" if len(self.phases) > 1 else ""
        return Moment(turn, len(self.set_up) + self.phases.index(phase), label)

    def is_last_go(self, battle: AnyBattle) -> bool:
        return battle.turn >= self.last_turn(battle)

    def start_phases_again(self, battle: AnyBattle) -> None:
        battle.turn += 1

    def caption(self, battle: AnyBattle) -> str:
        return self.named(battle.phase).title

    def heading(self, battle: AnyBattle) -> str:
        return self.moment(battle).label


class WholeArmyTurns(Turns[AnyBattle]):
    """The first side plays all the phases of a turn, and then the second side does."""

    def moment_of(
        self, battle: AnyBattle, turn: int, side: Side, phase: Phase[AnyBattle]
    ) -> Moment:
        earlier = 0 if side is battle.first else len(self.phases)
        return Moment(turn, earlier + self.phases.index(phase), f"{side.label}'s {phase.title}")

    def is_last_go(self, battle: AnyBattle) -> bool:
        return battle.turn >= self.last_turn(battle) and battle.to_act is not battle.first

    def start_phases_again(self, battle: AnyBattle) -> None:
        battle.to_act = battle.to_act.enemy if battle.turn else battle.first
        battle.turn += battle.to_act is battle.first

    def caption(self, battle: AnyBattle) -> str:
        return self.moment(battle).label

    def heading(self, battle: AnyBattle) -> str:
        return f"{self.noun.capitalize()} {battle.turn} · {self.moment(battle).label}"

    def army_options(self, battle: AnyBattle, side: Side) -> list[Option]:
        """Add `end turn`, until the last phase that asks anything, where `pass` is the same."""
        options, phase = super().army_options(battle, side), self.phase(battle)
        if phase.takes_end_turn and not all(each.automatic for each in self._after(phase)):
            options.append(Option(Action.PASS, Order.to(None, END_TURN), "End my turn"))
        return options

    def dry_run(self, battle: AnyBattle, side: Side, order: Order) -> DryRun[AnyBattle]:
        run = super().dry_run(battle, side, order)
        if battle.turn and END_TURN in order.steps:
            return replace(run, lines=chain(run.lines, self._given_up_later(run.battle)))
        return run

    def _after(self, phase: Phase[AnyBattle]) -> Sequence[Phase[AnyBattle]]:
        return self.phases[self.phases.index(phase) + 1 :]

    def _given_up_later(self, battle: AnyBattle) -> Iterator[str]:
        """Say what `end turn` gives up in the phases that are still to come."""
        later = battle.copy()
        later.resting = False
        for phase in self._after(self.named(later.phase)):
            self.named(later.phase).skip(later)
            self.advance(later)
            if units := phase.waiting(later, later.to_act):
                yield from phase.if_skipped(later, units)


def _has_verb(phase: Phase[Any], step: Step) -> bool:
    return any(verb.makes(step) for verb in phase.verbs)
