"""Short lists of good legal orders, for buttons, autocomplete and self-play."""

from collections.abc import Iterator

from rules.core.game.answers import Action, Option
from rules.core.game.refereed import text_option
from rules.core.refusals import if_legal
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.text.words import clip, count, listing
from rules.squads import ground, turns, verbs, victory
from rules.squads.battle import ENGAGEMENT, Battle, PhaseName
from rules.squads.mechanics import attacks, movement, odds
from rules.squads.phases import deployment
from rules.squads.phases.activations import dry_run, tactics
from rules.squads.phases.activations.activation import Activation
from rules.squads.unit import Unit

MOST_MOVES = 7
LONGEST_LABEL = 100
_DISTINCT = 1.5
"""Moves that end closer together than this are not both worth offering."""

Ranked = tuple[float, Option]

_FOR_THE_ARMY = {
    PhaseName.BID: {
        verbs.FIRST.word: "Go First",
        verbs.SECOND.word: "Go Second",
    },
    PhaseName.EDGE: {verbs.KEEP_EDGE.word: "Keep this edge", verbs.SWAP_EDGES.word: "Swap edges"},
    PhaseName.DEPLOYMENT: {verbs.AUTO_DEPLOY.word: "Auto deploy"},
}


def options(battle: Battle, side: Side, unit_name: str | None, after: str) -> list[Option]:
    if battle.result or turns.side_to_act(battle) is not side:
        return []
    playing = battle.phase is PhaseName.ACTIVATIONS
    if not unit_name and playing:
        return [_passing(battle, side)]
    if not unit_name:
        return [
            text_option(Action.DEPLOY, None, *each) for each in _FOR_THE_ARMY[battle.phase].items()
        ]
    unit = battle.find(unit_name, side)
    if unit.side is not side or unit.activated:
        return []
    if not playing:
        return (
            list(_posts(battle, unit)) if battle.phase is PhaseName.DEPLOYMENT and not after else []
        )
    lead = f"{after}; " if after else ""
    ranked = [*_main_actions(battle, unit, lead), *_moves(battle, unit, lead)]
    return [option for _, option in sorted(ranked, key=lambda each: -each[0])]


def can(battle: Battle, side: Side, unit: Unit, action: Action) -> bool:
    if battle.result or turns.side_to_act(battle) is not side or unit.side is not side:
        return False
    if battle.phase is not PhaseName.ACTIVATIONS:
        return battle.phase is PhaseName.DEPLOYMENT and action is Action.DEPLOY and not unit.bases
    enemies = battle.on_table(side.enemy)
    match None if unit.activated else action:
        case Action.MOVE | Action.HOLD:
            return True
        case Action.SHOOT:
            return any(if_legal(attacks.shot, battle, unit, enemy) for enemy in enemies)
        case Action.CHARGE:
            near = tactics.chargeable(battle, unit, unit.profile.move + ENGAGEMENT)
            return any(if_legal(movement.charge, battle, unit, enemy) for enemy in near)
        case Action.FIGHT:
            return bool(unit.profile.melee and battle.engaged_with(unit))
        case Action.RALLY:
            return unit.shaken
    return False


def _passing(battle: Battle, side: Side) -> Option:
    lost = [trial.unit for trial in dry_run.holding(battle, side) if trial.unit.destroyed]
    return text_option(Action.PASS, None, verbs.PASS.word, _label("Hold all the rest", lost))


def _posts(battle: Battle, unit: Unit) -> Iterator[Option]:
    taken, found = [each.bases for each in battle.on_table(unit.side)], list[Point]()
    for label, right in deployment.POSTS.items():
        post = deployment.post(battle.table, unit.side, right)
        place = deployment.near(battle.table, unit, post, taken)
        at = place and Point(round(place.centre.x, 2), round(place.centre.y, 2))
        if at and _is_new(at, found) and if_legal(deployment.place_at, battle, unit, at):
            found.append(at)
            yield text_option(Action.DEPLOY, unit.id, f"deploy {at.x:g},{at.y:g}", label)
    if not found and not unit.bases:
        yield text_option(Action.DEPLOY, None, verbs.AUTO_DEPLOY.word, "Auto deploy")


def _main_actions(battle: Battle, unit: Unit, lead: str) -> Iterator[Ranked]:
    """An order that starts with a move counts as one, and gets a ghost."""
    ways = [(enemy, f"shoot {enemy.id}") for enemy in battle.on_table(unit.side.enemy)]
    if lead:
        moved = tactics.attempt(battle, unit, lead)
        reach = unit.profile.move + ENGAGEMENT
        near = tactics.chargeable(battle, moved.unit, reach) if moved and moved.unit.bases else []
        ways += [(enemy, f"charge {enemy.id}") for enemy in near]
    else:
        ways += [(enemy, f"face {enemy.id}; {shoot}") for enemy, shoot in ways]
        ways += tactics.melees(battle, unit)
    offered = set()
    for enemy, given in ways:
        verb = given.split()[-2]
        if (enemy.id, verb) in offered or not (
            trial := tactics.attempt(battle, unit, lead + given)
        ):
            continue
        offered.add((enemy.id, verb))
        first = {"face": "Turn and ", "toward": "Move and "}.get(given.split()[0], "")
        outlook = odds.brief(trial.attack, enemy) if trial.attack else ""
        label = f"{f'{first}{verb}'.capitalize()} {enemy}: {outlook}"
        action = Action.MOVE if first else Action(verb)
        yield tactics.worth(trial), _option(action, trial, given, label, enemy.id)
    if unit.shaken and (trial := tactics.attempt(battle, unit, lead + "rally")):
        yield tactics.worth(trial), _option(Action.RALLY, trial, "rally", "Rally: no longer Shaken")
    if not lead and (trial := tactics.attempt(battle, unit, "hold")):
        label = "Only its Minimum Move" if unit.profile.minimum_move else "Hold"
        yield tactics.worth(trial), _option(Action.HOLD, trial, "hold", label)


def _moves(battle: Battle, unit: Unit, lead: str) -> Iterator[Ranked]:
    if not (start := tactics.attempt(battle, unit, lead)):
        return
    ends = [start.unit.bases.centre] if start.unit.bases else []
    verb = "Break" if battle.engaged_with(unit) and not lead else "Move"
    found: list[Ranked] = []
    for goal in tactics.goals(battle, unit):
        ways = {tactics.move_to(goal): verb} | ({} if lead else {f"run to {goal.place}": "Run"})
        for given, how in ways.items():
            trial = tactics.attempt(battle, unit, lead + given)
            if not trial or not trial.unit.bases or not _is_new(trial.unit.bases.centre, ends):
                continue
            ends.append(trial.unit.bases.centre)
            free = len(trial.actions) == 1 and not (trial.broke_away or trial.forced)
            shot = tactics.best_shot(trial.battle, trial.unit) if free else None
            gains = [*_gains(trial), *([f"can then shoot {shot[1]}"] if shot else [])]
            label = f"{how} {goal.name}" + (f": {', '.join(gains)}" if gains else "")
            value = tactics.worth(trial) + (shot[0] if shot else 0)
            found.append((value, _option(Action.MOVE, trial, given, label)))
    yield from sorted(found, key=lambda each: -each[0])[:MOST_MOVES]


def _gains(trial: Activation) -> Iterator[str]:
    table = trial.battle.table
    if bases := max((victory.weight(trial.unit, at) for at in table.objectives), default=0):
        yield f"{count(bases, 'base')} on an objective"
    if ground.sheltered(table, trial.unit):
        yield "sheltered"


def _is_new(end: Point, ends: list[Point]) -> bool:
    return all(end.distance_to(other) >= _DISTINCT for other in ends)


def _option(
    action: Action, trial: Activation, given: str, label: str, target: str | None = None
) -> Option:
    lost = [trial.unit] if trial.unit.destroyed else []
    return text_option(action, trial.unit.id, given, _label(label, lost), target)


def _label(label: str, lost: list[Unit]) -> str:
    """A certain loss is never the part that is cut off."""
    warning = f" (⚠ {listing(unit.id for unit in lost)} would be destroyed)" if lost else ""
    return clip(label, max(LONGEST_LABEL - len(warning), 1)) + warning
