"""What an order would do, shown before it is given."""

from collections.abc import Iterator, Sequence

from rules.core.orders import Command
from rules.core.refereed import Rehearsal
from rules.core.scene import Arrow, Stroke
from rules.core.sides import Side
from rules.core.words import inches, listing, percent
from rules.regiments import discipline, foresight, ground, odds, odds_card
from rules.regiments.activation import Activation
from rules.regiments.battle import Battle, Phase, Referee


def rehearse(battle: Battle, side: Side, commands: Sequence[Command]) -> Rehearsal[Battle]:
    referee = foresight.checked(battle, side, commands)
    unit, steps = foresight.read(battle, side, commands)
    if battle.phase is Phase.DEPLOYMENT:
        referee.battle.finished = battle.finished
        lines = tuple(event.text for event in referee.events)
        one_step = unit is not None and len(steps) == 1
        return Rehearsal(referee.battle, unit.id if unit else None, lines, can_nudge=one_step)
    if battle.phase is Phase.CHARGE:
        return _charge(referee, side, unit.id if unit else battle.reacting)
    if not unit:
        cautions = foresight.foresee(battle, side, "pass").cautions
        return Rehearsal(battle, None, (referee.events[0].text,), cautions)
    if unit.fleeing:
        line = f"{unit} tries to rally: {percent(discipline.nerve(unit).chance)} to pass."
        return Rehearsal(battle, unit.id, (line,))

    activation = foresight.rehearse(battle, unit, steps)
    if len(path := tuple(activation.march.path)) > 1:
        activation.battle.arrows += (Arrow(Stroke.MOVE, side, path),)
    free = not (battle.engaged(unit) or unit.winded)
    told = _activation_lines(activation, free)
    return Rehearsal(activation.battle, unit.id, told, can_nudge=free)


def _charge(referee: Referee, side: Side, unit_id: str | None) -> Rehearsal[Battle]:
    """No dice were rolled, so this is just what happens."""
    battle = referee.battle
    lines = [event.text for event in referee.events]
    unit = battle.units.get(unit_id or "")
    charge = unit and (battle.charge_by(unit) or next(iter(battle.charges_on(unit)), None))
    if not charge:
        return Rehearsal(battle, unit_id, tuple(lines))
    charger, target = battle.units[charge.charger], battle.units[charge.target]
    if target.fleeing and not charge.target_flees:
        lines.append(f"{target.id} is destroyed if it is caught.")
    elif not charge.target_flees:
        lines += odds_card.fight_lines(odds.if_charged(battle, charger, target, charge.edge), side)
    return Rehearsal(battle, unit_id, tuple(lines), also_shows=(charger.id, target.id))


def _activation_lines(activation: Activation, free: bool) -> Iterator[str]:
    battle, unit = activation.battle, activation.unit
    activation.report_move()
    yield from (event.text for event in activation.referee.events)
    for strike in activation.strikes:
        yield f"{strike.title}. {odds_card.strike_toll(strike, battle.units[strike.target])}"
    if not activation.referee.events and not activation.strikes:
        yield f"{unit} holds."
    if not free:
        return
    seen = [e.id for e in battle.army(unit.side.enemy) if ground.sees(battle, unit, e)]
    yield f"Move left: {inches(activation.march.left)}. Sees {listing(seen) or 'no enemy'}."
    threats = [f"{charge.charger} ({charge.edge})" for charge in foresight.threats(battle, unit)]
    yield (
        f"⚠ Could be charged by {listing(threats)}."
        if threats
        else "No enemy could charge it without moving first."
    )
