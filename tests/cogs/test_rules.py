"""`/rules`, as a player meets it."""

import asyncio
import re
from types import SimpleNamespace

from discord import app_commands

from bot.messages import cards
from bot.messages.text import escape
from rules.core.glossary.articles import Article
from rules.core.glossary.book import Book, guide
from rules.core.glossary.search import Index
from rules.registry import RULESETS, index
from tests.support.club import labels, said

# Each of these is model-labelled, and none is a wording that the guide lists.
HOW_TO = {
    "battle adjust": "can we overrule the referee?",
    "map delete": "how do I delete a map",
    "map export": "is there a template for maps",
    "map import": "can we upload our own map",
    "map list": "list all the maps",
    "map show": "how do I preview a map",
    "ability": "are there shortcuts for orders",
    "army delete": "how can I get rid of an old list",
    "army edit": "how do i edit a saved list",
    "army export": "how do i share a list",
    "army import": "how do I upload my list?",
    "army list": "where do i see my saved lists",
    "army new": "how to create an army",
    "army show": "how can i look at my armies",
    "battle act": "my opponent has gone afk",
    "battle award": "how can a mod award the game",
    "battle claim": "can i claim a win",
    "battle concede": "how do i forfeit",
    "battle end": "how can we abandon this game",
    "battle export": "is the dice rolling rigged",
    "battle list": "how do i list my games",
    "battle log": "where is the game history",
    "battle move": "our thread got deleted",
    "battle pair": "how can i pair up two members",
    "battle pause": "can we pause our battle",
    "battle replay": "can i watch the replay",
    "battle restore": "my game is corrupted",
    "battle start": "how do i begin a battle",
    "battle status": "whose turn is it now",
    "battle substitute": "can my mate take over for me",
    "battle undo": "how do i revert my last move",
    "board": "how do i look at the board",
    "charge": "are there shortcuts for orders",
    "event cancel": "how can i cancel our tournament",
    "event correct": "how do i fix a wrong result in the league",
    "event create": "how do i run a tournament",
    "event drop": "how do i withdraw from the league",
    "event list": "which events can i sign up for",
    "event standings": "where can i see the bracket",
    "event start": "how do i start a swiss event",
    "faction delete": "how do i remove a faction pack",
    "faction export": "where is the template for a faction",
    "faction import": "how do i add a homebrew faction",
    "faction list": "how can i browse the factions",
    "faction show": "how do i see a factions units",
    "forget": "how can i erase my data",
    "help": "where do i get help",
    "holiday": "im off on vacation next week",
    "leaderboard": "where is the leaderboard",
    "measure": "how can i measure a distance",
    "move": "are there shortcuts for orders",
    "odds": "how do i work out the probability",
    "order": "how do i give my units orders",
    "pass": "are there shortcuts for orders",
    "plan": "how do i plan ahead",
    "rally": "are there shortcuts for orders",
    "record": "whats my elo",
    "resolve": "can i use it with my real minis",
    "roll": "how can i roll some dice",
    "rules": "what commands does the bot have",
    "settings": "how do i stop the reminders",
    "shoot": "are there shortcuts for orders",
    "unit": "how do i see a units card",
}


def commands(club):
    every = club.bot.tree.walk_commands()
    return {each.qualified_name: each for each in every if isinstance(each, app_commands.Command)}


async def test_every_command_is_found_by_asking_how(club):
    assert HOW_TO.keys() == commands(club).keys()
    for name, question in HOW_TO.items():
        found = index().search(question, "regiments")
        assert found.sure, question
        assert f"`/{name}`" in found.articles[0].text, question


async def test_no_answer_names_a_command_or_an_option_that_does_not_exist(club):
    real = commands(club)
    for article in (*guide(), *(each for game in RULESETS.values() for each in game.glossary())):
        assert set(re.findall(r"`/([a-z ]+)`", article.text)) <= real.keys(), article.key
    for article in guide():
        named = [real[name] for name in re.findall(r"`/([a-z ]+)`", article.text)]
        options = [option for command in named for option in command.parameters]
        words = {*(each.name for each in options), *(c.value for o in options for c in o.choices)}
        assert set(re.findall(r"`([a-z_]+)`", article.text)) <= words, article.key
        assert all(index().get(article.ruleset, key) for key in article.related), article.key


async def test_an_answer_leads_with_its_sentence_and_links_to_related_entries(club):
    result = await club.slash(club.red, "rules", keyword="can I shoot into combat")
    assert not result.ephemeral
    assert result.response.embeds[0].description.startswith("**Neither unit may be engaged")
    related = labels(result.response)[0]
    followed = await club.blue.click(result.response, label=related)
    assert followed.ephemeral
    assert followed.response.embeds[0].title == related.removeprefix("📖 ")
    assert (await club.slash(club.red, "rules", keyword="cover", private=True)).ephemeral


async def test_a_game_says_what_it_lacks_and_labels_another_game_s_rule(club):
    result = await club.slash(club.red, "rules", keyword="what do I need to wound")
    assert said(result).startswith("Saves\n**Regiments has no roll to wound.")
    assert said(result).count("each failure is a wound") == 1
    theirs = await club.red.click(result.response, label="📖 To wound (Classic)")
    assert "Strength meets Toughness" in said(theirs)


async def test_the_channel_s_game_answers_unless_another_is_chosen_or_named(club):
    async def game(keyword, **options):
        result = await club.slash(club.red, "rules", keyword=keyword, **options)
        return result.response.embeds[0].footer.text.split(" · ")[0]

    await club.slash(club.red, "battle start", ruleset="squads")
    assert await game("how far can I charge") == "Squads"
    assert await game("how far can I charge in classic") == "Classic"
    assert await game("how far can I charge in classic", ruleset="brigades") == "Brigades"
    refused = await club.slash(club.red, "rules", keyword="cover", ruleset="chess")
    assert refused.ephemeral
    assert "no ruleset" in said(refused)


async def test_no_match_is_private_and_suggests(club):
    result = await club.slash(club.red, "rules", keyword="**Empire** @everyone")
    assert result.ephemeral
    assert not club.posts
    assert not result.response.embeds
    assert "no good match for “\\*\\*Empire" in said(result)
    assert "`/help`" in said(await club.red.click(result.response, label="📖 Commands"))


async def test_a_slow_search_is_acknowledged_in_time_and_so_in_private(club):
    async def time_out(*_, **limit):
        assert limit["timeout"] < 3

    impatient = SimpleNamespace(create_task=asyncio.create_task, wait=time_out)
    club.monkeypatch.setitem(
        club.bot.get_cog("Help").rules.callback.__globals__, "asyncio", impatient
    )
    result = await club.slash(club.red, "rules", keyword="cover")
    assert result.ephemeral
    assert said(result).startswith("Cover")


async def test_autocomplete_offers_entries_and_offers_a_question_back(club):
    picked = (await club.offered(club.red, "rules", "keyword", "heavy armour"))[0]
    assert (await club.says(club.red, "rules", keyword=picked)).startswith("Heavy Armor")
    offered = await club.offered(club.red, "rules", "keyword", "how do i surrender")
    assert offered[:2] == ["how do i surrender", "bot/concede"]
    chosen = await club.offered(club.red, "rules", "keyword", "cov", ruleset="classic")
    assert chosen[0] == "classic/cover"


def test_a_pack_s_words_stay_plain_text_in_the_lead():
    text = "A frog.\n\n- Leaps **far** to [a](b) @everyone"
    frog = Article("regiments", "frog", "Frog", "unit", "Fen", text, from_pack=True)
    packed = Index([Book("regiments", "Regiments", [frog], {})])
    found = packed.search("how far does a frog leap", "regiments")
    shown = cards.answer(packed, found, "regiments", "").embed.description
    assert shown.startswith(f"- **{escape(text.split('- ')[1])}**\n\nA frog.")
    assert "[a](b)" not in shown
