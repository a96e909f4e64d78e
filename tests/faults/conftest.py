from tests.bot.conftest import club, simcord_bot

__all__ = ["club", "simcord_bot"]
