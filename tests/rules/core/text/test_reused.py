"""Data that is checked once, however many snapshots repeat it."""

import pytest

from rules.core.text.reused import Reused


class Tower(Reused):
    floors: tuple[int, ...]


class Keep(Tower):
    pass


def test_only_the_same_json_of_the_same_kind_gives_the_same_object():
    first = Tower.model_validate_json('{"floors": [1, 2]}')
    assert Tower.model_validate_json('{"floors":[1,2]}') is first
    assert Tower.model_validate_json('{"floors": [1, 3]}').floors == (1, 3)
    assert type(Keep.model_validate_json('{"floors": [1, 2]}')) is Keep


def test_damaged_data_is_refused_every_time():
    for _ in range(2):
        with pytest.raises(ValueError, match="floors"):
            Tower.model_validate_json('{"floors": ["one"]}')
