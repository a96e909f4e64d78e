"""The names that players give to units reach the battle, and can never change an order."""

import random
from dataclasses import replace

import pytest

from rules.core.armies import editing
from rules.core.armies.editing import Place
from rules.core.armies.importers import list_text
from rules.core.refusals import Refusal
from rules.core.sides import Side
from rules.core.text.allowed_names import unit_name
from rules.play.language import given_names, reading
from rules.play.self_play import random_setup
from tests.support.battles import offered, positions, smallest


def named(state, **names):
    state = state.copy()
    for id, name in names.items():
        state.units[id].given_names = ((state.units[id].name, name),)
    return state


def test_each_name_goes_through_a_list_to_its_own_unit(ruleset):
    setup = random_setup(ruleset, smallest(ruleset), random.Random(1))
    army, armoury = setup.armies[Side.RED], ruleset.armoury()
    entries = {f"Zoë's {chr(65 + n)}-Team": unit.entry for n, unit in enumerate(army.units)}
    for index, name in enumerate(entries):
        army = editing.name(army, Place(index), name)
    read = list_text.read(armoury, list_text.write(armoury, army))
    assert [unit.called for unit in read.units] == list(entries)
    first = next(iter(entries.values()))
    typed = f"Faction: {army.faction}\n{first} named “Old Guard”"
    assert list_text.study(armoury, typed).army.units[0].called == "Old Guard"

    start = ruleset.start(replace(setup, armies={**setup.armies, Side.RED: read}))
    assert "Zoë" not in str(start.events)
    state = ruleset.load(ruleset.save(start.state.copy()))
    for unit in state.army(Side.RED):
        ((_, name),) = unit.given_names
        assert entries.pop(name) in state.known_as(unit)
        assert name in ruleset.card(state, None, unit.id).title
        assert name in ruleset.views.line(state, None, unit).name
        assert given_names.with_ids(ruleset, state, Side.RED, name.upper()) == unit.id


def test_no_name_changes_an_order(ruleset):
    for state, decision, side in positions(ruleset, each_kind=1):
        own, enemy = state.army(side)[0], state.army(side.enemy)[0]
        orders = [option.text for option in offered(ruleset, state, decision, side, 1)][:3]
        orders += [option.text for option, _ in ruleset.standing(state, side)]
        for order in (*orders, f"{own.name} hold", "the rest hold", f"shoot {own.name[:3]}"):
            for name in order[-24:], *order.split(), f"{order.split()[0]} Grim":
                trap = named(state, **{enemy.id: name, own.id: name})
                assert given_names.with_ids(ruleset, trap, side, order) == order


def test_an_order_takes_a_name_and_is_logged_with_an_id(ruleset):
    state, decision, side = next(p for p in positions(ruleset) if p[1].moment.turn and p[1].units)
    unit, enemy = decision.units[0], state.army(side.enemy)[0].id
    order = ruleset.options(state, side, unit)[0].text
    state = named(state, **{unit: "Grim Reapers", enemy: "Grim"})
    for name in "the Grim Reapers", "reapers", "GRIM":
        assert reading.read(ruleset, state, side, order.replace(unit, name, 1)).text == order


@pytest.mark.parametrize(
    "name",
    ["x", "A" * 25, "B2", "Legion 5", "a; b", "@everyone", "**Bold**", "Men on Foot", "evil.com"],
)
def test_a_name_that_could_be_misread_is_refused(name):
    with pytest.raises(Refusal, match="name"):
        unit_name(name)
