import runpy
from pathlib import Path

from tests.rules.brigades.armies.reedmarch import FILE

SCRIPT = Path(__file__).parents[4] / "scripts/count_published.py"


def test_the_script_counts_what_is_refereed_and_names_the_rest(tmp_path, capsys):
    (tmp_path / "reedmarch.json").write_text(FILE, "utf-8")
    runpy.run_path(str(SCRIPT))["main"](tmp_path)
    assert capsys.readouterr().out.splitlines()[:5] == [
        "Armies imported: 1",
        "Troop entries fully refereed: 8 of 9",
        "  Reedmarch: Mud Flinger (Mud Flinger: Attacks)",
        "Spells fully refereed: 1 of 2",
        "  Reedmarch: Call-on-the-Tide",
    ]
