"""Taking models off the table (K6, K7)."""

from dataclasses import replace

from rules.classic.battle import Battle, Referee
from rules.classic.mechanics import formation, melee, standing
from rules.classic.mechanics.formation import Losses, Rows
from rules.classic.mechanics.strikes import Strike
from rules.classic.unit import Unit
from rules.core.chance.events import Destroyed, Wounded
from rules.core.game.questions import Answer
from rules.core.game.standing_orders import ASK
from rules.core.text.words import clip, count, listing


def strike(referee: Referee, blows: Strike) -> int:
    """Roll an attack, remove its casualties, and give the number of wounds that counted."""
    target = referee.battle.units[blows.target]
    if not target.pool.left:
        return 0
    events, wounds = blows.roll(referee.dice)
    referee.record(*events)
    wounds = min(wounds, target.pool.left)
    if wounds:
        wound(referee, target, wounds)
    return wounds


def leave_characters_alone(referee: Referee) -> None:
    """Make a unit of each character whose troops have all fallen. Only now can he be hurt (K7)."""
    for unit in referee.battle.units.values():
        if (character := unit.profile.character) and unit.models == 1:
            referee.note(f"Of {unit}, only the {character.name} is left.")
            unit.mustered, unit.profile = unit.profile, character


def destroy(referee: Referee, unit: Unit, how: str) -> None:
    referee.record(Destroyed(unit=unit.id, models=unit.models, text=f"{unit} {how}."))
    unit.rows, unit.wounds, unit.fleeing, unit.unformed_until = (), 0, False, None
    referee.battle.break_off(unit)


def wound(referee: Referee, unit: Unit, wounds: int) -> None:
    pool = unit.pool
    slain = pool.slain(wounds)
    unit.rows = _ranks_left(referee, unit, slain)
    unit.wounds = pool.after(wounds).carried
    ranks = f" Ranks {formation.written(unit.rows)}." if slain and len(unit.rows) > 1 else ""
    character = unit.profile.character  # He is in the ranks, and not in the pool.
    told = listing(pool.told(wounds, besides=character.name if character else None))
    text = f"{unit}: {told}.{ranks}"
    referee.record(Wounded(unit=unit.id, wounds=wounds, slain=slain, text=text))
    if unit.destroyed:
        destroy(referee, unit, "is wiped out")
    else:
        unit.block = unit.block_of(unit.rows)


def _ranks_left(referee: Referee, unit: Unit, slain: int) -> Rows:
    """Give the ranks that the defender chooses to be left with. Routers' ranks do not matter."""
    if unit.fleeing or not referee.asks(standing.CASUALTIES, unit):
        choice = standing.choice(referee.battle, unit, standing.CASUALTIES)
        losses = Losses.REAR if choice == ASK else Losses(choice)
        return formation.after_losses(unit.rows, slain, losses)
    ways = formation.ways_to_lose(unit.rows, slain)
    if len(ways) == 1:
        return ways[0]
    answers = {_answer(referee.battle, unit, rows, ways): rows for rows in ways}
    lost = f"{unit} loses {count(slain, 'model')} from ranks of {formation.written(unit.rows)}"
    return referee.ask(standing.CASUALTIES, unit, f"{lost}. From where?", answers)


def _answer(battle: Battle, unit: Unit, rows: Rows, ways: list[Rows]) -> Answer:
    if rows == ways[0]:
        word, where = Losses.REAR.value, "From the rear"
    elif rows == ways[-1]:
        word, where = Losses.SIDES.value, "From the sides"
    else:
        word, where = f"mix {ways.index(rows)}", "From both"
    left = replace(unit, rows=rows, block=unit.block_of(rows))
    fighting = [line.in_contact for line in melee.lines(battle, left)]
    bonus = formation.rank_bonus(rows, sum(fighting) if fighting else max(rows))
    detail = f"{clip(formation.written(rows), 40)}, rank bonus {bonus}"
    return Answer(word, where, detail=detail, also=("back",) if rows == ways[0] else ())
