from rules.core.chance.distribution import Distribution
from rules.core.chance.wounds import Pool


def test_wounds_fall_on_one_model_at_a_time():
    assert Pool(4, 3, carried=1).after(6) == Pool(2, 3, carried=1)
    assert Pool(4, 3, carried=1).told(6) == ["2 slain (2 left)", "1 of 3 wounds carried"]
    assert Pool(4, 3, carried=1).told(0) == []


def test_the_last_model_carries_nothing():
    pool = Pool(2, 3, carried=2)
    assert pool.left == 4
    assert pool.after(9) == Pool(0, 3)
    assert pool.told(9) == ["2 slain"]


def test_healing_brings_models_back_only_up_to_the_limit():
    pool = Pool(2, 3, carried=1)
    assert pool.healed(5) == Pool(2, 3)
    assert pool.healed(2, most_models=4) == Pool(3, 3, carried=2)
    assert pool.healed(50, most_models=4) == Pool(4, 3)
    assert Pool(0, 3).healed(5, most_models=4) == Pool(0, 3)


def test_losses_are_whole_models():
    assert Pool(2, 2, carried=1).losses(Distribution.die(4)) == Distribution({1: 1, 2: 1})
