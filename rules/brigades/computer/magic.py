"""How the computer casts: it values what each spell would do, in points."""

from collections.abc import Iterator

from rules.brigades.battle import Battle, Referee
from rules.brigades.computer import worth
from rules.brigades.computer.worth import Stakes
from rules.brigades.mechanics import announcing
from rules.brigades.mechanics.fighting import volleys
from rules.brigades.mechanics.movement import charge_plans, charges
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.phases.command import options
from rules.brigades.phases.shooting import free_move
from rules.brigades.phases.shooting.magic import aiming, feats, rolls
from rules.brigades.phases.shooting.magic.casting import Casting
from rules.brigades.special.spells import Feat
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import Until
from rules.core.game.answers import Action
from rules.core.orders.order import Order
from rules.core.orders.steps import HOLD, Cast, Charge
from rules.core.refusals import if_legal
from rules.core.sides import Side

_RISEN, _FORESIGHT, _MARCH, _NEAR_UNIT = 40, 1, 5, 6
"""These are worth so many points: the risen dead, a re-roll, a move, and a spell near the front."""
_WORTH_AN_ITEM = 30
_FRONT = 40
"""A lasting spell matters to a unit that is this near to an enemy."""


def next_order(battle: Battle, side: Side) -> Order | None:
    """Use a move that a spell has given, or else cast the best spell, if any is worth it."""
    for unit in battle.troops(side):
        if free_move.is_due(battle, unit):
            return _free_move(battle, unit)[1]
    choices = [
        (of_casting(battle, casting), rolls.chance(battle, casting), aim, casting)
        for wizard in battle.characters(side)
        for aim, casting in aiming.possible(battle, wizard)
    ]
    if not choices:
        return None
    value, chance, aim, casting = max(choices, key=lambda each: each[0] * each[1])
    aids = announcing.options(battle.units[casting.caster], for_a_spell=True)
    if aids and value >= _WORTH_AN_ITEM and chance < 1:
        return aids[0].order
    return Order.to(casting.caster, Cast(casting.spell.word, aim)) if value > 0 else None


def before_orders(battle: Battle, side: Side) -> Order | None:
    """Announce an item that lasts one turn, in the first turn that the armies are close."""
    bearers = () if battle.commander else (u for u in battle.army(side) if u.on_table)
    items = [each for unit in bearers for each in announcing.options(unit, for_a_spell=False)]
    close = items and any(battle.enemies_near(unit, _FRONT) for unit in battle.troops(side))
    return items[0].order if close else None


def of_casting(battle: Battle, casting: Casting) -> float:
    """Value a spell that works. One that the referee does not apply is worth nothing."""
    side, spell = Side.of(casting.caster), casting.spell
    harm = sum(
        worth.mean_hits(unit, casting.strikes)
        * worth.of_hit(unit)
        * (-2 if unit.side is side else 1)
        for unit in battle.each(casting.targets)
    )
    feat = _of_feat(battle, casting) if spell.does else 0
    return harm + feat + (sum(_of_effects(battle, casting)) if spell.effects else 0)


def _of_effects(battle: Battle, casting: Casting) -> Iterator[float]:
    """Value what lasting effects do to each fight, and to the units that are near one."""
    side, after = Side.of(casting.caster), battle.copy()
    rolls.lay_on(after, casting)
    touched = [u for u in battle.troops() if after.units[u.id].rules != u.rules]
    concerned = {u.joined or u.id for u in (*touched, *battle.each(casting.targets))}
    stakes = Stakes.of(battle, side)
    yield stakes.of_fights(after, sorted(concerned)) - stakes.of_fights(battle, sorted(concerned))
    if Until.TURN not in casting.spell.lasting.until:
        free = (unit for unit in touched if not battle.engaged(unit))
        yield _NEAR_UNIT * sum(bool(battle.enemies_near(unit, _FRONT)) for unit in free)


def _of_feat(battle: Battle, casting: Casting) -> float:
    if not casting.targets:
        return _FORESIGHT if casting.spell.does is Feat.FORESIGHT else 0
    unit = battle.units[casting.targets[0]]
    stand = worth.of_hit(unit) * unit.stand_hits
    match casting.spell.does:
        case Feat.RAISE_DEAD | Feat.SUMMON:
            return _RISEN
        case Feat.MOVE:
            return _free_move(battle, unit)[0]
        case Feat.CHARGE if casting.charge:
            return _of_charge(battle, casting.charge)
        case Feat.SHOOT_AGAIN:
            return _of_second_shot(battle, unit)
        case Feat.RETURN_A_STAND:
            return stand
        case Feat.SLAY_A_STAND:
            return stand * feats.chance_to_slay(unit)
    return worth.of_hit(unit)


def _of_second_shot(battle: Battle, unit: Unit) -> float:
    battle = battle.copy()
    unit = battle.units[unit.id]
    unit.acted = False
    volley = if_legal(volleys.volley, battle, unit) or []
    targets = battle.each(dict.fromkeys(strike.target for strike in volley))
    return sum(worth.mean_hits(each, volley) * worth.of_hit(each) for each in targets) * 2 / 3


def _free_move(battle: Battle, unit: Unit) -> tuple[float, Order]:
    """Find the best charge or, far from the enemy, a move towards it. Otherwise the unit holds."""
    near = battle.enemies_near(unit, unit.charge_pace)
    plans = filter(None, (if_legal(charge_plans.plan, battle, unit, enemy) for enemy in near))
    choices = [(_of_charge(battle, each), Order.to(unit.id, Charge(each.target))) for each in plans]
    if not battle.enemies_near(unit, _FRONT) and not volleys.guns(unit):
        ahead = next(options.for_free_move(battle, unit), None)
        choices += [(_MARCH, ahead.order)] if ahead and ahead.action is Action.MOVE else []
    return max([(0, Order.to(unit.id, HOLD)), *choices], key=lambda each: each[0])


def _of_charge(battle: Battle, charge: ChargeMove) -> float:
    trial = Referee.on_a_copy(battle)
    charges.arrive(trial, charge)
    stakes = Stakes.of(battle, Side.of(charge.unit))
    before = stakes.of_fights(battle, charge.touched)
    return stakes.of_fights(trial.battle, [charge.unit]) - before
