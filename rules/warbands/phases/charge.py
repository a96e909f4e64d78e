"""The Charge phase (W21)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.chance.checks import Reach
from rules.core.chance.events import Declared, Moved
from rules.core.game.answers import Action
from rules.core.loose.cluster import Cluster
from rules.core.orders.order import Blanket
from rules.core.orders.steps import Charge, Step
from rules.core.refusals import if_legal
from rules.core.table.scene import Stroke
from rules.core.text.words import clip, listing, percent
from rules.warbands.battle import Battle, PhaseName, Referee
from rules.warbands.computer.places import Places
from rules.warbands.mechanics import charges, odds, odds_words
from rules.warbands.phases.ranked_orders import Choice, RankedOrders, Targeted, giving_up
from rules.warbands.unit import Unit
from rules.warbands.verbs import CHARGE

_LONGEST_NAME = 30


@dataclass(frozen=True, slots=True)
class DeclaredCharge(Targeted):
    test: Reach
    end: Cluster
    """The unit stands here if it arrives."""

    @property
    def is_hopeless(self) -> bool:
        return odds.destroyed_in_charge(self.unit, self.target) > odds.LIKELY

    def label(self) -> str:
        name, chance = clip(str(self.target), _LONGEST_NAME), percent(self.test.chance)
        then = f", but likely fatal to {self.unit.id}" if self.is_hopeless else ""
        return f"Charge {name}: {chance} to arrive{then}"

    def roll(self, referee: Referee) -> None:
        unit, target = self.unit, self.target
        text = f"{unit} charges {target}"
        referee.record(Declared(action="charge", unit=unit.id, target=target.id, text=text))
        referee.record(roll := self.test.roll(referee.dice, unit.id, "charge"))
        if self.test.passed(roll):
            self._arrive(referee)
        else:
            referee.note(f"{unit.id} stays where it is.")

    def suppose(self, referee: Referee) -> None:
        self._arrive(referee)

    def prospects(self, battle: Battle) -> Iterator[str]:
        yield f"{self.unit} charges {self.target}. {odds_words.needs(self.test)}"
        yield "If it arrives:"
        yield from odds_words.fight(battle, self.unit, self.target)

    def cautions(self, battle: Battle) -> Iterator[str]:
        unit = self.unit
        if self.test.chance < odds.LIKELY:
            yield f"{unit.id} will probably fall short"
        others = (enemy for enemy in battle.engaged_with(unit) if enemy is not self.target)
        yield from (f"{unit.id} is also engaged with {enemy.id}" for enemy in others)
        if self.is_hopeless:
            yield f"{unit.id} will probably be destroyed if it arrives"
        if unit.pool.left * 2 < unit.full_health:
            yield f"{unit.id} is below half strength"

    def _arrive(self, referee: Referee) -> None:
        unit = self.unit
        referee.draw(Stroke.CHARGE, unit, unit.bases.centre, self.end.nearest(self.target.bases)[0])
        unit.bases, unit.moved, unit.charged = self.end, True, True
        enemies = listing(enemy.id for enemy in referee.battle.engaged_with(unit))
        text = f"{unit.id} moves into contact, and is engaged with {enemies}."
        referee.record(Moved(unit=unit.id, how="charge", to=self.end.centre, facing=0, text=text))


class ChargePhase(RankedOrders):
    name, action, verbs = PhaseName.CHARGE, Action.CHARGE, (CHARGE,)
    prompt = "Charge, or end the phase"
    hint = "Two dice must reach the distance. Higher Initiative strikes first, whoever charged."
    blanket, holding = Blanket("no charges"), "Do not charge"

    def has_a_choice(self, battle: Battle, unit: Unit) -> bool:
        return any(charges.in_reach(battle, unit))

    def prepare(self, battle: Battle, unit: Unit, step: Step) -> DeclaredCharge:
        assert isinstance(step, Charge)
        assert step.target
        target = battle.find(step.target, unit.side.enemy)
        return DeclaredCharge(unit, target, *charges.into_contact(battle, unit, target))

    def choices(self, battle: Battle, unit: Unit) -> Iterator[Choice]:
        places = Places(battle, unit)
        staying, nets = places.points(unit.bases), []
        for enemy in charges.in_reach(battle, unit):
            gain, loss = places.trade(enemy)
            nets.append((gain - loss, charges.chance(unit.bases.gap(enemy.bases), unit), enemy))
        for net, chance, enemy in sorted(nets, key=lambda each: -each[0] * each[1]):
            if charge := if_legal(self.prepare, battle, unit, step := Charge(enemy.id)):
                moved = places.points(charge.end, engaged=True) - staying
                yield Choice((net + moved) * chance, step, charge, charge.label)

    def if_held(self, battle: Battle, units: Sequence[Unit]) -> list[str]:
        return giving_up(units, "charge")
