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


def sections(*units):
    return dict(SQUADS.views.odds(Game(*units).state, None, "R1", "B1").card.sections)


def test_a_target_behind_gets_the_odds_of_the_shot_after_a_turn():
    told = sections(unit("R1", "Strider", (20, 20)), unit("B1", "Tank", (20, 14)))["Shot"]
    assert told[0].startswith("5 dice at B1")
    assert told[-1] == "R1 must turn first."


def test_a_charge_gets_odds_unless_it_could_be_made_from_nowhere():
    strider = unit("R1", "Strider", (20, 4))
    too_far = sections(strider, tank_at(15))["Charge"]
    assert too_far[0].startswith("6 dice at B1")
    assert too_far[-1].startswith("Not from here")
    assert sections({**strider, "shaken": True}, tank_at(15))["Charge"] == (
        "R1 Strider is Shaken, and cannot charge until it rallies.",
    )
