"""Whatever is typed, in whatever phase, is carried out or refused: nothing else comes of it."""

from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.core.chance.dice import LooseDice
from rules.core.orders.grammar import parse
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.registry import FLAGSHIP
from tests.rules.regiments.table import Game, ability, against, captain, charging, unit
from tests.support.game import NoDice, terrain

ZAP = ability("Zap", "enemy", range=20, hits="D3", power=4)
MEND = ability("Mend", "all friends", range=9, heals="D3", combat=True)
LOCKED = unit("R3", 45, 20)
UNITS = [
    unit("R1", 30, 14, "Longbow", commander=captain(abilities=[ZAP, MEND])),
    unit("R2", 24, 14, "Flying", "Javelins"),
    LOCKED,
    unit("R4", 10, 10, fleeing=True),
    unit("B1", 30, 20, "Sling", models=3, commander=captain()),
    against(LOCKED, "left", "B2"),
]
TERRAIN = [terrain("forest", 20, 10, 29, 18), terrain("rocks", 33, 12, 35, 16)]
ARMY = FLAGSHIP.armoury().armies_of(500)[0]
STATES = {
    "deployment": Game.started(ARMY, ARMY, FLAGSHIP.armoury().maps(500)[0]).state,
    "charge": charging(*UNITS, terrain=TERRAIN).state,
    "answer": charging(*UNITS, to_act="blue").play("B1 charge R1").state,
    "strategic": Game(*UNITS, terrain=TERRAIN).state,
    "combat": Game(*UNITS, phase="combat").state,
    "over": Game(turn=7).until(8, "strategic").state,
}

ids = st.sampled_from(["R1", "R2", "R3", "R4", "R9", "B1", "B2", "B7", "infantry", ""])
numbers = st.sampled_from(
    ["0", "0.00000001", "0.5", "3", "8", "14", "30", "90", "360", "9999", "-1"]
)
points = st.builds("{},{}".format, numbers, numbers)
verbs = st.sampled_from([phrase for verb in FLAGSHIP.verbs for phrase in verb.phrases])
steps = st.one_of(
    st.builds("{} {}".format, st.sampled_from(["advance", "left", "right", "face"]), numbers),
    st.builds("{} {}".format, st.sampled_from(["shoot", "charge", "face", "use zap on"]), ids),
    st.builds(
        "{} {} facing {}".format, st.sampled_from(["to", "deploy"]), points | ids, numbers | ids
    ),
    st.builds("{} {}".format, verbs, st.sampled_from(["", "mend"]) | points | ids),
)
orders = st.builds("{} {}".format, ids, st.lists(steps, min_size=1, max_size=4).map("; ".join))
noise = st.text(st.characters(exclude_categories=()), max_size=20)
jumbles = st.lists(verbs | ids | numbers | noise, max_size=8).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(noise | jumbles)
@example("use " + "a on " * 199)
@example("to " * 333)
@example("ﷺ" * 1000)
@example("to " + "ﷺ facing " * 100)
def test_no_text_crashes_or_stalls_the_parser(text):
    with suppress(Refusal):
        assert parse(text, FLAGSHIP.verbs)


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(orders | jumbles)
@example("auto deploy;" * 40)
@example("R9 " + "left 360;" * 40)
@example("R2 to 30,21; shoot B1; advance 5")
@example("R1 shoot \ud800")
def test_any_order_in_any_phase_is_carried_out_or_refused_with_no_dice_rolled(text):
    for state in STATES.values():
        before = state.copy()
        for side in Side:
            try:
                FLAGSHIP.play(state, side, text, LooseDice(0))
            except Refusal:
                with pytest.raises(Refusal, match=r"\w"):
                    FLAGSHIP.apply(state, side, text, NoDice())
        assert state == before
