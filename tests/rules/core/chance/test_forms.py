import pytest

from rules.core.chance.dice import LooseDice
from rules.core.refusals import Malformed
from rules.registry import RULESETS


@pytest.mark.parametrize(
    ("game", "said", "full"),
    [
        ("regiments", "break 8", "break discipline 8"),
        ("regiments", "morale 7 lost by 2", "break discipline 7, lost by 2"),
        ("regiments", "break 3 ranks, ld 7", "break discipline 7, 3 ranks"),
        ("regiments", "discipline test 8", "leadership check, discipline 8"),
        ("regiments", "nerve 8 rally", "rally discipline 8"),
        (
            "regiments",
            "9 attacks WS 4 v 3, S 5 v armor 4",
            "melee 9 dice, skill 4 v 3, power 5 v 4",
        ),
        ("classic", "break test 8, unformed", "rout Ld 8, unformed"),
        ("warbands", "battleshock 7, 3 casualties", "morale bravery 7, lost 3"),
        ("warbands", "charge 8", "charge distance 8"),
        ("squads", "8 shots, saving throw 3+, morale 5", "shoot 8 dice, save 3, courage 5"),
        ("brigades", "command roll 8, second", "order command 8, second"),
    ],
)
def test_resolve_takes_the_words_of_the_glossary(game, said, full):
    resolve = RULESETS[game].resolve
    assert resolve(said, LooseDice(1)) == resolve(full, LooseDice(1))


@pytest.mark.parametrize("text", ["break 8, discipline 7", "break 8 7", "3 ranks"])
def test_a_number_or_a_roll_that_is_not_named_is_never_guessed(text):
    with pytest.raises(Malformed):
        RULESETS["regiments"].resolve(text, LooseDice(1))
