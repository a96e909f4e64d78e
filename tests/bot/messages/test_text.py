import re

import pytest

from bot.messages.message import Button, Choice, Menu, Message, Upload
from bot.messages.presses import OpenPanel
from bot.messages.text import code, code_block, escape, pages, prose
from tests.support.club import APART, said, text_of


def test_pages_keep_every_line_and_fill_the_last_first():
    assert pages(["aaa", "bbb", "", "ccc", "dd"], limit=8) == ["aaa\nbbb", "ccc\ndd"]
    assert pages(["a", "bbb", "ccc"], limit=8) == ["a", "bbb\nccc"]
    assert pages(["x" * 20], limit=8) == ["x" * 8, "x" * 8, "x" * 4]


def test_peoples_words_cannot_become_markup_or_mentions():
    assert escape("- <@1> [a](b) ||c||") == r"\- \<@1\> \[a\](b) \|\|c\|\|"
    assert prose("Try `R1 a_b`, *you*") == r"Try `R1 a_b`, \*you\*"


HOSTILE = [
    "https://evil.example/a",
    "HTTP:\u202e//evil.example",
    "steam://run/1",
    "www.evil.example",
    "discord.gg/abc",
    "discord.com/invite/abc",
    "[free](https://evil.example)",
    "`discord.gg/abc <@1> @here`",
    "@\u202eeveryone <@&2> <#3>",
    "a\u202eb\u2066c\x1b[2J\x00",
]
LIVE = re.compile(
    r"://|www\.\w|discord\.(gg|com/)|@(everyone|here)|(?<!\\)<[@#]&?\d|[\u202e\u2066\x1b\x00]", re.I
)


@pytest.mark.parametrize("write", [escape, prose, code, code_block])
def test_no_link_mention_or_control_character_gets_through(write):
    assert all(LIVE.search(text) for text in HOSTILE)
    assert [text for text in HOSTILE if LIVE.search(write(text))] == []


def test_ordinary_words_in_any_script_are_left_alone():
    for text in ("Zoë: 3+/4+, 1.5 cm. Go!", "می\u200cخواهم", "שלום", "👩\u200d🚀"):
        assert escape(text) == text


def test_backticks_in_somebodys_quoted_words_are_not_code():
    assert prose("No “`a`”. Try `b`.") == r"No “\`a\`”. Try `b`."


def test_labels_and_files_are_as_plain_as_the_message():
    words, press = " ".join(HOSTILE), OpenPanel(1)
    rows = [[Button(words, press)], [Menu(words, press, (Choice(words, "1", words),))]]
    fields = Message(escape(words), (Upload.text("a\u202e.txt", "b\u202e", words),), rows).to_send()
    (file,) = fields["files"]
    button, menu = fields["view"].children
    shown = button.label, menu.placeholder, menu.options[0].label, menu.options[0].description
    assert not LIVE.search(" ".join([fields["content"], file.description, *shown]))
    assert (file.filename, file.fp.read()) == ("a.txt", b"b")


async def test_a_players_name_stays_text_from_the_challenge_to_the_files(club):
    club.red = club.guild.add_member(club.env.create_user("discord.gg/a \u202e**https://b.c"))
    await club.begin(APART)
    await club.order(club.red, "R1 advance 1")
    await club.slash(club.red, "roll", dice="2d6 # https://evil.example \u202e")
    await club.slash(club.red, "battle end")
    results = [await club.slash(club.red, f"battle {each}") for each in ("log", "list", "export")]
    shown = "\n".join([*(text_of(post) for post in club.posts), *map(said, results)])
    assert "gg/a" in shown
    assert not re.search(r"://(?!discord.com/channels/)|discord\.gg|\u202e|\*\*https", shown)
    files = [await each.read() for result in results for each in result.response.attachments]
    assert len(files) == 2
    assert not any("\u202e" in file.decode() for file in files)
