"""The battle as a scene, and the same in words. Warbands hides nothing on the table."""

from collections.abc import Iterator
from typing import Any

from rules.core.game.answers import UnitLine
from rules.core.refusals import Illegal
from rules.core.sides import Side
from rules.core.table.scene import Footing, Piece, Scene, SideScore, Sign, Zone
from rules.core.text.words import listing
from rules.warbands import ground, turns, victory
from rules.warbands.battle import ROUNDS, SETUP, Battle, PhaseName, Quest
from rules.warbands.profiles import BIRD, BIRD_OF_PREY, Sheet
from rules.warbands.unit import Unit


def placed(battle: Battle, name: str, prefer: Side | None) -> Unit:
    if not (unit := battle.find(name, prefer)).deployed:
        raise Illegal(f"{unit} has not been placed yet.", "W17")
    return unit


def scene(battle: Battle) -> Scene:
    setting_up, awaited = battle.phase in SETUP, turns.awaited(battle)
    title = battle.table.name if setting_up else f"Round {battle.turn} of {ROUNDS}"
    phase = battle.result.verdict if battle.result else turns.moment(battle).label
    # A Fortification is drawn first, under whoever stands on it.
    shown = sorted(battle.on_table(), key=lambda unit: not unit.is_fortification)
    scores = ", ".join(f"{side.label} {battle.score(side)} VP" for side in Side)
    places = "; ".join(f"{unit.id} {unit.bases.centre}" for unit in shown) or "No units are placed"
    chests = f" Chests: {'; '.join(map(str, battle.chests))}." if battle.chests else ""
    zones = (Zone(side, ground.zone(battle.table, side), f"{side.label} deploys") for side in Side)
    return Scene(
        table=battle.table,
        title=title,
        phase=phase,
        scores=tuple(
            SideScore(side, battle.armies[side], battle.score(side), side in awaited)
            for side in Side
        ),
        alt_text=f"The board. {title}, {phase}. {scores}. {places}.{chests}",
        pieces=tuple(piece(unit, _signs(battle, unit)) for unit in shown),
        arrows=battle.arrows,
        clashes=tuple(
            near.step(near.bearing_to(far), unit.bases.radius)
            for unit in battle.on_table(Side.RED)
            for enemy in battle.engaged_with(unit)
            for near, far in [unit.bases.nearest(enemy.bases)]
        ),
        markers=tuple(contest.marker for contest in victory.contests(battle)),
        chests=battle.chests,
        zones=tuple(zones) if setting_up else (),
    )


def piece(unit: Unit, signs: frozenset[Sign] = frozenset()) -> Piece:
    return Piece(
        unit.id,
        unit.side,
        *unit.bases.footprint(0 if unit.side is Side.RED else 180),
        unit.sheet.emblem,
        commander=unit.general,
        signs=signs,
        footing=Footing.LOOSE,
        faces=False,
        wounds=unit.damage,
    )


def roster(battle: Battle) -> list[UnitLine]:
    return [
        UnitLine(unit.id, unit.side, unit.name, condition(battle, unit), not unit.destroyed)
        for unit in battle.units.values()
    ]


def condition(battle: Battle, unit: Unit) -> str:
    if unit.destroyed:
        return "destroyed"
    health = unit.sheet.stats.health
    parts = ["general"] * unit.general
    if unit.sheet.models > 1:
        parts.append(f"{unit.models}/{unit.sheet.models}")
    if unit.damage or unit.sheet.models == 1:
        parts.append(f"{'one on ' * (unit.models > 1)}{health - unit.damage}/{health} health")
    if not unit.deployed:
        return ", ".join([*parts, "not placed"])
    parts.append(f"at {unit.bases.centre}")
    if shelter := ground.shelter(battle, unit.bases):
        parts.append(shelter)
    if enemies := battle.engaged_with(unit):
        parts.append(f"fighting {listing(enemy.id for enemy in enemies)}")
    parts += ["retreated"] * unit.winded
    return ", ".join([*parts, *sorted(_signs(battle, unit) - {Sign.ENGAGED})])


def weapon_lines(sheet: Sheet) -> Iterator[str]:
    if sheet.melee:
        yield f"Melee {sheet.melee}" + (", at −1 to hit" if sheet.encumbered else "")
    if sheet.ranged:
        yield f"Ranged {sheet.ranged}"
    if sheet.bird:
        yield f"{BIRD_OF_PREY} {BIRD}, for the whole unit"


def facts(battle: Battle) -> dict[str, Any]:
    units = [
        {
            "id": unit.id,
            "name": unit.name,
            "at": [round(value, 3) for value in unit.bases.centre] if unit.deployed else None,
            "facing": 0,
            "bases": [[round(x, 3), round(y, 3)] for x, y in unit.bases.spots if unit.deployed],
            "models": unit.models,
            "damage": unit.damage,
            "move": unit.move,
            "armor": unit.armor,
            "initiative": unit.initiative,
            "weight": unit.weight(unit.models),
            "general": unit.general,
            "chest": unit.chest,
            "engaged": [enemy.id for enemy in battle.engaged_with(unit)],
            "destroyed": unit.destroyed,
        }
        for unit in battle.units.values()
    ]
    return {
        "turn": battle.turn,
        "phase": battle.phase,
        "to_act": next(iter(turns.awaited(battle)), None),
        "score": {side: battle.score(side) for side in Side},
        "quests": {side: [q for q in Quest if battle.has_done(side, q)] for side in Side},
        "objectives": [contest.holder for contest in victory.contests(battle)],
        "chests": [list(chest) for chest in battle.chests],
        "result": battle.result and battle.result.model_dump(mode="json"),
        "units": units,
    }


def _signs(battle: Battle, unit: Unit) -> frozenset[Sign]:
    signs = {
        Sign.ENGAGED: battle.engaged_with(unit),
        Sign.ACTIVATED: unit.acted and battle.phase is not PhaseName.FIGHT and not battle.result,
        Sign.WARDED: unit.warded,
        Sign.LADEN: unit.chest,
    }
    return frozenset(sign for sign, shown in signs.items() if shown)
