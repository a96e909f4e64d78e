"""What commands and buttons both do: give orders, open the panel, and move a challenge on."""

from collections.abc import Awaitable

import discord

from bot.delivery.publisher import SEND_FAILURES, explain
from bot.games.play import PlanEdit
from bot.games.rulings import NeedsConsent, Request
from bot.games.sessions import Session
from bot.messages import accounts, challenge, requests
from bot.messages.message import Message
from bot.messages.panel import Panel
from bot.messages.text import MARKDOWN, code
from cogs.support.replies import Reply
from db.games import Seats, Status, Terms
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.text.words import clip, listing
from rules.play import plan_text
from rules.play.report import report


async def give_order(
    reply: Reply, game_id: int, text: str, side: Side | None = None, revision: int | None = None
) -> None:
    session, entry = await reply.bot.play.order(game_id, reply.actor, text, side, revision)
    try:
        if entry.side and entry.is_standing_order:
            told = clip("\n".join(report(entry.events, MARKDOWN)), 600)
            await reply.build(Panel(session, entry.side, planning=False).standing, f"✓ {told}")
        elif not (entry.side and entry.secret and entry.side in entry.asked):
            await reply.send(f"✓ {code(clip(entry.order_text, 200))}")
        elif revision:  # Still deploying, by the panel.
            await reply.build(Panel(session, entry.side, planning=False).home, "✓ Placed.")
        else:
            lead = clip("\n".join(report(entry.events, MARKDOWN)), 1200)
            await reply.build(accounts.board, session, entry.side, lead=lead)
    finally:
        await reply.carry_on(game_id)


def adding(text: str) -> PlanEdit:
    return lambda session, side, plan: plan_text.extend(
        session.ruleset, session.state, side, plan, text
    )


async def change_plan(
    reply: Reply, game_id: int, edit: PlanEdit, side: Side | None, revision: int | None = None
) -> None:
    side = await reply.bot.play.change_plan(game_id, reply.actor, edit, side, revision)
    # An order that is due now is played first, so that the sheet shows what is still to come.
    before = (await reply.session(game_id)).game.revision
    trouble = await reply.bot.play.carry_on(game_id)
    session = await reply.session(game_id)
    played = ", and what was due has been played" if session.game.revision > before else ""
    if session.decision:
        await reply.build(Panel(session, side, planning=True).home, f"✓ Saved{played}.")
    else:
        await reply.send("✓ The battle is over.")
    await reply.warn(trouble)


def panel_for(session: Session, user_id: int, planning: bool, side: Side | None = None) -> Panel:
    """A player who is not the one to act gets the panel for planning."""
    side = session.player(user_id, side)
    decision = session.decision
    assert decision
    if decision.secret and not planning:
        return Panel(session, session.acting(user_id, side), planning=False)
    return Panel(session, side, planning or side not in decision.sides)


async def issue_challenge(
    reply: Reply, channel_id: int, terms: Terms, seats: Seats, rematch_of: int | None = None
) -> None:
    bot, actor = reply.bot, reply.actor
    session = await bot.challenges.issue(reply.guild_id, channel_id, terms, seats, rematch_of)
    try:
        sent = await bot.publisher.send(session.game, challenge.opening(session))
    except SEND_FAILURES as error:
        await bot.challenges.cancel(session.game.id, actor)
        raise Refusal(f"I could not post the challenge: {explain(error)}.") from error
    session = await bot.challenges.announced(session.game.id, actor, sent.id)
    receipt = f"✓ The challenge is up in <#{channel_id}>."
    playing = session.game.status is Status.PLAYING
    await (after_private_step(reply, session, receipt) if playing else reply.send(receipt))


async def after_private_step(reply: Reply, session: Session, receipt: str) -> None:
    """Bring a challenge's public post up to date, and open the battle if it has begun."""
    await reply.send(receipt)
    await reply.bot.publisher.update_challenge(session)
    if session.game.status is Status.PLAYING:
        await reply.carry_on(session.game.id)


async def with_consent(
    reply: Reply, game_id: int, ruling: Awaitable[None], request: Request, receipt: str
) -> None:
    """Make a ruling or, if the other player has to agree to it, ask them."""
    try:
        await ruling
    except NeedsConsent as needed:
        session, asker = needed.session, needed.asker
        try:
            await post(reply, session, requests.consent(needed, request))
        except Refusal:
            if not needed.repeat:  # Nobody has seen it, so the next try must ping them.
                revision = session.game.revision
                await reply.bot.rulings.decline(game_id, reply.actor, asker, revision, request)
            raise
    else:
        await reply.send(receipt)
        await reply.carry_on(game_id)


async def post(reply: Reply, session: Session, question: Message) -> None:
    try:
        await reply.bot.publisher.send(session.game, question)
    except SEND_FAILURES as error:
        raise Refusal(f"I could not post the request: {explain(error)}.") from error
    await reply.send("✓ I have asked.")


def require_permissions(reply: Reply, new_thread: bool = False) -> None:
    """A reply can succeed where a post would not, so find out before a battle depends on it."""
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    needed = discord.Permissions(
        view_channel=True,
        attach_files=True,
        send_messages=not in_thread,
        send_messages_in_threads=in_thread or new_thread,
        create_public_threads=new_thread,
    )
    missing = needed & ~reply.interaction.app_permissions
    names = [name.replace("read_messages", "view_channel") for name, lacking in missing if lacking]
    if names:
        listed = listing(name.replace("_", " ").title() for name in names)
        raise Refusal(f"I cannot referee here without these permissions: {listed}.")
