"""Tie-breaks, drawn knockout games and corrections, from results that are written out."""

from dataclasses import replace

from rules.competitions import progress, standings
from rules.competitions.competition import Competition, Format, Manner, Match, Verdict

RED, BLUE, DRAW, BOTH_LOSE = Verdict


def match(round, red, blue, verdict=RED, number=0, scores=(0, 0), **more):
    red_score, blue_score = scores
    more |= {"red_score": red_score, "blue_score": blue_score}
    return Match(round=round, number=number, red=red, blue=blue, verdict=verdict, **more)


def order(event):
    return [(row.place, row.player, row.points) for row in standings.table(event)]


def test_in_a_league_the_battle_between_two_who_are_level_comes_before_their_scores():
    results = [(1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)]
    matches = [match(1, *each, scores=(900 if each[0] == 0 else 1, 0)) for each in results]
    assert order(Competition(Format.LEAGUE, 4, 3, matches)) == [
        (1, 1, 6),
        (2, 0, 6),
        (3, 2, 3),
        (4, 3, 3),
    ]


def test_three_who_beat_each_other_are_parted_by_score_or_else_share_the_title():
    matches = [match(1, 0, 1), match(2, 1, 2), match(3, 2, 0), match(3, 1, None)]
    event = Competition(Format.LEAGUE, 3, 3, matches)
    assert order(event) == [(1, 0, 3), (1, 1, 3), (1, 2, 3)]
    assert progress.champions(event) == [0, 1, 2]
    matches[1].blue_score = 5
    assert progress.champions(event) == [2]


def test_in_a_swiss_event_a_bye_is_a_win_and_harder_opponents_break_a_tie():
    first = [match(1, 0, 1, scores=(900, 0)), match(1, 2, 3), match(1, 4, None)]
    second = [match(2, 0, 2, DRAW), match(2, 3, 4), match(2, 1, None, BOTH_LOSE)]
    event = Competition(Format.SWISS, 5, 2, first + second)
    assert order(event) == [(1, 2, 4), (2, 0, 4), (3, 3, 3), (4, 4, 3), (5, 1, 0)]


def test_the_two_leaders_meet_in_the_last_swiss_round_though_both_are_due_blue():
    first = [match(1, 0, 4), match(1, 1, 5), match(1, 2, 6), match(1, 3, 7)]
    second = [match(2, 0, 2), match(2, 1, 3), match(2, 4, 6), match(2, 5, 7)]
    for rounds, meet in ((3, True), (4, False)):
        third = progress.next_matches(Competition(Format.SWISS, 8, rounds, first + second))
        assert (set(third[0].players) == {0, 1}) is meet


def test_a_player_who_withdraws_comes_last_and_their_opponents_keep_their_points():
    matches = [match(1, 0, 1), match(2, 0, 2, DRAW)]
    event = Competition(Format.LEAGUE, 3, 3, matches, withdrawn=frozenset({0}))
    assert order(event) == [(1, 2, 1), (2, 1, 0), (3, 0, 4)]


def test_nobody_is_champion_of_an_event_in_which_nobody_has_a_point():
    assert not progress.champions(Competition(Format.LEAGUE, 2, 1, [match(1, 0, 1, BOTH_LOSE)]))


def test_only_two_forfeits_running_make_an_absentee():
    lost = {"verdict": BLUE, "manner": Manner.FORFEIT}
    bye = match(2, 0, None, manner=Manner.UNPLAYED)
    matches = [match(1, 0, 1, **lost), bye, match(3, 0, 2, **lost)]
    assert progress.absentees(Competition(Format.SWISS, 5, 4, matches)) == [0]
    matches[1] = match(2, 0, 3, BLUE)
    assert not progress.absentees(Competition(Format.SWISS, 5, 4, matches))


def test_a_drawn_knockout_game_goes_to_the_score_then_a_replay_and_then_the_seed():
    drawn = match(1, 0, 1, DRAW, scores=(40, 60))
    event = Competition(Format.KNOCKOUT, 2, 1, [drawn])
    assert (progress.next_matches(event), progress.champions(event)) == ([], [1])
    drawn.red_score = 60
    (replay,) = progress.next_matches(event)
    assert (replay.replay, replay.players) == (True, (1, 0))
    replay.verdict = DRAW
    event = replace(event, matches=[drawn, replay])
    assert (progress.next_matches(event), progress.champions(event)) == ([], [0])


def test_when_both_have_gone_their_next_opponent_has_a_bye_and_a_final_may_have_no_winner():
    semis = [match(1, 0, 3, BOTH_LOSE), match(1, 1, 2, number=1)]
    (final,) = progress.next_matches(Competition(Format.KNOCKOUT, 4, 2, semis))
    assert (final.players, final.winner) == ((1,), 1)
    semis[1].verdict = BOTH_LOSE
    event = Competition(Format.KNOCKOUT, 4, 2, semis)
    assert (progress.next_matches(event), progress.champions(event)) == ([], [])


def test_a_correction_undoes_only_the_matches_that_followed_from_the_wrong_result():
    first = [match(1, *pair, number=n) for n, pair in enumerate([(0, 7), (3, 4), (1, 6), (2, 5)])]
    semis, final = [match(2, 0, 3), match(2, 1, 2, number=1)], match(3, 0, 1, None)
    event = Competition(Format.KNOCKOUT, 8, 3, [*first, *semis, final])
    assert not progress.outdated(event)
    first[1].verdict = BLUE
    assert progress.outdated(event) == [semis[0], final]
    (again,) = progress.next_matches(replace(event, matches=[*first, semis[1]]))
    assert (again.round, set(again.players)) == (2, {0, 4})
