"""Nothing on offer is refused: every control of the panel and the plan sheet leads somewhere."""

import random

import pytest

from bot.games.battle_cache import CachedBattle
from bot.games.session import Session
from bot.messages.message import Button
from bot.messages.panel import group, post_buttons, preview, turn
from bot.messages.panel.panel import Panel
from bot.messages.presses import (
    ConfirmOrder,
    DraftOrder,
    OpenPanel,
    PickGroup,
    PickUnit,
    PreviewOrder,
)
from db.games import Game, Seat, Status, Terms
from rules.core.chance.dice import LooseDice
from rules.core.orders.grammar import MAX_STEPS
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.play import plan_text, several
from rules.play.plans import Plan
from tests.support.battles import positions, states


def session_at(ruleset, state):
    game = Game(
        1, 1, Terms(ruleset.key, ruleset.armoury().default_points, "", ""), b"seed", rated=False
    )
    game.status, game.revision = Status.PLAYING, 1
    seats = {side: Seat(side, number, side.label, True) for number, side in enumerate(Side, 1)}
    return Session(game, seats, CachedBattle(ruleset, state))


def presses(page):
    """List every press that a page's controls can send."""
    for control in (control for row in page.rows for control in row):
        picks = [()] if isinstance(control, Button) else [[c.value] for c in control.choices]
        yield from map(page.id_of(control).press, picks)


def orders_in(found, kind):
    return [press.order for press in found if isinstance(press, kind)]


def walk(panel, page, luck, depth=0):
    """Press some of a page's controls, and return how many orders could then be confirmed."""
    ruleset, state, confirmed = panel.session.ruleset, panel.session.state, 0
    found = list(presses(page))
    assert len(found) == len(set(found))
    assert None not in found
    for text in orders_in(found, ConfirmOrder | DraftOrder):
        if panel.planning:
            plan_text.extend(ruleset, state, panel.side, Plan(), text)
        else:
            first, _ = several.begin(ruleset, state, panel.side, text, Plan())
            ruleset.apply(state, panel.side, first, LooseDice(0))
        confirmed += 1
    orders = orders_in(found, PreviewOrder)
    for order in orders if depth == 0 else luck.sample(orders, min(len(orders), 3 - depth)):
        confirmed += walk(panel, preview.page(panel, order), luck, max(depth + 1, 2))
    if depth == 0 and (units := [press.unit for press in found if isinstance(press, PickUnit)]):
        confirmed += walk(panel, turn.unit(panel, luck.choice(units)), luck, 1)
    groups = [press for press in found if isinstance(press, PickGroup)]
    if groups and depth <= 1 and luck.random() < 0.7:
        press = luck.choice(groups)
        confirmed += walk(panel, group.picker(panel, press.units.split(), press.by), luck, 1)
    return confirmed


def test_every_control_works_from_deployment_to_the_last_order(ruleset):
    luck, confirmed = random.Random(1), {False: 0, True: 0}
    for state in [*(each[0] for each in positions(ruleset, 1)), states(ruleset)[-2]]:
        session = session_at(ruleset, state)
        acting = session.decision.sides[0]
        for side, planning in ((acting, False), (luck.choice(list(Side)), True)):
            panel = Panel(session, side, planning)
            confirmed[planning] += walk(panel, turn.opening(panel), luck)
    assert all(confirmed.values())


def test_planning_is_not_offered_before_the_first_turn(ruleset):
    for state, decision, side in positions(ruleset, 1):
        session = session_at(ruleset, state)
        rows = post_buttons.controls(session, decision, OpenPanel(1, 1))
        rows += turn.opening(Panel(session, side, planning=False)).rows
        offered = any(control.press.planning for row in rows for control in row)
        assert offered == bool(decision.moment.turn)


def test_an_order_of_the_most_steps_can_be_previewed_if_it_can_be_given(ruleset):
    state, decision, side = next(e for e in positions(ruleset) if e[1].moment.turn and e[1].units)
    order = "; ".join([f"{decision.units[0]} hold"] + ["hold"] * (MAX_STEPS - 1))
    panel = Panel(session_at(ruleset, state), side, planning=False)
    if ruleset.allows(state, side, order):
        found = list(presses(preview.page(panel, order)))
        assert order in orders_in(found, ConfirmOrder)
        assert not orders_in(found, PreviewOrder)
    else:
        with pytest.raises(Refusal):
            preview.page(panel, order)
