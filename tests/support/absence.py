"""Battles in which somebody is away, and what the bot then says."""

from bot import clock
from db.log import Source
from rules.core.sides import Side
from tests.support.club import APART, HOUR, text_of

MINUTE = 60


async def rated_battle(club, **options):
    """Begin a battle in which both have played. It is then Red's move."""
    await club.begin(APART, **options)
    await club.order(club.red, "R1 advance 1")
    await club.order(club.blue, "B1 advance 1")


async def play_until_waiting_for(club, side):
    """The other player does as little as the rules allow."""
    while (session := await club.session()).decision and side not in session.decision.sides:
        order = session.ruleset.late_order(session.state, side.enemy)
        await club.order(club.player(side.enemy), order)
    return session


async def miss_a_deadline(club, side=Side.RED):
    session = await play_until_waiting_for(club, side)
    due = session.seats[side].waiting_since + session.game.terms.deadline_hours * HOUR
    await club.env.advance_time(due - clock.now() + 2 * MINUTE)


async def late_orders(club):
    return [entry for entry in await club.log() if entry.source is Source.DEADLINE]


async def ending(club):
    game = (await club.session()).game
    return game.ending, game.winner


async def ratings(club):
    rows = await club.sql("SELECT user_id, round(rating) FROM records")
    return [dict(rows).get(member.id) for member in (club.red, club.blue)]


def direct_messages(member):
    return [text_of(message) for message in member.user.dm_channel.history()]
