"""Delays, repeats and alters the simulated interactions on their way to the bot."""

from contextlib import asynccontextmanager

from tests.support.club import said, text_of


@asynccontextmanager
async def held_back(club):
    """Hold back the block's interactions, and give it a function that delivers them together."""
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
    """Gather all that a reply gives away: its words, its alt text and its text files."""
    files = result.response.attachments
    seen = [said(result), *(each.description or "" for each in files)]
    seen += [(await f.read()).decode() for f in files if f.filename.endswith((".txt", ".json"))]
    return "\n".join(seen)


def times_posted(club, words):
    return sum(words in text_of(post) for post in club.posts)
