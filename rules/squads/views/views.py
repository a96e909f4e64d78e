"""What the players see: the scene, and the same in words. Only standing orders are secret."""

from typing import Any

from rules.core.game.answers import UnitLine
from rules.core.sides import Side
from rules.core.table.geometry import Point
from rules.core.table.scene import Scene, SideScore, Sign, Zone
from rules.core.text.words import count, listing
from rules.squads import ground, turns, victory
from rules.squads.battle import ROUNDS, Battle, PhaseName
from rules.squads.phases import deployment
from rules.squads.unit import Unit


def scene(battle: Battle) -> Scene:
    shown = [unit for unit in battle.units.values() if unit.bases]
    title = f"Round {battle.turn} of {ROUNDS}" if battle.turn else battle.table.name
    phase = battle.result.verdict if battle.result else battle.phase.label
    to_act = None if battle.result else turns.side_to_act(battle)
    scores = ", ".join(f"{side.label} {battle.score[side]}" for side in Side)
    places = "; ".join(f"{u.id} {u.bases.centre} facing {u.facing:.0f}" for u in shown)
    zones = (Zone(s, deployment.zone(battle.table, s), f"{s.label} deploys") for s in Side)
    return Scene(
        table=battle.table,
        title=title,
        phase=phase,
        scores=tuple(SideScore(s, battle.armies[s], battle.score[s], s is to_act) for s in Side),
        alt_text=f"The board. {title}, {phase}. {scores}. {places or 'No units are placed'}.",
        pieces=tuple(unit.piece(_signs(battle, unit)) for unit in shown),
        arrows=battle.arrows,
        clashes=tuple(
            Point.midway_to(*unit.bases.nearest(enemy.bases))
            for unit in battle.on_table(Side.RED)
            for enemy in battle.engaged_with(unit)
        ),
        markers=tuple(contest.marker for contest in victory.contests(battle)),
        zones=() if battle.turn else tuple(zones),
    )


def roster(battle: Battle) -> list[UnitLine]:
    return [
        UnitLine(unit.id, unit.side, unit.name, condition(battle, unit), not unit.destroyed)
        for unit in battle.units.values()
    ]


def condition(battle: Battle, unit: Unit) -> str:
    if unit.destroyed:
        return "destroyed"
    facts = [f"{unit.models}/{unit.profile.bases}"] if unit.profile.bases > 1 else []
    facts += [count(unit.wounds, "wound")] if unit.wounds else []
    facts += [f"at {unit.bases.centre} facing {unit.facing:.0f}°" if unit.bases else "not placed"]
    facts += ["sheltered"] if ground.sheltered(battle.table, unit) else []
    if enemies := battle.engaged_with(unit):
        facts.append(f"engaged with {listing(enemy.id for enemy in enemies)}")
    return ", ".join([*facts, *sorted(_signs(battle, unit) - {Sign.ENGAGED})])


def facts(battle: Battle) -> dict[str, Any]:
    units = [
        {
            "id": unit.id,
            "name": unit.name,
            "at": _rounded(unit.bases.centre) if unit.bases else None,
            "facing": round(unit.facing, 3) % 360,
            "models": unit.models,
            "bases": [_rounded(spot) for spot in unit.bases.spots],
            "wounds": unit.wounds,
            "stats": unit.profile.stats,
            "keywords": list(unit.profile.keywords),
            "engaged": [enemy.id for enemy in battle.engaged_with(unit)],
            "sheltered": ground.sheltered(battle.table, unit),
            "shaken": unit.shaken,
            "activated": unit.activated,
            "destroyed": unit.destroyed,
        }
        for unit in battle.units.values()
    ]
    return {
        "turn": battle.turn,
        "phase": battle.phase,
        "to_act": None if battle.result else turns.side_to_act(battle),
        "score": dict(battle.score),
        "result": battle.result and battle.result.model_dump(mode="json"),
        "units": units,
    }


def _signs(battle: Battle, unit: Unit) -> set[Sign]:
    signs = {
        Sign.SHAKEN: unit.shaken,
        Sign.ENGAGED: battle.engaged_with(unit),
        Sign.ACTIVATED: unit.activated
        and battle.phase is PhaseName.ACTIVATIONS
        and not battle.result,
    }
    return {sign for sign, shown in signs.items() if shown}


def _rounded(point: Point) -> list[float]:
    return [round(value, 3) for value in point]
