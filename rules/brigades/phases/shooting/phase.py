"""Each unit may shoot once, and each wizard may cast one spell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice

from rules.brigades.battle import Battle, PhaseName, Referee
from rules.brigades.mechanics import announcing, lasting
from rules.brigades.mechanics.fighting import firing, odds_text, strikes, volleys
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.mechanics.instructions import Instruction
from rules.brigades.phases.command import activations, options
from rules.brigades.phases.common import BrigadesPhase, Given, reported, take_stock
from rules.brigades.phases.shooting import drive_back, free_move, second_shot
from rules.brigades.phases.shooting.magic import aiming, rolls
from rules.brigades.phases.shooting.magic.casting import Casting
from rules.brigades.special.spells import Spell
from rules.brigades.unit import Unit
from rules.brigades.verbs import SHOOTING_VERBS, Fire
from rules.brigades.vocabulary import Until
from rules.core.game.answers import Action, DryRun, Option
from rules.core.orders.order import PASSING, Blanket, Order
from rules.core.orders.steps import HOLD, Cast, Use
from rules.core.sides import Side
from rules.core.table.scene import Stroke
from rules.core.text.words import listing, percent

_MOST_CASTINGS, _OF_EACH_SPELL = 8, 4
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
        lasting.lapse_everywhere(battle, Until.NEXT_SHOOTING)

    def can_act(self, battle: Battle, unit: Unit) -> bool:
        return free_move.is_due(battle, unit) or _can_attack(battle, unit)

    def can(self, battle: Battle, unit: Unit, action: Action) -> bool:
        if action in (Action.MOVE, Action.CHARGE):
            moves = options.for_free_move(battle, unit) if free_move.is_due(battle, unit) else ()
            return any(each.action is action for each in moves)
        if action is (Action.ABILITY if unit.sheet.spells else Action.SHOOT):
            return _can_attack(battle, unit)
        return action is Action.HOLD and self.can_act(battle, unit)

    def ask(self, battle: Battle, units: Sequence[str]) -> str:
        moving = [unit.id for unit in battle.each(units) if free_move.is_due(battle, unit)]
        return f"{listing(moving)} may move by magic. {self.prompt}" if moving else self.prompt

    def unit_options(self, battle: Battle, unit: Unit) -> list[Option]:
        offered = super().unit_options(battle, unit)
        if free_move.is_due(battle, unit):
            offered[-1] = replace(offered[-1], label="Stay put")
        return offered

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        everything = Option(Action.SHOOT, THE_REST_SHOOT.order, "Fire everything")
        end = Option(Action.PASS, PASSING, "End shooting")
        return [everything, end] if any(volleys.ready(battle, side)) else [end]

    def offers(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        yield from _spell_options(battle, unit)
        if free_move.is_due(battle, unit):
            yield from options.for_free_move(battle, unit)
        for target in volleys.targets(battle, unit) if volleys.has_shot(battle, unit) else ():
            hits = strikes.hits_on(target, volleys.volley(battle, unit, target))
            label = f"Shoot {target} · {odds_text.on_average(hits)}"
            yield Option(Action.SHOOT, Order.to(unit.id, Fire(target.id)), label, target.id)

    def require_ready(self, battle: Battle, given: Given) -> None:
        """The steps of a free move may be strung together, and so may an item and a spell."""
        moves = all(isinstance(each.step, activations.STEPS) for each in given)
        spells = all(isinstance(each.step, Use) for each in given)
        if not (moves or (spells and not any(_spell_in(battle, each) for each in given[:-1]))):
            super().require_ready(battle, given)

    def stand_down(self, battle: Battle, unit: Unit) -> None:
        """A unit that gives up a free move may still shoot."""
        if free_move.is_due(battle, unit):
            free_move.give_up(battle, unit)
        else:
            unit.acted = True

    def obey(self, referee: Referee, side: Side, given: Given) -> None:
        battle, first = referee.battle, given[0]
        if isinstance(first.step, activations.STEPS):
            free_move.make(referee, given)
            return
        if isinstance(first.step, Use):
            if casting := _announce_and_aim(referee, given):
                rolls.cast(referee, casting)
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
            second_shot.after_a_shot(unit)

    def if_skipped(self, battle: Battle, units: Sequence[Unit]) -> list[str]:
        return [f"⚠ {each}." for each in _given_up(battle, units)]

    def dry_pass(self, battle: Battle, ended: str) -> DryRun[Battle]:
        cautions = list(_given_up(battle, battle.each(self.able(battle))))
        return DryRun(battle, None, [f"The {ended} ends."], cautions)

    def dry_obey(self, referee: Referee, side: Side, given: Given) -> DryRun[Battle]:
        battle, first, lines = referee.battle, given[0], []
        if first.step == HOLD:
            return super().dry_obey(referee, side, given)
        if isinstance(first.step, activations.STEPS):
            return free_move.try_out(referee, given)
        if isinstance(first.step, Use):
            casting = _announce_and_aim(referee, given)
            if not casting:
                return DryRun(battle, first.leader, reported(referee))
            units, volley = [battle.units[casting.caster]], list(casting.strikes)
            lines = [*reported(referee), *rolls.preview(battle.copy(), casting)]
            rolls.use_up(units[0])
        else:
            units, _, volley = _aim(battle, side, first)
            for unit in units:
                second_shot.after_a_shot(unit)
        for strike in volley:
            end = battle.units[strike.target].footprint.centre
            referee.draw(Stroke.SHOT, units[0], strike.source.centre, end)
        lines = [*lines, *odds_text.of_volley(battle, volley)] or ["No unit has a shot."]
        targets = tuple(dict.fromkeys(strike.target for strike in volley))
        friends = [f"{id} is in the line of fire" for id in targets if Side.of(id) is side]
        return DryRun(battle, first.leader, lines, friends, also_shows=targets)

    def finish(self, referee: Referee) -> None:
        drive_back.resolve(referee)
        lasting.lapse_everywhere(referee.battle, Until.SHOOTING)


def _aim(
    battle: Battle, side: Side, instruction: Instruction
) -> tuple[list[Unit], Unit | None, list[Strike]]:
    """Give the units that shoot, any target that was named, and their shots, or refuse them."""
    step = instruction.step
    assert isinstance(step, Fire)
    units = [battle.units[id] for id in instruction.units] or list(volleys.ready(battle, side))
    target = battle.present(step.target, side.enemy) if step.target and units else None
    return units, target, [each for unit in units for each in volleys.volley(battle, unit, target)]


def _can_attack(battle: Battle, unit: Unit) -> bool:
    return unit.on_table and (any(aiming.possible(battle, unit)) or volleys.has_shot(battle, unit))


def _given_up(battle: Battle, units: Sequence[Unit]) -> Iterator[str]:
    moving = [unit.id for unit in units if free_move.is_due(battle, unit)]
    if others := listing(u.id for u in units if u.id not in moving or _can_attack(battle, u)):
        yield f"{others} will not shoot or cast"
    if moving:
        yield f"{listing(moving)} will lose the move that a spell gave"


def _spell_options(battle: Battle, unit: Unit) -> Iterator[Option]:
    """List the first few castings of each spell, and then the items that could help one."""
    spells = unit.sheet.spells
    most = max(_MOST_CASTINGS // len(spells), _OF_EACH_SPELL) if spells else 0
    for _, castings in groupby(aiming.possible(battle, unit), lambda each: each[1].spell.name):
        for aim, casting in islice(castings, most):
            word = casting.spell.word
            label = f"{casting} · {percent(rolls.chance(battle, casting))}"
            yield Option(Action.ABILITY, Order.to(unit.id, Cast(word, aim)), label, aim, word)
    yield from announcing.options(unit, for_a_spell=True) if spells and not unit.acted else ()


def _spell_in(battle: Battle, instruction: Instruction) -> Spell | None:
    named = announcing.named(battle, instruction)
    return named if isinstance(named, Spell) else None


def _announce_and_aim(referee: Referee, given: Given) -> Casting | None:
    """Announce the items that some instructions name, and aim any spell that comes last."""
    battle = referee.battle
    for each in given:
        assert isinstance(each.step, Use)
        if spell := _spell_in(battle, each):
            return aiming.prepare(battle, battle.units[each.units[0]], spell, each.step.target)
        announcing.announce(referee, each)
    return None
