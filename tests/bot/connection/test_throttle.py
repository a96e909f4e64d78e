"""The check that every bot test relies on must itself be able to fail."""

import pytest

from tests.support.limits import MIB, breaches

QUIET = {"content": "Hello", "allowed_mentions": {"parse": []}}
BUTTON = {"type": 2, "custom_id": "a", "label": "Go"}
OPTION = {"label": "A", "value": "a"}
CHOICE = {"name": "a", "value": "a"}
COMMAND = {"type": 1, "name": "go", "description": "Go"}


def row(*controls):
    return {"components": [{"type": 1, "components": list(controls)}]}


def menu(*options):
    return row({"type": 3, "custom_id": "m", "options": list(options)})


@pytest.mark.parametrize(
    ("fields", "uploads", "breach"),
    [
        ({"content": "x" * 2001}, [], "2001 characters"),
        ({"content": " "}, [], "is empty"),
        ({"allowed_mentions": None}, [], "may ping"),
        ({"embeds": [{"description": "x" * 3001}] * 2}, [], "over 6000"),
        ({"embeds": [{"image": {"url": "attachment://a.png"}}]}, [], "not attached"),
        ({"attachments": [{"filename": "a.png"}]}, [("a.png", 1)], "alt text is empty"),
        ({"attachments": [{"filename": "a.txt", "description": "x" * 1025}]}, [], "over 1024"),
        ({}, [("a.txt", 1)] * 11, "11 files"),
        ({}, [("a.txt", 10 * MIB + 1)], "bytes"),
        ({}, [("a.txt", 9 * MIB)] * 3, "25 MiB"),
        (row(BUTTON, BUTTON), [], "ids repeated"),
        (row(BUTTON | {"emoji": {"name": "→"}}), [], "emoji"),
        (menu(), [], "0 options"),
        (menu(OPTION, OPTION), [], "values repeated"),
    ],
)
def test_a_message_that_breaks_a_limit_is_caught(fields, uploads, breach):
    (found,) = breaches("POST", "/channels/1/messages", QUIET | fields, uploads)
    assert breach in found


@pytest.mark.parametrize(
    ("choices", "breach"), [([CHOICE] * 26, "26 choices"), ([CHOICE | {"name": ""}], "empty")]
)
def test_bad_choices_are_caught(choices, breach):
    answer = {"type": 8, "data": {"choices": choices}}
    (found,) = breaches("POST", "/interactions/1/a/callback", answer)
    assert breach in found


@pytest.mark.parametrize(
    ("fields", "breach"),
    [
        ({"name": "Go"}, "not a name"),
        ({"description": "…"}, "missing or cut short"),
        ({"options": [COMMAND] * 26}, "26 options"),
        ({"options": [COMMAND | {"choices": [{"name": "x" * 100, "value": 1}] * 25}] * 4}, "8000"),
    ],
)
def test_a_bad_command_is_caught(fields, breach):
    (found,) = breaches("PUT", "/applications/1/commands", [COMMAND | fields])
    assert breach in found
