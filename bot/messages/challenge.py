"""The public post of a challenge, from its issue to its close."""

from dataclasses import replace

from bot.games import army_time
from bot.games.amending import army_sets_terms, is_being_set_up
from bot.games.session import Session
from bot.games.term_menus import GAME, SIZE
from bot.games.terms import OwnArmies
from bot.messages import terms_page
from bot.messages.message import Button, Choice, Layout, Menu, Message, Row, Style
from bot.messages.presses import (
    Accept,
    CallOff,
    ChooseOwnArmy,
    ChooseReadyArmy,
    ListOwnArmies,
    OpenTerms,
)
from bot.messages.text import BADGES, date, escape, when
from db.games import Game, Pairer, Seat, Status, Terms
from rules.core.armies.lists import ArmyList
from rules.core.sides import Side
from rules.registry import RULESETS


def opening(session: Session) -> Message:
    """Make the first post, which pings a player who is challenged by name, or both of a pairing."""
    paired = {seat.user_id for seat in session.seats.values() if seat.user_id}
    return replace(post(session), pings=tuple(paired if session.game.paired_by else asked(session)))


def asked(session: Session) -> set[int]:
    """Give the people who are named in a challenge, and have yet to accept it."""
    return {seat.user_id for seat in session.seats.values() if seat.user_id and not seat.accepted}


def post(session: Session, closed_because: str = "") -> Message:
    game = session.game
    lines = terms_page.summary(session)
    lines += [_seat(seat, game) for seat in session.seats.values()]
    if game.status is not Status.CHALLENGE:
        closing = closed_because if game.status is Status.CANCELLED else "The battle has begun."
        return Layout("\n".join([*lines, escape(closing)]))

    if game.rematch_of and game.amendments:
        lines.append("⚠ An army has been changed since this rematch was offered.")
    if game.terms.fixed_armies:
        lines.append("**The first army that you choose is yours for the whole event.**")
    if game.paired_by:
        lines += army_to_build(game.terms)
    ends = min(army_time.ends(session))
    lines += [
        f"🏖 {seat.side.label} has until {date(own)}, because of a holiday."
        for seat in session.seats.values()
        if not seat.army and (own := army_time.ends_for(game, seat)) > (game.expires_at or 0)
    ]
    limit = "Whoever has not chosen one forfeits" if game.paired_by is Pairer.EVENT else "Expires"
    lines.append(f"-# {_advice(session)} {limit} {when(ends)}.")
    return Layout("\n".join(lines), rows=_rows(session))


def army_to_build(terms: Terms) -> list[str]:
    """Warn those who did not choose the size, if they cannot just pick an army from a menu."""
    if RULESETS[terms.ruleset].armoury().armies_of(terms.points):
        return []
    command = f"/army new ruleset: {terms.ruleset} points: {terms.points}"
    return [f"⚠ No ready-made army is this size, so you need your own. `{command}` builds one."]


def _advice(session: Session) -> str:
    if session.game.rematch_of:
        return "It is a rematch, so a change of army needs the other player to accept."
    if session.is_solo:
        return "The battle begins once both armies are chosen."
    return "Armies stay secret until both are chosen."


def _rows(session: Session) -> list[Row]:
    """The main terms have menus on the post until the challenger's army settles them."""
    game, rows = session.game, list[Row]()
    if is_being_set_up(session) or not session.seats[Side.BLUE].user_id:
        rows.append([terms_page.opponent_menu(session)])
    if is_being_set_up(session):
        menus = (terms_page.menu(game, term) for term in (GAME, SIZE))
        rows += [[menu] for menu in menus if len(menu.choices) > 1]
    if ready_made := session.ruleset.armoury().armies_of(game.terms.points):
        choices = (_choice(army, army.about) for army in ready_made)
        rows.append([Menu(_army_prompt(session), ChooseReadyArmy(game.id), tuple(choices))])
    buttons = [Button("My armies", ListOwnArmies(game.id))]
    if not (game.rematch_of or game.paired_by):
        buttons.append(Button("Terms", OpenTerms(game.id)))
    if game.paired_by is not Pairer.EVENT:
        buttons.append(Button("Call it off", CallOff(game.id)))
    if not all(seat.accepted for seat in session.seats.values()):
        buttons.insert(0, Button("Accept", Accept(game.id, game.amendments), Style.success))
    return [*rows, buttons]


def _army_prompt(session: Session) -> str:
    red, blue = session.seats[Side.RED], session.seats[Side.BLUE]
    if red.user_id == blue.user_id and not session.game.rematch_of:
        return f"Choose {(blue if red.army else red).side.label}'s army"
    return "Choose a ready-made army"


def own_armies(session: Session, user_id: int, own: OwnArmies) -> Message:
    """List a player's own armies in private, since the challenge itself is public."""
    terms, any_game = session.game.terms, army_sets_terms(session, user_id)
    choices = tuple(
        _choice(army, f"{RULESETS[key].title}, {RULESETS[key].armoury().money(army.points)}")
        for key, armies in own.items()
        for army in armies
        if any_game or (key, army.points) == (terms.ruleset, terms.points)
    )
    size = session.ruleset.armoury().money(terms.points)
    kind = "" if any_game else f" of {size} for {session.ruleset.title}"
    if not choices:
        return Message(f"You have no army{kind} here. `/army new` builds one.")
    note = "Your choice sets the game and size." if any_game else "Only you can see them."
    menu = Menu("Choose one of your armies", ChooseOwnArmy(session.game.id), choices)
    return Message(f"Your armies{kind}. {note}", rows=[[menu]])


def _choice(army: ArmyList, about: str) -> Choice:
    return Choice(f"{army.name} ({army.faction})", army.name, about)


def receipt(channel_id: int) -> str:
    return f"✓ The challenge is up in <#{channel_id}>."


def called_off(by: str | None) -> str:
    return f"{by} called it off." if by else "It was called off."


def army_wanted(user_id: int) -> Message:
    content = f"<@{user_id}>, your challenge is accepted. Choose your army, above."
    return Message(content, pings=(user_id,))


def answer_wanted(session: Session, user_id: int) -> Message:
    if session.game.rematch_of:
        news = "your opponent wants another army for the rematch"
    else:
        news = (
            f"{escape(session.seats[Side.RED].name)} challenges you on the terms as they now stand"
        )
    return Message(f"<@{user_id}>, {news}. Answer above.", pings=(user_id,))


def _seat(seat: Seat, game: Game) -> str:
    who = f"<@{seat.user_id}>" if seat.user_id else "anyone"
    who += f" ({seat.computer})" if seat.computer else ""
    stage = "army chosen" if seat.army else "choosing an army"
    stage = stage if seat.accepted else "yet to accept"
    if game.rematch_of and seat.army:
        stage = f"with {escape(seat.army.name)} ({escape(seat.army.faction)})"
        stage += "" if seat.accepted else ", yet to accept"
    is_open = game.status is Status.CHALLENGE
    return f"{BADGES[seat.side]} {seat.side.label}: {who}" + (f", {stage}" if is_open else "")
