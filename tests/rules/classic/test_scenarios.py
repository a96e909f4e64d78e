"""The sizes of battle (K37), and the pitched battle (K38)."""

import pytest

from rules.classic import victory
from rules.core.armies.lists import Choice
from rules.core.game.answers import Setup
from rules.core.refusals import Refusal
from rules.core.sides import Side
from tests.rules.classic.table import CLASSIC, Game, unit


@pytest.mark.parametrize(
    ("points", "table", "zone"), [(500, (48, 36), 8), (1000, (60, 40), 10), (2000, (72, 48), 12)]
)
def test_k37_every_table_holds_a_horde_of_its_size(points, table, zone):
    army = next(each for each in CLASSIC.armoury().armies() if each.faction == "Fenhorde")
    mobs = (Choice(entry="Skulkers", models=24, width=6),) * min(points // 72, 20)
    horde = army.model_copy(update={"points": points, "units": mobs})
    for each in CLASSIC.armoury().maps(points):
        state = CLASSIC.start(Setup(dict.fromkeys(Side, horde), each, "pitched")).state
        assert (state.table.width, state.table.depth) == table
        assert CLASSIC.views.zones(state)[0].block.depth == zone


def test_k37_a_battle_is_at_most_2000_points():
    with pytest.raises(Refusal, match="to 2000"):
        CLASSIC.require_size(2001)


def test_k38_a_pitched_battle_scores_the_enemy_s_losses_and_has_no_markers():
    game = Game(
        unit("R1", 12, 18, cost=30, starting_models=11),
        unit("B1", 36, 30, cost=2, fleeing=True),
        unit("B2", 10, 30, cost=1),
        scenario="pitched",
        turn=6,
        to_act="blue",
        phase="reserves",
    )
    assert not game.state.table.objectives
    assert CLASSIC.views.facts(game.state)["score"] == {"red": 20, "blue": 30}
    assert game.play("end turn", dice=[6, 6]).state.result.winner is Side.BLUE


def test_k30_a_score_is_in_whole_or_half_points():
    levy = {"id": "R1", "entry": "Levy", "models": 19, "options": ["Standard"], "at": [24, 5]}
    game = Game(levy, unit("B1", 24, 30))
    game["R1"].rows = (4, 4, 4)
    assert victory.score(game.state, Side.RED) == 115.5
