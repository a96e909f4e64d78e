"""The Fight phase: every engaged unit strikes, highest Initiative first (W26)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.chance.events import Declared
from rules.core.game.answers import Action
from rules.core.orders.order import Blanket
from rules.core.orders.steps import Step
from rules.core.refusals import Illegal
from rules.warbands import victory
from rules.warbands.battle import Battle, PhaseName, Referee
from rules.warbands.computer import worth
from rules.warbands.mechanics import casualties, odds, odds_words, strikes
from rules.warbands.phases.ranked_orders import Choice, RankedOrders, Targeted
from rules.warbands.unit import Unit
from rules.warbands.verbs import FIGHT, TARGET, Fight


@dataclass(frozen=True, slots=True)
class Aim(Targeted):
    """A unit that is engaged with several enemies is told which one to strike."""

    def label(self) -> str:
        damage = odds.in_melee(self.unit, self.target)
        return f"Strike {self.target}: {odds_words.average(self.target, damage)}"

    def declare(self, referee: Referee) -> None:
        unit, target = self.unit, self.target
        unit.aim = target.id
        text = f"{unit} will strike {target}."
        referee.record(Declared(action="fight", unit=unit.id, target=target.id, text=text))

    def prospects(self, battle: Battle) -> Iterator[str]:
        return odds_words.fight(battle, self.unit, self.target)


class FightPhase(RankedOrders):
    name, action, verbs = PhaseName.FIGHT, Action.FIGHT, (FIGHT,)
    prompt = "Pick targets, or end the phase"
    hint = "A unit strikes one enemy. Press End phase to let your standing order choose."
    blanket, holding = Blanket("usual targets"), "Follow the standing order"

    def has_a_choice(self, battle: Battle, unit: Unit) -> bool:
        return unit.sheet.melee is not None and len(battle.engaged_with(unit)) > 1

    def prepare(self, battle: Battle, unit: Unit, step: Step) -> Aim:
        assert isinstance(step, Fight)
        target = battle.find(step.target, unit.side.enemy)
        if not unit.sheet.melee:
            raise Illegal(f"{unit} has no melee weapon.", "W22")
        if target not in battle.engaged_with(unit):
            raise Illegal(f"{unit.id} is not engaged with {target}.", "W26")
        return Aim(unit, target)

    def choices(self, battle: Battle, unit: Unit) -> Iterator[Choice]:
        for enemy in battle.engaged_with(unit):
            gain = worth.harm(battle, unit, enemy, strikes.melee_mean(unit, enemy), melee=True)
            yield Choice(gain, Fight(enemy.id), aim := Aim(unit, enemy), aim.label)

    def if_held(self, battle: Battle, units: Sequence[Unit]) -> Iterator[str]:
        for unit in units:
            if self.has_a_choice(battle, unit):
                target = _target(battle, unit, battle.engaged_with(unit))
                yield f"As things stand, {unit.id} strikes {target}."

    def if_skipped(self, battle: Battle, units: Sequence[Unit]) -> Iterator[str]:
        return self.if_held(battle, units)

    def finish(self, referee: Referee) -> None:
        battle = referee.battle
        # Who may strike whom is settled first, so that losses cannot take a unit out of a fight.
        engaged = {unit.id: battle.engaged_with(unit) for unit in battle.on_table()}
        fighters = [battle.units[id] for id, enemies in engaged.items() if enemies]
        # So is Initiative, which a loss or a fallen banner could otherwise change.
        speeds = {unit.id: unit.initiative for unit in fighters}
        for initiative in sorted(set(speeds.values()), reverse=True):
            pairs = [
                (unit, _target(battle, unit, enemies))
                for unit in fighters
                if speeds[unit.id] == initiative and unit.models
                if (enemies := [enemy for enemy in engaged[unit.id] if enemy.models])
            ]
            _strike_together(referee, pairs)
            victory.end_if_wiped_out(referee)
            if battle.result:
                return
        self.skip(battle)

    def skip(self, battle: Battle) -> None:
        for unit in battle.units.values():
            unit.acted, unit.aim = False, None


def _target(battle: Battle, unit: Unit, enemies: Sequence[Unit]) -> Unit:
    """Pick the enemy that a unit was told to strike, or else follow its standing order."""
    standing = TARGET.of(battle.standing, unit.side, unit.id)

    def rank(enemy: Unit) -> tuple[bool, float, float]:
        wanted = {"weakest": -enemy.pool.left, "general": enemy.general}.get(standing, 0)
        harm = min(strikes.melee_mean(unit, enemy), enemy.pool.left)
        return enemy.id == unit.aim, wanted, harm * enemy.sheet.cost / enemy.full_health

    return max(enemies, key=rank)


def _strike_together(referee: Referee, pairs: Sequence[tuple[Unit, Unit]]) -> None:
    """Work out every strike before rolling any, so that those who fall still land theirs."""
    planned = [(unit, target, strikes.melee(unit, target), unit.models) for unit, target in pairs]
    # A kill is shared by all who wound together, so those who have quests to gain go first.
    planned.sort(key=lambda each: (not each[0].is_warlord, each[0].is_fortification))
    wounded_by: dict[str, list[Unit]] = {}
    for unit, target, strike, models in planned:
        if not strike or target.destroyed:
            continue
        (heading, *rolls), damage = strike.roll(referee.dice)
        if unit.models < models:
            heading = heading.model_copy(update={"text": f"At the same moment, {heading.text}"})
        referee.record(heading, *rolls)
        if damage:
            wounded_by.setdefault(target.id, []).append(unit)
            casualties.suffer(referee, target, damage, wounded_by[target.id], melee=True)
