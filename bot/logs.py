"""The host's log, which is safe to paste into a bug report."""

import logging
import re

import discord

_OURS = ("bot", "cogs", "db")
_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/?\s'\"]+")


class RedactingFormatter(logging.Formatter):
    """Hides tokens. Network errors quote addresses, and an interaction's holds its token."""

    def __init__(self, token: str) -> None:
        super().__init__("[{asctime}] [{levelname}] {name}: {message}", "%Y-%m-%d %H:%M:%S", "{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record).replace(self._token, "[token]")
        return _TOKEN_IN_URL.sub(r"\1[token]", line)


def start_logging(level_name: str, token: str) -> None:
    level = logging.getLevelNamesMapping()[level_name]
    # At DEBUG the libraries would log every payload and query: seeds, plans and deployments.
    discord.utils.setup_logging(formatter=RedactingFormatter(token), level=max(level, logging.INFO))
    for package in _OURS:
        logging.getLogger(package).setLevel(level)
