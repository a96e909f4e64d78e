"""The public post of a challenge, from its issue to its close."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.session import Session
from bot.messages.message import Button, Choice, Menu, Message, Row, Style
from bot.messages.presses import (
    Accept,
    CallOff,
    ChooseOwnArmy,
    ChooseReadyArmy,
    ListOwnArmies,
    Press,
)
from bot.messages.text import BADGES, escape, when
from db.games import Game, Seat, Status
from rules.core.armies.lists import ArmyList
from rules.core.text.words import count


def opening(session: Session) -> Message:
    """The post as it is first made, which pings a player who is challenged by name."""
    asked = (seat.user_id for seat in session.seats.values() if not seat.accepted)
    return replace(post(session), pings=tuple(filter(None, asked)))


def post(session: Session, closed_because: str = "") -> Message:
    game, terms, ruleset = session.game, session.game.terms, session.ruleset
    lines = [
        f"**A challenge: {ruleset.title}, {terms.points} {ruleset.armoury().currency}**",
        f"{ruleset.scenarios[terms.scenario]}. The field is {escape(terms.map)}.",
    ]
    if terms.deadline_hours:
        hours = count(terms.deadline_hours, "hour")
        lines.append(f"Each decision has a deadline of {hours}, after which the late player holds.")
    lines += [_seat(seat, game) for seat in session.seats.values()]
    if game.status is not Status.CHALLENGE:
        closing = closed_because if game.status is Status.CANCELLED else "The battle has begun."
        return Message("\n".join([*lines, escape(closing)]))

    if game.amendments:
        lines.append("⚠ An army has been changed since this rematch was offered.")
    armies = "Armies stay secret until both are chosen."
    if game.rematch_of:
        armies = "It is a rematch, so a change of army needs the other player to accept."
    lines.append(f"-# {armies} Expires {when(game.expires_at or 0)}.")
    buttons = [
        Button("My armies", ListOwnArmies(game.id)),
        Button("Call it off", CallOff(game.id)),
    ]
    if not all(seat.accepted for seat in session.seats.values()):
        buttons.insert(0, Button("Accept", Accept(game.id, game.amendments), Style.success))
    rows: list[Row] = [buttons]
    if ready_made := ruleset.armoury().armies_of(terms.points):
        rows.append([_menu("Choose a ready-made army", ChooseReadyArmy(game.id), ready_made)])
    return Message("\n".join(lines), rows=rows)


def own_armies(session: Session, armies: Sequence[ArmyList]) -> Message:
    """For one player's eyes: the challenge itself is public."""
    points = session.game.terms.points
    size = session.ruleset.armoury().money(points)
    if not (fitting := [army for army in armies if army.points == points]):
        return Message(f"You have no army of {size} here. `/army new` builds one.")
    menu = _menu("Choose one of your armies", ChooseOwnArmy(session.game.id), fitting)
    return Message(f"Your armies of {size}. Only you can see them.", rows=[[menu]])


def _menu(placeholder: str, press: Press, armies: Sequence[ArmyList]) -> Menu:
    choices = (Choice(f"{army.name} ({army.faction})", army.name, army.about) for army in armies)
    return Menu(placeholder, press, tuple(choices))


def receipt(channel_id: int) -> str:
    return f"✓ The challenge is up in <#{channel_id}>."


def called_off(by: str | None) -> str:
    return f"{by} called it off." if by else "It was called off."


def army_wanted(user_id: int) -> Message:
    content = f"<@{user_id}>, your challenge is accepted. Choose your army, above."
    return Message(content, pings=(user_id,))


def amended(user_id: int) -> Message:
    content = f"<@{user_id}>, your opponent wants another army for the rematch. Answer above."
    return Message(content, pings=(user_id,))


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
