"""What a preview says is given up by ending a phase."""

import pytest

from tests.rules.warbands.table import Game, unit


@pytest.mark.parametrize(
    ("phase", "lost"),
    [
        ("move", "R1, R2 and R20 give up their moves."),
        ("magic", "R2 gives up its spell."),
        ("charge", "R1 gives up its charge."),
    ],
)
def test_ending_a_phase_names_what_is_given_up(phase, lost):
    units = unit("R1", "spears", 20, 10), unit("R2", "wizard", 5, 3), unit("B1", "spears", 20, 18)
    assert lost in Game(*units, phase=phase).preview_text("pass")
