"""The choice of edge, and deploying one army after the other (K10)."""

from collections.abc import Iterator, Sequence

from rules.classic.battle import Battle, PhaseName, Referee
from rules.classic.mechanics import sizes
from rules.classic.unit import Unit
from rules.classic.verbs import SWAP_EDGES
from rules.core.chance.events import Declared
from rules.core.game.answers import Action, DryRun, Option
from rules.core.game.phase import SetUpPhase
from rules.core.orders import verbs
from rules.core.orders.order import Order
from rules.core.orders.steps import Deploy, Word
from rules.core.ranked import battle_line
from rules.core.ranked.battle_line import BESIDE_CENTRE, CENTRE, RESERVE, WINGS, Post
from rules.core.refusals import Illegal, Malformed, OutOfTurn, if_legal
from rules.core.sides import Side
from rules.core.table import maps
from rules.core.table.geometry import Block
from rules.core.table.terrain import Table

FAST = 6
"""A unit with this Move belongs on a wing."""


class DeploymentPhase(SetUpPhase[Battle]):
    name = PhaseName.DEPLOYMENT
    prompt = "deploy, then say ready."
    hint = "Accept the automatic line, or press Orders to see it first or place units yourself."
    verbs = (verbs.DEPLOY, verbs.AUTO_DEPLOY, verbs.READY, SWAP_EDGES)
    action = Action.DEPLOY

    def can_act(self, battle: Battle, unit: Unit) -> bool:
        return True

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        options = battle_line.army_options(battle.army(side))
        swap = Option(Action.DEPLOY, Order.to(None, Word("swap edges")), "Take the other edge")
        return [*options, swap] if _may_swap(battle) else options

    def unit_options(self, battle: Battle, unit: Unit) -> list[Option]:
        posts = (CENTRE, *BESIDE_CENTRE, *WINGS)
        if unit.move >= FAST or unit.missile:
            posts = posts[::-1]
        found = battle_line.suggest((*posts, RESERVE), lambda post: places(battle, unit, post))
        return battle_line.unit_options(unit, found) or self.army_options(battle, unit.side)

    def zone(self, battle: Battle, unit: Unit) -> Block:
        return zone(battle.table, unit.side)

    def late_order(self, battle: Battle, side: Side) -> Order:
        return battle_line.late_order(battle.army(side))

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        battle = referee.battle
        for clause in order:
            if battle.resting:
                raise Malformed("`ready` must be the last step.")
            match clause.step:
                case Deploy() as step:
                    _deploy(referee, battle.own_unit(side, [clause]), step)
                case Word("swap edges"):
                    _swap_edges(referee)
                case Word("auto deploy"):
                    _auto_deploy(referee, side)
                case Word("ready"):
                    referee.record(battle_line.ready(battle.army(side), side, "K10"))
                    battle.resting = True
                case Word("roll off"):
                    text = f"The roll-off is made for you, and {battle.first.label} won it."
                    raise OutOfTurn(f"{text} Go on with `auto deploy; ready`.", "K10")
                case _:
                    use = f"Use `{side.unit_id(1)} deploy x,y` or `auto deploy`, then `ready`."
                    raise OutOfTurn(f"The armies are still deploying. {use}", "K10")

    def dry_run(self, battle: Battle, side: Side, order: Order) -> DryRun[Battle]:
        referee = Referee.on_a_copy(battle)
        self.carry_out(referee, side, order)
        placed = [battle.own_unit(side, [each]) for each in order if isinstance(each.step, Deploy)]
        unit = placed[0].id if len(placed) == 1 else None
        lines = [event.text for event in referee.events]
        return DryRun(referee.battle, unit, lines, can_nudge=bool(unit) and len(lines) == 1)

    def proceed(self, referee: Referee) -> bool:
        """Let the second side deploy once the first is ready."""
        battle = referee.battle
        if hands_over := battle.resting and battle.to_act is battle.first:
            battle.to_act, battle.resting = battle.first.enemy, False
        return hands_over


def zone(table: Table, side: Side) -> Block:
    return battle_line.zone(table, side, sizes.of(table).zone_depth)


def places(battle: Battle, unit: Unit, post: Post) -> Iterator[Block]:
    return post.places(battle.around(unit), zone(battle.table, unit.side), unit.block)


def lay_out(battle: Battle, units: Sequence[Unit]) -> dict[str, Block]:
    """Find places with foot in the centre, then shooters, and the fastest on the wings."""
    ordered = sorted(units, key=lambda unit: (unit.move >= FAST, bool(unit.missile)))
    blocks = {unit.id: unit.block for unit in ordered}
    layout = battle_line.lay_out(
        battle.around(*units), blocks, lambda id: zone(battle.table, Side.of(id))
    )
    if left_out := [unit.name for unit in ordered if unit.id not in layout]:
        text = f"There is no room for {left_out[0]} in the deployment zone on {battle.table.name}."
        raise Illegal(text, "K10")
    return layout


def _may_swap(battle: Battle) -> bool:
    return battle.to_act is battle.first and not battle.on_table()


def _swap_edges(referee: Referee) -> None:
    battle = referee.battle
    if not _may_swap(battle):
        raise Illegal("The roll-off's winner picks an edge, before any unit is placed.", "K10")
    battle.table = maps.turned(battle.table)
    text = f"{battle.to_act.label} takes the other edge, and the table is turned round."
    referee.record(Declared(action="swap edges", text=text))


def _deploy(referee: Referee, unit: Unit, step: Deploy) -> None:
    strip = zone(referee.battle.table, unit.side)
    block = unit.block.at(step.at, strip.facing if step.facing is None else step.facing)
    battle_line.require_place(referee.battle.around(unit), strip, unit.id, block, "K10")
    referee.record(battle_line.deploy(unit, block))


def _auto_deploy(referee: Referee, side: Side) -> None:
    """Place the units that are left. If none is, or they have no room, lay out all afresh."""
    battle = referee.battle
    units = [unit for unit in battle.army(side) if not unit.deployed]
    if not (layout := if_legal(lay_out, battle, units)):
        units = battle.army(side)
        layout = lay_out(battle, units)
    referee.record(*(battle_line.deploy(unit, layout[unit.id]) for unit in units))
