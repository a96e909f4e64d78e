"""Plays whole battles through the cogs, and counts the public posts that they make."""

import random

from rules.core.sides import Side


async def count_posts(club, ruleset, player, seed, level=None, hand_offs=None):
    """Play a battle of the usual size: against the computer at a level, or else between two people.

    Returns how many posts the start made, and then each order, with whether it was a hand-off.
    """
    luck, armoury = random.Random(seed), ruleset.armoury()
    first, second = (luck.choice(armoury.armies_of(armoury.default_points)).name for _ in Side)
    against = {"level": level} if level else {"opponent": club.blue}
    terms = {"ruleset": ruleset.key, "points": armoury.default_points, "army": first}
    await club.slash(club.red, "battle start", **terms, **against)
    if not level:
        challenge = club.post
        await club.blue.click(challenge, label="Accept")
        await club.choose(club.blue, challenge, second)
    counts = [(len(club.posts), False)]
    while decision := (session := await club.session()).decision:
        side, before = decision.sides[0], len(club.posts)
        member = club.red if session.seats[side].user_id == club.red.id else club.blue
        await club.order(member, player(ruleset, session.state, side, luck))
        after = (await club.session()).decision
        counts.append(
            (len(club.posts) - before, bool(after) and side not in after.sides and not after.secret)
        )
        if sum(hand_off for _, hand_off in counts) == hand_offs:
            break
    return counts
