"""Rolls for players with real miniatures, made by the battle's own code."""

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics.fighting import casualties, strikes
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.mechanics.table.cover import OPEN_TO_HIT, Cover, Grade
from rules.brigades.phases.command import blunders
from rules.brigades.phases.command.commanders import BAND, distance_penalty
from rules.brigades.phases.command.order_aids import BLUNDER
from rules.brigades.phases.shooting import drive_back
from rules.brigades.profiles import Kind, Profile, Sheet
from rules.brigades.unit import Unit
from rules.core.chance.checks import Check, Nerve
from rules.core.chance.dice import Dice
from rules.core.chance.events import Declared, Event, Modifier, Note, Roll
from rules.core.chance.forms import MELEE, SHOOTING, Blank, Filled, Form
from rules.core.table.geometry import Block, Point
from rules.core.table.terrain import Table
from rules.core.text.words import count

_COVER = {"defended": "defended", "fortified": "fortified", "open": "open", "in the open": "open"}
_ATTACK = (
    Blank("dice", ("attacks", "shots"), 1, 200),
    Blank("armour", ("armor", "save", "armour save", "armor save"), 2, 7, target=True),
    Blank("hits", (), 1, 12),
)
_ORDER_FLAGS = {
    "second": "second order",
    "second order": "second order",
    "third": "third order",
    "third order": "third order",
    "enemy": "enemy near",
    "enemy near": "enemy near",
    "dense": "dense terrain",
    "dense terrain": "dense terrain",
    "road": "road",
    "general": "general",
}
_ORDER_MODIFIERS = {
    "second order": -1,
    "third order": -2,
    "enemy near": -1,
    "dense terrain": -1,
    "road": 1,
}


def _grade(filled: Filled) -> Grade:
    filled.refuse_several(*_COVER)
    return max((grade for grade in Grade if grade.name.lower() in filled.flags), default=Grade.OPEN)


def _attack(filled: Filled, dice: Dice) -> tuple[list[Event], int]:
    sheet = Sheet(profile=Profile(name="", type=Kind.INFANTRY, attacks=0))
    units = {id: Unit.muster(id, sheet) for id in ("Attacker", "Defender")}
    referee = Referee(Battle(Table(name="", width=1, depth=1), {}, units), dice)
    covered, title = Cover(_grade(filled)), count(filled["dice"], "die", "dice")
    hit = Check(OPEN_TO_HIT + covered.grade, str(covered))
    save = strikes.to_save(filled.numbers.get("armour"))
    nowhere = Block(Point(0, 0), 0, 0, 0)
    hits = Strike(
        "Attacker", "Defender", filled.form.names[0], title, filled["dice"], hit, save, nowhere
    ).roll(referee)
    slain, left = divmod(hits, filled.numbers.get("hits", 3))
    referee.note(f"{count(slain, 'stand')} lost, with {count(left, 'hit')} left over.")
    return referee.events, hits


def _shoot(filled: Filled, dice: Dice) -> list[Event]:
    events, hits = _attack(filled, dice)
    if hits <= _grade(filled):
        return events
    roll = drive_back.roll(dice, "Defender", hits, _grade(filled))
    confusion = [Note(text="It is confused.")] if casualties.CONFUSES in roll.dice else []
    return [*events, roll, *confusion]


def _order(filled: Filled, dice: Dice) -> list[Event]:
    filled.refuse_several("second order", "third order")
    distance = filled.numbers.get("distance", 0)
    changes = {
        f"{distance} cm away": -distance_penalty(distance),
        "stands lost": -filled.numbers.get("lost", 0),
    }
    changes |= {flag: _ORDER_MODIFIERS.get(flag, 0) for flag in filled.flags}
    modifiers = tuple(Modifier(name=name, by=by) for name, by in changes.items() if by)
    roll = Nerve(filled["command"], f"Command {filled['command']}", modifiers).roll(
        dice, "Commander", "order"
    )
    events: list[Event] = [Declared(action="order", text="An order"), roll]
    if roll.result == BLUNDER and "general" not in filled.flags:
        face = dice.roll()
        text = blunders.BLUNDERS[face]
        events += [Roll(unit="Commander", purpose="blunder", dice=(face,), result=face, text=text)]
    return events


FORMS = (
    Form(
        ("order", "command"),
        f"order command 8, distance {BAND + 5}, second, enemy near",
        (
            Blank("command", ("command value",), 2, 10),
            Blank("distance", ("cm",), 0, 300),
            Blank("lost", ("stands lost",), 0, 4),
        ),
        lambda: _ORDER_FLAGS,
        _order,
    ),
    Form(
        (*MELEE, "engagement"),
        "melee 12 dice, defended, armour 5, hits 3",
        _ATTACK,
        lambda: _COVER,
        lambda filled, dice: _attack(filled, dice)[0],
    ),
    Form((*SHOOTING, "missile fire"), "shoot 6 dice, armour 6", _ATTACK, lambda: _COVER, _shoot),
)
