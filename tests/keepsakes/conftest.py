from tests.bot.conftest import club, simcord_bot  # noqa: F401
from tests.bot.test_cli import warherald  # noqa: F401
