"""The buttons under a roll, a rule and `/help`."""

from bot.messages import cards, help, rolls
from bot.messages.presses import Press, ResolveAgain, RollAgain, ShowHelp, ShowPolicy, ShowRule
from cogs.support.replies import Reply, home_ruleset
from rules import notation
from rules.core.refusals import Refusal


async def handle(reply: Reply, press: Press) -> None:
    user_id = reply.actor.id
    match press:
        case RollAgain():
            reply.bot.throttle.spend(user_id, "roll")
            await reply.build(rolls.roll, press.dice, notation.parse(press.dice), user_id)
        case ResolveAgain():
            reply.bot.throttle.spend(user_id, "resolve")
            await reply.send(rolls.resolve(press.ruleset, press.numbers, user_id))
        case ShowRule():
            index = await reply.bot.packs.index(reply.guild_id)
            if not (entry := cards.at_address(index, press.address)):
                raise Refusal("That entry has moved. `/rules` will find it.")
            home = await home_ruleset(reply.interaction)
            await reply.send(cards.glossary_entry(index, entry, home))
        case ShowHelp():
            ruleset = reply.ruleset(press.ruleset or await home_ruleset(reply.interaction))
            commands, url = reply.bot.tree.walk_commands(), reply.bot.settings.privacy_url
            page = help.topic_page(press.topic, ruleset, commands, str(url) if url else None)
            await reply.send(page)
        case ShowPolicy():
            await reply.send(help.privacy_policy())
