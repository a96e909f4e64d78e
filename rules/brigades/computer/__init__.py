"""The computer opponent. It weighs fights in points, and spends its orders on the likeliest."""

import random

from rules.brigades.battle import Battle, PhaseName, Referee
from rules.brigades.computer import worth
from rules.brigades.computer.general import General
from rules.brigades.mechanics.fighting import odds_text, volleys
from rules.brigades.mechanics.movement import characters
from rules.brigades.phases.combat import winner_choices
from rules.brigades.phases.command.activations import NO_DICE
from rules.brigades.phases.shooting import magic
from rules.brigades.profiles import Kind
from rules.brigades.verbs import PRESS_ON, PURSUE
from rules.core.game.answers import Level
from rules.core.sides import Side

_RASH = {PURSUE: -10, PRESS_ON: 30}
"""It follows up a victory unless the next round is worth less than this."""


def advise(battle: Battle, side: Side, level: Level, luck: random.Random) -> str:
    """A legal order for a side that the battle is waiting for."""
    match battle.phase:
        case PhaseName.DEPLOYMENT:
            return "auto deploy"
        case PhaseName.COMMAND:
            return General(battle, level, luck).next_order() or "pass"
        case PhaseName.CHARACTER:
            return (level is Level.NORMAL and _lead_a_fight(battle, side)) or "characters follow"
        case PhaseName.SHOOTING:
            ready = any(volleys.has_shot(battle, unit) for unit in battle.troops(side))
            return _best_spell(battle, side) or ("the rest shoot" if ready else "pass")
    return (
        _after_a_round(battle, side)
        if level is Level.NORMAL or side is not battle.to_act
        else "fight on"
    )


def draft(battle: Battle, side: Side, level: Level, luck: random.Random) -> list[str]:
    """Each order turns on the dice of the last, so it plans only what follows the orders."""
    if battle.phase is not PhaseName.COMMAND or side is not battle.to_act:
        return []
    casts = any(character.sheet.spells for character in battle.characters(side))
    return ["characters follow", *([] if casts else ["the rest shoot"]), "fight on"]


def _lead_a_fight(battle: Battle, side: Side) -> str | None:
    """A hero joins a unit that is likely to live through its fight."""
    layout = battle.layout
    for hero in battle.characters(side):
        if hero.kind is not Kind.HERO or not characters.may_move(battle, hero):
            continue
        for host in sorted(battle.troops(side), key=hero.gap):
            fights = layout.foes_of(host.id) and not battle.retinue(host)
            safe = fights and worth.safe(odds_text.round_of(battle, host.id), host)
            if safe and characters.way_to_join(battle, hero, host, hero.pace):
                return f"{hero.id} join {host.id}"
    return None


def _best_spell(battle: Battle, side: Side) -> str | None:
    castings = [
        each for wizard in battle.characters(side) for each in magic.possible(battle, wizard)
    ]
    aim, casting = max(
        castings, key=lambda each: worth.of_casting(battle, each[1]), default=(None, None)
    )
    if not casting or worth.of_casting(battle, casting) <= 0:
        return None
    return f"{casting.caster} cast {casting.spell}" + (f" on {aim}" if aim else "")


def _after_a_round(battle: Battle, side: Side) -> str:
    waiting = winner_choices.undecided(battle)
    if not waiting:
        return "fight on"
    unit, onward = waiting[0], winner_choices.onward(battle)
    if not winner_choices.can_follow_up(battle, unit):
        return f"{unit.id} stand"
    trial = battle.copy()
    winner_choices.choose(Referee(trial, NO_DICE), trial.units[unit.id], onward, rehearsing=True)
    keen = (
        unit.has(*winner_choices.RELENTLESS)
        or worth.of_round(odds_text.round_of(trial, unit.id), side) > _RASH[onward]
    )
    return f"{unit.id} {onward.word if keen else 'stand'}"
