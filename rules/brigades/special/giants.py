"""What a giant does when it fails an order."""

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import one_die
from rules.brigades.mechanics.fighting import firing, strikes
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.mechanics.movement import charge_plans, charges
from rules.brigades.mechanics.table import cover, shapes, sight
from rules.brigades.special import rampage
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat, Until, When
from rules.core.refusals import if_legal
from rules.core.special_rules.effects import Change, Grant
from rules.core.special_rules.rule import Rule
from rules.core.text.words import centimetres as cm

THROW_STEP, THROW_DICE = 5, 3
WHIMS = {
    1: "it stands still, and has no attacks this turn",
    2: "it makes for the nearest edge, and attacks anyone in its way",
    3: f"it throws {THROW_DICE} dice at the nearest unit in sight within D6 × {cm(THROW_STEP)}",
    4: "it goes straight ahead, through any friends",
    5: "it rushes at the nearest enemy in sight, through any friends",
    6: "it rushes at the nearest enemy in sight at twice its pace, with twice its Attacks",
}
_DAZED = Rule(name="dazed", effects=(Change(change=Stat.ATTACKS, times=0),), until=(Until.TURN,))
_HOMESICK = Rule(name="homesick", effects=(Grant(grant=BuiltIn.NO_PURSUIT),), until=(Until.TURN,))
_ENRAGED = Rule(
    name="enraged",
    effects=(Change(change=Stat.ATTACKS, times=2, when=(When.CHARGING,)),),
    until=(Until.TURN,),
)


def go_wild(referee: Referee, giant: Unit) -> None:
    battle = referee.battle
    referee.note(f"{giant} goes wild.")
    match one_die.roll(referee, giant.id, "whim", WHIMS.__getitem__):
        case 1:
            giant.lasting += (_DAZED,)
        case 2:
            giant.lasting += (_HOMESICK,)
            rampage.rush(referee, giant, _to_nearest_edge(battle, giant), giant.pace)
        case 3:
            _throw(referee, giant)
        case 4:
            rampage.trample(referee, giant, giant.footprint.facing, giant.pace)
        case 5:
            _rush_at_an_enemy(referee, giant, giant.pace)
        case _:
            giant.lasting += (_ENRAGED,)
            _rush_at_an_enemy(referee, giant, 2 * giant.pace)


def _to_nearest_edge(battle: Battle, giant: Unit) -> float:
    (x, y), table = giant.footprint.centre, battle.table
    gaps = {180: y, 0: table.depth - y, 270: x, 90: table.width - x}
    return min(gaps, key=lambda heading: shapes.settled(gaps[heading]))


def _rush_at_an_enemy(referee: Referee, giant: Unit, distance: int) -> None:
    battle = referee.battle
    if not (enemy := sight.nearest_seen(battle, giant)):
        referee.note(f"{giant.id} sees no enemy, and does nothing.")
    elif charge := if_legal(charge_plans.plan, battle, giant, enemy):
        charges.make(referee, charge)
    else:
        rampage.trample(referee, giant, enemy.footprint.heading_from(giant.footprint), distance)


def _throw(referee: Referee, giant: Unit) -> None:
    battle, source = referee.battle, giant.stands[0]
    reach = THROW_STEP * one_die.roll(referee, giant.id, "range", lambda n: cm(n * THROW_STEP))
    near = (u for u in battle.troops() if u is not giant and giant.within(reach, u))
    seen = [unit for unit in near if sight.sees(battle, giant, unit)]
    if not (target := min(seen, key=lambda u: shapes.settled(giant.gap(u)), default=None)):
        referee.note(f"{giant.id} sees nobody that near.")
        return
    attack = Situation(giant, target, (When.SHOOTING,), battle.land, distance=giant.gap(target))
    covered = min(cover.of(battle, target, stand, source) for stand in target.stands)
    hit, save = strikes.to_hit(attack, covered), strikes.save_against(attack, target)
    title = f"{giant} throws a rock at {target}: {THROW_DICE} dice"
    firing.fire(
        referee, [Strike(giant.id, target.id, "shoot", title, THROW_DICE, hit, save, source)]
    )
