"""Spells (C47, C62, F31, F32, F37)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import shapely

from rules.brigades.battle import Battle, Referee
from rules.brigades.ground import EFFECTS, LINING
from rules.brigades.mechanics import instructions, rerolls
from rules.brigades.mechanics.fighting import firing, strikes
from rules.brigades.mechanics.fighting.strikes import NO_SAVE, Strike
from rules.brigades.mechanics.movement import characters
from rules.brigades.mechanics.table import cover, shapes, sight
from rules.brigades.mechanics.table.shapes import Footprint
from rules.brigades.phases.shooting import raise_dead
from rules.brigades.profiles import Spell
from rules.brigades.situation import Situation
from rules.brigades.unit import Unit
from rules.core.chance.checks import Check
from rules.core.chance.events import Declared, Moved
from rules.core.orders import grammar
from rules.core.refusals import Illegal, Malformed, if_legal
from rules.core.table.geometry import Block, Point
from rules.core.table.scene import Stroke
from rules.core.table.terrain import Ground
from rules.core.text import names
from rules.core.text.words import centimetres as cm
from rules.core.text.words import count, listing

CASTING = Check(5, "")
RANGE = 30
DICE = 3


@dataclass(frozen=True)
class Casting:
    caster: str
    spell: Spell
    targets: tuple[str, ...] = ()
    """It affects these units, each only once a turn."""
    strikes: tuple[Strike, ...] = ()
    risen: Footprint | None = None

    def __str__(self) -> str:
        return self.spell.capitalize() + (f" on {listing(self.targets)}" if self.targets else "")


def prepare(battle: Battle, caster: Unit, name: str, target: str | None) -> Casting:
    if not caster.sheet.spells:
        raise Illegal(f"{caster} is not a wizard.", "C47")
    if caster.acted:
        raise Illegal(f"{caster.id} has had its one spell this turn.", "C47")
    spell = Spell(names.find(name, {each: each for each in caster.sheet.spells}, "spell"))
    if spell is Spell.FORESIGHT:
        return _foresight(battle, caster, target)
    if not target:
        example = f"{caster.id} cast {spell} on {caster.side.enemy.unit_id(1)}"
        raise Malformed(f"Say what it is cast on, as in `{example}`.")
    if spell is Spell.FIRE_LINE:
        return _fire_line(battle, caster, target)
    if spell is Spell.BOLT:
        return _bolt(battle, caster, _in_range(battle, caster, target))
    return _raise_dead(battle, caster, battle.present(target, caster.side.enemy))


def possible(battle: Battle, caster: Unit) -> Iterator[tuple[str | None, Casting]]:
    """List each casting that is open to a wizard, with what it is cast on."""
    post, seen = battle.post(caster), set()
    enemies = [e.id for e in battle.troops(caster.side.enemy) if post.within(RANGE, e.footprint)]
    fights = [each[0] for each in battle.layout.engagements]
    aims: dict[Spell, Sequence[str | None]] = {Spell.FORESIGHT: [None], Spell.RAISE_DEAD: fights}
    for spell in caster.sheet.spells if not caster.acted else ():
        for aim in aims.get(spell, enemies):
            casting = if_legal(prepare, battle, caster, spell, aim)
            if casting and (spell, casting.targets) not in seen:
                seen.add((spell, casting.targets))
                yield aim, casting


def chance(battle: Battle, caster: Unit) -> float:
    """Give the chance that a spell works, with any re-roll that would be spent on it."""
    tries = 2 if rerolls.in_hand(battle, caster, "spells") else 1
    return 1 - (1 - CASTING.chance) ** tries


def cast(referee: Referee, casting: Casting) -> None:
    battle = referee.battle
    caster = battle.units[casting.caster]
    caster.acted = True
    referee.record(Declared(action="cast", unit=caster.id, text=f"{caster} tries {casting}."))
    roll = CASTING.roll(1, referee.dice, caster.id, "cast", _outcome)
    if not roll.result:
        roll = rerolls.second_chance(referee, caster, "spells", roll, roll.dice[0], _outcome)
    referee.record(roll)
    if not roll.result:
        return
    for unit in battle.each(casting.targets):
        unit.bespelled += (casting.spell,)
    firing.fire(referee, casting.strikes, Stroke.SPELL)
    if casting.spell is Spell.FORESIGHT:
        battle.foresight += (caster.side,)
        referee.note(f"{caster.side.label} may re-roll one die before its next Command phase ends.")
    if casting.risen:
        risen = raise_dead.recruit(battle, caster.side)
        risen.footprint, risen.bespelled = casting.risen, (casting.spell,)
        battle.units[risen.id] = risen
        at, facing = casting.risen.centre, casting.risen.facing
        text = f"{risen} rise at {at}, and join the fight."
        referee.record(Moved(unit=risen.id, how="raise", to=at, facing=facing, text=text))
        characters.displace(referee, risen, ())


def _outcome(successes: int) -> str:
    return "it works" if successes else "it fails"


def _foresight(battle: Battle, caster: Unit, target: str | None) -> Casting:
    if target and battle.find(target, caster.side).side is not caster.side:
        raise Illegal("Foresight re-rolls one of your own dice, and never your opponent's.", "F37")
    if caster.side in battle.foresight:
        raise Illegal(f"{caster.side.label} already has a Foresight re-roll in hand.", "C62")
    return Casting(caster.id, Spell.FORESIGHT)


def _bolt(battle: Battle, caster: Unit, target: Unit) -> Casting:
    if target.side is caster.side or battle.engaged(target):
        raise Illegal("A bolt is cast at an enemy that is not engaged.", "C62")
    if not sight.sees(battle, caster, target):
        raise Illegal(f"A bolt needs sight, and {caster.id} cannot see {target.id}.", "F31")
    _require_fresh(Spell.BOLT, [target])
    gaze = sight.Gaze(all_round=True)
    marks = [
        mark
        for eye, mark in product(battle.post(caster).stands, target.stands)
        if eye.within(RANGE + shapes.SKIN, mark)
        and sight.stand_sees(battle.layout, caster.id, eye, target.id, mark, gaze)
    ]
    if not marks:
        raise Illegal(f"{caster.id} sees no stand of {target.id} within {cm(RANGE)}.", "F31")
    strike = _strike(battle, caster, Spell.BOLT, target, marks)
    return Casting(caster.id, Spell.BOLT, (target.id,), (strike,))


def _raise_dead(battle: Battle, caster: Unit, unit: Unit) -> Casting:
    engagement = battle.layout.engagement_of(unit.joined or unit.id)
    if not engagement:
        raise Illegal(f"The dead rise to join a fight, and {unit.id} is not in one.", "C62")
    members = battle.each(engagement)
    if not any(battle.post(caster).within(RANGE, each.footprint) for each in members):
        raise Illegal(f"That fight is more than {cm(RANGE)} from {caster.id}.", "C62")
    _require_fresh(Spell.RAISE_DEAD, members)
    if not (risen := raise_dead.place(battle, caster.side, engagement)):
        raise Illegal(
            "There is no room for three stands that would all fight or support there, "
            "and leave the fight whole.",
            "F33",
        )
    return Casting(caster.id, Spell.RAISE_DEAD, engagement, risen=risen)


def _fire_line(battle: Battle, caster: Unit, target: str) -> Casting:
    """Find the line that crosses all that is named, and the most enemies and fewest friends."""
    point = grammar.point(target)
    aimed_at = [] if point else instructions.names_in(battle, target)
    named = [_in_range(battle, caster, name) for name in aimed_at]
    aims = [point] if point else [aim for stand in named[0].stands for aim in _aims(battle, stand)]
    question = "fire line", battle.post(caster), caster.joined, tuple(aims)
    lines = battle.layout.recall(question, lambda: [_burnt(battle, caster, aim) for aim in aims])
    lines = [line for line in lines if line and all(unit.id in line for unit in named)]
    if not lines and len(named) > 1:
        raise Illegal(
            f"A fire line is straight, and none crosses {listing(u.id for u in named)}.", "F32"
        )
    if not lines:
        raise Illegal(
            f"A fire line from {caster.id} that way would be stopped by terrain, or cross no unit.",
            "C62",
        )
    best = max(lines, key=lambda line: sum(-2 if id[0] == caster.id[0] else 1 for id in line))
    fresh = [unit for unit in battle.each(best) if Spell.FIRE_LINE not in unit.bespelled]
    _require_fresh(Spell.FIRE_LINE, named if fresh else battle.each(best))
    blows = tuple(_strike(battle, caster, Spell.FIRE_LINE, unit, best[unit.id]) for unit in fresh)
    return Casting(caster.id, Spell.FIRE_LINE, tuple(unit.id for unit in fresh), blows)


def _aims(battle: Battle, stand: Block) -> list[Point]:
    return [stand.centre, *sorted(stand.shrunk(0.2).corners, key=battle.layout.remoteness)]


def _burnt(battle: Battle, caster: Unit, aim: Point) -> dict[str, list[Block]]:
    """List the stands, by unit, under a line from the edge of the caster towards a point."""
    post = battle.post(caster)
    start = Point(*shapely.shortest_line(post.shape, shapely.Point(aim)).coords[0])
    heading = start.bearing_to(aim)
    line = shapely.LineString(
        [start, start.step(heading, _unblocked(battle, post, start, heading))]
    )
    crossed: dict[str, list[Block]] = {}
    for id, stand in battle.layout.stands_in(line):
        if id != caster.joined and shapes.inner(stand).intersects(line):
            crossed.setdefault(id, []).append(stand)
    return crossed


def _unblocked(battle: Battle, post: Footprint, start: Point, heading: float) -> float:
    land, line = battle.land, shapely.LineString([start, start.step(heading, RANGE)])
    limits: list[float] = [RANGE]
    for piece in land.under(line):
        effect = EFFECTS[piece.kind]
        along = [
            start.distance_to(Point(*xy)) for xy in shapely.get_coordinates(line & piece.shape)
        ]
        if effect.blocks_sight and not (
            effect.linear and post.shape.distance(piece.shape) <= LINING
        ):
            limits.append(min(along))
        elif effect.obscures and (min(along) > shapes.TOUCH or max(along) > sight.INTO_WOODS):
            limits.append(min(min(along) + sight.INTO_WOODS, max(along)))
        elif piece.kind is Ground.HILL and piece.level > land.level(post.centre):
            limits.append(max(along))
    return min(limits)


def _strike(
    battle: Battle, caster: Unit, spell: Spell, target: Unit, marks: Sequence[Block]
) -> Strike:
    source = min(
        battle.post(caster).stands, key=lambda s: shapes.apart(s.centre, target.footprint.centre)
    )
    covered = min(cover.of(battle, target, mark, source) for mark in marks)
    attack = Situation(caster, target, land=battle.land)
    save = NO_SAVE if spell is Spell.BOLT else strikes.save_against(attack, target)
    title = f"It strikes {target}: {count(DICE, 'die', 'dice')}"
    return Strike(
        caster.id, target.id, "spell", title, DICE, strikes.to_hit(attack, covered), save, source
    )


def _in_range(battle: Battle, caster: Unit, name: str) -> Unit:
    target = battle.present(name, caster.side.enemy)
    target.require_target()
    if not battle.post(caster).within(RANGE, target.footprint):
        gap = cm(battle.post(caster).gap(target.footprint), RANGE)
        raise Illegal(f"The spell reaches {cm(RANGE)}, and {target.id} is {gap} away.", "C62")
    return target


def _require_fresh(spell: Spell, units: Sequence[Unit]) -> None:
    if again := [unit.id for unit in units if spell in unit.bespelled]:
        raise Illegal(f"{spell.capitalize()} has already worked on {again[0]} this turn.", "C47")
