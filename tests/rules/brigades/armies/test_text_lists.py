"""The lists that wm-selector prints, read against the pack that its army file made."""

import pytest

from rules.brigades.armies.armoury import BrigadesArmoury
from rules.core.armies.importers import list_text
from rules.core.refusals import Refusal
from tests.rules.brigades.armies.reedmarch import LIST, REEDMARCH, edited, imported


def reading(text):
    return imported(text, REEDMARCH).reading


def test_a_printed_list_is_the_army_that_was_built():
    read = reading(LIST)
    assert (read.army.name, read.army.points) == ("High Water", 1000)
    assert (read.faults, read.differences) == ([], [])
    assert [(each.entry, *each.options) for each in read.army.units] == [
        ("Eel Spears", "Banner of Shielding", "Dart Boys"),
        ("Eel Spears", "Dart Boys"),
        ("Reed Bows",),
        ("Peat Guns",),
        ("Bog Lumps Old & Young",),
        ("Reeve",),
        ("Hero", "Great Heron"),
        ("Hero", "Otter"),
        ("Mire Witch", "Wand of Power"),
    ]
    assert list_text.read(REEDMARCH, list_text.write(REEDMARCH, read.army)) == read.army


@pytest.mark.parametrize(
    "text",
    [
        " ".join(LIST.split()),
        f"```\n{LIST}```",
        LIST.replace(" - ", " – ").replace("\n", "\r\n\r\n"),
        LIST.rpartition("--------------------------------")[0],
    ],
)
def test_it_reads_the_same_as_people_paste_it(text):
    assert reading(text) == reading(LIST)


def test_a_choice_that_the_list_leaves_open_is_reported():
    (note,) = imported(edited("1 Otter (8)", "1 Sword of Fate (5)", LIST), REEDMARCH).notes
    assert note == "The list does not say who has Sword of Fate. I chose Hero with Great Heron."


def test_a_price_that_is_not_ours_is_reported():
    assert reading(edited("693 - 5", "700 - 5", edited("120 -", "127 -", LIST))).differences == [
        "1 Reeve: the list says 127, and we make it 120.",
        "The list comes to 700, and we make it 693.",
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("1 Reeve", "1 Reve", "1 Reve: There is no Reedmarch entry called “Reve”"),
        ("1 Otter", "1 Stoat", "There is no option for Hero called “Stoat”"),
        ("2 Dart Boys", "3 Dart Boys", "Only 2 of the list's units could take Dart Boys"),
        ("2 Hero", "200 Hero", "An army has at most"),
        ("5/3", "5/3 and a cannon", "I cannot read .* at the foot"),
        (" 95 - 2 Eel Spears\n", "", "Banner of Shielding: There is no unit above it"),
        ("Revolution", "Ancients", "That is for “Warmaster Ancients”"),
    ],
)
def test_a_faulty_list_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        reading(edited(old, new, LIST))


def test_a_list_whose_faction_is_missing_says_how_to_add_it():
    with pytest.raises(Refusal, match=r"no faction for “High Water Reedmarch”.*/faction import"):
        imported(LIST, BrigadesArmoury())
