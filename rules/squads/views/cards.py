"""The answers to `/unit` and `/measure`."""

import math
from collections.abc import Iterator

from rules.core.game.answers import Card
from rules.core.loose import changes
from rules.core.loose.cluster import Cluster
from rules.core.orders import grammar
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.special_rules import wording
from rules.core.special_rules.situation import Situation
from rules.core.table.geometry import Point
from rules.core.text.words import count, inches
from rules.squads import ground
from rules.squads.battle import Battle
from rules.squads.mechanics import attacks, movement
from rules.squads.mechanics.odds import Outlook
from rules.squads.profiles import NO_SAVE, Subtype
from rules.squads.special.keywords import ADDED, ANTI_ARMOR, Keyword
from rules.squads.unit import Unit
from rules.squads.vocabulary import VOCABULARY, Stat, When

SUBTYPES = {
    Subtype.GROUND: "A Vehicle pays double for distance inside cover",
    Subtype.WALKER: "Cover does not slow it",
    Subtype.HOVER: "Cover neither slows nor shelters it",
    Subtype.AERIAL: "It flies over everything, and never charges, is charged or holds an objective",
}
KEYWORDS: dict[str, str] = {
    Keyword.ANTI_ARMOR: f"a Vehicle needs {ANTI_ARMOR} more to save its hits",
    Keyword.ANTI_AIR: "no penalty for shooting an Aerial target",
}


def unit_card(unit: Unit, condition: str) -> Card:
    profile = unit.present
    summary = f"{condition}\n{profile.type}, {profile.subtype} · {profile.cost} Pts"
    on_foot = profile.subtype is Subtype.GROUND and not profile.is_vehicle
    sections = {
        "Stats": tuple(_stats(unit)),
        profile.subtype.value: () if on_foot else (SUBTYPES[profile.subtype],),
        "Keywords": tuple(_keywords(unit)),
    }
    return Card(str(unit), summary, tuple(each for each in sections.items() if each[1]), unit.side)


def measure(battle: Battle, viewer: Side | None, start: str, end: str) -> Card:
    first = _locate(battle, start, viewer)
    second = _locate(battle, end, viewer and viewer.enemy)
    a, b = (
        each.bases if isinstance(each, Unit) else Cluster((each,), 0) for each in (first, second)
    )
    centres, bearing = a.centre.distance_to(b.centre), a.centre.bearing_to(b.centre)
    lines = [
        f"{inches(a.gap(b))} between the nearest points.",
        f"{inches(centres)} centre to centre, bearing {bearing:.0f}°.",
    ]
    if isinstance(first, Unit) and isinstance(second, Unit) and first.side is not second.side:
        lines += _against(battle, first, second)
    return Card(f"{first} to {second}", "\n".join(lines))


def _keywords(unit: Unit) -> Iterator[str]:
    own = {rule.name: rule for rule in unit.rules}
    for word in unit.profile.keywords:
        if rule := own.get(word):
            if rule.is_refereed:  # Any other is listed among the rules for the players to apply.
                yield wording.line(rule, VOCABULARY.describe(rule.effects))
        elif word in ADDED:
            yield f"{word}: no effect, since this unit is older than the house rule of that name"
        else:
            yield f"{word}: {KEYWORDS.get(word, 'no effect')}"


def _stats(unit: Unit) -> Iterator[str]:
    now, printed = unit.present, unit.profile

    def why(stat: Stat, was: float, present: float, *facts: When) -> str:
        """Name the rules behind a stat that is not as it is printed."""
        steps = Situation(unit, facts).modifiers(stat, math.ceil(was)) if was != present else []
        return changes.why(steps)

    move = inches(now.move) + why(Stat.MOVE, printed.move, now.move)
    minimum = f", and at least {inches(now.minimum_move)} in every activation"
    yield f"Move {move}" + (minimum if now.minimum_move else "")
    shots, blows = (count(each * unit.models, "die", "dice") for each in (now.ranged, now.melee))
    shots += " at range" + why(Stat.RANGED, printed.ranged, now.ranged, When.SHOOTING)
    blows += " in melee" + why(Stat.MELEE, printed.melee, now.melee, When.MELEE)
    yield f"Attack {now.stats['Atk']}: {shots}, {blows}"
    if now.ranged:
        short = why(Stat.SHORT_RANGE, printed.short_range, now.short_range)
        long = why(Stat.LONG_RANGE, printed.long_range, now.long_range)
        yield f"Range {inches(now.short_range)} short{short}, {inches(now.long_range)} long{long}"
    yield f"Wound {now.wound} for each base"
    yield f"Courage {now.courage}{why(Stat.COURAGE, printed.courage, now.courage)}"
    save = f"Save {now.save}+" if now.save < NO_SAVE else "No Save"
    yield save + why(Stat.SAVE, printed.save, now.save)


def _locate(battle: Battle, text: str, prefer: Side | None) -> Unit | Point:
    if point := grammar.point(text):
        return point
    if not (unit := battle.find(text, prefer)).bases:
        raise Illegal(f"{unit} is not on the table yet.", "Q16")
    return unit


def _against(battle: Battle, unit: Unit, enemy: Unit) -> Iterator[str]:
    sight = "in sight" if ground.sees(battle.table, unit, enemy) else "out of sight"
    arc = "behind" if ground.range_to(unit, enemy) is None else "in"
    yield f"{enemy.id} is {sight}, and {arc} {unit.id}'s front arc."
    try:
        shot = attacks.shot(battle, unit, enemy)
        yield f"Shot: yes, on {shot.hit.target}+, for about {Outlook(shot, unit, enemy).brief()}."
    except Illegal as why:
        yield f"Shot: no. {why.message}"
    try:
        movement.charge(battle, unit, enemy)
        yield "Charge: in reach."
    except Illegal as why:
        yield f"Charge: no. {why.message}"
