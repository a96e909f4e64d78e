"""Setting a battle up on the challenge's own post."""

import pytest

from bot.games.term_menus import SIZE, with_picked
from bot.games.terms import choose_terms, suits
from db.games import Status
from rules.core.sides import Side
from rules.registry import RULESETS
from tests.support.club import APART, ARMIES, controls, labels, said, text_of

SQUAD = RULESETS["squads"].armoury().armies_of(300)[0]


async def choose(club, member, *values):
    for value in values:
        result = await club.choose(member, club.post, value)
    return result


async def open_term(club, title):
    page = (await club.red.click(club.posts[0], label="Terms")).response
    return (await club.red.click(page, label=title)).response


async def save_own_army(club):
    text = f"Army: Late Watch\nFaction: {SQUAD.faction}\nPoints: 300\n"
    text += "\n".join(choice.entry for choice in SQUAD.units)
    await club.slash(club.red, "army import", text=text)


async def test_a_bare_start_reaches_any_game_against_the_computer_across_a_restart(club):
    await club.slash(club.red, "battle start")
    await choose(club, club.red, "easy", "squads")
    await club.restart()
    await choose(club, club.red, "300", SQUAD.name)
    session = await club.session()
    terms, blue = session.game.terms, session.seats[Side.BLUE]
    assert (session.game.status, terms.ruleset, terms.points) == (Status.PLAYING, "squads", 300)
    assert (blue.computer, blue.army.points) == ("easy", 300)
    assert blue.army != SQUAD
    assert terms.hints
    assert not session.game.rated


async def test_both_sides_can_take_the_same_army(club):
    await club.slash(club.red, "battle start", points=500)
    await choose(club, club.red, "myself", ARMIES[0], ARMIES[0])
    session = await club.session()
    assert session.game.status is Status.PLAYING
    assert session.sides_of(club.red.id) == list(Side)


async def test_a_person_chosen_on_the_post_is_pinged_and_alone_may_accept(club):
    await club.slash(club.red, "battle start", level="easy", points=500)
    challenge = club.post
    (invitation,) = (await choose(club, club.red, "person")).followups
    await club.red.select(invitation, [club.blue])
    assert club.pings[-1] == [club.blue.id]
    assert "is for bob" in said(await club.spectator.click(challenge, label="Accept"))
    await club.blue.click(challenge, label="Accept")
    session = await club.session()
    assert session.game.rated
    assert session.seats[Side.BLUE].army is None


async def test_only_the_challenger_changes_the_terms(club):
    await club.slash(club.red, "battle start")
    before = (await club.session()).game
    for member in (club.blue, club.moderator):
        for value in ("squads", "500", "easy", "person", "myself"):
            assert "Only ann" in said(await choose(club, member, value))
        assert "Only ann" in said(await member.click(club.post, label="Terms"))
    assert (await club.session()).game == before


@pytest.mark.parametrize(
    ("title", "value"),
    [("Scenario", "objectives"), ("Deadline", "1"), ("Posts", "True"), ("Size", "650")],
)
async def test_a_change_after_acceptance_must_be_accepted_again(club, title, value):
    await club.slash(club.red, "battle start", points=500)
    challenge = club.post
    await club.blue.click(challenge, label="Accept")
    await club.choose(club.blue, challenge, ARMIES[1])
    await club.choose(club.red, await open_term(club, title), value)
    assert club.pings[-1] == [club.blue.id]

    points = (await club.session()).game.terms.points
    await club.choose(club.red, challenge, RULESETS["regiments"].require_armies(points)[0].name)
    session = await club.session()
    assert session.game.status is Status.CHALLENGE
    assert bool(session.seats[Side.BLUE].army) == (title != "Size")
    await club.blue.click(challenge, label="Accept")
    assert ((await club.session()).game.status is Status.PLAYING) == (title != "Size")


async def test_an_accept_button_that_shows_the_old_terms_accepts_nothing(club):
    await club.slash(club.red, "battle start", army=ARMIES[0])
    page = await open_term(club, "Deadline")
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    await club.choose(club.red, page, "1")
    assert "deadline" not in text_of(club.post)
    assert "terms have been changed" in said(await club.blue.click(club.post, label="Accept"))
    assert "deadline of 1 hour" in text_of(club.post)
    assert not (await club.session()).seats[Side.BLUE].accepted


async def test_a_rematch_keeps_its_terms(club):
    await club.slash(club.red, "battle start", opponent=club.blue)
    page = await open_term(club, "Size")
    await club.red.click(club.post, label="Call it off")
    assert "closed" in said(await club.choose(club.red, page, "500"))
    await club.begin(APART, posts="every activation")
    await club.concede(club.blue)
    await club.blue.click(club.post, label="Rematch")
    assert "Every activation gets a post" in text_of(club.post)
    assert "Terms" not in labels(club.post)
    assert sum("options" in control for control in controls(club.post)) == 1


@pytest.mark.parametrize("name", ["late watch", SQUAD.name])
async def test_naming_an_army_selects_its_game_and_size(club, name):
    await save_own_army(club)
    assert "Late Watch" in await club.offered(club.red, "battle start", "army")
    maps = await club.offered(club.red, "battle start", "map", army=name)
    assert maps == [table.name for table in RULESETS["squads"].armoury().maps(300)]
    refused = await club.says(club.red, "battle start", army=name, ruleset="classic")
    assert "an army for Squads, not Classic" in refused
    await club.slash(club.red, "battle start", army=name)
    assert "Squads, 300 points" in text_of(club.post)


async def test_part_of_a_name_is_still_looked_for_at_the_size_given(club):
    army = RULESETS["regiments"].require_armies(650)[0]
    await club.slash(club.red, "battle start", army=army.faction, points=650)
    assert (await club.session()).seats[Side.RED].army == army


async def test_an_own_army_sets_the_game_only_until_somebody_has_accepted(club):
    await save_own_army(club)
    await club.slash(club.red, "battle start")
    page = (await club.red.click(club.post, label="My armies")).response
    await club.blue.click(club.post, label="Accept")
    assert "✋" in said(await club.choose(club.red, page, "Late Watch"))
    await club.slash(club.red, "battle end")

    await club.slash(club.red, "battle start")
    page = (await club.red.click(club.post, label="My armies")).response
    await club.choose(club.red, page, "Late Watch")
    assert "Squads, 300 points" in text_of(club.post)


@pytest.mark.parametrize("key", RULESETS)
def test_every_size_on_offer_can_be_played_against_the_computer(key):
    terms = with_picked(choose_terms(RULESETS["regiments"], None, None, None), "ruleset", key)
    sizes = [each.value for each in SIZE.values(terms)]
    assert terms.points in sizes
    for size in sizes:
        sized = with_picked(terms, "points", str(size))
        assert suits(sized, RULESETS[key].require_armies(size)[0])


async def test_the_roll_off_of_classic_waits_for_nobody(club):
    red, blue, *_ = (army.name for army in RULESETS["classic"].armoury().armies_of(2000))
    terms = {"ruleset": "classic", "points": 2000, "scenario": "pitched", "army": red}
    await club.slash(club.red, "battle start", opponent=club.blue, **terms)
    await club.blue.click(club.post, label="Accept")
    await club.blue.select(club.post, [blue])
    assert "The armies roll off" in text_of(club.post)
    assert (await club.session()).state.phase == "deployment"
