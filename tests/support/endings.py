"""A short way to end a battle, and to read its last post."""

import re

from bot.games.session import Actor
from tests.support.club import finish, text_of


async def concede(club, side):
    game_id = (await club.session()).game.id
    await finish(club.bot.rulings.concede(game_id, Actor(club.player(side).id, "", "0")))


def posted_fingerprint(club):
    return re.search(r"fingerprint is ([0-9a-f]{64})", text_of(club.post))[1]
