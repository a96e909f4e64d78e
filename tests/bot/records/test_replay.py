"""`/battle replay`: the animation, and the account that comes with it."""

import io
from dataclasses import replace

from PIL import Image, ImageChops, ImageStat

from rendering.animation import draw_animation, spaced
from rendering.board import draw_board
from rules.core.chance.events import Destroyed, Roll, Wounded
from rules.core.game.answers import UnitLine
from rules.core.sides import Side
from rules.play import chronicle
from rules.play.chronicle import Episode
from rules.registry import FLAGSHIP
from tests.support.club import said, unit
from tests.support.played_battle import attached, shoot_undo_and_concede

ROSTER = [
    UnitLine("R1", Side.RED, "Pikes", "", alive=True),
    UnitLine("B1", Side.BLUE, "Wolves", "", alive=False),
    UnitLine("B2", Side.BLUE, "Bears", "", alive=True),
]


def scene(y=5):
    return FLAGSHIP.scene(
        FLAGSHIP.position({"unit": [unit("R1", 20, y), unit("B1", 40, 35)]}), None
    )


def roll(unit, result, expected, **more):
    fields = {"purpose": "", "dice": (1,) * 10, "text": "", "expected": expected}
    return Roll(unit=unit, result=result, **fields, **more)


def test_the_account_gives_each_turn_the_orders_that_were_given_in_it():
    wound = Wounded(unit="R1", wounds=2, slain=0, text="")
    fall = Destroyed(unit="B1", models=1, text="")
    told = [
        Episode(events, f"Turn {turn}", {Side.RED: score, Side.BLUE: 0})
        for events, turn, score in (((), 1, 0), ((), 2, 0), ((wound,), 2, 0), ((fall,), 3, 50))
    ]
    assert chronicle.turn_by_turn(told, ROSTER) == [
        ("Turn 1", "Nobody was hurt."),
        ("Turn 2", "Red took 2 wounds. Blue lost B1 Wolves. Score: Red 50, Blue 0."),
    ]


async def test_a_replay_is_posted_and_leaves_out_what_was_undone(club):
    await shoot_undo_and_concede(club)
    result = await club.slash(club.spectator, "battle replay")
    assert not result.response.ephemeral
    assert Image.open(io.BytesIO(await attached(result))).n_frames >= 3

    events = [event for entry in await club.log() if not entry.undone for event in entry.events]
    (shot,) = (event for event in events if event.event == "roll" and event.unit == "R1")
    assert "Red wins: Blue concedes." in said(result)
    assert f"on {len(shot.dice)} dice" in said(result)


async def test_a_replay_during_deployment_shows_nobody_the_placements(club):
    await club.begin()
    before = await attached(await club.slash(club.blue, "battle replay"))
    await club.order(club.red, "auto deploy")
    assert await attached(await club.slash(club.red, "battle replay")) == before


def test_a_film_drops_frames_to_fit_and_still_ends_on_the_last_board():
    scenes = [scene(y) for y in range(5, 25, 3)]
    whole = draw_animation([scenes[0], *scenes], 10**7)
    assert Image.open(io.BytesIO(whole)).n_frames == len(scenes)

    short = draw_animation(scenes, len(whole) - 1)
    film = Image.open(io.BytesIO(short))
    assert len(short) < len(whole)
    assert 2 <= film.n_frames < len(scenes)
    film.seek(film.n_frames - 1)

    def error(of):
        board = Image.open(io.BytesIO(draw_board(replace(of, cropped=False))))
        board = board.convert("RGB").resize(film.size)
        return sum(ImageStat.Stat(ImageChops.difference(board, film.convert("RGB"))).rms)

    assert min(scenes, key=error) is scenes[-1]
    assert draw_animation(scenes[:2], 1000) is None


def test_frames_are_spread_from_the_first_to_the_last():
    assert spaced(range(101), 5) == [0, 25, 50, 75, 100]


def test_luck_and_losses_are_counted_for_the_right_side():
    events = (
        roll("R1", 10, 5.0),
        roll("R1", 2, 2.5),
        roll("R1", 4, 7.0, summed=True, target=8),  # Low is good for a test of nerve.
        roll("B1", 3, 5.0),
        roll("B2", 4, 7.0, summed=True, target=8, reach=True),
        roll("", 6, None),
        Wounded(unit="B1", wounds=7, slain=7, text=""),
    )
    battle = [Episode(events, "Turn 1", {})]
    assert [chronicle.luck(battle, ROSTER, side) for side in Side] == [
        "Red rolled 12 successes on 20 dice, where the odds gave 7.5 (very lucky); "
        "1 total better than average and 0 worse.",
        "Blue rolled 3 successes on 10 dice, where the odds gave 5 (unlucky); "
        "0 totals better than average and 1 worse.",
    ]
    assert [chronicle.losses(battle, ROSTER, side) for side in Side] == [
        "Red took 0 wounds, and lost none of 1 unit.",
        "Blue took 7 wounds, and lost 1 of 2 units: B1 Wolves.",
    ]
