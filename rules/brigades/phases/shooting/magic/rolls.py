"""The roll to cast a spell, its odds, and all that follows it (C47)."""

from collections.abc import Iterator
from statistics import fmean

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import lasting, rerolls
from rules.brigades.mechanics.fighting import firing
from rules.brigades.phases.shooting.magic import dispelling
from rules.brigades.phases.shooting.magic.casting import Casting
from rules.brigades.phases.shooting.magic.feats import FEATS
from rules.brigades.special.situation import Situation
from rules.brigades.special.spells import Spell
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import VOCABULARY, BuiltIn, Rerolled, Stat, Until
from rules.core.chance.checks import FACES, Check
from rules.core.chance.events import Declared, Modifier
from rules.core.game import auras
from rules.core.table.scene import Stroke
from rules.core.text.words import listing, percent


def chance(battle: Battle, casting: Casting) -> float:
    """Give the chance that a spell works, with any re-roll of it and any roll to dispel it."""
    caster, tried = battle.units[casting.caster], dispelling.attempt(battle, casting)
    holds = 1 - tried.check.chance if tried else 1
    if caster.has(BuiltIn.SURE_CASTING):
        return holds
    check, foreseen = _check(caster, casting.spell), rerolls.in_hand(battle, caster, "spells")
    afresh = (check.chance if foreseen or _second_try(caster, face) else 0 for face in FACES)
    tries = zip(FACES, afresh, strict=True)
    return holds * fmean(1 if face >= (check.target or 0) else again for face, again in tries)


def preview(battle: Battle, casting: Casting) -> Iterator[str]:
    """Say what a casting would do, but for its strikes."""
    caster, spell = battle.units[casting.caster], casting.spell
    yield f"{caster} tries {casting}, which works {percent(chance(battle, casting))} of the time."
    if tried := dispelling.attempt(battle, casting):
        yield f"That allows for {tried.unit.id} dispelling it on {tried.check.target}+."
    yield from (
        f"{u.id} may cancel it with its {name}." for u, name in dispelling.scrolls(battle, casting)
    )
    if caster.casts_again and caster.casts_again == lasting.unspent(caster, BuiltIn.CASTS_AGAIN):
        yield f"That spends its {caster.casts_again}."
    if spell.does:
        yield from FEATS[spell.does].preview(battle, casting)
    if spell.effects:
        yield f"If so, {_effects(casting, caster)}"
    if not spell.is_refereed:
        yield _left_to_the_players(spell)


def use_up(caster: Unit) -> None:
    """Take what an attempt costs, whether or not it works."""
    if caster.casts_again and caster.casts_again == lasting.unspent(caster, BuiltIn.CASTS_AGAIN):
        lasting.spend(caster, caster.casts_again)
    caster.acted, caster.casts_again = True, None
    lasting.lapse(caster, Until.CAST)


def cast(referee: Referee, casting: Casting) -> None:
    caster = referee.battle.units[casting.caster]
    referee.record(Declared(action="cast", unit=caster.id, text=f"{caster} tries {casting}."))
    passed = _roll(referee, caster, casting.spell)
    use_up(caster)
    if not passed:
        dispelling.bind(referee, caster)
        return
    if not dispelling.stops(referee, casting):
        _take_effect(referee, casting)
    if caster.acted and caster.on_table and (name := lasting.unspent(caster, BuiltIn.CASTS_AGAIN)):
        caster.acted, caster.casts_again = False, name
        referee.note(f"{caster.id} may spend its {name} to cast another spell.")


def lay_on(battle: Battle, casting: Casting) -> None:
    """Leave a spell's lasting effects on its targets."""
    rule = lasting.cast_by(battle.units[casting.caster].side, casting.spell.lasting)
    for unit in battle.each(casting.targets):
        lasting.lay(unit, rule)
    auras.spread(battle)


def _check(caster: Unit, spell: Spell) -> Check:
    modifiers = Situation(caster).modifiers(Stat.CASTING)
    modifiers += [Modifier(name=name, by=1) for name in spell.easier_for if caster.is_a(name)][:1]
    return Check(spell.cast_on, "", tuple(modifiers), on_die=True)


def _second_try(caster: Unit, face: int) -> str | None:
    """Name the rule that lets a wizard roll this failure again. None covers a 1."""
    return Situation(caster).rerolls(Rerolled.SPELLS) if face > 1 else None


def _roll(referee: Referee, caster: Unit, spell: Spell) -> bool:
    if name := caster.has(BuiltIn.SURE_CASTING):
        referee.note(f"With its {name}, it needs no roll.")
        return True
    roll = _check(caster, spell).roll(1, referee.dice, caster.id, "cast", _outcome)
    referee.record(roll)
    (face,) = roll.dice
    if not roll.result and (name := _second_try(caster, face)):
        roll = rerolls.one_die(referee, roll, face, name, _outcome)
    elif not roll.result:
        roll = rerolls.second_chance(referee, caster, "spells", roll, face, _outcome)
    return bool(roll.result)


def _outcome(successes: int) -> str:
    return "it works" if successes else "it fails"


def _take_effect(referee: Referee, casting: Casting) -> None:
    battle, spell = referee.battle, casting.spell
    for unit in battle.each(casting.targets):
        unit.bespelled += (spell.name,)
    firing.fire(referee, casting.strikes, Stroke.SPELL)
    if spell.does:
        FEATS[spell.does].work(referee, casting)
    if spell.effects:
        lay_on(battle, casting)
        text = _effects(casting, battle.units[casting.caster])
        referee.note(text[0].upper() + text[1:])
    if not spell.is_refereed:
        referee.note(_left_to_the_players(spell))


def _effects(casting: Casting, caster: Unit) -> str:
    rule = lasting.cast_by(caster.side, casting.spell.lasting)
    return f"on {listing(casting.targets)}: {VOCABULARY.describe(rule.effects, rule.until)}."


def _left_to_the_players(spell: Spell) -> str:
    what = "" if spell.is_text_alone else "the rest of "
    return f"The referee does not apply {what}{spell.title}. The players do, with `/battle adjust`."
