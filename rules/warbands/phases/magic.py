"""The Magic phase (W28)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from rules.core.chance.checks import Amount, Reach
from rules.core.chance.dice import Dice
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Attacked, Declared, Healed, Roll
from rules.core.game.answers import Action
from rules.core.game.one_order_each import Act
from rules.core.orders.order import Blanket
from rules.core.orders.steps import Cast, Step
from rules.core.refusals import Illegal, Malformed, if_legal
from rules.core.table.scene import Stroke
from rules.core.text import names
from rules.core.text.words import number, percent
from rules.warbands import victory
from rules.warbands.battle import Battle, PhaseName, Referee
from rules.warbands.computer import worth
from rules.warbands.mechanics import casualties, odds_words, strikes, targets
from rules.warbands.mechanics.spells import MAGIC
from rules.warbands.phases.ranked_orders import (
    MOST_OPTIONS,
    Choice,
    RankedOrders,
    Targeted,
    best_first,
    giving_up,
)
from rules.warbands.profiles import Spell
from rules.warbands.special.type_rules import WARD_ARMOR
from rules.warbands.unit import Unit
from rules.warbands.verbs import CAST
from rules.warbands.vocabulary import Rerolled, Stat

RANGE = 18
POWER = Amount(1, sides=3)
"""Bolt deals this much damage, and Mend restores this much health."""
_WARD = 0.08
"""A Ward is reckoned to save a unit this share of its cost in a fight."""


@dataclass(frozen=True, slots=True)
class Casting(Targeted):
    spell: Spell

    def __str__(self) -> str:
        on = "itself" if self.target is self.unit else self.target
        return f"{self.unit} casts {self.spell} on {on}"

    @property
    def test(self) -> Reach:
        return self.unit.improved(self.spell.test, Stat.CASTING, Rerolled.SPELLS)

    @property
    def damage(self) -> Distribution:
        """Give what a Bolt deals, counting the chance that it fails."""
        test, nothing = self.test, Distribution.certain(0)
        dealt = test.totals.then(
            lambda total: POWER.distribution if test.passes(total) else nothing
        )
        return strikes.suffered(self.target, [dealt])

    @property
    def odds(self) -> str:
        target = self.target
        match self.spell:
            case Spell.BOLT:
                effect = odds_words.losses(target, self.damage)
            case Spell.MEND:
                mended = POWER.distribution.map(lambda health: min(health, target.damage)).mean
                effect = f"If cast, {target.id} regains {number(mended)} health on average."
            case Spell.WARD:
                armor = target.armor + WARD_ARMOR
                effect = f"If cast, {target.id} has Armor {armor} until your next turn."
        return f"{odds_words.needs(self.test)} {effect}"

    def label(self) -> str:
        text = f"{self.spell} on {self.target}: {percent(self.test.chance)}"
        if self.spell is Spell.BOLT:
            text += f", {odds_words.average(self.target, self.damage)}"
        return text

    def prospects(self, battle: Battle) -> Iterator[str]:
        yield f"{self}. {self.odds}"

    def declare(self, referee: Referee) -> None:
        if self.target is not self.unit:
            referee.draw(Stroke.SPELL, self.unit, *self.unit.bases.nearest(self.target.bases))

    def roll(self, referee: Referee) -> None:
        unit, target = self.unit, self.target
        if self.spell is Spell.BOLT:
            referee.record(Attacked(unit=unit.id, target=target.id, how="spell", text=str(self)))
        else:
            referee.record(Declared(action="spell", unit=unit.id, target=target.id, text=str(self)))
        rolls, cast = roll_spell(self.spell, self.test, unit.id, referee.dice)
        referee.record(*rolls)
        if not cast:
            return
        match self.spell:
            case Spell.BOLT:
                casualties.suffer(referee, target, rolls[-1].result, [unit])
                victory.end_if_wiped_out(referee)
            case Spell.MEND:
                healed = min(rolls[-1].result, target.damage)
                target.damage -= healed
                text = f"{target} regains {healed} health."
                referee.record(Healed(unit=target.id, wounds=healed, text=text))
            case Spell.WARD:
                target.warded = True
                until = f"until {unit.side.label}'s next turn"
                referee.note(f"{target} has +{WARD_ARMOR} Armor {until}.")


def roll_spell(spell: Spell, test: Reach, caster: str, dice: Dice) -> tuple[list[Roll], bool]:
    """Give the rolls, and whether the spell is cast. The last roll is for any power it has."""
    rolls = [test.roll(dice, caster, "cast")]
    if (cast := test.passed(rolls[0])) and spell is not Spell.WARD:
        gives = "damage" if spell is Spell.BOLT else "health"
        rolls.append(POWER.roll(dice, caster, spell.lower(), lambda power: f"{power} {gives}"))
    return rolls, cast


def aim(battle: Battle, unit: Unit, spell: Spell, target: Unit) -> Casting:
    if not unit.sheet.wizard:
        raise Illegal(f"{unit} is not a Wizard.", "W28")
    targets.require_no_retreat(unit, "cast")
    if spell is Spell.BOLT:
        targets.require_enemy(unit, target, "W28")
        targets.require_exposed(battle, unit, target)
    elif target.side is not unit.side:
        raise Illegal(f"{spell} is for friends, and {target} is an enemy.", "W28")
    if spell is Spell.MEND and not target.damage:
        raise Illegal(f"{target} has no wounded model. The slain do not return.", "W28")
    if spell is Spell.WARD and target.warded:
        raise Illegal(f"{target} has a Ward already, and they do not stack.", "W28")
    targets.require_range(unit, target, RANGE, "a spell", "W28")
    targets.require_sight(battle, unit, target, "W28")
    return Casting(unit, target, spell)


class MagicPhase(RankedOrders):
    name, action, verbs = PhaseName.MAGIC, Action.ABILITY, (CAST,)
    prompt = "Cast a spell, or end the phase"
    hint = "Each Wizard tries one spell. Press Orders to see the odds."
    blanket, holding = Blanket("no spells"), "Cast nothing"

    def has_a_choice(self, battle: Battle, unit: Unit) -> bool:
        return any(_possible(battle, unit)) or any(MAGIC.possible(battle, unit))

    def prepare(self, battle: Battle, unit: Unit, step: Step) -> Act[Battle]:
        assert isinstance(step, Cast)
        known = {str(name): str(name) for name in unit.abilities or Spell}
        if (whole := f"{step.ability} {step.target}").casefold() in map(str.casefold, known):
            step = Cast(whole)
        if (name := names.find(step.ability, known, "spell")) in unit.spellbook.names:
            return MAGIC.read(battle, unit, Cast(name, step.target))
        spell = Spell(name)
        side = unit.side.enemy if spell is Spell.BOLT else unit.side
        if spell is Spell.BOLT and not step.target:
            raise Malformed(f"Say at whom, as in `{unit.id} cast Bolt on {side.unit_id(1)}`.")
        return aim(battle, unit, spell, battle.find(step.target, side) if step.target else unit)

    def choices(self, battle: Battle, unit: Unit) -> Iterator[Choice]:
        """List the best use of each spell first, so that a short list still has them all."""
        uses: dict[str, list[Choice]] = {}
        for casting in _possible(battle, unit):
            step = Cast(casting.spell.value, casting.target.id)
            choice = Choice(_gain(battle, casting), step, casting, casting.label)
            uses.setdefault(casting.spell, []).append(choice)
        for own in MAGIC.best(battle, unit):
            gain = own.gain(battle, partial(worth.prospects, battle))
            choice = Choice(gain, Cast(own.spell.name, own.target.id), own, own.label)
            uses.setdefault(own.spell.name, []).append(choice)
        rows = zip_longest(*map(best_first, uses.values()))
        return (choice for row in rows for choice in row if choice)

    def ranked(self, battle: Battle, unit: Unit, most: int) -> list[Choice]:
        """No spell is slow to work out, so the computer weighs them all."""
        return best_first(self.choices(battle, unit))[:most]

    def offered(self, battle: Battle, unit: Unit) -> list[Choice]:
        return super().ranked(battle, unit, MOST_OPTIONS)

    def if_held(self, battle: Battle, units: Sequence[Unit]) -> list[str]:
        return giving_up(units, "spell")


def _possible(battle: Battle, unit: Unit) -> Iterator[Casting]:
    """A pack's spell with the name of a Wizard's takes its place."""
    spells = [spell for spell in Spell if spell not in unit.spellbook.names]
    for target in battle.on_table() if unit.sheet.wizard else ():
        yield from filter(None, (if_legal(aim, battle, unit, spell, target) for spell in spells))


def _gain(battle: Battle, casting: Casting) -> float:
    target, power = casting.target, POWER.distribution.mean
    if casting.spell is Spell.BOLT:
        value = worth.harm(battle, casting.unit, target, power)
    elif casting.spell is Spell.MEND:
        value = worth.harm(battle, target, target, min(power, target.damage))
    else:
        enemies = battle.on_table(target.side.enemy)
        gap = min((target.bases.gap(enemy.bases) for enemy in enemies), default=0)
        value = _WARD * target.sheet.cost * target.pool.left / target.full_health / (1 + gap / 8)
    return value * casting.test.chance
