"""A few good orders for each unit, best first, in a player's words."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rules.brigades import previews, turns, verbs
from rules.brigades.battle import Battle, PhaseName
from rules.brigades.mechanics.fighting import odds_text, strikes, volleys
from rules.brigades.mechanics.movement import characters
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.phases.character import follow_army
from rules.brigades.phases.combat import rounds, winner_choices
from rules.brigades.phases.command import dry_run, initiative
from rules.brigades.phases.command import options as command_options
from rules.brigades.phases.deployment import placement
from rules.brigades.phases.shooting import magic
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.core.game.answers import Action, Option
from rules.core.game.refereed import text_option, where
from rules.core.orders import grammar
from rules.core.refusals import Refusal, if_legal
from rules.core.sides import Side
from rules.core.text.words import percent

_MOST_HOSTS = 4
_MOST_CASTINGS = 8


def options(battle: Battle, side: Side, name: str | None, after: str) -> list[Option]:
    if battle.result or side is not turns.awaited(battle):
        return []
    if not name:
        return list(_for_the_army(battle, side))
    unit = battle.find(name, side)
    if after:
        return _next_steps(battle, side, after)
    if unit.side is not side or not turns.can_act(battle, unit):
        return []
    match battle.phase:
        case PhaseName.DEPLOYMENT:
            return list(_deployments(battle, unit))
        case PhaseName.COMMAND:
            found = command_options.for_unit(battle, unit)
        case PhaseName.CHARACTER:
            found = _character_moves(battle, unit)
        case PhaseName.SHOOTING:
            found = _shots(battle, unit)
        case PhaseName.COMBAT:
            return [_flagged(battle, side, each) for each in _after_winning(battle, unit)]
    label = "Hold fire" if battle.phase is PhaseName.SHOOTING else "Stay put"
    return [*found, text_option(Action.HOLD, unit.id, "hold", label)]


def can(battle: Battle, side: Side, unit: Unit, action: Action) -> bool:
    if battle.result or not (
        side is unit.side is turns.awaited(battle) and turns.can_act(battle, unit)
    ):
        return False
    if action is Action.CHARGE and battle.phase is PhaseName.COMMAND:
        return command_options.can_charge(battle, unit)
    if action is Action.FLEE:
        return battle.phase is PhaseName.COMBAT or bool(if_legal(initiative.evasion, battle, unit))
    actions = {
        PhaseName.DEPLOYMENT: {Action.DEPLOY},
        PhaseName.COMMAND: {Action.MOVE, Action.HOLD},
        PhaseName.CHARACTER: {Action.MOVE, Action.HOLD},
        PhaseName.SHOOTING: {Action.ABILITY if unit.sheet.spells else Action.SHOOT, Action.HOLD},
        PhaseName.COMBAT: {Action.CHARGE, Action.HOLD},
    }
    return action in actions[battle.phase]


def _for_the_army(battle: Battle, side: Side) -> Iterator[Option]:
    match battle.phase:
        case PhaseName.DEPLOYMENT:
            yield text_option(Action.DEPLOY, None, "auto deploy", "Deploy the rest for me")
        case PhaseName.COMMAND:
            yield text_option(Action.PASS, None, "pass", "End orders")
        case PhaseName.CHARACTER:
            yield text_option(Action.MOVE, None, "characters follow", "Characters follow the army")
            yield text_option(Action.PASS, None, "pass", "Leave them where they are")
        case PhaseName.SHOOTING:
            if any(volleys.has_shot(battle, unit) for unit in battle.troops(side)):
                yield text_option(Action.SHOOT, None, "the rest shoot", "Fire everything")
            yield text_option(Action.PASS, None, "pass", "End shooting")
        case PhaseName.COMBAT:
            yield from (_flagged(battle, side, each) for each in _fights(battle, side))


def _fights(battle: Battle, side: Side) -> Iterator[Option]:
    if side is not battle.to_act:
        yield from _after_winning(battle, winner_choices.undecided(battle)[0])
        return
    yield text_option(Action.PASS, None, "fight on", "Fight on, by my standing orders")
    for engagement in () if battle.aftermath else rounds.due(battle):
        own = next(id for id in engagement if Side.of(id) is side)
        yield text_option(Action.FIGHT, None, f"{own} fight", f"Fight {rounds.title(engagement)}")


def _deployments(battle: Battle, unit: Unit) -> Iterator[Option]:
    places = {
        where(f.bounds.at(f.centre)): label for label, f in placement.suggestions(battle, unit)
    }
    for place, label in places.items():
        if _allowed(battle, unit, f"deploy {place}"):
            yield text_option(Action.DEPLOY, unit.id, f"deploy {place}", label)


def _character_moves(battle: Battle, character: Unit) -> Iterator[Option]:
    station = f"to {follow_army.station(battle, character)}"
    if _allowed(battle, character, station):
        follow = text_option(Action.MOVE, character.id, station, "Follow the army")
        yield _flagged(battle, character.side, follow)
    layout, post = battle.layout, battle.post(character)
    hosts = sorted(
        battle.troops(character.side),
        key=lambda u: (not layout.foes_of(u.id), post.gap(u.footprint)),
    )
    reachable = (
        h
        for h in hosts
        if h.id != character.joined and characters.way_to_join(battle, character, h, character.pace)
    )
    for host in islice(reachable, _MOST_HOSTS):
        risk = ", and risk the battle" if character.kind is Kind.GENERAL else ""
        fight = f" in its fight{risk}" if layout.foes_of(host.id) else ""
        join = text_option(
            Action.MOVE, character.id, f"join {host.id}", f"Join {host}{fight}", host.id
        )
        yield _flagged(battle, character.side, join) if battle.engaged(host) else join


def _shots(battle: Battle, unit: Unit) -> Iterator[Option]:
    for aim, casting in islice(magic.possible(battle, unit), _MOST_CASTINGS):
        steps = f"cast {casting.spell}" + (f" on {aim}" if aim else "")
        label = f"{casting} · {percent(magic.chance(battle, unit))}"
        yield text_option(Action.ABILITY, unit.id, steps, label, aim, casting.spell)
    for target in volleys.targets(battle, unit) if volleys.guns(unit) else ():
        hits = strikes.hits_on(target, volleys.volley(battle, unit, target))
        label = f"Shoot {target} · {odds_text.on_average(hits)}"
        yield text_option(Action.SHOOT, unit.id, f"shoot {target.id}", label, target.id)


def _after_winning(battle: Battle, unit: Unit) -> Iterator[Option]:
    move, word = (
        if_legal(winner_choices.follow_up, battle, unit),
        winner_choices.onward(battle).word,
    )
    if move:
        into = f" into {move.target}'s {move.edge}" if isinstance(move, ChargeMove) else ""
        yield text_option(Action.CHARGE, unit.id, word, f"{word.capitalize()}{into}")
    if move and unit.has(*winner_choices.RELENTLESS):
        return
    fights_on = bool(battle.layout.contacts_of(unit.id))
    yield text_option(
        Action.HOLD, unit.id, "stand", "Stand, and fight on" if fights_on else "Stand"
    )
    if winner_choices.may_fall_back(unit):
        yield text_option(Action.FLEE, unit.id, "fall back", "Fall back")
        yield text_option(Action.FLEE, unit.id, "fall back 1", "Fall back, just clear of the enemy")


def _next_steps(battle: Battle, side: Side, order: str) -> list[Option]:
    """The further orders that the same units could be given, if these are obeyed."""
    if battle.phase is not PhaseName.COMMAND:
        return []
    try:
        clauses = verbs.read(battle, side, grammar.parse(order, verbs.VERBS))
        return command_options.further(battle, clauses)
    except Refusal:
        return []


def _flagged(battle: Battle, side: Side, option: Option) -> Option:
    clauses = verbs.read(battle, side, grammar.parse(option.order, verbs.VERBS))
    lost = previews.certain_losses(previews.rehearse(battle, side, clauses).battle, side, clauses)
    return replace(option, label=dry_run.flagged(option.label, lost))


def _allowed(battle: Battle, unit: Unit, steps: str) -> bool:
    clauses = verbs.read(battle, unit.side, grammar.parse(f"{unit.id} {steps}", verbs.VERBS))
    return bool(if_legal(previews.rehearse, battle, unit.side, clauses))
