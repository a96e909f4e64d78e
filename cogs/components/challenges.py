"""The buttons and menus of a challenge, and Rematch."""

from bot.games.session import Session
from bot.messages import challenge, presses
from bot.messages.text import escape
from cogs.support import starting
from cogs.support.replies import Reply
from rules.core.armies.lists import ArmyList
from rules.core.refusals import Refusal


async def handle(reply: Reply, press: presses.ChallengePress) -> None:
    challenges, game_id, actor = reply.bot.challenges, press.game_id, reply.actor
    match press:
        case presses.Accept():
            step = challenges.accept(game_id, actor, press.amendments, in_place=True)
            async with step as session:
                await reply.send(challenge.post(session))
        case presses.ChooseReadyArmy():
            async with challenges.choose_army(game_id, actor, press.name, in_place=True) as session:
                await reply.send(challenge.post(session))
        case presses.CallOff():
            async with challenges.cancel(game_id, actor, in_place=True) as session:
                await reply.send(challenge.post(session, challenge.called_off(actor.name)))
        case presses.ListOwnArmies():
            await reply.send(challenge.own_armies(*await _own_armies(reply, game_id)))
        case presses.ChooseOwnArmy():
            _, own = await _own_armies(reply, game_id)
            if press.name not in (army.name for army in own):
                raise Refusal("You no longer have that army. Press My armies again.")
            async with challenges.choose_army(game_id, actor, press.name, own):
                await reply.send(f"✓ You field {escape(press.name)}, as it stands now.")
        case presses.Rematch():
            rematch = challenges.rematch(
                game_id, actor, lambda: starting.require_permissions(reply)
            )
            async with rematch as accepted:
                await reply.send("✓ Accepted." if accepted else challenge.receipt(reply.channel_id))


async def _own_armies(reply: Reply, game_id: int) -> tuple[Session, list[ArmyList]]:
    session = await reply.session(game_id)
    return session, await reply.bot.saved_armies.for_battle(reply.owner, session.ruleset.key)
