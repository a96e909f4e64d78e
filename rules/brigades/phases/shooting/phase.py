"""Each unit may shoot once, and each wizard may cast one spell."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rules.brigades.battle import Battle, PhaseName, Referee
from rules.brigades.mechanics.fighting import firing, odds_text, strikes, volleys
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.mechanics.instructions import Instruction
from rules.brigades.phases.common import BrigadesPhase, Given, take_stock
from rules.brigades.phases.shooting import drive_back, magic
from rules.brigades.phases.shooting.magic import Casting
from rules.brigades.unit import Unit
from rules.brigades.verbs import SHOOTING_VERBS, Fire
from rules.core.game.answers import Action, DryRun, Option
from rules.core.orders.order import PASSING, Blanket, Order
from rules.core.orders.steps import HOLD, Cast, Use
from rules.core.sides import Side
from rules.core.table.scene import Stroke
from rules.core.text.words import listing, percent

_MOST_CASTINGS = 8
THE_REST_SHOOT = Blanket("the rest shoot", Order.to("the rest", Fire()))


class ShootingPhase(BrigadesPhase):
    name = PhaseName.SHOOTING
    prompt = "Shoot, and cast spells."
    hint = "Each unit shoots at the nearest enemy that it can see. `the rest shoot` fires them all."
    verbs = SHOOTING_VERBS
    blanket = THE_REST_SHOOT
    hold_label, holds = "Hold fire", "its fire"

    def begin(self, battle: Battle) -> None:
        """A Foresight re-roll from the side's last turn lapses now (C62)."""
        super().begin(battle)
        battle.foresight = tuple(side for side in battle.foresight if side is not battle.to_act)

    def can_act(self, battle: Battle, unit: Unit) -> bool:
        if unit.sheet.spells:
            return unit.on_table and any(magic.possible(battle, unit))
        return unit.on_table and volleys.has_shot(battle, unit)

    def can(self, battle: Battle, unit: Unit, action: Action) -> bool:
        own = Action.ABILITY if unit.sheet.spells else Action.SHOOT
        return action in (own, Action.HOLD) and self.can_act(battle, unit)

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        everything = Option(Action.SHOOT, THE_REST_SHOOT.order, "Fire everything")
        end = Option(Action.PASS, PASSING, "End shooting")
        return [everything, end] if any(volleys.ready(battle, side)) else [end]

    def offers(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for aim, casting in islice(magic.possible(battle, unit), _MOST_CASTINGS):
            order = Order.to(unit.id, Cast(casting.spell, aim))
            label = f"{casting} · {percent(magic.chance(battle, unit))}"
            yield Option(Action.ABILITY, order, label, aim, casting.spell)
        for target in volleys.targets(battle, unit) if volleys.is_armed(unit) else ():
            hits = strikes.hits_on(target, volleys.volley(battle, unit, target))
            label = f"Shoot {target} · {odds_text.on_average(hits)}"
            yield Option(Action.SHOOT, Order.to(unit.id, Fire(target.id)), label, target.id)

    def obey(self, referee: Referee, side: Side, given: Given) -> None:
        battle, (first,) = referee.battle, given
        if isinstance(first.step, Use):
            magic.cast(referee, _casting(battle, first, first.step))
            return
        units, target, _ = _aim(battle, side, first)
        if not units:
            referee.note("No unit has a shot.")
        for unit in units:
            # An earlier volley may have removed the target, or uncovered a nearer one.
            if not battle.result and volleys.has_shot(battle, unit):
                named = next((e for e in volleys.targets(battle, unit) if e is target), None)
                firing.fire(referee, volleys.volley(battle, unit, named))
                take_stock(referee)
            unit.acted = True

    def if_skipped(self, battle: Battle, units: Sequence[Unit]) -> list[str]:
        return [f"⚠ {listing(unit.id for unit in units)} will not shoot or cast."]

    def dry_pass(self, battle: Battle, ended: str) -> DryRun[Battle]:
        idle = listing(self.able(battle))
        cautions = [f"{idle} will not shoot or cast"] if idle else []
        return DryRun(battle, None, [f"The {ended} ends."], cautions)

    def dry_obey(self, referee: Referee, side: Side, given: Given) -> DryRun[Battle]:
        battle, (first,), lines = referee.battle, given, []
        if first.step == HOLD:
            return super().dry_obey(referee, side, given)
        if isinstance(first.step, Use):
            casting = _casting(battle, first, first.step)
            units, volley = [battle.units[casting.caster]], list(casting.strikes)
            chance = percent(magic.chance(battle, units[0]))
            lines.append(f"{units[0]} tries {casting}, which works {chance} of the time.")
            if casting.risen:
                lines.append(f"Three stands would rise at {casting.risen.centre}.")
        else:
            units, _, volley = _aim(battle, side, first)
        for unit in units:
            unit.acted = True
        for strike in volley:
            end = battle.units[strike.target].footprint.centre
            referee.draw(Stroke.SHOT, units[0], strike.source.centre, end)
        lines = [*lines, *odds_text.of_volley(battle, volley)] or ["No unit has a shot."]
        targets = tuple(dict.fromkeys(strike.target for strike in volley))
        friends = [f"{id} is in the line of fire" for id in targets if Side.of(id) is side]
        return DryRun(battle, first.leader, lines, friends, also_shows=targets)

    def finish(self, referee: Referee) -> None:
        drive_back.resolve(referee)


def _aim(
    battle: Battle, side: Side, instruction: Instruction
) -> tuple[list[Unit], Unit | None, list[Strike]]:
    """Give the units that shoot, any target that was named, and their shots, or refuse them."""
    step = instruction.step
    assert isinstance(step, Fire)
    units = [battle.units[id] for id in instruction.units] or list(volleys.ready(battle, side))
    target = battle.present(step.target, side.enemy) if step.target and units else None
    return units, target, [each for unit in units for each in volleys.volley(battle, unit, target)]


def _casting(battle: Battle, instruction: Instruction, step: Use) -> Casting:
    caster = instruction.only_unit(battle, "R9 cast bolt on B3")
    return magic.prepare(battle, caster, step.ability, step.target)
