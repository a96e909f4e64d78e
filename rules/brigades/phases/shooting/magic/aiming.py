"""Works out whom a spell would affect, or refuses it before any die is rolled (C47, F31)."""

from collections.abc import Iterator, Sequence
from itertools import product

from rules.brigades.battle import Battle
from rules.brigades.mechanics import instructions
from rules.brigades.mechanics.fighting import strikes
from rules.brigades.mechanics.fighting.strikes import NO_SAVE, Strike
from rules.brigades.mechanics.table import cover, shapes, sight
from rules.brigades.phases.shooting.magic import lines
from rules.brigades.phases.shooting.magic.casting import Casting
from rules.brigades.phases.shooting.magic.feats import FEATS
from rules.brigades.profiles import Kind, Profile, Sheet
from rules.brigades.special.situation import Situation
from rules.brigades.special.spells import Feat, Spell, Targets
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import When
from rules.core.orders import grammar
from rules.core.refusals import Illegal, Malformed, Refusal, if_legal
from rules.core.table.geometry import Block
from rules.core.text.words import centimetres as cm
from rules.core.text.words import count, listing

_TELEPORT_OFFERS = 3
_AIM_THEMSELVES = Feat.TELEPORT, Feat.FORESIGHT, Feat.SUMMON
_NO_RULES = Sheet(profile=Profile(name="Spell", type=Kind.WIZARD, attacks=0, command=2))
"""A spell strikes with none of the rules of its wizard's own weapons."""


def prepare(battle: Battle, caster: Unit, spell: Spell, aim: str | None) -> Casting:
    if caster.acted:
        raise Illegal(f"{caster.id} has had its one spell this turn.", "C47")
    if caster.casts_again == spell.name:
        raise Illegal(f"The spell that follows {spell.title} must be a different one.", "C47")
    if spell.is_text_alone:
        named = [_in_range(battle, caster, spell, aim)] if aim else []
        return Casting(caster.id, spell, tuple(unit.id for unit in named))
    if not aim and (spell.targets.need_naming or spell.does is Feat.TELEPORT):
        raise _no_aim(battle, caster, spell)
    marks = _affected(battle, caster, spell, aim or "")
    if aim and not spell.targets.need_naming and spell.does not in _AIM_THEMSELVES:
        named_unit = battle.present(aim, caster.side)
        if named_unit.id not in marks:
            raise Illegal(f"{spell.title} would not affect {named_unit.id}.", "C62")
    struck = battle.each(marks) if spell.attacks else ()
    blows = tuple(_strike(battle, caster, spell, unit, marks[unit.id]) for unit in struck)
    casting = Casting(caster.id, spell, tuple(marks), blows)
    return FEATS[spell.does].aimed(battle, casting, aim) if spell.does else casting


def possible(battle: Battle, caster: Unit) -> Iterator[tuple[str | None, Casting]]:
    """List each casting that is open to a wizard, with what it is cast on."""
    seen = set()
    for spell in caster.sheet.spells if not caster.acted else ():
        for aim in _aims(battle, caster, spell):
            casting = if_legal(prepare, battle, caster, spell, aim)
            if casting and str(casting) not in seen:
                seen.add(str(casting))
                yield aim, casting


def _no_aim(battle: Battle, caster: Unit, spell: Spell) -> Refusal:
    """Ask for a target with an example that works, or say that there is none."""
    for aim in _aims(battle, caster, spell):
        if if_legal(prepare, battle, caster, spell, aim):
            example = f"{caster.id} cast {spell.word} on {aim}"
            return Malformed(f"Say what it is cast on, as in `{example}`.")
    return Illegal(f"{spell.title} has no target now. {spell.in_words}", "C62")


def _aims(battle: Battle, caster: Unit, spell: Spell) -> Sequence[str | None]:
    post, layout = battle.post(caster), battle.layout
    if spell.does is Feat.TELEPORT:
        hosts = (unit for unit in battle.troops(caster.side) if unit.id != caster.joined)
        enemies = battle.troops(caster.side.enemy)
        in_front = sorted(hosts, key=lambda u: shapes.settled(min(map(u.gap, enemies), default=0)))
        return [unit.id for unit in in_front[:_TELEPORT_OFFERS]]
    if spell.is_text_alone or not spell.targets.need_naming:
        return [None]
    if spell.targets is Targets.FIGHT:
        return [each[0] for each in layout.engagements]
    if spell.targets is Targets.CONTACT:
        return list(layout.foes_of(caster.joined)) if caster.joined else []
    side = caster.side if spell.targets is Targets.FRIEND else caster.side.enemy
    return [unit.id for unit in battle.troops(side) if post.within(spell.range, unit.footprint)]


def _affected(battle: Battle, caster: Unit, spell: Spell, aim: str) -> dict[str, Sequence[Block]]:
    """Give each unit that a spell would affect, with the stands that it could strike."""
    match spell.targets:
        case Targets.LINE:
            return _under_a_line(battle, caster, spell, aim)
        case Targets.FIGHT:
            return {unit.id: unit.stands for unit in _fight(battle, caster, spell, aim)}
        case Targets.ENEMIES | Targets.FRIENDS:
            return _all_in_range(battle, caster, spell)
        case Targets.CASTER:
            target = caster
        case Targets.JOINED:
            target = _host(battle, caster, spell)
        case Targets.CONTACT:
            host, target = _host(battle, caster, spell), battle.present(aim, caster.side.enemy)
            if target.id not in battle.layout.foes_of(host.id):
                text = f"{spell.title} is cast on an enemy that touches {host.id}."
                raise Illegal(text, "C62")
        case _:
            target = _in_range(battle, caster, spell, aim)
            if (target.side is caster.side) == spell.targets.are_enemies:
                whom = "an enemy" if spell.targets.are_enemies else "a friend"
                raise Illegal(f"{spell.title} is cast on {whom}, and {target.id} is not.", "C62")
    return {target.id: _marks(battle, caster, spell, target)}


def _host(battle: Battle, caster: Unit, spell: Spell) -> Unit:
    if not caster.joined:
        raise Illegal(f"To cast {spell.title}, {caster.id} must have joined a unit.", "C62")
    return battle.units[caster.joined]


def _all_in_range(battle: Battle, caster: Unit, spell: Spell) -> dict[str, Sequence[Block]]:
    side = caster.side.enemy if spell.targets.are_enemies else caster.side
    near = (u for u in battle.troops(side) if battle.post(caster).within(spell.range, u.footprint))
    found = {unit.id: if_legal(_marks, battle, caster, spell, unit) for unit in near}
    if not any(found.values()):
        raise Illegal(f"{spell.title} would affect no unit within {cm(spell.range)}.", "C62")
    return {id: marks for id, marks in found.items() if marks}


def _under_a_line(
    battle: Battle, caster: Unit, spell: Spell, aim: str
) -> dict[str, Sequence[Block]]:
    point = grammar.point(aim)
    aimed_at = [] if point else instructions.names_in(battle, aim)
    named = [_in_range(battle, caster, spell, name) for name in aimed_at]
    crossed = lines.best(battle, caster, spell, named, point)
    open_to_it = [unit for unit in battle.each(crossed) if not _unsuited(battle, spell, unit)]
    for unit in named if open_to_it else battle.each(crossed):
        if why := _unsuited(battle, spell, unit):
            raise why
    return {unit.id: crossed[unit.id] for unit in open_to_it}


def _fight(battle: Battle, caster: Unit, spell: Spell, aim: str) -> list[Unit]:
    unit = battle.present(aim, caster.side.enemy)
    members = battle.each(battle.layout.engagement_of(unit.joined or unit.id))
    if not members:
        raise Illegal(f"{spell.title} is cast on a fight, and {unit.id} is not in one.", "C62")
    if not any(battle.post(caster).within(spell.range, each.footprint) for each in members):
        raise Illegal(f"That fight is more than {cm(spell.range)} from {caster.id}.", "C62")
    for each in members:
        if spell.name in each.bespelled:
            raise _again(spell, each)
    return members


def _marks(battle: Battle, caster: Unit, spell: Spell, target: Unit) -> Sequence[Block]:
    """List the stands of a target that a spell could strike, or refuse the target."""
    if why := _unsuited(battle, spell, target):
        raise why
    if not spell.sight or target.id in (caster.id, caster.joined):
        return target.stands
    if not sight.sees(battle, caster, target):
        raise Illegal(f"{spell.title} needs sight, and {caster.id} cannot see {target.id}.", "F31")
    gaze = sight.Gaze(all_round=True)
    marks = [
        mark
        for eye, mark in product(battle.post(caster).stands, target.stands)
        if eye.within(spell.range + shapes.SKIN, mark)
        and sight.stand_sees(battle.layout, caster.id, eye, target.id, mark, gaze)
    ]
    if not marks:
        raise Illegal(f"{caster.id} sees no stand of {target.id} within {cm(spell.range)}.", "F31")
    return marks


def _unsuited(battle: Battle, spell: Spell, target: Unit) -> Illegal | None:
    if spell.engaged is not None and battle.engaged(target) != spell.engaged:
        state = "is not engaged" if spell.engaged else "is engaged"
        return Illegal(f"{spell.title} cannot be cast on {target.id}, which {state}.", "C62")
    if spell.only and not any(map(target.is_a, spell.only)):
        text = f"{spell.title} is only for {listing(spell.only, 'or')}, and not for {target}."
        return Illegal(text, "C62")
    if any(map(target.is_a, spell.unless)) or spell.title in Situation(target).ignored:
        return Illegal(f"{spell.title} does not work on {target}.", "C62")
    return _again(spell, target) if spell.name in target.bespelled else None


def _again(spell: Spell, unit: Unit) -> Illegal:
    return Illegal(f"{spell.title} has already worked on {unit.id} this turn.", "C47")


def _in_range(battle: Battle, caster: Unit, spell: Spell, name: str) -> Unit:
    likeliest = caster.side if spell.targets is Targets.FRIEND else caster.side.enemy
    target = battle.present(name, likeliest)
    target.require_target()
    if not battle.post(caster).within(spell.range, target.footprint):
        gap = cm(battle.post(caster).gap(target.footprint), spell.range)
        raise Illegal(f"The spell reaches {cm(spell.range)}, and {target.id} is {gap} away.", "C62")
    return target


def _strike(
    battle: Battle, caster: Unit, spell: Spell, target: Unit, marks: Sequence[Block]
) -> Strike:
    source = min(
        battle.post(caster).stands, key=lambda s: shapes.apart(s.centre, target.footprint.centre)
    )
    covered = min(cover.of(battle, target, mark, source) for mark in marks)
    attack = Situation(Unit.muster(caster.id, _NO_RULES), target, (When.SHOOTING,), battle.land)
    hit = strikes.to_hit(attack, covered)
    save = strikes.save_against(attack, target) if spell.saves else NO_SAVE
    title = f"It strikes {target}: {count(spell.attacks, 'die', 'dice')}"
    dice, drives = spell.attacks, spell.drives_back
    return Strike(caster.id, target.id, "spell", title, dice, hit, save, source, drives_back=drives)
