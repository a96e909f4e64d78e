"""Whole events with seeded results, for every number of players."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations

import pytest

from rules.competitions import knockout, progress, standings
from rules.competitions.competition import Competition, Format, Manner, Verdict

SIZES = range(2, 65)
DECISIVE = [Verdict.RED, Verdict.BLUE]
PLAYED = [*DECISIVE * 3, Verdict.DRAW]


def play(format, size, rounds=None, verdicts=PLAYED, leaving=0.0, seed=0):
    """Play an event out, and check what must hold of every round in every format."""
    dice = random.Random(f"{format} {size} {seed}")
    event = Competition(format, size, progress.length(format, size, rounds))
    while new := progress.next_matches(event):
        seated = [player for match in new for player in match.players]
        assert len(seated) == len(set(seated))
        if not new[0].replay:
            assert set(progress.still_in(event)) <= set(seated)
        event = replace(event, matches=[*event.matches, *new])
        if any(match.verdict is None for match in new):
            assert not progress.next_matches(event)
        for match in new:
            if match.verdict is None:
                assert len(set(match.players) - event.withdrawn) == 2
                match.verdict = dice.choice(verdicts)
        if dice.random() < leaving:
            event = replace(event, withdrawn=event.withdrawn | {dice.randrange(size)})
    return event


def meetings(event):
    return Counter(frozenset(match.players) for match in event.matches)


def assert_colours_alternate(event, most_apart):
    colours = defaultdict(str)
    for match in event.matches:
        if match.manner is not Manner.UNPLAYED:
            colours[match.red] += "R"
            colours[match.blue] += "B"
    for had in colours.values():
        assert "RRR" not in had
        assert "BBB" not in had
        assert abs(had.count("R") - had.count("B")) <= most_apart


def test_in_a_league_everybody_meets_once_in_alternating_colours():
    for size in SIZES:
        event = play(Format.LEAGUE, size)
        byes = [{player} for player in range(size)] if size % 2 else []
        assert meetings(event) == Counter(map(frozenset, [*combinations(range(size), 2), *byes]))
        assert_colours_alternate(event, most_apart=1)


@pytest.mark.parametrize(("size", "rounds"), [(2, 2), (4, 6), (5, 10)])
def test_a_league_of_twice_the_length_has_return_battles_in_the_other_colours(size, rounds):
    matches = play(Format.LEAGUE, size, rounds).matches
    battles = [match.players for match in matches if match.blue is not None]
    assert len(set(battles)) == len(battles) == size * (size - 1)


def test_a_swiss_event_repeats_no_pairing_and_no_bye():
    for size in SIZES:
        event = play(Format.SWISS, size)
        assert event.latest_round == event.rounds
        assert set(meetings(event).values()) == {1}
        assert sum(m.blue is None for m in event.matches) == (event.rounds if size % 2 else 0)
        if size > 6:
            before_last = [match for match in event.matches if match.round < event.rounds]
            assert_colours_alternate(replace(event, matches=before_last), most_apart=2)


def test_a_swiss_event_of_too_many_rounds_plays_as_many_as_there_are_opponents():
    for size in range(2, 13):
        for seed in range(3):
            event = play(Format.SWISS, size, rounds=40, seed=seed)
            assert event.latest_round == event.rounds == size - 1 + size % 2
            assert set(meetings(event).values()) == {1}


@pytest.mark.parametrize("size", [8, 16, 32])
def test_swiss_winners_meet_winners_until_one_is_left(size):
    event = play(Format.SWISS, size, verdicts=DECISIVE)
    assert [row.losses for row in standings.table(event)].count(0) == 1
    assert {frozenset({0, size // 2}), frozenset({1, size // 2 + 1})} <= meetings(event).keys()


def test_the_swiss_bye_goes_to_the_lowest_player_who_has_had_none():
    event = play(Format.SWISS, 9)
    had = set()
    for bye in (match for match in event.matches if match.blue is None):
        before = replace(event, matches=[m for m in event.matches if m.round < bye.round])
        assert bye.red == [r.player for r in standings.table(before) if r.player not in had][-1]
        had.add(bye.red)


def test_a_knockout_gives_its_byes_to_the_best_seeds_and_leaves_one_champion():
    for size in SIZES:
        event = play(Format.KNOCKOUT, size)
        byes = [match for match in event.matches if match.blue is None]
        assert sorted(match.red for match in byes) == list(range(2**event.rounds - size))
        assert sum(not match.replay for match in event.matches) - len(byes) == size - 1
        assert progress.champions(event) == progress.still_in(event)
        assert len(progress.champions(event)) == 1
        assert not knockout.outdated(event)


@pytest.mark.parametrize("format", Format)
def test_withdrawals_and_double_forfeits_never_stall_an_event_or_repeat_a_pairing(format):
    for size in (*range(2, 18), 33, 64):
        rounds = None if format is Format.KNOCKOUT else min(size - 1, 6)
        event = play(format, size, rounds, [*PLAYED, Verdict.BOTH_LOSE], leaving=0.6)
        assert not event.is_waiting
        first_games = Counter(frozenset(m.players) for m in event.matches if not m.replay)
        assert all(times == 1 for pair, times in first_games.items() if len(pair) == 2)
