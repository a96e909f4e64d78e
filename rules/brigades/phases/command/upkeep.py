"""The start of a player's turn: units that come back, and units that fade (C10, C61, F30)."""

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import one_die
from rules.brigades.mechanics.fighting import casualties
from rules.brigades.mechanics.movement import pushes
from rules.brigades.mechanics.table import shapes
from rules.brigades.mechanics.table.footprints import Footprint, Formation
from rules.brigades.mechanics.table.pathfinding import Pathfinder
from rules.brigades.mechanics.unit_state import Role
from rules.brigades.profiles import Kind
from rules.brigades.special import own_moves
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat
from rules.core.chance.events import Healed, Modifier

WIZARD_RANGE = 20
FADES, WAVERS, STEADIES = 1, 3, 5
"""An instability roll has each result if it is at most this. More regains a stand."""


def resolve(referee: Referee) -> None:
    battle = referee.battle
    for unit in battle.army(battle.to_act):
        if unit.absent and not unit.is_character:
            pushes.leave(referee, unit, returning=True)
    for unit in battle.troops(battle.to_act):
        if unit.has(BuiltIn.UNSTABLE) and unit.lost:
            _instability(referee, unit)
    for unit in battle.troops(battle.to_act):
        if not unit.on_table or battle.engaged(unit):
            continue
        if unit.confused and unit.has(BuiltIn.STAMPEDES):
            own_moves.stampede(referee, unit)
        elif unit.has(BuiltIn.SELF_DRIVEN):
            own_moves.roll_for_pace(referee, unit)


def _instability(referee: Referee, unit: Unit) -> None:
    def outcome(total: int) -> str:
        results = {FADES: "loses a stand", WAVERS: "is confused", STEADIES: "holds together"}
        return "it " + next((text for most, text in results.items() if total <= most), "grows")

    referee.note(f"{unit} is unstable.")
    modifiers = (
        *_far_from_wizards(referee.battle, unit),
        *Situation(unit).modifiers(Stat.INSTABILITY),
    )
    total = one_die.roll(referee, unit.id, "instability", outcome, modifiers=modifiers)
    if total <= FADES:
        casualties.lose(referee, unit, f"A stand of {unit.id} is removed.")
    elif total <= STEADIES:
        unit.confused = total <= WAVERS and not unit.has(BuiltIn.NEVER_CONFUSED)
    else:
        regain(referee, unit)


def _far_from_wizards(battle: Battle, unit: Unit) -> tuple[Modifier, ...]:
    if len(unit.roles) > 1:
        return ()
    leaders = battle.characters(unit.side)
    near = [each for each in leaders if battle.post(each).within(WIZARD_RANGE, unit.footprint)]
    if any(each.kind is Kind.WIZARD for each in near):
        return ()
    if any(each.sheet.wizard for each in near):
        return (Modifier(name="the general is a wizard", by=0),)
    return (Modifier(name="one stand, and no wizard near", by=-1),)


def regain(referee: Referee, unit: Unit) -> None:
    if not (footprint := with_one_more_stand(referee.battle, unit)):
        referee.note(f"There is no room beside {unit.id} for another stand.")
        return
    unit.footprint, unit.roles = footprint, (*unit.roles, Role.TROOPS)
    referee.record(Healed(unit=unit.id, wounds=0, returned=1, text=f"{unit.id} regains a stand."))


def with_one_more_stand(battle: Battle, unit: Unit) -> Footprint | None:
    pathfinder = Pathfinder.of(battle, unit)
    foes = battle.layout.foes_of(unit.id)
    (width, depth), footprints = unit.size, []
    for stand in unit.stands:
        beside = [(way * width, 0) for way in battle.layout.ways(stand)]
        for spot in (shapes.offset(stand, *way) for way in (*beside, (0, -depth))):
            strangers = [
                e for e in pathfinder.enemies_touching(Footprint((spot,))) if e.id not in foes
            ]
            taken = any(shapes.overlapping(spot, other) for other in unit.stands)
            if pathfinder.fits(spot) and not (taken or strangers):
                footprints.append(Footprint((*unit.stands, spot)))
    return min(footprints, key=lambda each: each.formation is Formation.IRREGULAR, default=None)
