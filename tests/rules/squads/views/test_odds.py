from tests.rules.squads.table import SQUADS, Game, unit

FLYER = unit("R1", "Reference Flyer", (20, 10), (17, 10))


def tank_at(gap, **more):
    return unit("B1", "Tank", (20, 12 + gap), **more)


def test_the_odds_card_gives_exact_figures():
    card = SQUADS.views.odds(Game(FLYER, tank_at(10)).state, None, "R1", "B1").card
    assert dict(card.sections)["Shot"] == (
        "8 dice at B1, hitting on 4+, saved on 4+.",
        "B1 takes 2 wounds on average; Shaken 36%.",  # 93 in 256
    )
