import pytest

from rules.registry import RULESETS
from tests.bot.conftest import club, simcord_bot  # noqa: F401


@pytest.fixture(params=RULESETS)
def ruleset(request):
    return RULESETS[request.param]
