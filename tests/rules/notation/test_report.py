import pytest

from rules.core.chance.dice import LooseDice, ScriptedDice
from rules.notation import describe, parse, roll


def reply(text, faces, limit=1400, markdown=True):
    dice = ScriptedDice(map(int, faces.split()), then=LooseDice(1))
    return describe(roll(parse(text), dice), limit=limit, markdown=markdown).splitlines()


@pytest.mark.parametrize(
    ("text", "faces", "lines"),
    [
        ("d6", "4", ["d6", "= **4**"]),
        ("(2d6+1)*2", "3 4", ["(2d6 + 1) × 2", "4 3", "= **16**"]),
        ("d3-2d6", "1 2 6", ["d3 − 2d6, added up", "d3: 1", "2d6: 6 2", "= **−7**"]),
        ("d66", "2 5", ["d66, as tens and units", "tens 2, units 5", "= **25**"]),
        ("scatter", "1 3", ["scatter die", "= **3 o’clock →**"]),
        ("scatter", "6", ["scatter die", "= **hit**"]),
        ("2d6>=7", "2 6", ["2d6, needing a total of 7+", "6 2", "= **8: passed**"]),
        (
            "7d6>3",
            "1 6 4 3 6 1 5",
            ["7d6, counting dice that show 4 or more", "**6 6 5 4** · 3 1 1", "= **4 successes**"],
        ),
        (
            "80d6 4+ to hit",
            "6 1 1 4 " * 20,
            ["80d6, needing 4+ to hit", "**6s ×20, 4s ×20** · 1s ×40", "= **40 hits**"],
        ),
        (
            "2 3d6k2",
            "1 5 3 6 6 2",
            [
                "2 rolls of 3d6, keeping the highest 2, added up",
                "**5 3** · 1 = **8**",
                "**6 6** · 2 = **12**",
            ],
        ),
        (
            "3d6 3+ r1 e6 > save 5+",
            "1 6 2 4 5  5 2 1",
            [
                "3d6, re-rolling 1s once, exploding 6s once, needing 3+ → successes roll on, "
                "needing 5+ to save, counting failed saves",
                "3+: **6 5 4** · 2 → 3 successes",
                "↳ re-rolled 1 → 4",
                "↳ explosions added 5",
                "save on 5+: **5** · 2 1 → 2 unsaved",
                "= **2 unsaved**",
            ],
        ),
    ],
)
def test_replies(text, faces, lines):
    assert reply(text, faces) == lines


def test_plain_text_still_sets_successes_apart():
    assert reply("3d6 4+", "1 6 4", markdown=False)[1:] == ["6 4 · 1", "= 2 successes"]
    assert reply("3d6 4+", "1 2 3", markdown=False)[1] == "none · 3 2 1"


def test_the_cap_on_explosions_is_shown():
    assert reply("d6!", "6 " * 11)[2].endswith("(capped)")


def test_detail_gives_way_to_the_limit():
    faces = "6 " * 20 + "1 " * 20
    assert reply("20d6 3+ > 4+", faces, limit=140)[1] == "3+: **6s ×20** · none → 20 successes"
    assert reply("20d6 3+ > 4+", faces, limit=110)[1:3] == ["3+: 20 successes", "4+: 0 successes"]
    assert reply("20d6 3+ > 4+", faces, limit=80)[1:] == ["= **0 successes**"]


def test_twenty_long_readings_are_cut_and_keep_their_totals():
    text = ";".join(f"{dice}d6r1!2+>2+r1>sv6+r1" for dice in range(10, 30))
    rolled = roll(parse(text), LooseDice(1))
    lines = describe(rolled, limit=1400, markdown=True).splitlines()
    assert len("\n".join(lines)) <= 1400
    for dice, result, line in zip(range(10, 30), rolled.results, lines, strict=True):
        assert line.startswith(f"{dice}d6, re-rolling 1s once")
        assert line.endswith(f"… = **{result} unsaved**")
