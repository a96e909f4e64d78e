"""What an order would do, shown before it is given."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from rules.brigades import commands, turns, verbs
from rules.brigades.battle import Battle, CommandProgress, PhaseName, Referee
from rules.brigades.mechanics.fighting import fight_odds, odds_text
from rules.brigades.mechanics.fighting.fight_odds import Arrival
from rules.brigades.mechanics.movement import charges
from rules.brigades.mechanics.movement.moves import Move
from rules.brigades.mechanics.table import sight
from rules.brigades.phases.combat import rounds, winner_choices
from rules.brigades.phases.command import activations, commanders, dry_run, initiative, order_rolls
from rules.brigades.phases.command.activations import NO_DICE, Activation, Authority
from rules.brigades.phases.shooting import magic
from rules.brigades.unit import Unit
from rules.brigades.verbs import (
    FALL_BACK,
    FIGHT,
    HOLD,
    PRESS_ON,
    Back,
    DeployInShape,
    Evade,
    Fire,
    HomeBack,
    Instruction,
)
from rules.core.game.refereed import Rehearsal
from rules.core.orders.steps import GoTo, Use
from rules.core.sides import Side
from rules.core.table.scene import Stroke
from rules.core.text.words import centimetres as cm
from rules.core.text.words import listing, percent, signed


def rehearse(battle: Battle, side: Side, clauses: Sequence[Instruction]) -> Rehearsal[Battle]:
    commands.require_due(battle, clauses)
    rehearsal = _in_its_phase(battle, side, clauses)

    def cautions() -> Iterator[str]:
        yield from rehearsal.cautions
        if lost := certain_losses(rehearsal.battle, side, clauses):
            yield f"As things stand that fight is lost, and {listing(lost)} would be destroyed"

    return replace(rehearsal, cautions=cautions())


def certain_losses(after: Battle, side: Side, clauses: Sequence[Instruction]) -> list[str]:
    """Those whom an order commits to a fight that they cannot survive."""
    first, ids = clauses[0], [id for clause in clauses for id in clause.units]
    if after.result or (after.phase is PhaseName.COMBAT and _falls_back(first)):
        return []
    if after.phase is PhaseName.COMBAT and commands.leaves_it(first):
        ids = [fight[0] for fight in _fights_ahead(after)]
    return dry_run.certain_losses(after, side, ids)


def _in_its_phase(battle: Battle, side: Side, clauses: Sequence[Instruction]) -> Rehearsal[Battle]:
    referee, first = Referee(battle.copy(), NO_DICE), clauses[0]
    if battle.phase is PhaseName.COMBAT:
        return _combat(referee, side, first)
    if battle.phase is not PhaseName.DEPLOYMENT and commands.passes(first):
        return _pass(battle)
    if battle.phase is PhaseName.COMMAND and first.step != HOLD:
        return _command(referee, clauses)
    if battle.phase is PhaseName.SHOOTING and first.step != HOLD:
        return _shooting(referee, side, first)
    commands.carry_out(referee, side, clauses)
    nudgeable = isinstance(first.step, DeployInShape | GoTo)
    halted = () if referee.battle.faltering else dry_run.of_half_pace(battle, first.units)
    return Rehearsal(referee.battle, _lead(first), _told(referee), halted, nudgeable)


def _lead(clause: Instruction) -> str | None:
    return clause.units[0] if clause.units else None


def _told(referee: Referee) -> tuple[str, ...]:
    return tuple(event.text for event in referee.events)


def _pass(battle: Battle) -> Rehearsal[Battle]:
    idle, shooting = listing(dry_run.able(battle)), battle.phase is PhaseName.SHOOTING
    lines = [f"The {battle.phase.capitalize()} phase ends."]
    lines += [f"{idle} will not move."] if idle and not shooting else []
    cautions = [f"{idle} will not shoot or cast"] if idle and shooting else []
    return Rehearsal(battle, None, chain(lines, dry_run.of_the_turn(battle)), cautions)


def _command(referee: Referee, clauses: Sequence[Instruction]) -> Rehearsal[Battle]:
    battle, first = referee.battle, clauses[0]
    if isinstance(first.step, Evade):
        evasion = commands.evasion(battle, first, first.step)
        initiative.evade(referee, evasion)
        return Rehearsal(battle, evasion.unit, _told(referee), also_shows=(evasion.enemy,))
    if isinstance(first.step, HomeBack):
        unit, character = commands.homing(battle, first, first.step)
        lost = tuple(dry_run.of_initiative(battle, [unit.id]))
        battle.stage, unit.homed = CommandProgress.HOMING, True
        line = f"{unit} flies D6 × {cm(initiative.HOME_STEP)} towards {character}."
        return Rehearsal(battle, unit.id, (line,), lost, also_shows=(character.id,))

    planned, _ = activations.plan(battle, clauses)
    start, accounts = battle.copy(), []
    for order in planned:
        before, told = battle.copy(), len(referee.events)
        activations.rehearse(referee, order)
        accounts.append(_order_lines(before, order, _told(referee)[told:]))
    lines = chain(*accounts, _closing_lines(start, planned, battle))
    turns.take_stock(referee)
    charged = tuple(id for order in planned for charge in order.charges for id in charge.touched)
    simple = (
        len(planned) == 1
        and not charged
        and not any(c.shares_roll or isinstance(c.step, verbs.Support) for c in clauses)
    )
    return Rehearsal(
        battle, planned[-1].units[0], lines, _cautions(start, planned), simple, charged
    )


def _order_lines(battle: Battle, order: Activation, moves_told: Sequence[str]) -> Iterator[str]:
    heading = order_rolls.heading(battle, order)
    if nerve := order.nerve:
        why = [nerve.basis, *(f"{each.name} {signed(each.by)}" for each in nerve.modifiers)]
        heading += f" It needs {nerve.target} or less ({', '.join(why)}): {percent(order.chance)}"
        heading += ", with Foresight." if order.rescue else "."
    yield heading
    yield from dry_run.of_order(battle, order)
    for charge in order.charges:
        unit, target = battle.units[charge.unit], battle.units[charge.target]
        if order.commander and initiative.may_charge(battle, unit, target):
            yield f"On its own, {unit.id} could charge {target.id} on initiative, with no roll."
        if charges.other_zone(battle, charge):
            yield f"A die may send {unit.id} into the {charge.tied_with} instead."
    yield from moves_told
    yield from _arrival_lines(fight_odds.arrivals(battle, order.moves), order.moves)


def _arrival_lines(ends: Sequence[Arrival], moves: Sequence[Move]) -> Iterator[str]:
    """The odds of each fight that some moves lead to, for the first unit that gets there."""
    layout = ends[0].battle.layout
    leads = {layout.engagement_of(move.unit): move.unit for move in reversed(moves)}
    for engagement, unit in reversed(leads.items()):
        yield from odds_text.arrival_lines(ends, unit) if engagement else ()


def _closing_lines(before: Battle, planned: Sequence[Activation], after: Battle) -> Iterator[str]:
    if len(planned) > 1:
        yield f"All of that is obeyed {percent(activations.chance_of(planned))} of the time."
    if rolled := next((order for order in planned if order.commander), None):
        yield dry_run.of_failure(before, rolled)
    yield from dry_run.of_chances(before, planned)
    if not after.result and not any(turns.can_act(after, u) for u in after.army(after.to_act)):
        yield "No unit is left to move after that, so the Command phase ends."
    yield from _dangers(after, after.each(planned[-1].units))


def _cautions(battle: Battle, planned: Sequence[Activation]) -> Iterator[str]:
    moving = [id for order in planned for id in order.units]
    halved = planned[0].warrant is Authority.HALF_PACE
    yield from dry_run.of_half_pace(battle, planned[0].units if halved else ())
    if any(order.commander for order in planned):
        yield from dry_run.of_initiative(battle, moving)


def _dangers(battle: Battle, movers: Sequence[Unit]) -> Iterator[str]:
    free = [unit for unit in movers if not battle.engaged(unit)]
    watchers = {
        enemy.id: None
        for unit in free
        for enemy in battle.enemies_near(unit, initiative.RANGE)
        if not commanders.unfit(battle, enemy) and sight.sees(battle, enemy, unit, sight.AHEAD)
    }
    if watchers:
        yield f"⚠ Ends in sight of {listing(watchers)}, within {cm(initiative.RANGE)}."


def _shooting(referee: Referee, side: Side, clause: Instruction) -> Rehearsal[Battle]:
    battle, step = referee.battle, clause.step
    lines: list[str] = []
    if isinstance(step, Use):
        casting = commands.casting(battle, clause, step)
        units, volley = [battle.units[casting.caster]], list(casting.strikes)
        chance = percent(magic.chance(battle, units[0]))
        lines.append(f"{units[0]} tries {casting}, which works {chance} of the time.")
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
    lines += odds_text.volley_lines(battle, volley)
    targets = tuple(dict.fromkeys(strike.target for strike in volley))
    friends = tuple(f"{id} is in the line of fire" for id in targets if Side.of(id) is side)
    return Rehearsal(
        battle, _lead(clause), tuple(lines) or ("No unit has a shot.",), friends, also_shows=targets
    )


def _combat(referee: Referee, side: Side, clause: Instruction) -> Rehearsal[Battle]:
    battle = referee.battle
    if commands.leaves_it(clause):
        return _fighting_on(referee, side)
    if clause.step == FIGHT:
        engagement = commands.engagement(battle, clause)
        lines = odds_text.fight_lines(battle, engagement[0], side)
        return Rehearsal(battle, clause.units[0], lines, also_shows=engagement)
    before, units = battle.copy(), battle.each(clause.units)
    moves = winner_choices.choose_for(referee, units, clause.step, rehearsing=True)
    unit = next(filter(battle.engaged, units), units[0])
    engagement = () if _falls_back(clause) else battle.layout.engagement_of(unit.id)
    if clause.step == PRESS_ON:
        ends = fight_odds.arrivals(before, moves, True, winner_choices.earns_bonus(before))
        lines = _arrival_lines(ends, moves)
    else:
        lines = odds_text.fight_lines(battle, unit.id, side) if engagement else iter(())
    return Rehearsal(battle, unit.id, chain(_told(referee), lines), also_shows=engagement)


def _falls_back(clause: Instruction) -> bool:
    return clause.step == FALL_BACK or isinstance(clause.step, Back)


def _fights_ahead(battle: Battle) -> list[tuple[str, ...]]:
    """Those that are still to be fought, without the one whose winners are choosing."""
    fought = battle.aftermath.fought if battle.aftermath else ()
    return [fight for fight in rounds.unfinished(battle) if set(fight).isdisjoint(fought)]


def _fighting_on(referee: Referee, side: Side) -> Rehearsal[Battle]:
    """What the standing orders make of the choices that are open now, and the fights to come."""
    battle, start = referee.battle, referee.battle.copy()
    if side is not battle.to_act or battle.unattended:
        winner_choices.choose_all(referee, rehearsing=True)
        return Rehearsal(battle, None, _told(referee))

    def lines() -> Iterator[str]:
        battle.unattended = True
        while winner_choices.undecided(battle) and winner_choices.take_next_choice(
            referee, rehearsing=True
        ):
            pass
        yield "The rest of the phase is fought by your standing orders."
        yield from _told(referee)
        if asked := [unit.id for unit in winner_choices.undecided(battle)]:
            yield f"You will still be asked about {listing(asked)}."
        for fight in _fights_ahead(start):
            margin = odds_text.round_of(start, fight[0]).margin(side)
            yield f"{rounds.title(fight)}: {odds_text.chances(margin, side)}"

    return Rehearsal(start, None, lines())
