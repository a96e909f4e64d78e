"""Every game's maps can be written as a file, and a file is refused unless it can be played on."""

import pytest

from rules.core.refusals import Refusal
from rules.play import map_files, map_trials
from rules.registry import FLAGSHIP

WOOD = '[[terrain]]\nkind = "forest"\noutline = [[8, 15], [16, 15], [16, 24]]\n'


def read(ruleset, text):
    return map_files.table_of(ruleset, map_files.parse(text.encode()))


def test_a_map_reads_back_as_it_was_written(ruleset):
    points = ruleset.armoury().default_points
    table = ruleset.armoury().maps(points)[0].model_copy(update={"name": 'Zoë’s "Ford"'})
    assert read(ruleset, map_files.write(ruleset, table)) == table
    assert map_trials.scene(ruleset, table, points).table == table


def test_a_map_with_no_room_for_an_army_is_refused(ruleset):
    if "building" not in ruleset.grounds:
        pytest.skip("Nothing in this game blocks a deployment.")
    table = ruleset.armoury().maps(ruleset.armoury().default_points)[0]
    for edge in 0, table.depth:
        corners = [[0, edge], [table.width, edge], [table.width, table.depth / 2]]
        outline = [*corners, [0, table.depth / 2]]
        with pytest.raises(Refusal, match="cannot deploy on Walled"):
            read(ruleset, f'name = "Walled"\n[[terrain]]\nkind = "building"\noutline = {outline}')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("width = 10", "table is 60 wide and 40 deep"),
        ("objectives = [[1, 1]]", "has 3, and this has 1"),
        ("objectives = [[1, 1], [2, 2], [99, 1]]", "99,1 is off the table"),
        (WOOD + WOOD.replace("forest", "marsh"), "Terrain 2: Regiments has no rule for marsh"),
        (WOOD.replace("[8, 15], [16, 15], [16, 24]", "[70, 1], [80, 1], [80, 9]"), "off the table"),
        (WOOD.replace("[16, 24]", "[8, 24], [16, 24]"), "not cross itself"),
        (WOOD * 31, "30"),
        (
            WOOD.replace("[16, 15]", ", ".join(f"[{x}, 15]" for x in range(9, 30))) * 14,
            "322 corners",
        ),
        ("#" * 40_000, "32 KB"),
    ],
    ids=range(9),
)
def test_a_faulty_map_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(FLAGSHIP, f'name = "Ford"\n{text}')
