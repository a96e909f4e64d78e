"""The Rallying phase, in which routing units try to stop (K29)."""

from collections.abc import Iterator, Sequence

from rules.classic.battle import Battle, PhaseName, Referee
from rules.classic.mechanics import leadership, routs
from rules.classic.mechanics.formation import RANK_FRONTAGE
from rules.classic.mechanics.manoeuvres import reformed
from rules.classic.mechanics.move_order import heading
from rules.classic.phases.turn_phase import Given, PlannedRally, TurnPhase
from rules.classic.unit import Unit
from rules.classic.verbs import RALLY, Rally
from rules.core.game.answers import Action, Option
from rules.core.orders.order import Order
from rules.core.orders.steps import Step
from rules.core.ranked import ranks
from rules.core.ranked.battle import put
from rules.core.refusals import Illegal, if_legal
from rules.core.table.geometry import TOUCH, Block
from rules.core.text.words import inches, number, percent

STEADYING_MODELS = 5


class RallyingPhase(TurnPhase):
    """A unit gains nothing by not trying, so one that holds or is passed over tries anyway."""

    name = PhaseName.RALLYING
    prompt = "rally {units}."
    hint = "A unit that rallies takes any facing and frontage. Passing still tries."
    verbs = (RALLY,)
    action = Action.RALLY
    pass_label, pass_report = "Rally all the rest", "calls on the rest to rally"

    def is_able(self, battle: Battle, unit: Unit) -> bool:
        return unit.fleeing and if_legal(plan, battle, unit) is not None

    def offers(self, battle: Battle, unit: Unit) -> list[Option]:
        ways = {Rally(): "and face the enemy"}
        for width in (RANK_FRONTAGE, unit.models // 2, unit.models):
            planned = if_legal(plan, battle, unit, None, width)
            if planned and RANK_FRONTAGE <= width != unit.rows[0]:
                ways[Rally(width=width)] = f"{width} wide"
        chance = percent(leadership.nerve_of(unit).chance)
        return [
            Option(Action.RALLY, Order.to(unit.id, step), f"Rally, {how}: {chance}")
            for step, how in ways.items()
        ]

    def order_unit(self, given: Given, unit: Unit, steps: Sequence[Step]) -> None:
        battle = given.battle
        match steps or [Rally()]:
            case [Rally(aim, width)]:
                facing = None if aim is None else heading(battle, unit, aim, unit.block.centre)
                given.rallies.append(plan(battle, unit, facing, width))
            case _:
                super().order_unit(given, unit, steps)

    def pass_over(self, given: Given, unit: Unit) -> None:
        given.rallies.append(plan(given.battle, unit))
        unit.done = True

    def roll(self, given: Given) -> None:
        for planned in given.rallies:
            _try_to_rally(given.referee, planned)

    def finish(self, referee: Referee) -> None:
        """Test the units that have had no order, and tell any that may not try why not."""
        battle = referee.battle
        for unit in battle.army(battle.to_act):
            if unit.fleeing and not unit.done:
                try:
                    _try_to_rally(referee, plan(battle, unit))
                except Illegal as why:
                    referee.note(why.message)

    def lines(self, before: Battle, given: Given) -> Iterator[str]:
        for unit, _, _ in given.rallies:
            yield f"{unit} tries to rally: {percent(leadership.nerve_of(unit).chance)}."
            if routs.would_leave(before, before.units[unit.id]) and before.turn < before.turns:
                yield "If it fails, it flees off the table next turn, and is destroyed."


def plan(
    battle: Battle, unit: Unit, facing: float | None = None, width: int | None = None
) -> PlannedRally:
    """Plan a rally, or refuse it. With no facing, the unit turns to the nearest enemy if it can."""
    _require_able(battle, unit)
    rows = unit.rows if width is None else reformed(unit, width)
    size = ranks.footprint(rows, unit.profile.base)
    facings = [unit.block.facing if facing is None else facing]
    if facing is None and (enemy := battle.nearest_enemy(unit)):
        facings[:0] = [unit.block.centre.bearing_to(enemy.block.centre), unit.block.facing + 180]
    for each in facings:
        block = Block(unit.block.centre, round(each, 6) % 360, *size)
        if not (obstacle := battle.around(unit).obstruction(block)):
            return PlannedRally(unit, rows, block)
    raise Illegal(f"{unit.id} has no room to rally like that: it would be over {obstacle}.", "K29")


def _try_to_rally(referee: Referee, planned: PlannedRally) -> None:
    unit, rows, block = planned
    unit.done = True
    if leadership.passes(referee, unit, "rally", "tries to rally"):
        if referee.battle.around(unit).obstruction(block):  # A friend rallied there first.
            rows, block = unit.rows, unit.block
        unit.fleeing, unit.rows = False, rows
        text = f"{unit} rallies, {rows[0]} wide and facing {number(block.facing, 0)}°."
        referee.record(put(unit, block, "rally", text))


def _require_able(battle: Battle, unit: Unit) -> None:
    if not unit.fleeing:
        raise Illegal(f"{unit.id} is not routing, so it has no need to rally.", "K29")
    if why := _hindrance(battle, unit):
        raise Illegal(f"{unit.id} cannot rally: {why}.", "K29")


def _hindrance(battle: Battle, unit: Unit) -> str | None:
    if unit.broke:
        return "it broke this turn"
    if unit.models < (fewest := unit.starting // leadership.QUARTER):
        return f"it has {unit.models} of its {unit.starting} models, and needs {fewest}"
    steady = [
        unit.block.gap(friend.block)
        for friend in battle.friends(unit)
        if not friend.fleeing and friend.models >= STEADYING_MODELS
    ]
    if not steady:
        return f"no friendly unit of {STEADYING_MODELS} or more is standing firm"
    if not (enemy := battle.nearest_enemy(unit)):
        return None
    if (gap := unit.block.gap(enemy.block)) <= TOUCH:
        return f"{enemy.id} is upon it"
    if gap <= min(steady):
        return (
            f"{enemy.id} is {inches(gap)} away, and its nearest steady friend {inches(min(steady))}"
        )
    return None
