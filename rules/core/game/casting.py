"""Casting a pack's spell. A game subclasses `Magic` to say who may cast, and what a hit does."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic

from rules.core.armies.pack_spells import PackSpell, Target
from rules.core.chance.chains import Chain
from rules.core.chance.checks import Amount, Reach
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Attacked, Declared, Healed
from rules.core.game import auras
from rules.core.game.battle import AnyBattle, BaseBattle
from rules.core.game.one_order_each import Act
from rules.core.game.referee import Referee
from rules.core.game.spellbook import Lasting
from rules.core.orders.steps import Use
from rules.core.refusals import Illegal, Malformed, if_legal
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule
from rules.core.special_rules.situation import Situation
from rules.core.special_rules.vocabulary import Vocabulary
from rules.core.table.geometry import HAIR
from rules.core.table.scene import Stroke
from rules.core.text import names
from rules.core.text.words import count, inches, number, percent

_ITSELF = ("self", "itself", "himself", "herself", "themselves")
_EFFECTS = 0.08
"""A spell's effects are reckoned at this share of its target's worth, when an enemy is near."""
_UNSEEN = 0.1
"""When the effects are weighed, this much of that reckoning stands for what the weighing misses."""

SpellOdds = tuple[str, tuple[str, ...], Distribution | None]
"""This holds a spell's name, its odds in words, and any wounds that it could cause."""


class Magic(ABC, Generic[AnyBattle]):
    """Each unit needs a field `spellbook` and a `pool`, and must suit a `Situation`."""

    vocabulary: Vocabulary
    rule: str | None = None

    @abstractmethod
    def require_clear(self, battle: AnyBattle, unit: Any, spell: PackSpell, target: Any) -> None:
        """Refuse a casting that the game's own rules forbid, such as one without sight."""

    @abstractmethod
    def wounding(self, battle: AnyBattle, unit: Any, spell: Any, target: Any) -> Chain:
        """Give the rolls that turn a hit into a wound."""

    @abstractmethod
    def wound(self, referee: Referee[AnyBattle], unit: Any, target: Any, wounds: int) -> None: ...

    @abstractmethod
    def heal(self, target: Any, wounds: int) -> None: ...

    @abstractmethod
    def worth(self, unit: Any) -> float:
        """Give the cost of what is left of a unit."""

    def test(self, unit: Any, least: int) -> Reach:
        return Reach(least, "")

    def suffered(self, target: Any, wounds: Distribution) -> Distribution:
        """Give the wounds that are left after any last defence that `wound` rolls for."""
        return wounds

    def until(self, side: Side, turn: int) -> str:
        return f"{side.label}'s turn {turn} begins"

    def read(self, battle: AnyBattle, unit: Any, step: Use) -> "Casting[AnyBattle]":
        if not (known := {spell.name: spell for spell in unit.spellbook.known}):
            raise Illegal(f"{unit} has no abilities or spells.", self.rule)
        spell = known[names.find(step.ability, {name: name for name in known}, "spell")]
        side = unit.side.enemy if spell.target is Target.ENEMY else unit.side
        if step.target and step.target.casefold() not in _ITSELF:
            return self.aim(battle, unit, spell, battle.find(step.target, side))
        if spell.acts and spell.target is Target.ENEMY and not step.target:
            raise Malformed(
                f"Say at whom, as in `{unit.id} cast {spell.name} on {side.unit_id(1)}`."
            )
        return self.aim(battle, unit, spell, unit)

    def aim(
        self, battle: AnyBattle, unit: Any, spell: PackSpell, target: Any
    ) -> "Casting[AnyBattle]":
        if fault := next(_faults(battle, unit, spell, target), None):
            raise Illegal(fault, self.rule)
        self.require_clear(battle, unit, spell, target)
        chain = self.wounding(battle, unit, spell, target) if spell.hits else Chain(())
        return Casting(self, unit, spell, target, chain)

    def possible(self, battle: AnyBattle, unit: Any) -> Iterator["Casting[AnyBattle]"]:
        for spell in unit.spellbook.known if unit.on_table else ():
            castings = (if_legal(self.aim, battle, unit, spell, t) for t in battle.units.values())
            yield from filter(None, castings)

    def best(self, battle: AnyBattle, unit: Any, most: int = 3) -> list["Casting[AnyBattle]"]:
        """List the best few uses of each spell, best first."""
        ranked = sorted(self.possible(battle, unit), key=lambda casting: -casting.gain(battle))
        by_spell: dict[str, list[Casting[AnyBattle]]] = {}
        for casting in ranked:
            by_spell.setdefault(casting.spell.name, []).append(casting)
        return [each for each in ranked if each in by_spell[each.spell.name][:most]]

    def odds(self, battle: AnyBattle, unit: Any, target: Any) -> Iterator[SpellOdds]:
        """Give the odds of each spell of a unit's that is meant for such a target, for `/odds`."""
        for spell in unit.spellbook.known:
            if not (spell.acts and _is_for(unit, spell, target)):
                continue
            try:
                casting = self.aim(battle, unit, spell, target)
            except Illegal as why:
                yield spell.name, (f"Not now: {why.message}",), None
            else:
                wounds = casting.wounds if spell.hits else None
                yield spell.name, tuple(casting.prospects(battle)), wounds


def _is_for(unit: Any, spell: PackSpell, target: Any) -> bool:
    if spell.target is Target.SELF:
        return bool(target.id == unit.id)
    return (target.side is unit.side) == (spell.target is Target.FRIEND)


def _faults(battle: BaseBattle[Any], unit: Any, spell: PackSpell, target: Any) -> Iterator[str]:
    name = spell.name
    if not spell.acts:
        yield f"I do not referee {name}. `/battle adjust` applies it, if both players agree."
    if unit.spellbook.uses_left(spell) == 0:
        yield f"{unit} has no use of {name} left."
    if spell.target is Target.SELF and target.id != unit.id:
        yield f"{name} is only for its caster."
    if (target.side is unit.side) == (spell.target is Target.ENEMY):
        yield f"{name} is for {'enemies' if target.side is unit.side else 'friends'}, not {target}."
    if not target.on_table:
        yield f"{target} is not on the table."
    if (gap := battle.gap(unit, target)) > spell.range + HAIR:
        away = f"{target} is {inches(gap, spell.range)} from {unit.id}"
        yield f"{away}, and {name} reaches {inches(spell.range)}."
    if name in Situation(target).ignored:
        yield f"{target} ignores {name}."
    if spell.heals and not (spell.effects or target.pool.carried):
        yield f"{target} has no wounded model. The slain do not return."


@dataclass(frozen=True, eq=False)
class Casting(Act[AnyBattle]):
    """One legal use of a spell. Its odds and its rolls both come from this."""

    magic: Magic[AnyBattle]
    unit: Any
    spell: PackSpell
    target: Any
    chain: Chain

    def __str__(self) -> str:
        on = "itself" if self.target.id == self.unit.id else self.target
        return f"{self.unit} {'casts' if self.spell.cast_on else 'uses'} {self.spell.name} on {on}"

    @property
    def step(self) -> Use:
        return Use(self.spell.name, self.target.id)

    @property
    def test(self) -> Reach | None:
        return self.magic.test(self.unit, self.spell.cast_on) if self.spell.cast_on else None

    @property
    def chance(self) -> float:
        return test.chance if (test := self.test) else 1

    @property
    def wounds(self) -> Distribution:
        """Give the wounds that it causes, counting the chance that it fails."""
        nothing = Distribution.certain(0)
        if not self.spell.hits:
            return nothing
        dealt = self.chain.distribution(Amount.parse(self.spell.hits).distribution)
        if test := self.test:
            if_cast = dealt
            dealt = test.totals.then(lambda total: if_cast if test.passes(total) else nothing)
        left = self.target.pool.left
        return self.magic.suffered(self.target, dealt).map(lambda wounds: min(wounds, left))

    @property
    def healing(self) -> float:
        """Give the wounds that it heals on average, if it is cast."""
        amount = Amount.parse(self.spell.heals or "0").distribution
        return amount.map(lambda wounds: min(wounds, self.target.pool.carried)).mean

    def others(self) -> tuple[str, ...]:
        return (self.target.id,)

    def label(self) -> str:
        told = [percent(self.chance)] if self.test else []
        told += [f"{number(self.wounds.mean)} wounds"] if self.spell.hits else []
        title = f"{self.spell.name} on {self.target}"
        return f"{title}: {', '.join(told)}" if told else title

    def gain(self, battle: AnyBattle, prospects: Callable[[Any], float] | None = None) -> float:
        """Estimate what it is worth, in the game's points.

        `prospects` says how well a unit would do, so it can weigh the target with and without the
        spell's effects. They are otherwise taken to help a friend or harm an enemy.
        """
        target, worth = self.target, self.magic.worth(self.target)
        gain: float = worth * (self.wounds.mean + self.chance * self.healing) / target.pool.left
        if not self.spell.effects or any(r.name == self.spell.name for r in target.spellbook.rules):
            return gain
        enemies = (each for each in battle.army(target.side.enemy) if each.on_table)
        gap = min((battle.gap(target, enemy) for enemy in enemies), default=0)
        effects = worth * _EFFECTS / (1 + gap / 8)
        if prospects:
            enchanted = target.copy()
            enchanted.spellbook = target.spellbook.under(self._lasting(battle))
            change = prospects(enchanted) - prospects(target)
            effects = _UNSEEN * effects + (change if target.side is self.unit.side else -change)
        return gain + self.chance * effects

    def prospects(self, battle: AnyBattle) -> Iterator[str]:
        spell, id = self.spell, self.target.id
        needs = (
            f" It needs {t.target} or more on two dice: {percent(t.chance)}."
            if (t := self.test)
            else ""
        )
        yield f"{self}.{needs}"
        if spell.hits:
            yield f"{id} takes {number(self.wounds.mean)} wounds on average."
        if spell.heals:
            yield f"If it works, {id} heals {number(self.healing)} wounds on average."
        if spell.effects:
            yield f"If it works, {id} has this {self._effects(battle)}."
        if left := self.unit.spellbook.uses_left(spell):
            yield f"That leaves {count(left - 1, 'use')} of it."

    def declare(self, referee: Referee[AnyBattle]) -> None:
        if self.target.id != self.unit.id:
            referee.draw(
                Stroke.SPELL, self.unit, self.unit.stance.centre, self.target.stance.centre
            )

    def roll(self, referee: Referee[AnyBattle]) -> None:
        unit, spell, target = self.unit, self.spell, self.target
        unit.spellbook = unit.spellbook.after_using(spell)
        if spell.hits:
            referee.record(Attacked(unit=unit.id, target=target.id, how="spell", text=str(self)))
        else:
            referee.record(Declared(action="spell", unit=unit.id, target=target.id, text=str(self)))
        if test := self.test:
            referee.record(roll := test.roll(referee.dice, unit.id, "cast"))
            if not test.passed(roll):
                return
        if spell.hits:
            rolls, wounds = self.chain.roll(self._amount(referee, spell.hits, "hit"), referee.dice)
            referee.record(*rolls)
            if wounds:
                self.magic.wound(referee, unit, target, wounds)
        if spell.heals and (carried := target.pool.carried):
            self.magic.heal(
                target, healed := min(self._amount(referee, spell.heals, "wound"), carried)
            )
            text = f"{target} heals {count(healed, 'wound')}."
            referee.record(Healed(unit=target.id, wounds=healed, text=text))
        if spell.effects and not target.destroyed:
            target.spellbook = target.spellbook.under(self._lasting(referee.battle))
            auras.spread(referee.battle)
            referee.note(f"{target} has this {self._effects(referee.battle)}.")

    def _lasting(self, battle: AnyBattle) -> Lasting:
        rule = Rule(name=self.spell.name, effects=self.spell.effects)
        return Lasting(rule, self.unit.side, battle.turn + self.spell.lasts)

    def _amount(self, referee: Referee[AnyBattle], written: str, noun: str) -> int:
        if not (amount := Amount.parse(written)).dice:
            return amount.plus
        roll = amount.roll(referee.dice, self.unit.id, "power", lambda total: count(total, noun))
        referee.record(roll)
        return roll.result

    def _effects(self, battle: AnyBattle) -> str:
        ends = battle.turn + self.spell.lasts
        until = "the battle ends" if ends > battle.turns else self.magic.until(self.unit.side, ends)
        return f"until {until}: {self.magic.vocabulary.describe(self.spell.effects)}"


def lapse(battle: BaseBattle[Any], side: Side, turn: int) -> None:
    """End the spells of one side that are due to end by a turn."""
    if enchanted := [unit for unit in battle.units.values() if unit.spellbook.lasting]:
        for unit in enchanted:
            unit.spellbook = unit.spellbook.lapsed(side, turn)
        auras.spread(battle)
