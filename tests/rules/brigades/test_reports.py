"""A report says why something that a player expects does not happen, in plain words."""

from tests.rules.brigades.table import (
    RULES,
    SKIRMISHER,
    Game,
    bows,
    foot,
    general,
    hero,
    hits,
    horse,
    levy,
    spawn,
    wizard,
)


def test_f8_f19_a_charged_unit_that_does_not_shoot():
    game = Game(horse("R1", 28, 48, 90, stands=1), bows("B1", 50, 45))
    assert "beside or behind it" in game.apply("R1 charge B1").report
    game = Game(foot("R1", 50, 30), bows("B1", 50, 45))
    game.state.standing = {"blue chargers": "hold"}
    assert "holds its fire" in game.apply("R1 charge B1").report


def test_f8_f10_stands_that_are_left_out_of_a_volley():
    def volley(*units):
        return Game(*units, phase="shooting").apply("R1 shoot").report

    column = bows("R1", 50, 30, formation="column"), foot("B1", 65, 40)
    assert "1 die; 2 stands with no sight past the stand in front" in volley(*column)
    assert "2 dice; 1 stand out of range" in volley(bows("R1", 50, 30), foot("B1", 18, 45))
    screened = bows("R1", 50, 30), foot("R2", 54.5, 32, stands=2), foot("B1", 50, 50)
    assert "2 dice; 1 stand with no sight" in volley(*screened)
    screened = bows("R1", 50, 30), foot("R2", 52.5, 32, stands=2), foot("B1", 50, 50)
    assert "1 stand with no clear corridor" in volley(*screened)


def test_f22_a_brigades_charge_accounts_for_every_unit():
    units = foot("R1", 50, 35), foot("R2", 50, 33), foot("R3", 50, 31), foot("B1", 50, 55)
    game = Game(general("R9", 30, 30), *units)
    preview = " ".join(RULES.preview(game.state, game.side, "R1 R2 R3 charge B1").lines)
    assert "On its own, R1 could charge B1 on initiative" in preview
    for text in (preview, game.apply("R1 R2 R3 charge B1").report):
        assert "R2 supports R1, and so is engaged" in text
        assert "R3 can neither charge nor support" in text


def test_c14_c42_a_character_who_is_finished_or_left_behind():
    leaders = general("R9", 50, 27, joined="R1"), hero("R8", 70, 20)
    game = Game(*leaders, foot("R1", 50, 30), foot("R2", 70, 30)).apply("R2 advance 5 by R8")
    assert "R8 gives no more orders" in game.apply("R1 advance 5 by R9").report
    assert "R9 stays behind" in game.report


def test_c17_a_preview_tells_of_a_tie_between_zones():
    game = Game(horse("R1", 66, 39, 315), foot("B1", 50, 50))
    assert "A die may send R1 into the left flank instead." in (
        RULES.preview(game.state, game.side, "R1 charge B1").lines
    )


def test_c35_a_shared_retreat_shows_its_sum():
    game = Game(levy("R1", 50, 48), levy("B1", 50, 50), levy("B2", 50, 52), phase="combat")
    assert "A loss by 5, shared among 2 units, is 3 cm." in game.proceed(hits(8, 9)).report


def test_c48_f38_f39_each_loss_is_counted_towards_the_break_point():
    def loss(*others):
        units = general("R9", 10, 10), levy("R1", 50, 48, stands=1), levy("B1", 50, 50), *others
        return Game(*units, phase="combat", bystanders=False).proceed([1, 1, 1, 6, 6, 6])

    assert "Red has lost 1 of the 2 units" in loss(spawn("R2", 9, 30), spawn("R3", 9, 50)).report
    assert "counting spawn" in loss(spawn("R2", 9, 30)).state.result.reason
    assert (
        "not counting skirmishers"
        in loss(levy("R2", 20, 30, skirmisher=SKIRMISHER)).state.result.reason
    )


def test_c48_a_side_is_warned_from_halfway_to_its_break_point():
    def warnings(crippled):
        units = [foot(f"R{n}", 20 * n, 30) for n in range(1, 5)]
        game = Game(general("R9", 10, 10), *units, foot("B1", 50, 90), bystanders=False)
        for id in crippled:
            game[id].roles = game[id].roles[:1]
        return list(RULES.views.warnings(game.state))

    assert warnings(["R1"]) == []
    assert warnings(["R1", "R2", "R3"]) == [
        "Red has lost 1.5 of the 2 units that would force it to withdraw"
        " (a unit with one stand left is half)."
    ]


def test_a_verdict_never_contradicts_its_score():
    units = levy("R1", 50, 48, stats={"hits": 6}), levy("B1", 50, 50, stands=1, hits=2)
    game = Game(*units, phase="combat").proceed([*hits(1, 9), 6, 6, 1])
    assert "Red wins the fight, with no enemy left in it" in game.report


def test_a_unit_that_cannot_fall_back_says_why():
    text = Game(levy("R1", 50, 1), levy("B1", 50, 3), phase="combat").proceed().report
    assert "R1 Infantry has no room to give ground, with the edge of the table in its way." in text


def test_a_spell_is_named_once():
    game = Game(wizard("R9", 50, 30), foot("B1", 50, 50), phase="shooting")
    assert game.apply("R9 cast bolt on B1", [6]).report.lower().count("bolt") == 1
