"""Units that roll for their moves as a turn begins: stampeding beasts, and self-driven engines."""

from rules.brigades.battle import Referee
from rules.brigades.mechanics import one_die
from rules.brigades.mechanics.table import shapes
from rules.brigades.special import rampage
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat, Until
from rules.core.special_rules.effects import Change, Grant
from rules.core.special_rules.rule import Rule
from rules.core.text.words import centimetres as cm

STAMPEDES = {
    1: "it runs at the nearest enemy",
    2: "it runs at the nearest enemy",
    3: "it runs from the nearest enemy",
    4: "it runs from the nearest enemy",
    5: "it runs at the nearest friend",
    6: "it runs from the nearest friend",
}
DRIVE_STEP = 10
_MADDENED = Rule(
    name="maddened",
    effects=(Grant(grant=BuiltIn.MUST_PURSUE), Grant(grant=BuiltIn.NO_ADVANCE)),
    until=(Until.TURN,),
)


def stampede(referee: Referee, unit: Unit) -> None:
    battle = referee.battle
    referee.note(f"{unit} stampedes.")
    face = one_die.roll(referee, unit.id, "stampede", STAMPEDES.__getitem__)
    others = [
        u for u in battle.troops(unit.side if face >= 5 else unit.side.enemy) if u is not unit
    ]
    if not (nearest := min(others, key=lambda u: shapes.settled(unit.gap(u)), default=None)):
        referee.note("There is no such unit, and it stays where it is.")
        return
    unit.lasting += (_MADDENED,)
    towards = nearest.footprint.heading_from(unit.footprint)
    rampage.rush(referee, unit, towards if face in (1, 2, 5) else towards + 180, unit.pace)


def roll_for_pace(referee: Referee, unit: Unit) -> None:
    def outcome(face: int) -> str:
        return f"{unit} may move {cm(face * DRIVE_STEP)} this turn, with no order"

    pace = DRIVE_STEP * one_die.roll(referee, unit.id, "pace", outcome)
    speed = Change(change=Stat.MOVE, becomes=pace)
    unit.lasting += (Rule(name=f"a pace of {cm(pace)}", effects=(speed,), until=(Until.TURN,)),)
