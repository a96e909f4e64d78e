"""`characters follow` shares the characters out among the army's wings."""

import pytest

from tests.rules.brigades.table import Game, flyers, foot, general, hero, horse, levy, wizard

CENTRE = [horse(f"R{n}", 60 + 7 * n, 40) for n in range(1, 7)]
ENEMY = levy("B1", 90, 100)


def followed(*units):
    return Game(*units, ENEMY, phase="character", bystanders=False).apply("characters follow")


def leaders_of(game, id):
    battle = game.state
    near = (c for c in battle.characters(game[id].side) if battle.gap(c, game[id]) <= 20)
    return [each.id for each in near]


@pytest.mark.parametrize("second", [hero, wizard])
@pytest.mark.parametrize("wing", [levy, flyers])
@pytest.mark.parametrize("x", [15, 165])
def test_a_small_wing_gets_a_leader_before_the_centre_gets_two(second, wing, x):
    game = followed(
        *CENTRE, wing("R7", x, 40), general("R8", 90, 20), second("R9", (90 + x) / 2, 20)
    )
    assert (leaders_of(game, "R3"), leaders_of(game, "R7")) == (["R8"], ["R9"])


def test_the_general_takes_the_wing_that_a_hero_is_too_far_away_to_reach():
    game = followed(*CENTRE, foot("R7", 165, 40), general("R8", 120, 20), hero("R9", 30, 20))
    assert (leaders_of(game, "R3"), leaders_of(game, "R7")) == (["R9"], ["R8"])


def test_a_character_in_a_fight_still_counts_as_its_wings_leader():
    fight = foot("R1", 30, 48), foot("R2", 30, 35), levy("B2", 30, 50), hero("R9", 30, 45)
    game = followed(*fight, levy("R3", 130, 30), general("R8", 70, 20))
    assert leaders_of(game, "R3") == ["R8"]


def test_each_characters_own_button_leads_to_its_share_of_the_army():
    wings = foot("R1", 20, 40), foot("R2", 90, 40), foot("R3", 160, 40)
    leaders = general("R7", 90, 10), hero("R8", 70, 10), hero("R9", 110, 10)
    game = Game(*wings, *leaders, ENEMY, phase="character", bystanders=False)
    for id in ("R9", "R8", "R7"):
        game.apply(game.options(id)[0].text)
    assert [leaders_of(game, id) for id in ("R1", "R2", "R3")] == [["R8"], ["R7"], ["R9"]]
