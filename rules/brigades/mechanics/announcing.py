"""Effects that work once in a battle, when their owner says so: `R9 use wand`."""

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import lasting
from rules.brigades.mechanics.instructions import Instruction
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import VOCABULARY, BuiltIn, Stat, Until, When
from rules.core.chance.events import Declared
from rules.core.game import auras
from rules.core.game.answers import Action, Option
from rules.core.orders.order import Order
from rules.core.orders.steps import Use
from rules.core.refusals import Illegal
from rules.core.special_rules.rule import Rule
from rules.core.text import names
from rules.core.text.names import plain

_CASTING = Stat.CASTING, BuiltIn.SURE_CASTING


def is_for_a_spell(rule: Rule) -> bool:
    """One that helps a spell is announced before it. Any other is, before the first order."""
    return any(each.subject in _CASTING for each in _in_use(rule).effects)


def options(unit: Unit, for_a_spell: bool) -> list[Option]:
    return [
        Option(
            Action.ABILITY,
            Order.to(unit.id, Use(plain(rule.name))),
            f"Use {rule.name} · once a battle",
            ability=plain(rule.name),
        )
        for rule in unit.sheet.announced_rules
        if rule.name not in unit.spent and is_for_a_spell(rule) == for_a_spell
    ]


def named(battle: Battle, instruction: Instruction) -> Rule:
    """Find the spell, or the rule to announce, that an instruction to `cast` or `use` names."""
    step, unit = instruction.step, instruction.only_unit(battle, "R9 cast bolt on B3")
    assert isinstance(step, Use)
    known = {rule.name: rule for rule in (*unit.sheet.spells, *unit.sheet.announced_rules)}
    if not known:
        raise Illegal(f"{unit} is not a wizard, and has no item to use.", "C47")
    kind = "spell or item" if unit.sheet.announced_rules else "spell"
    return known[names.find(step.ability, {name: name for name in known}, kind)]


def announce(referee: Referee, instruction: Instruction) -> None:
    step, rule = instruction.step, named(referee.battle, instruction)
    assert isinstance(step, Use)
    unit = referee.battle.units[instruction.units[0]]
    _require_in_time(referee.battle, unit, rule, step.target)
    in_use = _in_use(rule)
    until = Until.CAST if is_for_a_spell(rule) else Until.TURN
    lasting.spend(unit, rule.name)
    lasting.lay(unit, in_use.model_copy(update={"until": (until,)}))
    auras.spread(referee.battle)
    text = f"{unit} uses its {rule.name}: {VOCABULARY.describe(in_use.effects, (until,))}."
    referee.record(Declared(action="use", unit=unit.id, text=text))


def _require_in_time(battle: Battle, unit: Unit, rule: Rule, target: str | None) -> None:
    if rule.name in unit.spent:
        raise Illegal(f"{rule.name} works once in a battle, and {unit.id} has used it.", "C51")
    if target:
        raise Illegal(
            f"{rule.name} takes no target. Say `{unit.id} use {plain(rule.name)}`.", "C51"
        )
    if is_for_a_spell(rule) and unit.acted:
        raise Illegal(f"{unit.id} has had its one spell this turn.", "C47")
    if not is_for_a_spell(rule) and battle.commander:
        raise Illegal(f"{rule.name} is announced before the first order of a turn.", "C51")


def _in_use(rule: Rule) -> Rule:
    effects = (
        each.model_copy(update={"when": tuple(w for w in each.when if w != When.ANNOUNCED)})
        for each in rule.effects
        if When.ANNOUNCED in each.when
    )
    return Rule(name=rule.name, effects=tuple(effects))
