"""The pages that `/help` opens by its buttons."""

import re

from rules.registry import RULESETS
from tests.support.club import labels, said

TOPICS = "Start a battle", "Orders", "The board", "Dice", "Armies", "Every command"


async def test_a_short_first_page_leads_to_every_topic_and_back(club):
    first = await club.slash(club.red, "help")
    page, opening = first.response, said(first)
    assert "wargames" in opening
    assert len(opening) < 400
    assert set(TOPICS) < set(labels(page))
    await club.restart()
    known = {each.qualified_name for each in club.bot.tree.walk_commands()}
    for topic in (*TOPICS, "Privacy policy"):
        text = said(await club.red.click(page, label=topic))
        assert "more than will fit" not in text
        named = re.findall(r"`/([a-z]+)( [a-z]+(?=`))?", text)
        assert named
        assert {"".join(name) for name in named} <= known
        assert said(await club.red.click(page, label="Back")) == opening


async def test_the_orders_are_those_of_the_game_that_was_asked_for(club):
    page = (await club.slash(club.red, "help", ruleset="brigades")).response
    assert "Orders in Brigades" in said(await club.red.click(page, label="Orders"))
    text = said(await club.choose(club.red, page, "squads"))
    assert all(verb.example in text for verb in RULESETS["squads"].verbs)
