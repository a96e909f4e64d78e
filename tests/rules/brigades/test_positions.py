"""Position files."""

import pytest

from rules.core.chance.events import FightScored
from rules.core.refusals import Refusal
from rules.core.text import data_files
from rules.play.position_files import Script, play_position
from tests.rules.brigades.table import (
    RULES,
    Game,
    foot,
    hero,
    horse,
)
from tests.support.game import terrain
from tests.support.paths import ROOT


def test_the_example_position_plays():
    document = data_files.parse_toml((ROOT / "docs/examples/brigades-charge.toml").read_bytes())
    outcome = play_position(RULES, data_files.validate(Script, document), document)
    assert any("as much contact as it can" in event.text for event in outcome.events)
    assert any(isinstance(event, FightScored) for event in outcome.events)


@pytest.mark.parametrize(
    ("things", "cause"),
    [
        ([foot("R1", 50, 50), foot("B1", 50, 51)], "R1 is over B1"),
        ([foot("R1", 2, 50)], "off the table"),
        ([foot("R1")], "say where"),
        ([foot("R1", 50, 50, stands=4)], "starts with 3"),
        ([horse("R1", 50, 50), terrain("forest", 0, 0, 99, 99)], "over the forest"),
        ([foot("R1", 50, 50), terrain("ruins", 0, 0, 9, 9)], "no rule for ruins"),
        ([foot("R1", 50, 50), hero("B2", 50, 40, joined="R1")], "cannot join"),
        ([{"id": "R1", "at": [9, 9], "stats": {"attacks": -1}}], "attacks"),
    ],
)
def test_a_bad_position_names_its_fault(things, cause):
    with pytest.raises(Refusal, match=cause):
        Game(*things)


def test_a_position_has_no_objectives():
    with pytest.raises(Refusal, match="objectives"):
        Game(foot("R1", 50, 50), objectives=[[90, 60]])
