"""The buttons and menus of a challenge, and Rematch."""

from bot.games.amending import require_challenger
from bot.games.challenges import require_open
from bot.games.session import Session
from bot.messages import challenge, presses, terms_page
from bot.messages.presses import Opponent
from bot.messages.text import escape
from cogs.support import starting
from cogs.support.replies import Reply
from rules.core.refusals import Refusal


async def handle(reply: Reply, press: presses.ChallengePress) -> None:
    challenges, game_id, actor = reply.bot.challenges, press.game_id, reply.actor
    match press:
        case presses.Accept():
            step = challenges.accept(game_id, actor, press.amendments, in_place=True)
            async with step as session:
                await reply.send(challenge.post(session))
        case presses.ChooseReadyArmy():
            async with challenges.choose_army(
                game_id, actor, press.name, {}, in_place=True
            ) as session:
                await reply.send(challenge.post(session))
        case presses.CallOff():
            async with challenges.cancel(game_id, actor, in_place=True) as session:
                await reply.send(challenge.post(session, challenge.called_off(actor.name)))
        case presses.ListOwnArmies():
            own = await reply.bot.saved_armies.for_battle(reply.owner)
            await reply.send(challenge.own_armies(await reply.session(game_id), actor.id, own))
        case presses.ChooseOwnArmy():
            await _choose_own_army(reply, press)
        case presses.Rematch():
            rematch = challenges.rematch(
                game_id, actor, lambda: starting.require_permissions(reply)
            )
            async with rematch as accepted:
                await reply.send("✓ Accepted." if accepted else challenge.receipt(reply.channel_id))
        case _:
            await _change_terms(reply, press)


async def _choose_own_army(reply: Reply, press: presses.ChooseOwnArmy) -> None:
    own = await reply.bot.saved_armies.for_battle(reply.owner)
    if not any(army.name == press.name for armies in own.values() for army in armies):
        raise Refusal("You no longer have that army. Press My armies again.")
    async with reply.bot.challenges.choose_army(press.game_id, reply.actor, press.name, own):
        await reply.send(f"✓ You field {escape(press.name)}, as it stands now.")


async def _change_terms(reply: Reply, press: presses.ChallengePress) -> None:
    """The same menus stand on the public post and on the challenger's private page."""
    challenges, game_id, actor = reply.bot.challenges, press.game_id, reply.actor
    on_post = not (reply.interaction.message and reply.interaction.message.flags.ephemeral)
    own_maps = await reply.bot.maps.all(reply.guild_id)

    async def show(session: Session, term: str = terms_page.OPPONENT) -> None:
        page = challenge.post(session) if on_post else terms_page.page(session, term, own_maps)
        await reply.send(page)

    match press:
        case presses.OpenTerms():
            session = await _own_challenge(reply, game_id)
            await reply.send(terms_page.page(session, press.term, own_maps))
        case presses.ChangeTerm():
            step = challenges.change_term(
                game_id, actor, press.term, press.value, own_maps, on_post
            )
            async with step as session:
                await show(session, press.term)
        case presses.ChooseOpponent(opponent=Opponent.PERSON):
            session = await _own_challenge(reply, game_id)
            await show(session)
            if on_post:
                await reply.aside(terms_page.invitation(session.game))
        case presses.ChooseOpponent():
            seat = starting.chosen_seat(reply, press.opponent)
            async with challenges.change_opponent(game_id, actor, seat, on_post) as session:
                await show(session)
        case presses.InvitePerson():
            seat = await starting.invited_seat(reply, press.user_id)
            async with challenges.change_opponent(game_id, actor, seat):
                await reply.send(f"✓ You challenge {escape(seat.name)}.")


async def _own_challenge(reply: Reply, game_id: int) -> Session:
    session = await reply.session(game_id)
    require_open(session.game)
    require_challenger(session, reply.actor)
    return session
