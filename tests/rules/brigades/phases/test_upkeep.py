"""Unstable units at the start of a turn."""

import pytest

from tests.rules.brigades.table import (
    Game,
    fiends,
    general,
    wizard,
)


@pytest.mark.parametrize(
    ("face", "stands", "confused"), [(1, 1, False), (3, 2, True), (4, 2, False), (6, 3, False)]
)
def test_c61_instability(face, stands, confused):
    game = Game(fiends("R1", 50, 30, stands=2), fiends("R2", 80, 30), phase="start").proceed([face])
    assert (len(game["R1"].stands), game["R1"].confused, len(game.rolls("instability"))) == (
        stands,
        confused,
        1,
    )
    assert game["R1"].formation != "irregular"


def test_f30_a_general_who_is_a_wizard_steadies_the_last_stand():
    def survives(leader):
        return (
            not Game(fiends("R1", 50, 30, stands=1), leader, phase="start")
            .proceed([2])["R1"]
            .destroyed
        )

    assert not survives(general("R9", 50, 20))
    assert survives(general("R9", 50, 20, wizard={"name": "Wizard"}))
    assert survives(wizard("R9", 50, 20))
    assert not survives(wizard("R9", 50, 60))
