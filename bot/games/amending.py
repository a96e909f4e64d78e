"""Changes an open challenge, so that nobody is bound by terms that they did not accept."""

from dataclasses import replace

from bot.games.session import Actor, Session
from bot.games.term_menus import with_suitable_field
from bot.games.terms import OwnArmies, computers_army, find_army, game_of_army, suits
from db.games import Seat, Terms
from rules.core.refusals import Refusal
from rules.core.sides import Side


def require_challenger(session: Session, actor: Actor) -> None:
    if session.game.paired_by:
        raise Refusal("You were paired on these terms, so only your army is yours to choose.")
    if session.game.rematch_of:
        raise Refusal("A rematch keeps its terms. Call it off, and `/battle start` makes new ones.")
    if (challenger := session.seats[Side.RED]).user_id != actor.id:
        raise Refusal(f"Only {challenger.name}, who made the challenge, can change it.")


def set_terms(session: Session, actor: Actor, terms: Terms) -> None:
    """Change the terms, and drop any army that does not suit them."""
    before = session.game.terms
    if terms == before:
        return
    session.game.terms = terms
    for seat in session.seats.values():
        if seat.army and not (terms.ruleset == before.ruleset and suits(terms, seat.army)):
            seat.army = None
    settle(session)
    _offer_again(session, actor)


def set_opponent(session: Session, actor: Actor, seat: Seat) -> None:
    held = session.seats[Side.BLUE]
    if (seat.user_id, seat.computer) != (held.user_id, held.computer):
        session.seats[Side.BLUE] = replace(seat, game_id=session.game.id)
        settle(session)
        _offer_again(session, actor)


def set_army(session: Session, actor: Actor, name: str, own: OwnArmies) -> None:
    """Give a player an army. A challenger's own army brings its game and size with it."""
    seats = [session.seats[side] for side in session.sides_of(actor.id)]
    rematch = session.game.rematch_of is not None
    if not seats or not (seats[0].accepted or rematch):
        taken = all(seat.accepted for seat in session.seats.values())
        raise Refusal("You are not in this battle." if taken else "Press Accept first.")
    if own and army_sets_terms(session, actor.id):
        ruleset, army = game_of_army(name, own, session.game.terms.ruleset)
        terms = replace(session.game.terms, ruleset=ruleset, points=army.points)
        set_terms(session, actor, with_suitable_field(terms))

    seat = next((seat for seat in seats if not seat.army), seats[0])
    if seat.army and session.game.terms.fixed_armies:
        raise Refusal(f"{seat.army.name} is your army for the whole event.")
    before, seat.army = seat.army, find_army(session.game.terms, name, own)
    enemy = session.seats[seat.side.enemy]
    if rematch and before and before != seat.army:
        # A rematch was offered with the same armies, so this is a new offer.
        _offer_again(session, actor)
    elif enemy.computer and not rematch:
        enemy.army = computers_army(session.game.terms, seat)


def is_being_set_up(session: Session) -> bool:
    """Say whether the challenger has yet to choose an army, and no other person has accepted."""
    red, blue = session.seats[Side.RED], session.seats[Side.BLUE]
    settled = session.game.rematch_of or session.game.paired_by or red.army
    return not settled and (session.is_solo or not blue.accepted)


def army_sets_terms(session: Session, user_id: int) -> bool:
    return is_being_set_up(session) and session.seats[Side.RED].user_id == user_id


def settle(session: Session) -> None:
    """Work out what follows from the terms and the seats."""
    session.game.rated = not session.is_solo
    for seat in session.seats.values():
        if seat.computer and not seat.army:
            seat.army = computers_army(session.game.terms, session.seats[seat.side.enemy])


def _offer_again(session: Session, actor: Actor) -> None:
    """Outdate every Accept button, and take back the other player's acceptance."""
    session.game.amendments += 1
    for seat in session.seats.values():
        seat.accepted = seat.user_id == actor.id or bool(seat.computer)
