"""Meddles with the way that simulated interactions reach the bot."""

from contextlib import asynccontextmanager

from tests.support.club import said


@asynccontextmanager
async def held_back(club):
    """Hold back the block's interactions. Gives a function that delivers them all together."""
    backend, held = club.env.backend, []

    def deliver(copies=1, change=lambda payload: None):
        for event, payload in held * copies:
            change(payload)
            backend.emit(event, payload)

    with club.monkeypatch.context() as patch:
        patch.setattr(backend, "emit", lambda event, payload: held.append((event, payload)))
        yield deliver


@asynccontextmanager
async def at_once(club, **delivery):
    async with held_back(club) as deliver:
        yield
    deliver(**delivery)
    await club.env.settle()


async def everything_in(result):
    """All that a reply gives away: its words, its alt text, and its files of text."""
    files = result.response.attachments
    seen = [said(result), *(each.description or "" for each in files)]
    seen += [(await f.read()).decode() for f in files if f.filename.endswith((".txt", ".json"))]
    return "\n".join(seen)


def blank_boards(club):
    """For a test that never looks at one, as drawing takes most of its time."""
    club.monkeypatch.setattr("bot.messages.message.draw_board", lambda scene: b"A board")


def times_posted(club, words):
    return sum(words in post.content for post in club.posts)
