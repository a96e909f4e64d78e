"""Rules that come and go: spells that wear off, and items that work for a while or only once."""

from rules.brigades.battle import Battle
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat, Until
from rules.core.game import auras
from rules.core.sides import Side
from rules.core.special_rules.effects import Grant
from rules.core.special_rules.rule import Rule


def lay(unit: Unit, rule: Rule) -> None:
    """Put a rule on a unit. It takes the place of one of the same name, as no spell adds up."""
    unit.lasting = (*(each for each in unit.lasting if each.name != rule.name), rule)


def grant(unit: Unit, name: str, built_in: BuiltIn) -> None:
    """Give a unit a built-in for the rest of the Shooting phase."""
    lay(unit, Rule(name=name, effects=(Grant(grant=built_in.value),), until=(Until.SHOOTING,)))


def lift(unit: Unit, name: str | None) -> None:
    unit.lasting = tuple(each for each in unit.lasting if each.name != name)


def cast_by(side: Side, rule: Rule) -> Rule:
    """Name the side in a rule's endings, since it may be laid on a unit of the other."""
    return rule.model_copy(update={"until": tuple(_of(side, each) for each in rule.until)})


def lapse(unit: Unit, *endings: str) -> None:
    """End the rules on a unit that last until any of these things happens."""

    def ends(rule: Rule) -> bool:
        return any(each in rule.until for each in endings)

    changes_hits = unit.hits and unit.may_have(Stat.HITS)
    if unit.lasting:
        unit.lasting = tuple(rule for rule in unit.lasting if not ends(rule))
    if unit.sheet.passing_rules:
        spend(unit, *(rule.name for rule in unit.sheet.passing_rules if ends(rule)))
    if changes_hits:  # Hits that it carried under a spell do not cost it a stand when that ends.
        unit.hits = max(min(unit.hits, unit.stat(Stat.HITS, unit.profile.hits) - 1), 0)


def lapse_everywhere(battle: Battle, ending: Until) -> None:
    """End what lasts until a moment of the turn of the side that is to act."""
    for unit in battle.units.values():
        plain = (ending,) if ending == _of(unit.side, ending) or unit.side is battle.to_act else ()
        lapse(unit, _of(battle.to_act, ending), *plain)
    auras.spread(battle)


def unspent(unit: Unit, subject: str) -> str | None:
    """Name a rule that gives a unit something that works once in a battle, and has yet to."""
    given = Situation(unit).in_force(subject) if unit.may_have(subject) else ()
    return next((name for name, _ in given if name not in unit.spent), None)


def spend(unit: Unit, *names: str) -> None:
    unit.spent = tuple(dict.fromkeys((*unit.spent, *names)))


def note_who_is_engaged(battle: Battle) -> None:
    """A unit's Hits may depend on its being engaged, and are asked for with no battle at hand."""
    for unit in battle.units.values():
        if unit.may_have(Stat.HITS) and unit.on_table:
            unit.in_combat = battle.engaged(unit)


def _of(side: Side, ending: str) -> str:
    return ending.replace("your ", f"{side.label}'s ")
