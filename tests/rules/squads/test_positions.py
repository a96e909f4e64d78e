import pytest

from rules.core.refusals import Refusal
from tests.rules.squads.table import FAR_RED, SQUADS, unit
from tests.support.game import terrain


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"terrain": [terrain("water", 1, 1, 2, 2)]}, "no rule for water"),
        ({"unit": [FAR_RED, FAR_RED]}, "R9: two units have this id"),
        ({"unit": [FAR_RED, {**FAR_RED, "id": "B1"}]}, "B1: at 2,2 it would end on top"),
        ({"unit": [unit("R1", "Rifles", (5, 5), (9, 5))]}, "break its chain"),
        ({"unit": [unit("R1", "Rifles")]}, "either `at`, or `bases`"),
        ({"unit": [unit("R1", "Rifle Brigade", (5, 5))]}, "no entry called"),
        ({"unit": [{**FAR_RED, "wounds": 6}]}, "not less than its Wound"),
        ({"unit": [{"id": "R1", "at": (5, 5)}]}, "one of `entry`"),
        ({"map": "Moon"}, "no map called"),
    ],
)
def test_a_faulty_position_is_refused_with_the_cause(keys, words):
    with pytest.raises(Refusal, match=words):
        SQUADS.position({"unit": [FAR_RED], **keys})
