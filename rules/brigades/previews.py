"""What an order would do, shown before it is given."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain

from rules.brigades import (
    command,
    commands,
    drafts,
    grammar,
    initiative,
    magic,
    obedience,
    odds,
    sight,
    turns,
    winners,
)
from rules.brigades.battle import Battle, Phase, Referee, Stage
from rules.brigades.drafts import NO_DICE, Order, Warrant
from rules.brigades.grammar import (
    FIGHT,
    HOLD,
    PRESS_ON,
    PURSUE,
    Clause,
    Deploy,
    Evade,
    Fire,
    HomeBack,
)
from rules.brigades.unit import Unit
from rules.core import orders
from rules.core.refereed import Rehearsal
from rules.core.scene import Stroke
from rules.core.sides import Side
from rules.core.words import centimetres as cm
from rules.core.words import listing, percent, signed


def rehearse(battle: Battle, side: Side, clauses: Sequence[Clause]) -> Rehearsal[Battle]:
    commands.require_due(battle, clauses)
    referee, first = Referee(battle.copy(), NO_DICE), clauses[0]
    if battle.phase is Phase.COMBAT:
        return _combat(referee, side, first)
    if battle.phase is not Phase.DEPLOYMENT and commands.passes(first):
        return _pass(battle)
    if battle.phase is Phase.COMMAND and first.step != HOLD:
        return _command(referee, clauses)
    if battle.phase is Phase.SHOOTING and first.step != HOLD:
        return _shooting(referee, side, first)
    commands.carry_out(referee, side, clauses)
    nudgeable = isinstance(first.step, Deploy | orders.GoTo)
    return Rehearsal(referee.battle, _lead(first), _told(referee), can_nudge=nudgeable)


def _lead(clause: Clause) -> str | None:
    return clause.units[0] if clause.units else None


def _told(referee: Referee) -> tuple[str, ...]:
    return tuple(event.text for event in referee.events)


def _pass(battle: Battle) -> Rehearsal[Battle]:
    idle = [unit.id for unit in turns.on_offer(battle)]
    lines = [f"The {battle.phase.capitalize()} phase ends."]
    cautions = (
        [f"{listing(idle)} will not shoot or cast"]
        if idle and battle.phase is Phase.SHOOTING
        else []
    )
    lines += [f"{listing(idle)} will not move."] if idle and not cautions else []
    return Rehearsal(battle, None, tuple(lines), tuple(cautions))


def _command(referee: Referee, clauses: Sequence[Clause]) -> Rehearsal[Battle]:
    battle, first = referee.battle, clauses[0]
    if isinstance(first.step, Evade):
        evasion = commands.evasion(battle, first, first.step)
        initiative.evade(referee, evasion)
        return Rehearsal(battle, evasion.unit, _told(referee), also_shows=(evasion.enemy,))
    if isinstance(first.step, HomeBack):
        unit, character = commands.homing(battle, first, first.step)
        lost = tuple(_lost_initiative(battle, [unit.id]))
        battle.stage, unit.homed = Stage.HOMING, True
        line = f"{unit} flies D6 × {cm(initiative.HOME_STEP)} towards {character}."
        return Rehearsal(battle, unit.id, (line,), lost, also_shows=(character.id,))

    planned, _ = drafts.plan(battle, clauses)
    cautions = _cautions(battle.copy(), planned)
    lines = [line for order in planned for line in _order_lines(referee, order)]
    if len(planned) > 1:
        lines.append(
            f"All of that is obeyed {percent(math.prod(o.chance for o in planned))} of the time."
        )
    movers = battle.each(planned[-1].units)
    told = chain(lines, _dangers(battle, movers))
    turns.take_stock(referee)
    charged = tuple(id for order in planned for charge in order.charges for id in charge.touched)
    simple = (
        len(planned) == 1
        and not charged
        and not any(c.shares_roll or isinstance(c.step, grammar.Support) for c in clauses)
    )
    return Rehearsal(battle, planned[-1].units[0], told, cautions, simple, charged)


def _order_lines(referee: Referee, order: Order) -> Iterator[str]:
    battle = referee.battle
    heading = obedience.heading(battle, order)
    if nerve := order.nerve:
        why = ", ".join(
            [nerve.basis, *(f"{each.name} {signed(each.by)}" for each in nerve.modifiers)]
        )
        heading += f" It needs {nerve.target} or less ({why}): {percent(nerve.chance)}."
    yield heading
    if order.commander and (last := command.superseded(battle, order.commander)):
        yield f"{last} will give no more orders."
    for charge in order.charges:
        unit, target = battle.units[charge.unit], battle.units[charge.target]
        if order.commander and initiative.may_charge(battle, unit, target):
            yield f"`{unit.id} charge {target.id}` alone would use initiative, and need no roll."
        if charge.tied_with:
            yield f"A die may send {unit.id} into the {charge.tied_with} instead."
    shots = [line for charge in order.charges for line in odds.closing_fire_lines(battle, charge)]
    told = len(referee.events)
    drafts.rehearse(referee, order)
    yield from _told(referee)[told:]
    for engagement in dict.fromkeys(battle.layout.engagement_of(id) for id in order.units):
        if engagement:
            yield from odds.round_lines(odds.round_of(battle, engagement[0]), battle.active)
    yield from shots


def _cautions(battle: Battle, planned: Sequence[Order]) -> Iterator[str]:
    if battle.faltering and planned[0].warrant is not Warrant.HALF_PACE:
        yield f"{listing(battle.faltering)} will lose the move at half pace"
    if any(order.commander for order in planned):
        yield from _lost_initiative(battle, [id for order in planned for id in order.units])


def _lost_initiative(battle: Battle, but_for: Sequence[str]) -> Iterator[str]:
    troops = battle.troops(battle.active)
    for unit in troops:
        if unit.id not in but_for and initiative.provocations(battle, unit):
            yield f"{unit.id} will lose its initiative"


def _dangers(battle: Battle, movers: Sequence[Unit]) -> Iterator[str]:
    free = [unit for unit in movers if not battle.engaged(unit)]
    watchers = {
        enemy.id: None
        for unit in free
        for enemy in battle.enemies_near(unit, initiative.RANGE)
        if not command.unfit(battle, enemy) and sight.sees(battle, enemy, unit, sight.AHEAD)
    }
    if watchers:
        yield f"⚠ Ends in sight of {listing(watchers)}, within {cm(initiative.RANGE)}."


def _shooting(referee: Referee, side: Side, clause: Clause) -> Rehearsal[Battle]:
    battle, step = referee.battle, clause.step
    lines: list[str] = []
    if isinstance(step, orders.Use):
        casting = commands.casting(battle, clause, step)
        units, volley = [battle.units[casting.caster]], list(casting.strikes)
        lines.append(f"{units[0]} casts {casting}: {percent(magic.CASTING.chance)}.")
        lines += [f"Three stands would rise at {casting.risen.centre}."] if casting.risen else []
    else:
        assert isinstance(step, Fire)
        units = commands.shooters(battle, side, clause)
        volley = [strike for unit in units for strike in commands.volley(battle, unit, step)]
    for unit in units:
        unit.acted = True
    for strike in volley:
        referee.draw(
            Stroke.SHOT,
            units[0],
            strike.source.centre,
            battle.units[strike.target].footprint.centre,
        )
    lines += odds.volley_lines(battle, volley)
    targets = tuple(dict.fromkeys(strike.target for strike in volley))
    friends = tuple(f"{id} is in the line of fire" for id in targets if Side.of(id) is side)
    return Rehearsal(
        battle, _lead(clause), tuple(lines) or ("No unit has a shot.",), friends, also_shows=targets
    )


def _combat(referee: Referee, side: Side, clause: Clause) -> Rehearsal[Battle]:
    battle = referee.battle
    if commands.leaves_it(clause):
        return Rehearsal(
            battle, None, ("The rest of the phase is fought by your standing orders.",)
        )
    if clause.step == FIGHT:
        engagement = commands.engagement(battle, clause)
        lines = tuple(odds.round_lines(odds.round_of(battle, engagement[0]), side))
        return Rehearsal(battle, clause.units[0], lines, also_shows=engagement)
    units = battle.each(clause.units)
    winners.choose_for(referee, units, clause.step, rehearsing=True)
    unit = next(filter(battle.engaged, units), units[0])
    leaves = clause.step not in (HOLD, PURSUE, PRESS_ON)
    engagement = () if leaves else battle.layout.engagement_of(unit.id)
    chances = odds.round_lines(odds.round_of(battle, unit.id), side) if engagement else ()
    return Rehearsal(battle, unit.id, (*_told(referee), *chances), also_shows=engagement)
