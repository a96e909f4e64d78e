"""A unit's card, and how two things stand to each other."""

from collections.abc import Iterator

from rules.core.game.answers import Card
from rules.core.loose import changes
from rules.core.loose.cluster import Cluster
from rules.core.orders import grammar
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.text.words import inches, listing
from rules.warbands import ground, victory
from rules.warbands.battle import Battle, Quest
from rules.warbands.mechanics import charges, odds_words, shooting, strikes, targets
from rules.warbands.profiles import BIRD, BIRD_OF_PREY, CASTING, Sheet, Type
from rules.warbands.unit import Unit
from rules.warbands.vocabulary import Stat


def of_unit(battle: Battle, unit: Unit, condition: str) -> Card:
    sheet = unit.sheet
    sections = {
        "Stats": tuple(_stats(unit)),
        "Weapons (attacks/hit/pierce/damage)": tuple(weapon_lines(sheet)),
        "Upgrades": sheet.upgrade_lines,
        "Rules": tuple(_rules(unit)),
        "Quests left": tuple(_quests(battle, unit)),
    }
    summary = f"{listing(sheet.types)}, {sheet.cost} gold: {condition}"
    return Card(str(unit), summary, tuple(each for each in sections.items() if each[1]), unit.side)


def weapon_lines(sheet: Sheet) -> Iterator[str]:
    if sheet.melee:
        yield f"Melee {sheet.melee}" + (", at −1 to hit" if sheet.encumbered else "")
    if sheet.ranged:
        yield f"Ranged {sheet.ranged}"
    if sheet.bird:
        yield f"{BIRD_OF_PREY} {BIRD}, for the whole unit"


def measure(battle: Battle, viewer: Side | None, start: str, end: str) -> Card:
    (first, here), (second, there) = (_end(battle, viewer, each) for each in (start, end))
    title = f"{first or here.centre} to {second or there.centre}"
    sight = "a clear line of sight" if ground.in_sight(battle, here, there) else "no line of sight"
    summary = f"{inches(here.gap(there))} between nearest edges, with {sight}."
    if not (first and second) or first.side is second.side:
        return Card(title, summary)
    pairs = (first, second), (second, first)
    return Card(title, summary, tuple((str(a), tuple(_could(battle, a, b))) for a, b in pairs))


def _end(battle: Battle, viewer: Side | None, text: str) -> tuple[Unit | None, Cluster]:
    if point := grammar.point(grammar.tidy(text)):
        return None, Cluster((point,), 0)
    unit = battle.find_placed(text, viewer)
    return unit, unit.bases


def _could(battle: Battle, unit: Unit, target: Unit) -> Iterator[str]:
    try:
        yield f"Can charge. {odds_words.needs(charges.require_way(battle, unit, target))}"
    except Illegal as why:
        yield f"Cannot charge: {why.message}"
    if unit.sheet.ranged_weapons:
        try:
            shooting.weapons_that_reach(battle, unit, target)
            yield "Can shoot."
        except Illegal as why:
            yield f"Cannot shoot: {why.message}"


def _stats(unit: Unit) -> Iterator[str]:
    stats, is_weakened = unit.sheet.stats, unit.type is Type.BEHEMOTH and unit.crippled
    move = changes.named(unit.changes_to(Stat.MOVE, stats.move))
    move += ["halved"] if is_weakened else []
    yield f"Move {inches(unit.move)}{changes.bracketed(move if stats.move else ())}"
    yield f"Health {stats.health}"
    yield f"Armor {unit.armor}{changes.why(unit.armor_changes)}"
    yield f"Initiative {unit.initiative}{changes.why(unit.initiative_changes)}"
    bravery = changes.named(unit.changes_to(Stat.BRAVERY, stats.bravery))
    bravery += ["skips Morale"] if unit.fearless else []
    yield f"Bravery {unit.bravery}{changes.bracketed(bravery)}"
    weight = [f"{unit.weight(1)} a model"] if unit.weight(unit.models) > unit.weight(1) else []
    weight += ["half health"] if is_weakened else []
    weight += changes.named(unit.changes_to(Stat.WEIGHT, unit.usual_weight))
    near = inches(victory.OBJECTIVE_RADIUS)
    meaning = f"the side with more Weight within {near} of an objective holds it"
    yield f"Weight {unit.weight(unit.models)}{changes.bracketed(weight)}: {meaning}"


def _rules(unit: Unit) -> Iterator[str]:
    if unit.general:
        yield f"General: magic armor cancels each point of damage on a {strikes.MAGIC_ARMOR}+"
    if targets.may_be_guarded(unit):
        near = inches(targets.GUARD_WITHIN)
        yield f"Within {near} of a friendly non-Warlord unit, a target only if it is the closest"
    if unit.sheet.wizard:
        yield f"Wizard: {listing(f'{spell} on {least}' for spell, least in CASTING.items())}"
    if unit.type is Type.CAVALRY:
        yield "−1 to hit it at range after it moves" + (" (it has)" if unit.moved else "")
        yield "+2 Initiative when it charges"
    if unit.type in (Type.SIEGE, Type.BEHEMOTH):
        now = " (it is)" if unit.crippled else ""
        more = ", half Move and less weight" if unit.type is Type.BEHEMOTH else ""
        yield f"At half health{now}: −1 to hit{more}"
    if unit.type is Type.BEHEMOTH:
        yield "Retreats with no penalty"
    if unit.is_fortification:
        yield f"A unit wholly on top has +{strikes.SHELTER} Armor against shooting"


def _quests(battle: Battle, unit: Unit) -> Iterator[str]:
    """List the quests that a unit could still complete for its side."""
    tasks = {
        Quest.RAID: "end your turn wholly inside the enemy's deployment area",
        Quest.SLAYER: "destroy a Behemoth or a Siege unit",
    } | ({Quest.CHAMPION: "destroy a unit in melee"} if unit.is_warlord else {})
    for quest, task in tasks.items():
        if unit.models and not unit.is_fortification and not battle.has_done(unit.side, quest):
            yield f"{quest}: {task}"
