"""Taking models off the table (K6, K7)."""

from rules.classic.battle import Referee
from rules.classic.mechanics import formation, standing
from rules.classic.mechanics.formation import Losses
from rules.classic.mechanics.strikes import Strike
from rules.classic.unit import Unit
from rules.core.chance.events import Destroyed, Wounded
from rules.core.text.words import listing


def strike(referee: Referee, blows: Strike) -> int:
    """Roll an attack, remove its casualties, and give the number of wounds that counted."""
    target = referee.battle.units[blows.target]
    if target.destroyed:
        return 0
    events, wounds = blows.roll(referee.dice)
    referee.record(*events)
    wounds = min(wounds, target.pool.left)
    if wounds:
        wound(referee, target, wounds)
    return wounds


def destroy(referee: Referee, unit: Unit, how: str) -> None:
    referee.record(Destroyed(unit=unit.id, models=unit.models, text=f"{unit} {how}."))
    unit.rows, unit.wounds, unit.fleeing, unit.unformed_until = (), 0, False, None
    referee.battle.break_off(unit)


def wound(referee: Referee, unit: Unit, wounds: int) -> None:
    pool = unit.pool
    slain = pool.slain(wounds)
    choice = Losses(standing.choice(referee.battle, unit, standing.CASUALTIES))
    unit.rows = formation.after_losses(unit.rows, slain, choice)
    unit.wounds = pool.after(wounds).carried
    ranks = f" Ranks {'/'.join(map(str, unit.rows))}." if slain and len(unit.rows) > 1 else ""
    text = f"{unit}: {listing(pool.told(wounds))}.{ranks}"
    referee.record(Wounded(unit=unit.id, wounds=wounds, slain=slain, text=text))
    if unit.destroyed:
        destroy(referee, unit, "is wiped out")
    else:
        unit.block = unit.block_of(unit.rows)
