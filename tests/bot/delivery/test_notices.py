"""Turn notices by direct message."""

from tests.support.absence import MINUTE, direct_messages, late_orders
from tests.support.club import APART, HOUR


def close_dms(club, member):
    path = f"/channels/{member.user.dm_channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50007, times=None)
    return lambda: sum(r.path.endswith(path) for r in club.env.http_requests)


async def test_a_player_who_asks_is_told_once_of_each_turn_and_of_its_warning(club):
    await club.slash(club.blue, "settings", turn_dms=True)
    await club.begin(APART, deadline=4)
    await club.order(club.red, "R1 advance 1")
    await club.env.advance_time(2 * MINUTE)
    await club.restart()
    await club.env.advance_time(3 * HOUR)
    _, notice, warning = direct_messages(club.blue)
    assert "Your move" in notice
    assert f"/{club.guild.id}/{club.channel.id}" in notice
    assert "Your deadline is" in warning
    assert not direct_messages(club.red)


async def test_closed_direct_messages_are_tried_once_and_hold_nothing_up(club):
    await club.slash(club.blue, "settings", turn_dms=True)
    tries = close_dms(club, club.blue)
    await club.begin(APART, deadline=2)
    await club.order(club.red, "R1 advance 1")
    await club.env.advance_time(2 * HOUR + MINUTE)
    assert await late_orders(club)
    assert tries() == 2  # The first was the one that the setting sent.
    assert "could not send" in await club.says(club.blue, "settings", turn_dms=True)
    assert "no turn notices" in await club.says(club.blue, "settings")
