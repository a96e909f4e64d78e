"""The terms of a challenge in words, and the menus with which its challenger changes them."""

from collections.abc import Sequence

from bot.games.absence import MISSES
from bot.games.session import Session
from bot.games.term_menus import MENUS, TermMenu, on_offer
from bot.messages.message import Button, Choice, Menu, Message, Row, Style, rows_of
from bot.messages.presses import ChangeTerm, ChooseOpponent, InvitePerson, OpenTerms, Opponent
from bot.messages.text import escape
from db.games import Game, Status
from db.maps import OwnMap
from rules.core.sides import Side
from rules.core.text.words import count

OPPONENT = "opponent"
"""The page of terms shows the opponent under this name, though it is no field of `Terms`."""
_OPPONENTS = {
    Opponent.ANYONE: ("Against anyone", "Whoever presses Accept first"),
    Opponent.EASY: ("Against the computer: easy", "Good for a first battle"),
    Opponent.NORMAL: ("Against the computer: normal", ""),
    Opponent.PERSON: ("Against a person…", "Choose somebody on this server"),
    Opponent.MYSELF: ("Against myself", "You play both sides"),
}


def summary(session: Session) -> list[str]:
    terms, ruleset = session.game.terms, session.ruleset
    kind = "pairing" if session.game.paired_by else "challenge"
    lines = [
        f"**A {kind}: {ruleset.title}, {terms.points} {ruleset.armoury().currency}**",
        f"{ruleset.scenarios[terms.scenario]}. The field is {escape(terms.map)}.",
    ]
    if terms.turns:
        length = count(terms.turns, ruleset.turns.noun)
        lines.append(f"It lasts {length}, in place of the usual {ruleset.turns.count}.")
    if terms.deadline_hours:
        hours = count(terms.deadline_hours, "hour")
        lines.append(
            f"Each decision has a deadline of {hours}, after which the late player holds. "
            f"Missing {MISSES} running is a forfeit."
        )
    if terms.post_each_activation:
        lines.append("Every activation gets a post of its own.")
    return lines


def page(session: Session, term: str, own_maps: Sequence[OwnMap]) -> Message:
    """Make the challenger's private page, with a button for each term and the menu of one."""
    game = session.game
    if game.status is not Status.CHALLENGE:
        return Message("✓ The battle has begun.")
    titles = {OPPONENT: "Opponent", **{key: each.title for key, each in MENUS.items()}}
    buttons = [
        Button(title, OpenTerms(game.id, key), Style.primary if key == term else Style.secondary)
        for key, title in titles.items()
    ]
    menus: list[Row] = [[menu(game, MENUS[term], own_maps)]] if term in MENUS else []
    if term == OPPONENT:
        menus = [[opponent_menu(session)], [_people_menu(game)]]
    lines = [*summary(session), f"It is against {escape(session.seats[Side.BLUE].name)}."]
    lines.append("-# Tap a term to change it. Anybody who has accepted is then asked again.")
    return Message("\n".join(lines), rows=[*rows_of(buttons), *menus])


def invitation(game: Game) -> Message:
    return Message("Whom do you challenge?", rows=[[_people_menu(game)]])


def menu(game: Game, term: TermMenu, own_maps: Sequence[OwnMap] = ()) -> Menu:
    now = getattr(game.terms, term.field)
    values = on_offer(term, game.terms, own_maps)
    choices = (
        Choice(each.label, str(each.value), each.about, each.value == now) for each in values
    )
    return Menu(term.title, ChangeTerm(game.id, term.field), tuple(choices))


def opponent_menu(session: Session) -> Menu:
    """A named person is shown as the placeholder, so that another can still be picked."""
    blue = session.seats[Side.BLUE]
    now = None if blue.user_id else Opponent.ANYONE
    if session.is_solo:
        now = Opponent(blue.computer) if blue.computer else Opponent.MYSELF
    choices = (Choice(label, key, about, key is now) for key, (label, about) in _OPPONENTS.items())
    placeholder = "Opponent" if now else f"Against {blue.name}"
    return Menu(placeholder, ChooseOpponent(session.game.id), tuple(choices))


def _people_menu(game: Game) -> Menu:
    return Menu("Choose a person", InvitePerson(game.id), people=True)
