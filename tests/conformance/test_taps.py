"""A turn takes few taps in every game. Each count starts at the public post."""

import pytest

from db.log import Source
from rules.core.game.answers import Action
from rules.core.sides import Side
from tests.support.club import labels, text_of

MOST_LINES, MOST_LETTERS = 11, 700
ACCEPT = "Accept the automatic line"


async def tap(club, first, *others):
    """Press a button on the post, and then some on the panel that it opens."""
    panel = (await club.red.click(club.post, label=first)).response
    for label in others:
        panel = next(iter((await club.red.click(panel, label=label)).followups), panel)
    return panel


async def own_orders(club):
    return [entry.order_text for entry in await club.log() if entry.source is Source.PLAYER]


async def set_up(club, ruleset, army):
    """Start a battle against the computer, and set up with one tap for each question."""
    await club.slash(club.red, "battle start", ruleset=ruleset.key, army=army.name, level="easy")
    taps = []
    while not (await club.session()).decision.moment.turn:
        offered = labels(club.post)
        taps.append(ACCEPT if ACCEPT in offered else offered[0])
        await tap(club, taps[-1])
    assert len(taps) == len(set(taps))
    return (await club.session()).decision


@pytest.fixture
async def first_turn(club, ruleset):
    armoury = ruleset.armoury()
    return await set_up(club, ruleset, armoury.armies_of(armoury.default_points)[0])


async def test_a_unit_takes_three_taps_and_the_next_takes_two(club, first_turn):
    given = len(await own_orders(club))
    panel = await tap(club, "Orders", "1", "Confirm")
    assert len(await own_orders(club)) == given + 1
    assert text_of(panel).startswith("✓")
    assert len(text_of(panel).splitlines()) <= MOST_LINES
    assert len(text_of(panel)) <= MOST_LETTERS
    for label in ("1", "Confirm"):
        await club.red.click(panel, label=label)
    assert len(await own_orders(club)) == given + 2


async def test_a_unit_out_of_its_order_takes_three_taps(club, first_turn):
    unit = first_turn.units[2]
    await tap(club, unit, "1", "Confirm")
    assert (await own_orders(club))[-1].startswith(f"{unit} ")


async def test_every_unit_of_the_largest_army_has_a_button_on_the_post(club, ruleset):
    armoury = ruleset.armoury()
    army = max(armoury.armies_of(max(armoury.sizes)), key=lambda army: len(army.units))
    decision = await set_up(club, ruleset, army)
    assert set(decision.units) <= set(labels(club.post))


async def test_ending_a_phase_or_the_turn_takes_two_taps(club, ruleset, first_turn):
    if len(ruleset.turns.phases) > 1:
        await tap(club, "End phase", "Confirm")
        assert (await club.session()).decision.moment > first_turn.moment
    while (decision := (session := await club.session()).decision).reaction:
        await club.order(club.red, ruleset.late_order(session.state, Side.RED))
    await tap(club, "End turn", "Confirm")
    after = (await club.session()).decision
    assert after.reaction or after.moment.turn > decision.moment.turn


async def test_a_whole_turn_can_be_drafted_against_the_computer(club, first_turn):
    revision = await club.revision()
    panel = await tap(club, "Plan", first_turn.units[0], "1", "Add to draft", "1", "Add to draft")
    assert "not live" in text_of(panel)
    assert await club.revision() == revision
    drafted = [each.order for each in (await club.session()).seats[Side.RED].plan.draft]
    assert len(drafted) == 2
    await club.red.click(panel, label="Play the plan")
    played = [e.order_text for e in await club.log() if e.source is Source.PLAN]
    assert played[0] == drafted[0]
    assert not (await club.session()).seats[Side.RED].plan.draft


async def test_several_units_are_picked_by_tapping_and_move_together(club, ruleset, first_turn):
    if ruleset.turns.phase((await club.session()).state).action is Action.CHARGE:
        await tap(club, "End phase", "Confirm")
    state = (await club.session()).state
    pairs = ((u, ruleset.companions(state, Side.RED, [u])) for u in first_turn.units)
    if not (pair := next(((unit, others[0]) for unit, others in pairs if others), None)):
        pytest.skip("This game moves one unit at a time.")
    lead, other = pair
    panel = await tap(club, "Orders", "Army", lead)
    group = next(label for label in labels(panel) if label in ("Together", "Brigade"))
    for label in (group, other, f"✓ {other}", other):
        await club.red.click(panel, label=label)
    if commanders := ruleset.commanders(state, Side.RED, pair):
        by = commanders[-1].id
        await club.red.click(panel, label=next(x for x in labels(panel) if f"By {by} " in x))
    revision = await club.revision()
    for label in ("1", "Confirm"):
        await club.red.click(panel, label=label)
    entries = [e for e in await club.log() if e.revision > revision and e.side is Side.RED]
    # Where units alternate, the enemy's reply may stop the plan, which then names the order.
    stopped = (await club.session()).seats[Side.RED].plan.stopped or ""
    given = " ".join([*(entry.order_text for entry in entries), stopped.replace("`", "")]).split()
    assert {lead, other} <= set(given)
    assert not commanders or given[-2:] == ["by", by]
