"""Whom a battle stops for, and when their time starts to run."""

from bot.games.session import Session
from rules.core.game.answers import Decision
from rules.core.sides import Side


def same_sitting(before: Decision | None, after: Decision | None) -> bool:
    """Say whether a player who answered one decision would stay to answer the next.

    An answer given in the enemy's turn, or a deployment, does not run on into a turn of one's own.
    """
    if not (before and after) or before.secret or after.secret:
        return False
    same_turn = (before.sides, before.moment.turn) == (after.sides, after.moment.turn)
    return same_turn and (after.reaction or before.in_own_turn or not before.reaction)


def ask(
    session: Session, acted: Side | None, now: float
) -> tuple[tuple[Side, ...], tuple[int, ...]]:
    """Start the clock of each player whom the game stops for. Return them, and whom to ping.

    A clock that is already running starts afresh only for the side that `acted`.
    """
    asked, pinged = [], []
    decision = session.decision
    for side, seat in session.seats.items():
        if not decision or side not in decision.sides or seat.computer:
            seat.waiting_since, seat.notice_due = None, False
            continue
        order, plan = session.follow_plan(side, seat.plan)
        if order:  # The plan will give it in a moment.
            seat.waiting_since = None if side is acted else seat.waiting_since
            continue
        asked.append(side)
        seat.plan = plan
        if seat.waiting_since is None or (side is acted and not decision.secret):
            seat.waiting_since, seat.reminders, seat.reminded_at = now, 0, None
            seat.notice_due = seat.user_id != session.game.last_actor_id
            if seat.notice_due:
                pinged.append(seat.user_id)
    return tuple(asked), tuple(user for user in dict.fromkeys(pinged) if user)
