"""What can save an order besides its roll: Foresight, and the items that a general carries."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import lasting, rerolls, standing_orders
from rules.brigades.profiles import Kind
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.chance.checks import FACES, Nerve
from rules.core.chance.events import Roll

BLUNDER = 12


def at_best(battle: Battle, character: Unit, nerve: Nerve) -> Nerve:
    """Give the test for an order, which an item may make easier for a character's first."""
    name = _in_hand(battle, character, BuiltIn.SURE_FIRST_ORDER)
    if not name or battle.commander == character.id:
        return nerve
    sure = replace(
        nerve, base=_value(character, BuiltIn.SURE_FIRST_ORDER), basis=name, modifiers=()
    )
    return sure if sure.target > nerve.target else nerve


def names(battle: Battle, character: Unit) -> list[str]:
    """Name all that could save a character's next order."""
    foresight = rerolls.NAME if rerolls.in_hand(battle, character, "orders") else None
    sceptre = _sceptre(battle, character)
    found = sceptre and sceptre[1], foresight, _in_hand(battle, character, BuiltIn.SECOND_TRY)
    return [name for name in found if name]


def rescue(battle: Battle, nerve: Nerve, character: Unit, unit: Unit) -> float:
    """Say what they add to the chance of an order. It follows `roll`, case for case."""
    if not names(battle, character):
        return 0
    averted, again = bool(_sceptre(battle, character)), _second_try(battle, character, nerve)
    if nerve.reroll_failure:
        return nerve.totals.exactly(BLUNDER) if averted and not nerve.passes(BLUNDER) else 0

    def saved(faces: Sequence[int]) -> float:
        if nerve.passes(sum(faces)):
            return 0
        if averted and sum(faces) == BLUNDER:
            return 1
        if _foreseen(battle, nerve, faces, character, unit):
            return fmean(nerve.passes(min(faces) + face) for face in FACES)
        return again.chance if again else 0

    return fmean(map(saved, product(FACES, repeat=2)))


def roll(referee: Referee, nerve: Nerve, character: Unit, unit: Unit) -> Roll | None:
    """Roll for an order, and spend whatever may save it. Give any roll that fails it."""
    battle = referee.battle

    def verdict(total: int) -> str:
        return "passed" if nerve.passes(total) else "failed"

    rolled = nerve.roll(referee.dice, character.id, "order")
    referee.record(rolled)
    sceptre = _sceptre(battle, character) if rolled.result == BLUNDER else None
    if not sceptre and _foreseen(battle, nerve, rolled.dice, character, unit):
        face = max(rolled.dice)
        rolled = rerolls.second_chance(referee, character, "orders", rolled, face, verdict)
    if nerve.passed(rolled):
        return None
    if sceptre:
        lasting.spend(*sceptre)
        referee.note(f"{sceptre[0]} spends its {sceptre[1]}, and the order is obeyed after all.")
        return None
    if nerve.basis == lasting.unspent(character, BuiltIn.SURE_FIRST_ORDER):
        lasting.spend(character, nerve.basis)
        referee.note(f"The {nerve.basis} has failed, and works no more.")
    if not rolled.rerolled and (again := _second_try(battle, character, nerve)):
        lasting.spend(character, again.basis)
        referee.note(f"{character} spends its {again.basis}, and tries again.")
        referee.record(rolled := again.roll(referee.dice, character.id, "order"))
        return None if again.passed(rolled) else rolled
    return rolled


def _foreseen(
    battle: Battle, nerve: Nerve, faces: Sequence[int], character: Unit, unit: Unit
) -> bool:
    """Say whether Foresight could save an order by rolling its higher die again (C62)."""
    blundered = sum(faces) == BLUNDER and (
        character.kind is not Kind.GENERAL or bool(unit.has(BuiltIn.MISHAPS))
    )
    helps = not nerve.passes(sum(faces)) and not blundered and nerve.passes(min(faces) + 1)
    return helps and rerolls.in_hand(battle, character, "orders")


def _second_try(battle: Battle, character: Unit, nerve: Nerve) -> Nerve | None:
    if not (name := _in_hand(battle, character, BuiltIn.SECOND_TRY)):
        return None
    again = Nerve(_value(character, BuiltIn.SECOND_TRY), name, nerve.modifiers)
    return again if again.chance else None


def _sceptre(battle: Battle, character: Unit) -> tuple[Unit, str] | None:
    """Find the friend who would turn a character's double 6 into a pass, and name the means."""
    for each in battle.units.values():
        able = each.may_have(BuiltIn.AVERTS_BLUNDER) and each.side is character.side
        if able and each.on_table and (name := _in_hand(battle, each, BuiltIn.AVERTS_BLUNDER)):
            return each, name
    return None


def _in_hand(battle: Battle, unit: Unit, built_in: BuiltIn) -> str | None:
    name = lasting.unspent(unit, built_in)
    return name if name and battle.wish(standing_orders.ITEMS, unit) == "use" else None


def _value(unit: Unit, built_in: BuiltIn) -> int:
    return max(Situation(unit).values_of(built_in))
