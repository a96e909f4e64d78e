"""The buttons on public posts that arrange a battle: challenges, requests and rematches."""

from contextlib import suppress
from dataclasses import replace

from bot import challenges
from bot.herald import SEND_FAILURES
from bot.messages import challenge
from bot.messages.message import Message
from bot.messages.taps import Does, Tap
from bot.messages.text import escape
from bot.sessions import Session
from cogs import acting
from cogs.replies import Handler, Reply
from db.games import Status
from rules.core.refusals import Refusal


async def _accept(reply: Reply, tap: Tap) -> None:
    session = await reply.bot.challenges.accept(tap.game, reply.actor)
    await _show_challenge(reply, session)
    for seat in session.seats.values():
        if seat.user_id and seat.user_id != reply.actor.id and not seat.army:
            # It may be hours since the challenge, and the turn has now passed to its maker.
            with suppress(*SEND_FAILURES):
                await reply.bot.herald.send(session.game, challenge.army_wanted(seat.user_id))


async def _choose_army(reply: Reply, tap: Tap) -> None:
    await _show_challenge(
        reply, await reply.bot.challenges.choose_army(tap.game, reply.actor, tap.text)
    )


async def _offer_own_armies(reply: Reply, tap: Tap) -> None:
    session = await reply.session(tap.game)
    own = await reply.bot.barracks.for_battle(reply.owner, session.ruleset.key)
    await reply.send(challenge.own_armies(session, own))


async def _choose_own_army(reply: Reply, tap: Tap) -> None:
    bot = reply.bot
    own = await bot.barracks.for_battle(reply.owner, (await reply.session(tap.game)).ruleset.key)
    if tap.text not in (army.name for army in own):
        raise Refusal("You no longer have that army. Press My armies again.")
    session = await bot.challenges.choose_army(tap.game, reply.actor, tap.text, own)
    await acting.after_private_step(
        reply, session, f"✓ You field {escape(tap.text)}, as it stands now."
    )


async def _call_off(reply: Reply, tap: Tap) -> None:
    await _show_challenge(reply, await reply.bot.challenges.cancel(tap.game, reply.actor))


async def _show_challenge(reply: Reply, session: Session) -> None:
    await reply.send(challenge.post(session, f"{reply.actor.name} called it off."))
    if session.game.status is Status.PLAYING:
        await reply.carry_on(session.game.id)


async def _rematch(reply: Reply, tap: Tap) -> None:
    session = await reply.session(tap.game)
    seats = challenges.rematch_seats(session, reply.actor)
    latest = await reply.session()
    if latest.game.status is Status.CHALLENGE and latest.sides_of(reply.actor.id):
        # The opponent pressed it first, so this press is the answer.
        latest = await reply.bot.challenges.accept(latest.game.id, reply.actor)
        await acting.after_private_step(reply, latest, "✓ Accepted.")
        return
    acting.require_permissions(reply)
    terms = replace(session.game.terms, hints=False)
    await acting.issue_challenge(reply, session.game.channel_id, terms, seats)


async def _allow_end(reply: Reply, tap: Tap) -> None:
    await reply.bot.rulings.end(tap.game, reply.actor, offered_by=tap.side)
    await _settle(reply, "agreed")
    await reply.carry_on(tap.game)


async def _allow_undo(reply: Reply, tap: Tap) -> None:
    assert tap.side
    await reply.bot.rulings.allow_undo(tap.game, reply.actor, tap.side, tap.revision)
    await _settle(reply, "agreed")
    await reply.carry_on(tap.game)


async def _take_seat(reply: Reply, tap: Tap) -> None:
    assert tap.side
    leaving, invited = map(int, tap.text.split())
    if reply.actor.id != invited:
        raise Refusal("That seat was offered to somebody else.")
    await reply.bot.rulings.substitute(tap.game, reply.actor, tap.side, leaving)
    await _settle(reply, "agreed")
    await reply.carry_on(tap.game)


async def _refuse(reply: Reply, tap: Tap) -> None:
    assert tap.side
    if str(reply.actor.id) not in tap.text.split():  # An offer of a seat names who may refuse it.
        await reply.bot.rulings.decline(tap.game, reply.actor, tap.side)
    await _settle(reply, "said no")


async def _settle(reply: Reply, answer: str) -> None:
    """Leave the question in the channel, with its answer in place of its buttons."""
    question = reply.interaction.message.content if reply.interaction.message else ""
    await reply.send(Message(f"{question}\n-# {escape(reply.actor.name)} {answer}."))


IN_PLACE: dict[Does, Handler] = {
    Does.ACCEPT: _accept,
    Does.ARMY: _choose_army,
    Does.DECLINE: _call_off,
    Does.ALLOW_END: _allow_end,
    Does.ALLOW_UNDO: _allow_undo,
    Does.TAKE_SEAT: _take_seat,
    Does.REFUSE: _refuse,
}
"""These change the post that carries the button."""
HANDLERS = {
    **IN_PLACE,
    Does.OWN_ARMIES: _offer_own_armies,
    Does.OWN_ARMY: _choose_own_army,
    Does.REMATCH: _rematch,
}
