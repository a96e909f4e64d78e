"""The text that BattleScribe, New Recruit and Old World Builder export."""

import pytest

from rules.core.armies.importers import any_file
from rules.core.armies.importers.imported import File
from rules.core.refusals import Refusal
from rules.registry import RULESETS

ALL = [ruleset.armoury() for ruleset in RULESETS.values()]
SIGNED = 'Created with "Old World Builder"'
EXPORTS = {
    "battlescribe": """+++ Ford Guard [340pts] +++

++ Main Army (Marchwardens) [340pts] ++

+ Core [180pts] +

Levy [180pts]
. Categories: Core, Foot
. 20x Levy

+ Knights [160pts] +

Knights [160pts]
Selections: 5x Knight, 5x Barding [20pts]

++ Total: [340pts] ++

Created with BattleScribe (https://example.org)""",
    "new recruit": """Marchwardens - Ford Guard - [340 pts]

# ++ Main Force ++ [340 pts]
## Core [180 pts]
Levy [180 pts]:
• 20x Levy [9 pts]

## Engines and Horse [160 pts]
Knights [160 pts]:
• 4x Knight: Barding [4 pts]
• 1x Knight: Barding [4 pts]

Created with newrecruit.eu v37.6""",
    "old world builder": f"""===
Ford Guard [340 pts]
Tales: The Far Shore, Marchwardens, Open War
===

++ Core Units [180 pts] ++

20 Levy [180 pts]
Special Rules: Close Order, Horde

[Levy]\xa0M(4)\xa0WS(3)\xa0BS(3)\xa0S(3)\xa0T(3)\xa0W(1)\xa0I(3)\xa0A(1)\xa0Ld(7)

++ Special Units [160 pts] ++

5 Knights [160 pts]
- Barding

---
{SIGNED}

[https://example.org]""",
    "compact": f"""++ Core Units [180 pts] ++
20 Levy [180 pts]

++ Special Units [160 pts] ++
5 Knights [160 pts]
(Barding)

---
{SIGNED}

[https://example.org]""",
    "markdown": f"""## Ford Guard [340 pts]
Tales: The Far Shore, Marchwardens, Open War

### Core Units [180 pts]
- 20 Levy [180 pts]
### Special Units [160 pts]
- 5 Knights [160 pts]
 -# (Barding)
 - __Special Rules:__ *Swiftstride*

*{SIGNED}* - https://example.org""",
    "minimalist": f"""Ford Guard [340 pts]
Tales: The Far Shore, Marchwardens, Open War

20 Levy - 180
5 Knights, Barding - 160

---
{SIGNED}

[https://example.org]""",
}


def read(text):
    return any_file.read(ALL, File(text.encode()))


@pytest.mark.parametrize("form", EXPORTS)
def test_an_export_reads_as_the_typed_list(form):
    reading = read(EXPORTS[form]).reading
    assert reading.army.units == read("20 Levy\n5 Knights, Barding").reading.army.units
    assert reading.army.name == ("My Marchwardens" if form == "compact" else "Ford Guard")
    assert (reading.differences, reading.faults) == ([], [])


@pytest.mark.parametrize("form", EXPORTS)
def test_a_stray_unit_on_any_line_is_read_or_named(form):
    lines, clean = EXPORTS[form].split("\n"), read(EXPORTS[form]).reading.army
    for at, line in enumerate(lines):
        try:
            found = read("\n".join([*lines[:at], f"{line}, 7 Krakens", *lines[at + 1 :]]))
        except Refusal:
            continue
        said = " ".join(found.notes)
        assert found.reading.army != clean or "Krakens" in said or f" {at + 1}" in said, line


def test_a_heading_that_is_not_a_usual_one_is_named():
    assert (
        "“Engines and Horse [160 pts]”, is read as a heading"
        in read(EXPORTS["new recruit"]).notes[1]
    )


def test_the_sum_in_a_heading_is_checked():
    wrong = EXPORTS["compact"].replace("Units [160", "Units [150")
    assert read(wrong).reading.differences == [
        "Line 4: The list says 150, but here this section costs 160 points."
    ]


def test_an_export_of_a_faction_that_the_server_lacks_says_what_to_do():
    text = EXPORTS["compact"].replace("Levy", "Eel Guard").replace("Knights", "Crab Riders")
    with pytest.raises(Refusal, match=r"from “Old World Builder”, but no faction.*/faction import"):
        read(text)
