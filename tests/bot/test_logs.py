"""The host's log."""

import logging

import pytest

from bot.logs import RedactingFormatter


@pytest.mark.parametrize(
    "text",
    [
        "Can not write request body for /api/v10/webhooks/12/SECRET/messages/@original",
        "url='/api/v10/interactions/12/aW50.SECRET-_x/callback?with_response=1'",
        "Invalid header value 'Bot the.SECRET.token'",
    ],
)
def test_a_token_is_kept_out_of_messages_and_tracebacks(text):
    error = OSError(text)
    record = logging.makeLogRecord(
        {"msg": "%s", "args": (error,), "exc_info": (OSError, error, None)}
    )
    line = RedactingFormatter("the.SECRET.token").format(record)
    assert "SECRET" not in line
    assert line.count("[token]") == 2
