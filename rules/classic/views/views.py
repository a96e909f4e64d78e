"""The battle as a scene, and the same in words."""

from typing import Any

from rules.classic import victory
from rules.classic.battle import TURNS, Battle
from rules.classic.phases import deployment
from rules.classic.unit import Unit
from rules.core.game.answers import UnitLine
from rules.core.ranked import ranks
from rules.core.sides import Side
from rules.core.table.geometry import Edge
from rules.core.table.scene import Arrow, Piece, Scene, SideScore, Sign, Stroke, Zone
from rules.core.text.words import count, listing, number


def scene(battle: Battle) -> Scene:
    shown, scores = battle.on_table(), victory.scores(battle)
    title = f"Turn {battle.turn} of {TURNS}" if battle.turn else battle.table.name
    phase = battle.result.verdict if battle.result else battle.now.label
    score = ", ".join(f"{side.label} {number(scores[side])}" for side in Side)
    places = "; ".join(f"{u.id} {u.block.centre} facing {u.block.facing:.0f}" for u in shown)
    zones = (Zone(s, deployment.zone(battle.table, s), f"{s.label} deploys") for s in Side)
    declared = (
        Arrow(
            Stroke.CHARGE,
            battle.to_act,
            (
                battle.units[charge.charger].block.middle(Edge.FRONT),
                battle.units[charge.target].block.middle(charge.edge),
            ),
        )
        for charge in battle.charges
    )
    return Scene(
        table=battle.table,
        title=title,
        phase=phase,
        scores=tuple(
            SideScore(s, battle.armies[s], scores[s], s is battle.to_act and not battle.result)
            for s in Side
        ),
        alt_text=f"The board. {title}, {phase}. {score}. {places or 'No units are placed'}.",
        pieces=tuple(piece(unit, _signs(battle, unit)) for unit in shown),
        arrows=(*battle.arrows, *declared),
        clashes=battle.clashes(),
        markers=tuple(contest.marker for contest in victory.contests(battle)),
        zones=() if battle.turn else tuple(zones),
    )


def piece(unit: Unit, signs: frozenset[Sign] = frozenset()) -> Piece:
    bases, emblem = ranks.bases(unit.rows, unit.profile.base), unit.profile.emblem
    return Piece(unit.id, unit.side, unit.block, bases, emblem, signs=signs, wounds=unit.wounds)


def roster(battle: Battle) -> list[UnitLine]:
    return [
        UnitLine(unit.id, unit.side, unit.name, condition(battle, unit), not unit.destroyed)
        for unit in battle.units.values()
    ]


def condition(battle: Battle, unit: Unit) -> str:
    if unit.destroyed:
        return "destroyed"
    place = f"at {unit.block.centre} facing {unit.block.facing:.0f}°"
    enemies = [contact.enemy for contact in battle.contacts_of(unit)]
    facts = (
        unit.starting > 1 and f"{unit.models}/{unit.starting}",
        unit.wounds and count(unit.wounds, "wound"),
        place if unit.deployed else "not placed",
        enemies and f"fighting {listing(enemies)}",
        *(f"charging {charge.target}" for charge in battle.charges if charge.charger == unit.id),
        unit.following_up and "following up",
        unit.fleeing and "routing",
        unit.unformed and "unformed",
    )
    return ", ".join(str(fact) for fact in facts if fact)


def facts(battle: Battle) -> dict[str, Any]:
    units = [
        {
            "id": unit.id,
            "name": unit.name,
            "at": [round(value, 3) for value in unit.block.centre],
            "facing": round(unit.block.facing, 3) % 360,
            "models": unit.models,
            "ranks": list(unit.rows),
            "wounds": unit.wounds,
            "move": unit.move,
            "save": unit.profile.save,
            "engaged": [contact.enemy for contact in battle.contacts_of(unit)],
            "fleeing": unit.fleeing,
            "unformed": unit.unformed,
            "following_up": unit.following_up,
            "destroyed": unit.destroyed,
        }
        for unit in battle.units.values()
    ]
    return {
        "turn": battle.turn,
        "phase": battle.phase,
        "to_act": None if battle.result else battle.to_act,
        "score": victory.scores(battle),
        "result": battle.result and battle.result.model_dump(mode="json"),
        "units": units,
    }


def _signs(battle: Battle, unit: Unit) -> frozenset[Sign]:
    signs = {
        Sign.FLEEING: unit.fleeing,
        Sign.ENGAGED: battle.engaged(unit),
        Sign.UNFORMED: unit.unformed,
        Sign.ACTIVATED: unit.done and not battle.result,
    }
    return frozenset(sign for sign, shown in signs.items() if shown)
