"""Each character may move, to join a unit or to be near the troops that it will order."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rules.brigades.battle import Battle, PhaseName, Referee
from rules.brigades.mechanics.movement import characters
from rules.brigades.phases.character import follow_army
from rules.brigades.phases.common import BrigadesPhase, Given
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.brigades.verbs import CHARACTER_VERBS, FOLLOW, Back, Join
from rules.core.chance.events import Declared
from rules.core.game.answers import Action, Option
from rules.core.orders.order import PASSING, Blanket, Order
from rules.core.orders.steps import Advance, GoTo, Step
from rules.core.refusals import Illegal, if_legal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.text.words import centimetres as cm
from rules.core.text.words import listing

_MOST_HOSTS = 4
ALL_FOLLOW = Blanket("characters follow", Order.to("characters", FOLLOW))


class CharacterPhase(BrigadesPhase):
    name = PhaseName.CHARACTER
    prompt = "Move your characters."
    hint = (
        "Keep characters within 20 cm of the troops that they will order next turn. "
        "`characters follow` does it for you."
    )
    verbs = CHARACTER_VERBS
    action = Action.MOVE
    blanket = ALL_FOLLOW

    def begin(self, battle: Battle) -> None:
        """Confusion lasts until the end of a unit's own Command phase."""
        super().begin(battle)
        for unit in battle.army(battle.to_act):
            unit.confused = False

    def can_act(self, battle: Battle, unit: Unit) -> bool:
        return unit.on_table and unit.is_character and characters.may_move(battle, unit)

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        return [
            Option(Action.MOVE, ALL_FOLLOW.order, "Characters follow the army"),
            Option(Action.PASS, PASSING, "Leave them there"),
        ]

    def offers(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        order = Order.to(unit.id, GoTo(follow_army.stations(battle, unit.side)[unit.id].rounded()))
        option = Option(Action.MOVE, order, "Follow the army")
        if flagged := if_legal(self.flagged, battle, unit.side, option):
            yield flagged
        for host in islice(_hosts(battle, unit), _MOST_HOSTS):
            risk = ", and risk the battle" if unit.kind is Kind.GENERAL else ""
            fight = f" in its fight{risk}" if battle.layout.foes_of(host.id) else ""
            order = Order.to(unit.id, Join(host.id))
            option = Option(Action.MOVE, order, f"Join {host}{fight}", host.id)
            yield self.flagged(battle, unit.side, option) if battle.engaged(host) else option

    def if_skipped(self, battle: Battle, units: Sequence[Unit]) -> list[str]:
        return [f"{listing(unit.id for unit in units)} will not follow the army."]

    def obey(self, referee: Referee, side: Side, given: Given) -> None:
        battle, (first,) = referee.battle, given
        if first.step == FOLLOW and not first.units:
            text = f"{side.label}'s characters follow the army."
            referee.record(Declared(action="follow", text=text))
            stations = follow_army.stations(battle, side)
            for character in sorted(self.waiting(battle, side), key=characters.seniority):
                follow_army.follow(referee, character, stations[character.id])
            return
        character = first.only_unit(battle, "R9 join R1")
        if not character.is_character:
            raise Illegal(f"{character} is not a character.", "C42")
        characters.require_free(battle, character)
        if isinstance(first.step, Join):
            characters.join(referee, character, battle.present(first.step.host, side))
        elif first.step == FOLLOW:
            follow_army.follow(referee, character, follow_army.stations(battle, side)[character.id])
        else:
            characters.walk(referee, character, _destination(battle, character, first.step))
        character.acted = True


def _hosts(battle: Battle, character: Unit) -> Iterator[Unit]:
    """List the units that a character could join: those in a fight first, and then the nearest."""
    layout, post = battle.layout, battle.post(character)
    troops = (unit for unit in battle.troops(character.side) if unit.id != character.joined)
    for host in sorted(troops, key=lambda u: (not layout.foes_of(u.id), post.gap(u.footprint))):
        if characters.way_to_join(battle, character, host, character.pace):
            yield host


def _destination(battle: Battle, character: Unit, step: Step) -> Point:
    stand = character.stands[0]
    match step:
        case GoTo(Point() as place):
            return place
        case GoTo(str(name)):
            target = battle.present(name, character.side).footprint
            short = target.centre.distance_to(stand.centre) - target.radius - stand.radius - 1
            return stand.centre.step(stand.centre.bearing_to(target.centre), max(short, 0))
        case Advance(distance) | Back(distance):
            if distance > character.pace:
                raise Illegal(f"{character.id} moves {cm(character.pace)}.", "C5")
            return stand.centre.step(
                stand.facing + (180 if isinstance(step, Back) else 0), distance
            )
    raise Illegal(
        f"A character has no facing or formation, and does not charge. "
        f"Use `{character.id} to x,y` or `{character.id} join`.",
        "C42",
    )
