"""The time, from the one source that a simulated Discord can also wind forward."""

import discord

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def now() -> float:
    return discord.utils.utcnow().timestamp()
