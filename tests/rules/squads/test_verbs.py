import pytest

from tests.rules.squads.table import SQUADS


@pytest.mark.parametrize(
    "text", ["run to 24,18.5 facing 90", "run to b2", "fight", "fight b2", "veer 22.5", "go first"]
)
def test_a_step_prints_as_the_words_that_it_was_read_from(text):
    assert str(SQUADS.read(text)) == text
