"""The sequence of play: who must decide, and the steps where nobody has a choice (G17, G18)."""

from functools import partial

from rules.core.chance.events import Healed, PhaseBegan
from rules.core.game.answers import Action, Decision, Moment
from rules.core.refusals import if_legal
from rules.core.sides import Side
from rules.core.text.words import count, listing
from rules.regiments import hints, victory
from rules.regiments.battle import TURNS, Battle, PhaseName, Referee
from rules.regiments.mechanics import abilities, charge_moves, charges, discipline, flight, shooting
from rules.regiments.mechanics.effects import Trait
from rules.regiments.phases import combat
from rules.regiments.phases.deployment import zones
from rules.regiments.profiles import Lasts
from rules.regiments.unit import Unit


def awaited(battle: Battle) -> tuple[Side, ...]:
    if battle.result:
        return ()
    if battle.phase is PhaseName.DEPLOYMENT:
        return tuple(side for side in Side if side not in battle.finished)
    return (Side.of(battle.reacting) if battle.reacting else battle.to_act,)


def moment(turn: int, phase: PhaseName) -> Moment:
    label = f"Turn {turn} · {phase.label}" if turn else phase.label
    return Moment(turn, list(PhaseName).index(phase), label)


def decision(battle: Battle) -> Decision | None:
    if not (sides := awaited(battle)):
        return None
    ask = partial(Decision, sides, moment(battle.turn, battle.phase))
    if battle.phase is PhaseName.DEPLOYMENT:
        ids = tuple(unit.id for side in sides for unit in battle.army(side))
        return ask("deploy in secret, then say ready.", hints.DEPLOY, ids, secret=True)
    if battle.reacting:
        unit = battle.units[battle.reacting]
        charger = battle.units[battle.charges_on(unit)[0].charger]
        prompt = f"how does {unit} answer the charge of {charger}?"
        return ask(prompt, hints.REACT, (unit.id,), reaction=True)
    if battle.phase is PhaseName.CHARGE:
        ids = tuple(unit.id for unit in charges.chargers(battle, battle.to_act))
        return ask(f"declare a charge with {listing(ids, 'or')}, or pass.", hints.CHARGE, ids)
    ids = tuple(unit.id for unit in waiting(battle, battle.to_act))
    hint = hints.ACTIVATE[(len(battle.army(battle.to_act)) - len(ids)) % len(hints.ACTIVATE)]
    return ask(f"activate {listing(ids, 'or')}.", hint, ids)


def can(battle: Battle, unit: Unit, action: Action) -> bool:
    """Whether a unit of the side to act has any order of this kind."""
    if battle.phase is PhaseName.CHARGE and action is Action.CHARGE:
        if battle.reacting:
            return unit.id == battle.reacting and bool(if_legal(charges.plan_counter, battle, unit))
        return charges.has_a_charge(battle, unit)
    if battle.phase is not PhaseName.STRATEGIC or unit.activated:
        return False
    if unit.fleeing:
        return action is Action.RALLY
    match action:
        case Action.MOVE:
            return not (battle.engaged(unit) or unit.winded)
        case Action.SHOOT:
            return bool(shooting.targets(battle, unit))
        case Action.ABILITY:
            return bool(abilities.possible(battle, unit.fighters))
    return action is Action.HOLD


def late_order(battle: Battle, side: Side) -> str:
    if battle.phase is PhaseName.DEPLOYMENT:
        return "ready" if all(unit.deployed for unit in battle.army(side)) else "auto deploy; ready"
    return f"{battle.reacting} hold" if battle.reacting else "pass"


def waiting(battle: Battle, side: Side) -> list[Unit]:
    """The units that a side has yet to activate."""
    return [unit for unit in battle.army(side) if not unit.activated]


def proceed(referee: Referee) -> bool:
    """Take one step that needs no decision. False if there is none to take."""
    battle = referee.battle
    if battle.result or battle.reacting:
        return False
    match battle.phase:
        case PhaseName.DEPLOYMENT:
            return _after_deployment(referee)
        case PhaseName.CHARGE:
            return _through_charge_phase(referee)
        case PhaseName.STRATEGIC:
            return _through_strategic_phase(referee)
        case PhaseName.COMBAT:
            combat.fight_all(referee)
            take_stock(referee)
            if not battle.result:
                _end_turn(referee)
            return True


def take_stock(referee: Referee) -> None:
    """After anything has moved or died."""
    victory.claim_objectives(referee)
    victory.check_for_rout(referee)


def refresh(battle: Battle) -> None:
    """Forget what lasts for one turn."""
    for unit in battle.units.values():
        unit.activated = unit.declared = unit.charged = unit.winded = unit.ran = False


def end_spells(battle: Battle) -> None:
    """Forget what lasts until the next Strategic phase."""
    for unit in battle.units.values():
        unit.spells = tuple(spell for spell in unit.spells if spell.lasts is not Lasts.STRATEGIC)


def stand_down(referee: Referee, unit: Unit) -> None:
    """Activate a unit with no orders: it holds or, if it is fleeing, tries to rally."""
    if unit.fleeing:
        discipline.rally(referee, unit)
    unit.activated = True


def _after_deployment(referee: Referee) -> bool:
    battle = referee.battle
    if awaited(battle):
        return False
    battle.opener, battle.turn = zones.roll_for_first(referee), 1
    take_stock(referee)
    _begin_strategic_phase(referee)
    return True


def _through_charge_phase(referee: Referee) -> bool:
    battle = referee.battle
    if charges.chargers(battle, battle.to_act):
        return False
    if charges.chargers(battle, battle.to_act.enemy):
        battle.to_act = battle.to_act.enemy
        return True
    charge_moves.resolve(referee)
    take_stock(referee)
    if not battle.result:
        _begin_strategic_phase(referee)
    return True


def _through_strategic_phase(referee: Referee) -> bool:
    battle = referee.battle
    units = waiting(battle, battle.to_act)
    if any(_has_a_choice(battle, unit) for unit in units):
        return False
    if units:
        stand_down(referee, units[0])
    elif not waiting(battle, battle.to_act.enemy):
        flight.run_for_the_edge(referee)
        _begin(referee, PhaseName.COMBAT, battle.to_act)
    battle.to_act = battle.to_act.enemy
    take_stock(referee)
    return True


def _has_a_choice(battle: Battle, unit: Unit) -> bool:
    return any(can(battle, unit, action) for action in (Action.MOVE, Action.ABILITY, Action.SHOOT))


def _end_turn(referee: Referee) -> None:
    battle = referee.battle
    for unit in battle.on_table():
        _regenerate(referee, unit)
    victory.score_objectives(referee)
    if battle.turn >= TURNS:
        victory.decide_on_points(referee)
        return
    refresh(battle)
    battle.turn += 1
    _begin(referee, PhaseName.CHARGE, battle.opener)
    battle.opener = battle.opener.enemy


def _regenerate(referee: Referee, unit: Unit) -> None:
    healed = 0
    if unit.body.has(Trait.REGENERATE):
        healed, unit.wounds = unit.wounds, 0
    if unit.commander and unit.commander.has(Trait.REGENERATE):
        healed, unit.commander_wounds = healed + unit.commander_wounds, 0
    if healed:
        text = f"{unit} regenerates {count(healed, 'wound')}."
        referee.record(Healed(unit=unit.id, wounds=healed, text=text))


def _begin_strategic_phase(referee: Referee) -> None:
    end_spells(referee.battle)
    _begin(referee, PhaseName.STRATEGIC, referee.battle.opener)


def _begin(referee: Referee, phase: PhaseName, first: Side) -> None:
    battle = referee.battle
    battle.phase, battle.to_act, battle.finished = phase, first, ()
    text = moment(battle.turn, phase).label
    referee.record(PhaseBegan(turn=battle.turn, phase=phase, text=text))
