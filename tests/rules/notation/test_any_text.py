"""Whatever is typed, the answer is a refusal or a reply that fits."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.chance.dice import LooseDice
from rules.core.refusals import Illegal, Refusal
from rules.notation import describe, odds, parse, roll

LIMIT = 1400
SCRAPS = (
    "d d6 2d6 20d6 d66 d% scatter 0 1 2 6 7 1000 999999 4+ 5++ 2- 1s + - * x ( ) ; , # > >= < = "
    "≥ → ! r r1 rr e e6 k kh kl dl adv /2 t reroll misses successes total on to hit wound "
    "save and ² ٣ İ _"
)
scraps = st.lists(st.sampled_from([*SCRAPS.split(), *[" "] * 20]), max_size=12).map("".join)
texts = st.one_of(
    st.text(max_size=30),
    st.builds(str.__add__, st.sampled_from(["", "2d6", "9d6 ", "(d6", "9d6 3+ "]), scraps),
)
ATTACK_SCRAPS = (
    "0 1 2 6 99 9999999 d3 d6+1 3+ 4+ 7+ 0+ 6s 1s 4++ +1 -1 x , / > ( attacks hits wounds "
    "models each "
    "hit wound save ward regen to on vs reroll crit lethal sustained dev anti torrent blast melta "
    "cover ap rend damage s4 t4 ws4 bs3 w2 q de tow kow opr aos kb rending hindered orks a no ² İ"
)
attacks = st.builds(
    lambda start, words: " ".join([start, *words]),
    st.sampled_from(["", "9 attacks", "9 shots 3+", "d6 attacks 3+ 4+", "9 attacks 3+ 4+ save 5+"]),
    st.lists(st.sampled_from(ATTACK_SCRAPS.split()), max_size=5),
)

modifiers = st.sampled_from(["", "r1", "e6", "!", "r2e5"])
dice = st.builds("{}d{}".format, st.sampled_from([2, 7, 40, 200]), st.sampled_from([6, 20, 1000]))
pools = st.builds("{}{}{}".format, dice, modifiers, st.sampled_from(["", "k2", "kl1"]))
sums = st.builds("{}{}{}".format, pools, st.sampled_from(["+", "-", "*0+"]), pools)
stages = st.lists(st.sampled_from([">4+", ">2+r1", ">3+e6", ">sv5+"]), max_size=3).map("".join)
chains = st.builds("{}{} 3+{}".format, dice, modifiers, stages)
rolls = st.one_of(pools, sums, chains, st.sampled_from(["d66", "scatter", "2d6 9+ rr fails"]))
requests = st.one_of(
    st.builds("{} {}".format, st.integers(1, 20), rolls),
    st.lists(rolls, min_size=1, max_size=20).map(";".join),
    st.lists(rolls, min_size=20, max_size=20).map(";".join),
)


def check_reply(request):
    rolled = roll(request, LooseDice(1))
    reply = describe(rolled, limit=LIMIT, markdown=True)
    assert len(reply) <= LIMIT
    assert not re.search(r"[*_~`|>#@\\\[]|^-", reply.replace("**", ""), re.MULTILINE)
    lines = [line.partition("= ")[2] for line in reply.splitlines()]
    shown = [total for line in lines for total in re.findall(r"\*\*(.+?)\*\*", line)]
    assert list(map(result_of, shown)) == rolled.results
    return rolled


def result_of(total):
    if total == "hit" or total.endswith(("passed", "failed")):
        return int(total.endswith("passed"))
    return int(total.split()[0].replace("−", "-"))


@settings(derandomize=True, deadline=None, max_examples=1500, database=None)
@given(st.one_of(texts, attacks))
def test_no_text_crashes(text):
    try:
        request = parse(text)
    except Refusal as refusal:
        assert len(refusal.message) < 250  # noqa: PT017
        return
    check_reply(request)
    with suppress(Illegal):
        for answer in odds(request):
            assert answer.distribution.at_least(answer.distribution.lowest) == pytest.approx(1)


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(requests)
def test_every_accepted_request_fits_and_keeps_its_totals(text):
    check_reply(parse(text))
