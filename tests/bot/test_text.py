from bot.messages.text import escape, pages, prose


def test_pages_keep_every_line_and_fill_the_last_first():
    assert pages(["aaa", "bbb", "", "ccc", "dd"], limit=8) == ["aaa\nbbb", "ccc\ndd"]
    assert pages(["a", "bbb", "ccc"], limit=8) == ["a", "bbb\nccc"]
    assert pages(["x" * 20], limit=8) == ["x" * 8, "x" * 8, "x" * 4]


def test_peoples_words_cannot_become_markup_or_mentions():
    assert escape("- <@1> [a](b) ||c||") == r"\- \<@1\> \[a\](b) \|\|c\|\|"
    assert prose("Try `R1 a_b`, *you*") == r"Try `R1 a_b`, \*you\*"
