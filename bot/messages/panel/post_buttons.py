"""The buttons under a public post, which lead into the panel or give an order in one tap."""

from dataclasses import replace

from bot.games.session import Session
from bot.messages.message import Button, Row, Style, rows_of
from bot.messages.panel import pickers
from bot.messages.presses import AcceptLine, GiveOrder, OpenPanel, PickUnit, PreviewEnding
from rules.core.game.answers import Decision

_MOST_UNITS = 24
"""With their rows and the rest of a post, these come to 39 of Discord's 40 components."""


def controls(session: Session, decision: Decision, panel: OpenPanel) -> list[Row]:
    """Everybody sees these, so none of them depends on a secret."""
    buttons = [Button("Orders", panel, Style.primary)]
    setting_up = not decision.moment.turn
    if setting_up and (decision.secret or decision.units):
        return [[*buttons, Button("Accept the automatic line", panel.to(AcceptLine))]]
    if not setting_up:
        buttons.append(Button("Plan", replace(panel, planning=True)))
    if decision.secret:
        return [buttons]

    own = replace(panel, side=decision.sides[0])
    if decision.reaction or setting_up:  # The answer is short, and it holds up the other player.
        options = session.battle.options(decision.sides[0])
        return [pickers.orders(options, own.to(GiveOrder), "Your answer…"), buttons]
    if len(session.ruleset.turns.phases) > 1:
        buttons.append(Button("End phase", own.to(PreviewEnding)))
    buttons.append(Button("End turn", own.to(PreviewEnding, of_turn=True)))
    units = decision.units[:_MOST_UNITS] if len(decision.units) > 1 else ()
    return [buttons, *rows_of([Button(unit, own.to(PickUnit, unit)) for unit in units])]
