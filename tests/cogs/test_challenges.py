import discord
import pytest

from db.games import Status
from tests.support.club import APART, ARMIES, DAY, HOUR, controls, labels, said, text_of


async def test_a_battle_begins_when_it_is_accepted_and_both_armies_are_chosen(club):
    await club.slash(club.red, "battle start", opponent=club.blue, points=500)
    challenge = club.post
    await club.choose(club.red, challenge, ARMIES[0])
    assert "army chosen" in text_of(club.post)
    assert ARMIES[0] not in text_of(club.post)
    await club.blue.click(challenge, label="Accept")
    assert (await club.session()).game.status is Status.CHALLENGE

    await club.blue.select(challenge, [ARMIES[1]])
    assert not controls(club.posts[0])
    assert all(army in text_of(club.post) for army in ARMIES)
    assert club.pings == [[club.blue.id], [club.red.id]]


async def test_only_the_challenged_player_can_accept_or_choose(club):
    await club.slash(club.red, "battle start", opponent=club.blue, points=500)
    assert "is for bob" in said(await club.spectator.click(club.post, label="Accept"))
    assert "your own challenge" in said(await club.red.click(club.post, label="Accept"))
    assert "Accept first" in said(await club.choose(club.blue, club.post, ARMIES[0]))
    assert "Only its players" in said(await club.spectator.click(club.post, label="Call it off"))
    assert len(club.posts) == 1


async def test_an_unanswered_challenge_expires_and_frees_the_channel(club):
    await club.slash(club.red, "battle start")
    await club.env.advance_time(DAY - HOUR)
    assert "already has" in await club.says(club.blue, "battle start")
    await club.restart()
    await club.env.advance_time(HOUR)
    assert "expired" in text_of(club.post)
    assert not controls(club.post)
    assert "✓" in await club.says(club.blue, "battle start")


async def test_a_challenge_can_be_called_off(club):
    await club.slash(club.red, "battle start", opponent=club.blue)
    await club.blue.click(club.post, label="Call it off")
    assert "bob called it off" in text_of(club.post)
    await club.slash(club.red, "battle start")
    await club.slash(club.moderator, "battle end")
    assert "no battle" in await club.says(club.red, "board")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"army": "Gate Wotch"}, "Did you mean Gate Watch"),
        ({"army": "Gate Watch", "points": 1000}, "no 1000-point army"),
        ({"map": "Miller's Green", "points": 1500}, "no map for 1500 points"),
        ({"scenario": "siege"}, "pitched or objectives"),
        ({"ruleset": "chess"}, "no ruleset"),
    ],
)
async def test_bad_terms_are_refused_in_private(club, options, cause):
    result = await club.slash(club.red, "battle start", **options)
    assert result.ephemeral
    assert cause in said(result)
    assert not club.posts


async def test_autocomplete_offers_the_armies_and_maps_of_the_size(club):
    armies = await club.offered(club.red, "battle start", "army", points=500)
    assert len(armies) == 4
    assert set(ARMIES) < set(armies)
    assert "Twin Meres" in await club.offered(club.red, "battle start", "map", points=1500)
    assert await club.offered(club.red, "battle start", "scenario", "obj") == ["objectives"]


async def test_missing_permissions_are_named(club):
    no_files = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    club.channel = club.guild.create_text_channel("plain", overwrites=no_files)
    club.monkeypatch.setattr(
        discord.Interaction, "app_permissions", discord.Permissions(send_messages=True)
    )
    assert "View Channel and Attach Files" in await club.says(club.red, "battle start")


async def test_a_challenge_that_cannot_be_posted_does_not_hold_the_channel(club):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "could not post" in await club.says(club.red, "battle start")
    assert "✓" in await club.says(club.red, "battle start")


async def test_a_battle_in_its_own_thread_leaves_the_channel_free(club):
    await club.slash(club.red, "battle start", level="easy", army=ARMIES[0], thread=True)
    assert "no battle" in await club.says(club.red, "board")
    (club.channel,) = club.channel.threads
    await club.order(club.red, "auto deploy; ready")
    assert "Turn 1" in text_of(club.post)


async def test_one_person_can_take_both_sides(club):
    await club.slash(club.red, "battle start", opponent=club.red, army=ARMIES[0])
    await club.red.select(club.post, [ARMIES[1]])
    for order in ("auto deploy; ready", "auto deploy; ready", "pass", "pass"):
        await club.order(club.red, order)
    assert "Turn 2" in text_of(club.post)
    assert "✓" in await club.says(club.red, "battle undo")
    assert "✓" in await club.says(club.red, "battle end")
    assert not any(club.pings)


async def test_a_rematch_swaps_colours_and_needs_the_opponent(club):
    await club.begin(APART)
    await club.concede(club.blue)
    ending = club.post
    assert "A rematch is for" in said(await club.spectator.click(ending, label="Rematch"))
    await club.blue.click(ending, label="Rematch")
    assert labels(club.post) == ["Accept", "My armies", "Call it off"]
    await club.red.click(club.post, label="Accept")
    session = await club.session()
    assert session.versus == "bob (Red) against ann (Blue)"
    assert [seat.army.name for seat in session.seats.values()] == [ARMIES[1], ARMIES[0]]


async def test_a_challenger_with_no_army_is_pinged_when_it_is_accepted(club):
    await club.slash(club.red, "battle start")
    await club.blue.click(club.post, label="Accept")
    assert club.pings == [[], [club.red.id]]


async def test_a_rematch_begins_when_both_press_it(club):
    await club.begin(APART)
    await club.concede(club.blue)
    ending = club.post
    for member in (club.blue, club.red):
        assert "✓" in said(await member.click(ending, label="Rematch"))
    assert (await club.session()).game.status is Status.PLAYING


async def test_both_players_are_added_to_a_new_thread(club):
    await club.slash(club.red, "battle start", opponent=club.blue, thread=True)
    added = {
        r.path.rpartition("/")[2] for r in club.env.http_requests if "thread-members" in r.path
    }
    assert added == {str(club.red.id), str(club.blue.id)}
