"""The side that left more points unspent goes First or Second, and Second picks an edge (Q16)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.core.chance.events import Declared
from rules.core.chance.roll_off import roll_off
from rules.core.game.answers import DryRun
from rules.core.game.either_or import EitherOr
from rules.core.orders.order import Order
from rules.core.orders.steps import Step
from rules.core.sides import Side
from rules.core.table import maps, objectives
from rules.squads.battle import Battle, PhaseName, Referee
from rules.squads.verbs import FIRST, KEEP_EDGE, SECOND, SWAP_EDGES


def compare_bids(referee: Referee, caps: Mapping[Side, int]) -> None:
    battle = referee.battle
    bids = {s: caps[s] - sum(unit.profile.cost for unit in battle.army(s)) for s in Side}
    winner = objectives.leader(bids)
    battle.to_act, battle.tied_bid = winner or Side.RED, not winner
    verdict = f"{winner.label} chooses" if winner else "A roll-off decides who chooses"
    told = ", ".join(f"{side.label} {bid}" for side, bid in bids.items())
    referee.note(f"Strategic Bid (points left unspent): {told}. {verdict} to go First or Second.")


class Bid(EitherOr[Battle]):
    """On a tie Red answers before the roll-off, which spares the players a wait for the dice."""

    name, title, rule = PhaseName.BID, "Strategic Bid", "Q16"
    prompt = "Choose to go First or Second"
    hint = (
        "First places a unit first, and opens round 1. "
        "Second picks an edge, and gets the last word."
    )
    choices: Mapping[Step, str] = {FIRST: "Go First", SECOND: "Go Second"}

    def ask(self, battle: Battle, units: Sequence[str]) -> str:
        tied = "Say whether you go First or Second if you win the roll-off"
        return tied if battle.tied_bid else self.prompt

    def choose(self, referee: Referee, side: Side, choice: Step) -> None:
        battle = referee.battle
        if battle.tied_bid:
            rolls, battle.to_act = roll_off(referee.dice, "chooses")
            referee.record(*rolls)
            battle.tied_bid = False
            if battle.to_act is not side:
                return
        battle.first = side if choice == FIRST else side.enemy
        text = f"{side.label} chooses to be the {'First' if choice == FIRST else 'Second'} player."
        referee.record(Declared(action="bid", text=text))
        battle.phase, battle.to_act = PhaseName.EDGE, battle.first.enemy

    def is_ended_by(self, order: Order) -> bool:
        """Leave it to `choose`, since an answer that loses the roll-off ends nothing."""
        return False

    def dry_run(self, battle: Battle, side: Side, order: Order) -> DryRun[Battle]:
        run = super().dry_run(battle, side, order)
        if battle.tied_bid:
            run = DryRun(battle, None, ["That is your choice if you win the roll-off."])
        return replace(run, lines=[*run.lines, self.hint])


class Edge(EitherOr[Battle]):
    name, title, rule = PhaseName.EDGE, "Choice of edge", "Q16"
    prompt = "Keep your edge of the table, or swap"
    hint = "Red always plays from the bottom. If you swap, the map is turned round."
    choices: Mapping[Step, str] = {KEEP_EDGE: "Keep this edge", SWAP_EDGES: "Swap edges"}

    def choose(self, referee: Referee, side: Side, choice: Step) -> None:
        told = "keeps the edge shown"
        if choice == SWAP_EDGES:
            referee.battle.table = maps.turned(referee.battle.table)
            told = "takes the other edge, so the map is turned round"
        referee.record(Declared(action="edge", text=f"{side.label} {told}."))

    def is_over(self, battle: Battle) -> bool:
        return maps.is_symmetric(battle.table)

    def finish(self, referee: Referee) -> None:
        if maps.is_symmetric(referee.battle.table):
            referee.note("The table is the same from both edges, so there is none to pick.")
