"""Asks where a pursuer's spare stands go, once the others are in contact (F24, F25)."""

from collections.abc import Sequence

from rules.brigades.battle import Aftermath, Battle, Referee
from rules.brigades.mechanics.movement.moves import Move
from rules.brigades.mechanics.standing_orders import SPARE
from rules.brigades.mechanics.table import shapes
from rules.brigades.phases.combat import pursuit
from rules.core.game.questions import Answer
from rules.core.game.standing_orders import ASK
from rules.core.refusals import if_legal
from rules.core.table.geometry import Block
from rules.core.text.words import listing


def as_chosen(referee: Referee, aftermath: Aftermath, usual: Move) -> Move:
    """Give the pursuit that a unit's owner picks, of those that end differently."""
    battle = referee.battle
    unit = battle.units[usual.unit]
    if not referee.asks(SPARE, unit):
        return usual
    ways: dict[frozenset[Block], tuple[str, Move]] = {}
    for word in (word for word in SPARE.choices if word != ASK):
        what_if = battle.copy()
        what_if.standing = battle.standing | {f"{unit.id} {SPARE.topic}": word}
        if move := if_legal(pursuit.plan, what_if, aftermath, what_if.units[unit.id]):
            ways.setdefault(frozenset(map(_rounded, move.footprint.stands)), (word, move))
    shared = frozenset.intersection(*ways)
    answers = {}
    for word, move in ways.values():
        stands = move.footprint.stands
        spare = tuple(stand for stand in stands if _rounded(stand) not in shared)
        label = _label([_where(battle, unit.id, stand, stands) for stand in spare])
        answers[Answer(word, label, spare)] = move
    return referee.ask(SPARE, unit, f"{unit} pursues. Where do its spare stands go?", answers)


def _rounded(stand: Block) -> Block:
    return stand.at(stand.centre.rounded(2), round(stand.facing) % 360)


def _label(places: Sequence[tuple[str, str]]) -> str:
    """Write some places briefly, as in "On B1's rear and left flank"."""
    grouped: dict[str, list[str]] = {}
    for lead, place in dict.fromkeys(places):
        grouped.setdefault(lead, []).append(place)
    for each in grouped.values():
        if len(flanks := [place for place in each if place.endswith("flank")]) > 1:
            each[:] = [*(place for place in each if place not in flanks), "two flanks"]
    text = ", and ".join(f"{lead}{listing(each)}" for lead, each in grouped.items())
    return text[:1].upper() + text[1:]


def _where(battle: Battle, unit: str, stand: Block, own: Sequence[Block]) -> tuple[str, str]:
    """Say where a stand is, as any words that name an enemy, and then the place."""
    for enemy in battle.troops(battle.units[unit].side.enemy):
        for other in enemy.stands:
            if shapes.frontage(stand, other) > shapes.TRUE:
                return f"on {enemy.id}'s ", shapes.edge_touched(other, stand) or "corner"
    if any(shapes.behind(front, stand) for front in own):
        return "", "behind their own"
    return "", "in line" if any(shapes.beside(other, stand) for other in own) else "set back"
