"""Position files."""

import re

import pytest

from rules.core.refusals import Refusal
from rules.registry import run_position
from rules.warbands.armies.armoury import WarbandsArmoury
from tests.rules.warbands.table import Game, row, unit
from tests.support.paths import ROOT


@pytest.mark.parametrize(
    ("units", "words"),
    [
        ([unit("R1", "spears", 0, 0)], "out of bounds"),
        ([unit("R1", "giant", 9, 9), unit("B1", "giant", 10, 9)], "overlap"),
        ([unit("R1", "giant", 9, 9), unit("r1", "giant", 20, 9)], "two units"),
        ([unit("R1", "giant", 9, 9, damage=14)], "not less than its Health"),
        ([row("R1", "spears", 9, 9, 2, across=4)], "break its chain"),
        ([{"id": "R1", "at": [9, 9]}], "`stats`"),
        ([{"id": "R1", "entry": "Mangonel"}], "either `at`"),
    ],
)
def test_an_impossible_position_is_refused(units, words):
    with pytest.raises(Refusal, match=words):
        Game(*units)


def test_the_guides_position_file_and_pack_work():
    guide = (ROOT / "docs" / "playing-warbands.md").read_text(encoding="utf-8")
    _, outcome = run_position(re.search(r"```toml\n(.*?)```", guide, re.S)[1].encode())
    assert outcome.state.units["B1"].models == 4
    sheet = re.search(r"```csv\n(.*?)```", guide, re.S)[1]
    assert WarbandsArmoury().read_pack(sheet.encode(), "Marsh Folk.csv").name == "Marsh Folk"
