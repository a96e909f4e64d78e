"""The Strategic Bid, and the choice of edge (Q11, Q16)."""

from collections.abc import Mapping

from rules.core.chance.events import Declared
from rules.core.chance.roll_off import roll_off
from rules.core.game.alternation import Placing
from rules.core.sides import Side
from rules.core.table import maps, objectives
from rules.squads.battle import Battle, PhaseName, Referee


def open_bids(referee: Referee, caps: Mapping[Side, int]) -> None:
    battle = referee.battle
    bids = {s: caps[s] - sum(unit.profile.cost for unit in battle.army(s)) for s in Side}
    winner = objectives.leader(bids)
    battle.to_act, battle.tied_bid = winner or Side.RED, not winner
    verdict = f"{winner.label} chooses" if winner else "A roll-off decides who chooses"
    told = ", ".join(f"{side.label} {bid}" for side, bid in bids.items())
    referee.note(f"Strategic Bid (points left unspent): {told}. {verdict} to go First or Second.")


def choose(referee: Referee, side: Side, first: bool) -> None:
    """On a tie Red answers before the roll-off, which spares the players a wait for the dice."""
    battle = referee.battle
    if battle.tied_bid:
        rolls, battle.to_act = roll_off(referee.dice, "chooses")
        referee.record(*rolls)
        battle.tied_bid = False
        if battle.to_act is not side:
            return
    battle.first = side if first else side.enemy
    text = f"{side.label} chooses to be the {'First' if first else 'Second'} player."
    referee.record(Declared(action="bid", text=text))
    battle.phase, battle.to_act = PhaseName.EDGE, battle.first.enemy


def pick_edge(referee: Referee, side: Side, swap: bool) -> None:
    if swap:
        referee.battle.table = maps.turned(referee.battle.table)
    told = "takes the other edge, so the map is turned round" if swap else "keeps the edge shown"
    referee.record(Declared(action="edge", text=f"{side.label} {told}."))
    begin_deployment(referee.battle)


def begin_deployment(battle: Battle) -> None:
    battle.phase, battle.placing = PhaseName.DEPLOYMENT, Placing(battle.first)
