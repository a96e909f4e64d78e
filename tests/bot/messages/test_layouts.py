"""Plain messages that are sent as Components V2, so that the demo's menus work."""

from bot.messages import cards
from bot.messages.message import Choice, Menu, Message, Upload
from bot.messages.presses import ShowRule
from rules.core.game.answers import Card
from tests.support import limits


def parts(message):
    return message.as_layout().to_edit()["view"].to_components()


def test_a_layout_keeps_the_words_of_an_embed_and_its_file():
    card = Card("Title", "Summary", (("Heading", ("One", "Two")),))
    upload = Upload.text("all.txt", "words", "The whole text")
    text, file = parts(Message("Note", (upload,), embed=cards.embed(card)))
    assert text["content"] == "Note\n### Title\nSummary\n\n**Heading**\nOne\nTwo"
    assert (file["type"], file["file"]["url"]) == (limits.FILE, "attachment://all.txt")


def test_a_menu_has_a_new_number_each_time_that_it_is_sent():
    message = Message("Pick", rows=[[Menu("Rules", ShowRule(), (Choice("A", "a"),))]])
    first, second = (parts(message)[-1]["components"][0]["id"] for _ in range(2))
    assert first != second
