from rules.core.game.alternation import Placing, whose_turn
from rules.core.sides import Side


def test_a_side_with_nothing_left_is_skipped():
    assert whose_turn(Side.RED, lambda side: True) is Side.RED
    assert whose_turn(Side.RED, lambda side: side is Side.BLUE) is Side.BLUE
    assert whose_turn(Side.RED, lambda side: False) is None


def test_a_side_that_deploys_automatically_still_takes_turns():
    left, order = {Side.RED: 1, Side.BLUE: 3}, ""
    placing = Placing(Side.BLUE).left_to_the_bot(Side.BLUE)
    while side := placing.side(left.get):
        left[side] -= 1
        order += side.label[0]
        placing = placing.placed_by(side)
    assert (order, placing.automatic) == ("BRBB", (Side.BLUE,))
