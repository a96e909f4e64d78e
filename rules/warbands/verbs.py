"""The orders of Warbands, and the phase that each belongs to."""

import re
from dataclasses import dataclass, replace

from rules.core.game import standing_orders
from rules.core.orders import grammar, verbs
from rules.core.orders.grammar import Verb
from rules.core.orders.steps import Advance, Charge, Deploy, GoTo, Place, Shoot, Step, Use, Word
from rules.warbands import fights
from rules.warbands.battle import PhaseName

_THE_CASTER = ("", "me", "it", "self", "myself", "itself", "himself", "herself", "yourself")


@dataclass(frozen=True)
class Retreat(Step):
    place: Place | None


@dataclass(frozen=True)
class Climb(Step):
    fortification: str


@dataclass(frozen=True)
class Fight(Step):
    target: str


@dataclass(frozen=True)
class General(Step):
    unit: str
    """Empty if the unit came before the verb, or if the list's general will do."""


def _retreat(rest: str) -> Step | None:
    place = grammar.place(rest)
    return Retreat(place) if place or not rest else None


def _cast(rest: str) -> Step | None:
    """A spell's name is one word, so `on` may be left out."""
    spell, _, target = rest.partition(" ")
    target = re.sub(r"^(?:on|at)\b ?", "", target)
    return Use(spell, None if target in _THE_CASTER else target) if spell else None


HOLD, PASS, AUTO_DEPLOY = Word("hold"), Word("pass"), Word("auto deploy")
KEEP_EDGE, SWAP_EDGES = Word("keep edge"), Word("swap edges")
GO_FIRST, GO_SECOND = Word("go first"), Word("go second")

VERBS = (
    replace(verbs.TO, example="R1 to 24,18", meaning="Go to a point, or as near as Move allows."),
    verbs.TOWARD,
    replace(verbs.ADVANCE, example="R1 advance 5", meaning="Go straight for the enemy's edge."),
    Verb(
        ("retreat", "retreat to", "fall back"),
        "R1 retreat",
        "Leave a fight, straight back or to a point.",
        _retreat,
    ),
    Verb(
        ("climb", "climb on", "climb onto", "garrison"),
        "R4 climb R9",
        "Put every model on top of a Fortification.",
        lambda rest: Climb(rest) if rest else None,
    ),
    Verb(("cast", "use"), "R2 cast Bolt on B3", "Attempt Bolt, Mend or Ward.", _cast),
    verbs.SHOOT,
    replace(verbs.CHARGE, meaning="Roll two dice, to reach an enemy."),
    Verb(
        ("fight", "strike", "attack"),
        "R1 fight B2",
        "Pick the target of a unit that is engaged with several.",
        lambda rest: Fight(rest) if rest else None,
    ),
    replace(verbs.HOLD, meaning="Do nothing with one unit in this phase."),
    verbs.PASS,
    standing_orders.verb([fights.TARGET]),
    Verb(("general",), "general R1", "Name your general.", General),
    verbs.word("keep edge", "keep edges", example="keep edge", meaning="Deploy on your own edge."),
    verbs.word("swap edges", "swap edge", example="swap edges", meaning="Deploy on the other."),
    replace(verbs.DEPLOY, example="R1 deploy 20,4"),
    verbs.AUTO_DEPLOY,
    verbs.word("go first", example="go first", meaning="Take the first turn of every round."),
    verbs.word("go second", example="go second", meaning="Take the second."),
)

_PHASES: dict[Step | type[Step], PhaseName] = {
    General: PhaseName.GENERALS,
    KEEP_EDGE: PhaseName.EDGES,
    SWAP_EDGES: PhaseName.EDGES,
    Deploy: PhaseName.DEPLOYMENT,
    AUTO_DEPLOY: PhaseName.DEPLOYMENT,
    GO_FIRST: PhaseName.FIRST_TURN,
    GO_SECOND: PhaseName.FIRST_TURN,
    GoTo: PhaseName.MOVE,
    Advance: PhaseName.MOVE,
    Retreat: PhaseName.MOVE,
    Climb: PhaseName.MOVE,
    Use: PhaseName.MAGIC,
    Shoot: PhaseName.SHOOT,
    Charge: PhaseName.CHARGE,
    Fight: PhaseName.FIGHT,
}


def phase_of(step: Step) -> PhaseName | None:
    """None for a step that suits any phase."""
    return _PHASES.get(step) or _PHASES.get(type(step))
