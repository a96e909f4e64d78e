"""An event's table or bracket, as a picture with the same in text."""

from dataclasses import replace

from bot.events.loaded import LoadedEvent
from bot.messages import rankings
from bot.messages.events import sign_up, wording
from bot.messages.message import Button, Layout, Upload
from bot.messages.presses import ShowRound, ShowStandings
from bot.messages.text import MARKDOWN, escape
from rendering.bracket import MOST_COLUMNS, Box, Bracket, Column, draw_bracket
from rendering.ranking import RankedRow, Ranking
from rendering.sheet import drawable_name
from rules.competitions import knockout, standings
from rules.competitions.competition import Format
from rules.competitions.knockout import Fixture
from rules.core.text.words import number
from rules.play.report import Markup


def post(loaded: LoadedEvent, above: str = "", stage: str = "") -> Layout:
    """Show how an event stands. `above` replaces its title, and `stage` how far it has got."""
    event = loaded.event
    if not loaded.pairings:
        return sign_up.post(loaded)
    subtitle = f"{wording.kind(event)} · {stage or wording.stage(loaded)}"
    if not above:
        above = f"## {escape(event.name)}\n{escape(subtitle)}"
        if not stage and (champions := wording.champions(loaded)):
            above += f"\n{champions}"
    if event.trouble:
        above += f"\n⚠ {event.trouble}"
    write = _bracket if event.format is Format.KNOCKOUT else _table
    return replace(write(loaded, above, subtitle), rows=[buttons(event.id)])


def buttons(event_id: int, notice_id: int = 0) -> list[Button]:
    return [
        Button("Standings", ShowStandings(event_id, notice_id)),
        Button("Battles", ShowRound(event_id)),
    ]


def battles(loaded: LoadedEvent, round: int, above: str = "") -> Layout:
    """List a round's battles, with the results so far. Round 0 is the one that is being played."""
    event, last = loaded.event, loaded.competition.latest_round
    round = min(round, last) or (loaded.undecided[0].round if loaded.undecided else last)
    above = above or f"### {escape(event.name)}: {wording.round_name(event, round)}"
    lines, plain = (wording.round_lines(loaded, round, each) for each in (MARKDOWN, Markup()))
    paging = [Button("Standings", ShowStandings(event.id))]
    if round > 1:
        paging.append(Button("Round before", ShowRound(event.id, round - 1)))
    if round < last:
        paging.append(Button("Round after", ShowRound(event.id, round + 1)))
    return replace(rankings.illustrated(above, None, lines, plain), rows=[paging])


def _table(loaded: LoadedEvent, above: str, subtitle: str) -> Layout:
    competition = loaded.competition
    opposition = slice(0 if competition.all_play_all else 1)
    headings = ("Points", "W–D–L", *("Opp.",)[opposition], "Score")
    rows = [
        RankedRow(
            row.place,
            loaded.name_of(row.player),
            (
                str(row.points),
                f"{row.wins}–{row.draws}–{row.losses}",
                *(str(row.opposition),)[opposition],
                number(row.score, 2),
            ),
            faded=row.withdrawn,
            username=loaded.entrants[row.player].username,
        )
        for row in standings.table(competition)
    ]
    footnote = wording.tie_breaks(loaded)
    if competition.withdrawn:
        footnote += " Those struck out have withdrawn."
    return rankings.table(Ranking(loaded.event.name, subtitle, headings, rows), above, footnote)


def _bracket(loaded: LoadedEvent, above: str, subtitle: str) -> Layout:
    """A phone has room for only a few rounds, so the picture moves on as the event does."""
    event, rounds = loaded.event, knockout.bracket(loaded.competition)
    playing = loaded.undecided[0].round if loaded.undecided else len(rounds)
    first = max(min(playing - 2, len(rounds) - MOST_COLUMNS), 0)
    columns = [
        Column(wording.round_name(event, each[0].round), [_box(loaded, f) for f in each])
        for each in rounds[first : first + MOST_COLUMNS]
    ]
    lines, plain = (_every_round(loaded, each) for each in (MARKDOWN, Markup()))
    drawn = draw_bracket(Bracket(event.name, subtitle, columns))
    unlinked = _every_round(replace(loaded, channels={}), Markup())
    picture = Upload("bracket.png", drawn, " ".join([f"The bracket of {event.name}.", *unlinked]))
    return rankings.illustrated(above, picture, lines, plain, wording.tie_breaks(loaded))


def _box(loaded: LoadedEvent, fixture: Fixture) -> Box | None:
    """A bye in the first round is not drawn, which keeps the picture short."""
    if fixture.round == 1 and None in fixture.players:
        return None
    upper, lower = (
        None
        if each is None
        else drawable_name(loaded.name_of(each), loaded.entrants[each].username)
        for each in fixture.players
    )
    winner = None if fixture.winner is None else fixture.players.index(fixture.winner)
    return Box((upper, lower), fixture.settled, winner)


def _every_round(loaded: LoadedEvent, markup: Markup) -> list[str]:
    """The latest round comes first, since a long bracket may not all fit."""
    lines = []
    for round in range(loaded.competition.latest_round, 0, -1):
        lines.append(markup.heading(wording.round_name(loaded.event, round)))
        lines += wording.round_lines(loaded, round, markup)
    return lines
