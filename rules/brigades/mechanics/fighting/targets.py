"""Which enemy a stand strikes, when it touches several equally (C30, F18)."""

from collections.abc import Callable, Sequence

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import stand_names
from rules.brigades.mechanics.standing_orders import TARGET
from rules.brigades.mechanics.table.layout import Contact
from rules.brigades.unit import Unit
from rules.core.game.questions import Answer
from rules.core.sides import Side
from rules.core.text.words import count, listing

Aim = Callable[[Unit, Sequence[Contact]], Contact]
"""This picks one of a stand's contacts, which are with different enemies. The first is usual."""


def usual(unit: Unit, contacts: Sequence[Contact]) -> Contact:
    return contacts[0]


def known_to(battle: Battle, side: Side) -> Aim:
    """Aim for a side's odds, which follow its own standing orders but not the enemy's."""

    def aim(unit: Unit, contacts: Sequence[Contact]) -> Contact:
        return _by_standing_order(battle, unit, contacts) if unit.side is side else contacts[0]

    return aim


def as_chosen(referee: Referee) -> Aim:
    """Aim for a real round, in which an owner may be asked."""
    battle = referee.battle

    def aim(unit: Unit, contacts: Sequence[Contact]) -> Contact:
        if len(contacts) == 1 or not referee.asks(TARGET, unit):
            return _by_standing_order(battle, unit, contacts)
        name = stand_names.of(unit.footprint)[unit.stands.index(contacts[0].stand)]
        who = f"The {name} stand of {unit}" if len(unit.stands) > 1 else str(unit)
        text = f"{who} touches {listing(each.enemy for each in contacts)}. Which does it strike?"
        return referee.ask(TARGET, unit, text, {_answer(battle, each): each for each in contacts})

    return aim


def _by_standing_order(battle: Battle, unit: Unit, contacts: Sequence[Contact]) -> Contact:
    match battle.wish(TARGET, unit):
        case "weakest":
            return min(contacts, key=lambda each: battle.units[each.enemy].stamina)
        case "costliest":
            return max(contacts, key=lambda each: battle.units[each.enemy].sheet.cost)
    return contacts[0]


def _answer(battle: Battle, contact: Contact) -> Answer:
    enemy = battle.units[contact.enemy]
    left = f"{count(enemy.stamina, 'hit')} left"
    return Answer(enemy.id, f"Strike {enemy.id}", (contact.enemy_stand,), left)
