"""A merciless general pays for a double 6 in Command, until it is the blunderer who pays."""

from rules.brigades.battle import Referee
from rules.brigades.mechanics.fighting import casualties
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat
from rules.core.special_rules.effects import Change, Grant
from rules.core.special_rules.rule import Rule

MOST_LOST = 2
_LOST_FACE = Rule(name="lost face", effects=(Change(change=Stat.COMMAND, by=-1),))
_EXECUTED = Rule(name="executed", effects=(Grant(grant=BuiltIn.NO_POINTS),))


def punish(referee: Referee, blunderer: Unit) -> None:
    leaders = referee.battle.characters(blunderer.side)
    if not (general := next((each for each in leaders if each.has(BuiltIn.MERCILESS)), None)):
        return
    if general.injuries.count(_LOST_FACE) < MOST_LOST:
        general.injuries += (_LOST_FACE,)
        referee.note(f"{general} loses face, and 1 Command for good.")
    elif blunderer is not general:
        blunderer.injuries += (_EXECUTED,)
        casualties.destroy(referee, blunderer, f"is executed by {general.id}")
