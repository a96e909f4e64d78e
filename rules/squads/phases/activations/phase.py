"""The sides take turns to activate one unit, until each unit has acted once (Q18)."""

from collections.abc import Sequence

from rules.core.chance.events import Declared
from rules.core.game import casting
from rules.core.game.alternation import whose_turn
from rules.core.game.answers import Action, DryRun, Option
from rules.core.game.phase import Phase
from rules.core.orders.order import PASSING, THE_REST_HOLD, Order
from rules.core.orders.steps import Step
from rules.core.refusals import Illegal, OutOfTurn
from rules.core.sides import Side
from rules.squads import victory
from rules.squads.battle import Battle, PhaseName, Referee
from rules.squads.phases.activations import dry_run, options
from rules.squads.phases.activations.activation import Activation
from rules.squads.unit import Unit
from rules.squads.verbs import UNIT_VERBS

_HINTS = (
    "You take turns, one unit at a time. Press Orders, pick a number, and Confirm.",
    "A unit can move and shoot in one order: pick a move, then choose from “And then…”.",
    "From round 2 on, each objective scores for whoever has more bases in its ring.",
    "Enough hits shake a unit even if it saves them all, and a Shaken unit holds no objective.",
    "Cover makes a unit harder to hit, and so does long range.",
    "`/unit` shows a unit's stats, and `/rules` explains any word.",
)


class Activations(Phase[Battle]):
    name, title, prompt = PhaseName.ACTIVATIONS, "Activations", "Activate a unit"
    verbs, blanket = UNIT_VERBS, THE_REST_HOLD

    def begin(self, battle: Battle) -> None:
        for unit in battle.units.values():
            unit.activated = False
        hand_to(battle, battle.ran_out or battle.to_act)
        battle.passed, battle.ran_out = (), None

    def advice(self, battle: Battle, units: Sequence[str]) -> str:
        done = len(battle.army(battle.to_act)) - len(units)
        return _HINTS[(done + 3 * (battle.turn - 1)) % len(_HINTS)]

    def can_act(self, battle: Battle, unit: Unit) -> bool:
        return not unit.activated

    def can(self, battle: Battle, unit: Unit, action: Action) -> bool:
        return not unit.activated and options.can(battle, unit, action)

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        return [options.passing(battle, side)]

    def unit_options(self, battle: Battle, unit: Unit) -> list[Option]:
        return self.next_steps(battle, unit, Order())

    def next_steps(self, battle: Battle, unit: Unit, after: Order) -> list[Option]:
        return [] if unit.activated else options.best_first(battle, unit, after.steps)

    def pace(self, battle: Battle, unit: Unit) -> float:
        """An aircraft has its own way to fly, and an engaged unit would have to break away."""
        return 0 if unit.profile.minimum_move or battle.engaged_with(unit) else unit.move

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        battle = referee.battle
        if not battle.waiting(side):
            raise OutOfTurn("Every unit has had its turn.", "Q18")
        if order == PASSING:
            battle.passed += (side,)
            referee.record(Declared(action="pass", text=f"{side.label} holds with all the rest."))
            _activate(referee, battle.waiting(side)[0], ())
        else:
            _activate(referee, _waiting_unit(battle, side, order), order.steps)

    def dry_run(self, battle: Battle, side: Side, order: Order) -> DryRun[Battle]:
        if order == PASSING:
            return dry_run.of_passing(battle, side)
        return dry_run.of_steps(battle, _waiting_unit(battle, side, order), order.steps)

    def proceed(self, referee: Referee) -> bool:
        """Hold with the next unit of a side that has passed."""
        battle = referee.battle
        holding = battle.waiting(battle.to_act) if battle.to_act in battle.passed else []
        if holding:
            _activate(referee, holding[0], ())
        return bool(holding)

    def is_over(self, battle: Battle) -> bool:
        return not any(map(battle.waiting, Side))

    def finish(self, referee: Referee) -> None:
        victory.score_round(referee)
        for side in Side:
            casting.lapse(referee.battle, side, referee.battle.turn)

    def has_acted(self, battle: Battle, side: Side, unit: Unit | None) -> bool:
        return side in battle.passed or (unit.activated if unit else not battle.waiting(side))


def hand_to(battle: Battle, side: Side) -> None:
    """Make it a side's turn, unless only the other has a unit left to activate."""
    battle.to_act = whose_turn(side, battle.waiting) or side


def _waiting_unit(battle: Battle, side: Side, order: Order) -> Unit:
    unit = battle.own_unit(side, order)
    if unit.activated:
        raise Illegal(f"{unit} has already acted in round {battle.turn}.", "Q18")
    return unit


def _activate(referee: Referee, unit: Unit, steps: Sequence[Step]) -> None:
    battle = referee.battle
    Activation.dry_run(battle, unit, steps)  # Any refusal must come before the first die.
    Activation(referee, unit, rolls=True).follow(steps)
    hand_to(battle, unit.side.enemy)
    finished = (side for side in (unit.side, unit.side.enemy) if not battle.waiting(side))
    battle.ran_out = battle.ran_out or next(finished, None)
