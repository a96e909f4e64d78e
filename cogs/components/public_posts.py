"""The buttons that arrange a battle: challenges, requests, concessions and rematches."""

from contextlib import suppress
from dataclasses import replace

from bot.delivery.publisher import SEND_FAILURES
from bot.games import challenges
from bot.games.rulings import Request
from bot.games.sessions import Session
from bot.games.substitution import Substitution
from bot.messages import challenge, requests
from bot.messages.message import Message
from bot.messages.presses import Does, Tap
from bot.messages.text import escape
from cogs.support import giving_orders
from cogs.support.replies import Handler, Reply
from db.games import SeatOffer, Status
from rules.core.refusals import Refusal
from rules.core.sides import Side


async def _accept(reply: Reply, tap: Tap) -> None:
    session = await _sit(reply, tap.game, int(tap.text or 0))
    await _show_challenge(reply, session)
    for seat in session.seats.values():
        if seat.user_id and seat.user_id != reply.actor.id and not seat.army:
            # It may be hours since the challenge, and the turn has now passed to its maker.
            with suppress(*SEND_FAILURES):
                await reply.bot.publisher.send(session.game, challenge.army_wanted(seat.user_id))


async def _sit(reply: Reply, game_id: int, amendments: int) -> Session:
    try:
        return await reply.bot.challenges.accept(game_id, reply.actor, amendments)
    except challenges.TermsChanged:
        # The post may be out of date, if its last edit failed.
        await reply.bot.publisher.update_challenge(await reply.session(game_id))
        raise


async def _choose_army(reply: Reply, tap: Tap) -> None:
    before = await reply.session(tap.game)
    session = await reply.bot.challenges.choose_army(tap.game, reply.actor, tap.text)
    await _show_challenge(reply, session)
    await _ask_afresh(reply, before, session)


async def _ask_afresh(reply: Reply, before: Session, after: Session) -> None:
    """Ping a player who had accepted a rematch that has now been changed."""
    for side, seat in after.seats.items():
        if seat.user_id and before.seats[side].accepted and not seat.accepted:
            with suppress(*SEND_FAILURES):
                await reply.bot.publisher.send(after.game, challenge.amended(seat.user_id))


async def _offer_own_armies(reply: Reply, tap: Tap) -> None:
    session = await reply.session(tap.game)
    own = await reply.bot.saved_armies.for_battle(reply.owner, session.ruleset.key)
    await reply.send(challenge.own_armies(session, own))


async def _choose_own_army(reply: Reply, tap: Tap) -> None:
    bot, before = reply.bot, await reply.session(tap.game)
    own = await bot.saved_armies.for_battle(reply.owner, before.ruleset.key)
    if tap.text not in (army.name for army in own):
        raise Refusal("You no longer have that army. Press My armies again.")
    session = await bot.challenges.choose_army(tap.game, reply.actor, tap.text, own)
    await giving_orders.after_private_step(
        reply, session, f"✓ You field {escape(tap.text)}, as it stands now."
    )
    await _ask_afresh(reply, before, session)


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
    if latest.game.status is Status.CHALLENGE:
        if latest.game.rematch_of != tap.game:
            raise Refusal(
                "Another challenge is open in this channel, and it is not this battle's rematch. "
                "Answer it on its own post, or call it off."
            )
        # The opponent pressed it first, so this press is the answer.
        latest = await _sit(reply, latest.game.id, amendments=0)
        await giving_orders.after_private_step(reply, latest, "✓ Accepted.")
        return
    giving_orders.require_permissions(reply)
    terms = replace(session.game.terms, hints=False)
    await giving_orders.issue_challenge(reply, session.game.channel_id, terms, seats, tap.game)


async def _concede(reply: Reply, tap: Tap) -> None:
    await reply.bot.rulings.concede(tap.game, reply.actor, tap.side, tap.revision)
    await reply.send("✓ You have conceded.")
    await reply.carry_on(tap.game)


async def _allow_end(reply: Reply, tap: Tap) -> None:
    assert tap.side
    await reply.bot.rulings.allow_end(tap.game, reply.actor, tap.side, tap.revision)
    await _settle(reply, "agreed")
    await reply.carry_on(tap.game)


async def _allow_undo(reply: Reply, tap: Tap) -> None:
    assert tap.side
    await reply.bot.rulings.allow_undo(tap.game, reply.actor, tap.side, tap.revision)
    await _settle(reply, "agreed")
    await reply.carry_on(tap.game)


async def _take_seat(reply: Reply, tap: Tap) -> None:
    await Substitution(reply.bot.sessions).take(tap.game, reply.actor, *_seat_offer(reply, tap))
    await _settle(reply, "agreed")
    await reply.carry_on(tap.game)


async def _refuse(reply: Reply, tap: Tap) -> None:
    assert tap.side
    if tap.text[:1].isdigit():
        substitution = Substitution(reply.bot.sessions)
        await substitution.withdraw(tap.game, reply.actor, *_seat_offer(reply, tap))
    else:
        # A button of version 0.1.0 does not say which request it answers.
        declined = [Request(tap.text)] if tap.text else list(Request)
        await reply.bot.rulings.decline(tap.game, reply.actor, tap.side, tap.revision, *declined)
    await _settle(reply, "said no")


def _seat_offer(reply: Reply, tap: Tap) -> tuple[Side, int, SeatOffer]:
    assert tap.side
    assert reply.interaction.message
    posted_at = reply.interaction.message.created_at.timestamp()
    return tap.side, *requests.read_seat_offer(tap, posted_at)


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
    Does.CONCEDE: _concede,
}
