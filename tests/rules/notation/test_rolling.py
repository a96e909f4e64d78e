import pytest

from rules.core.chance.dice import ScriptedDice
from rules.core.refusals import Illegal, Malformed
from rules.notation import parse, roll


class NoMoreDice:
    def roll(self, sides=6):
        raise AssertionError("More dice were rolled than were scripted.")


def results(text, faces):
    """The results, having used exactly the faces given."""
    script = iter(map(int, faces.split()))
    dice = ScriptedDice(script, then=NoMoreDice())
    rolled = roll(parse(text), dice)
    with pytest.raises(AssertionError, match="More dice"):
        dice.roll(1000)
    return rolled.results


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2d6+1", "3 4", [8]),
        ("D6", "5", [5]),
        ("2D3", "3 2", [5]),
        ("d6+d3-1", "6 2", [7]),
        ("(2d6+1)*2", "3 4", [16]),
        ("1+2*d6-d3-1", "5 3", [7]),
        ("-d6", "2", [-2]),
        ("d%", "100", [100]),
        ("6d6 4+", "1 2 3 4 5 6", [3]),
        ("6d6>4", "1 2 3 4 5 6", [2]),
        ("6d6<=2", "1 2 3 4 5 6", [2]),
        ("6d6<2", "1 2 3 4 5 6", [1]),
        ("6d6=5", "1 2 3 5 5 6", [2]),
        ("(3d6 4+)*2", "4 5 1", [4]),
        ("3d6 r1", "1 2 1 1 6", [9]),
        ("3d6 r2", "1 2 3 6 5", [14]),
        ("3d6 reroll 2s", "1 2 3 6", [10]),
        ("3d6 4+ reroll misses", "1 4 3 5 2", [2]),
        ("3d6 4+ reroll successes", "1 4 6 5 2", [1]),
        ("2d6e6", "6 2 6", [14]),
        ("2d6e5", "5 6 1 2", [14]),
        ("3d6!", "6 6 1 6 2 3", [24]),
        ("d6!", "6 " * 11, [66]),
        ("2d6 4+ e6 r1", "1 6 6 1 4", [3]),
        ("4d6kh3", "1 5 3 6", [14]),
        ("2d6kl1", "5 2", [2]),
        ("2d6!kh1", "6 5 3", [9]),
        ("4d6kl2 4+", "6 4 1 5", [1]),
        ("d66", "3 5", [35]),
        ("d6/2", "3", [2]),
        ("2d6/2 round down + 1", "3 4", [4]),
        ("artillery; artillery die", "5 6", [10, 0]),
        ("2d66", "3 5 6 1", [35, 61]),
        ("scatter", "5", [0]),
        ("scatter 2d6", "4 11 3 3", [11, 6]),
        ("3 2d6", "1 2 3 4 5 6", [3, 7, 11]),
        ("2d6; d3", "6 6 2", [12, 2]),
        ("4d6 3+ > 4+ > save 5+", "3 4 6 2  4 5 1  5 4", [1]),
        ("2d6 3+ > 4+ > save 5+", "1 2", [0]),
        ("2d6 3+ r1 e6 > 4+ > save 5+ r1", "1 3 6 4  4 4 4  1 2 6 5", [1]),
        ("3d6 save 5+ > ward 6+", "1 2 5  6 3", [1]),
        ("3d6 save 5+ reroll fails", "1 2 5 6 3", [1]),
        ("3d6 save 7+", "6 6 6", [3]),
        ("2d6>=7; 2d6>=7", "3 4 3 3", [1, 0]),
        ("2d6 9+ reroll fails", "3 4 5 4", [1]),
        ("2d6 9+ reroll fails", "5 4", [1]),
        ("3d6kl2<=7", "6 3 4", [1]),
        ("d6+1 4+", "3", [1]),
        ("2d6 5+", "3 4", [0]),
        ("2d6 total 5+", "3 4", [1]),
    ],
)
def test_scripted_rolls(text, faces, expected):
    assert results(text, faces) == expected


SPELLINGS = {
    "2d6+1": ["2 d 6 + 1", "2\u00a0D6\u202f+1", "２ｄ６＋１", "٢d٦+١", "roll 2d6+1"],
    "d6*2-1": ["d6×2−1", "D6 x 2 – 1"],
    "20d6 4+": ["20D6 4 +", "20d6>=4", "20d6 t4", "20d6T4", "20d6 ≥ 4", "20d6 on 4s", "20d6>3"],
    "10d6<=2": ["10d6 ≤2", "10d6 2-", "10d6 2 or less"],
    "20d6 4+ r1": [
        "20d6 r1 4+",
        "20d6ro1t4",
        "20d6 4+ rr1",
        "20D6 4+ R1",
    ],
    "20d6 4+ reroll 1s": ["20d6 4+, re-roll ones", "20d6 rerolling 1’s 4+"],
    "2d20kh1 + 5": ["d20+5 advantage", "adv d20+5", "+d20+5", "2d20 with advantage + 5"],
    "3d6kl2": [
        "2d6 dis1",
        "2d6 disadvantage",
        "3d6 dh1",
        "3d6 discard the highest",
        "worst 2 of 3d6",
    ],
    "3d6 4+": ["3wh4+", "3 dice 4+"],
    "6d6 5+": ["sr6"],
    "4d10! 8+": ["4cod", "4d10 t8 ie10"],
    "5d6 e6 <=2": ["5d6 e tl2"],
    "4d6kh3": [
        "4d6dl1",
        "4d6d1",
        "4d6 d1",
        "4d6 drop lowest",
        "4d6k3",
        "4D6 KH 3",
        "4d6 keep highest 3",
    ],
    "20d6 e5 4+": ["20d6 e5+ 4+", "20d6 4+ e>=5"],
    "20d6 hit 3+": ["20d6 to hit 3+", "20d6 3+ to hit", "20d6 hitting on 3s", "20d6 hit on 3"],
    "20d6 3+ > 4+ > save 5+": [
        "20d6 3+>4+>SAVE5+",
        "20d6 3+ → 4+ → 5+ save",
        "20d6 3+ -> 4+ then 5++",
        "20d6 3+ 4+ save 5+",
        "20d6>=3 > t4 > sv 5+",
    ],
    "20d6 hit 3+ > wound 4+ > save 5+": [
        "20d6 hit 3+ wound 4+ save 5+",
        "20d6 3+ to hit 4+ to wound 5+ save",
    ],
    "2d6; 3d6": ["2d6 3d6", "2d6, 3d6", "2d6\n3d6", "2d6;3d6;"],
}


@pytest.mark.parametrize(
    ("usual", "other"), [(usual, other) for usual in SPELLINGS for other in SPELLINGS[usual]]
)
def test_other_spellings(usual, other):
    assert parse(other) == parse(usual)


@pytest.mark.parametrize(
    ("text", "notation", "comment"),
    [
        ("2d6 # 4+ > r1; *d6*", "2d6", "4+ > r1; *d6*"),
        ("2d6 Charge range", "2d6", "Charge range"),
        ("2d6 - rally, turn 3", "2d6", "rally, turn 3"),
        ("2d6 for R1", "2d6", "for R1"),
        ("2d6 for <@123>", "2d6", "for <@123>"),
        ("(Fireball) 8d6", "8d6", "Fireball"),
        ("2d6 artillery fire", "2d6", "artillery fire"),
        ("d6 wounds", "d6", "wounds"),
        ("2d6 kill the king!", "2d6", "kill the king!"),
        ("9d6 4+ hit the orcs", "9d6 4+", "hit the orcs"),
        ("9d6 4+ total hits", "9d6 4+", "total hits"),
        ("2d6 charge; d3 damage", "2d6; d3", "charge; damage"),
    ],
)
def test_comments(text, notation, comment):
    assert parse(text).rolls == parse(notation).rolls
    assert parse(text).comment == comment


@pytest.mark.parametrize(
    "notation",
    ["4+", "four+", "on 4s", ">=4", "t4", "r1", "reroll", "e6", "kh3", "+1", "-1", "d3", "x2"],
)
def test_notation_among_words_is_never_a_comment(notation):
    with pytest.raises(Malformed, match="“#”"):
        parse(f"20d6 bolters {notation} go")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "nothing to roll"),
        ("goblins", "no dice"),
        ("5, d6", "needs dice"),
        ("2d6 4+1", "two ways"),
        ("20d6 4+ -1", "two ways"),
        ("10d6+1 4+", "each die or for the total"),
        ("20d6 3+ 4+ 5+", "a save?"),
        ("20d6 3+ > 4", "“> 4”"),
        ("20d6 3+ >", "cannot read"),
        ("20d6 3+ > save", "needs a target"),
        ("20d6 3+ > 4+ r1 to hit", "comes first"),
        ("2d6+1 9+ > 4+", "count dice"),
        ("2d6 reroll misses", "needs a target"),
        ("2d6 r1 r2", "one re-roll"),
        ("2d6+1 r1", "right after their dice"),
        ("2d6 R1 charges B2", "a unit or a re-roll"),
        ("20d6 4", "cannot read"),
        ("20d6 3+ bolters > save", "cannot read"),
        ("20d6 4+, f1", "“f1”"),
        ("2d6+", "cannot read"),
        ("4d6km2", "“km2”"),
        ("sw8", "“sw8”"),
        ("p 3d6", "“private”"),
        ("d6 drop lowest", "drop 1 of 1"),
        ("d6²", "cannot read"),
        ("3x2d6", "three rolls"),
        ("(2d6", "bracket"),
    ],
)
def test_unclear_text_is_refused(text, says):
    with pytest.raises(Malformed) as refusal:
        parse(text)
    assert says in refusal.value.message


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("9999999d999999999", "1,000 dice"),
        ("1d1!", "never end"),
        ("1d6rr<7", "every face"),
        ("9" * 5000, "500"),
        ("(" * 400 + "d6" + ")" * 400, "500"),
        ("(" * 400 + "d6", "10 deep"),
        ("d6+" + "9" * 400, "too big"),
        ("1001d6", "1,000 dice"),
        ("0d6", "1,000 dice"),
        ("600d6+401d6", "1,000 dice"),
        ("d1001", "1,000 sides"),
        ("d0", "1,000 sides"),
        ("21 2d6", "21 rolls"),
        ("20 2d6; d6", "21 rolls"),
        ("d6 #" + "x" * 497, "501"),
        ("*".join(["d1000"] * 80), "1,000,000,000"),
        ("1000d6 2+! > 2+! > 2+!", "250,000"),
        ("9d6 2+" + " > 2+" * 6, "6 stages"),
        ("d6/0", "by 0"),
        ("d6" + "/2" * 200, "10 deep"),
        ("2d6k3", "keep 3 of 2"),
        ("20d6 7+", "off a d6"),
        ("2d6e7", "no such face"),
    ],
    ids=lambda value: value[:24],
)
def test_limits(text, says):
    with pytest.raises(Illegal) as refusal:
        parse(text)
    assert says in refusal.value.message
    assert len(refusal.value.message) < 150


@pytest.mark.parametrize("text", ["20 1000d1000! r1", "(" * 10 + "d6" + ")" * 10, "d6" + " " * 498])
def test_the_limits_themselves_are_allowed(text):
    assert parse(text).rolls
