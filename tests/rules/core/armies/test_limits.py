"""The limits that entries and options put on a whole army."""

import re

import pytest

from rules.brigades.armies.armoury import BrigadesArmoury
from rules.core.armies.importers import list_text
from rules.core.refusals import Refusal


def entry(name, **keys):
    return {"name": name, "type": "infantry", "attacks": 3, "cost": 10, **keys}


def armoury(**changes):
    entries = {
        "Reeve": {"type": "general", "command": 9, "options": [{"name": "Rod", "cost": 5}]},
        "Bows": {"limit": "2 to 4"},
        "Guns": {"stands_in_for": "bows", "stand_ins": 1},
        "Slings": {"stands_in_for": "Bows"},
        "Ram": {"limit": 1, "counts_as": "Tower"},
        "Tower": {"limit": 1, "counts_as": "Ram"},
        "Relic": {"most": 1, "needs": ["Monks", "Litter"]},
        "Monks": {"not_with": "Ram"},
        "Ponies": {},
    } | changes
    entries["Reeve"]["options"][0]["only_with"] = "Litter"
    document = {
        "name": "Fenmen",
        "entry": [entry(name, **keys) for name, keys in entries.items()],
        "upgrade": [
            {"name": "Litter", "for": "Reeve", "text": "It sways.", "needs": "Guns"},
            {"name": "Pony", "for": "Reeve", "text": "It trots."},
            {"name": "Rod", "text": "It points."},
        ],
    }
    return BrigadesArmoury([BrigadesArmoury().pack_of(document)])


FENMEN = armoury()


def read(lines, points=1000):
    return list_text.read(FENMEN, f"Faction: Fenmen\nPoints: {points}\n" + lines.replace(";", "\n"))


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        ("Reeve;Bows;Guns", 1000),
        ("Reeve;2x Bows;2x Guns", 2000),
        ("Reeve;2x Slings", 1000),
        ("Reeve;4x Bows;Guns;Slings", 1000),
        ("Reeve;4x Bows;Ram;Tower", 2000),
        ("Reeve;2x Bows;Relic;Monks", 1000),
        ("Reeve, Litter, Rod;Bows;Guns;Relic", 1000),
    ],
)
def test_an_army_within_its_limits_is_legal(lines, points):
    assert read(lines, points).points == points


@pytest.mark.parametrize(
    ("lines", "points", "cause"),
    [
        ("Reeve;2x Guns", 1000, "Bows: the army takes 2 to 4, and this has 1. Up to 1 may be Guns"),
        ("Reeve;Bows;3x Guns", 2000, "this has 3. Up to 2 may be Guns. Any may be Slings."),
        ("Reeve;2x Bows;Ram;Tower", 1000, "Ram and Tower: the army takes up to 1, and this has 2"),
        ("Reeve;4x Bows;2x Relic;Monks", 2000, "Relic: the army takes up to 1, and this has 2"),
        ("Reeve;2x Bows;Relic", 1000, "Relic: the army must also take Monks or Litter"),
        ("Reeve, Litter;2x Bows", 1000, "Litter: the army must also take Guns"),
        ("Reeve;2x Bows;Monks;Ram", 1000, "Monks: the army cannot also take Ram"),
        ("Reeve, Rod;2x Bows", 1000, "Reeve takes Rod only with Litter"),
    ],
)
def test_a_broken_limit_is_named_once(lines, points, cause):
    with pytest.raises(Refusal, match=re.escape(cause)) as refused:
        read(lines, points)
    assert len(str(refused.value).splitlines()) == 1


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"needs": "Monsk"}, "Ram: There is no entry or option called “Monsk”"),
        ({"counts_as": "Ram"}, "The limits of Ram can name only other things"),
    ],
)
def test_a_limit_names_something_else_in_the_pack(keys, cause):
    with pytest.raises(Refusal, match=cause):
        armoury(Ram=keys)


def test_a_page_gives_every_limit():
    assert [*FENMEN.entry("Fenmen", "Guns").limits_in_words(" a thousand")] == [
        "Counts towards the minimum of Bows, up to 1 a thousand"
    ]


def test_an_option_under_its_unit_is_not_taken_for_the_entry_of_a_like_name():
    army = read("Reeve;  - Pony;2x Bows;Ponies")
    assert [(each.entry, each.options) for each in army.units[::3]] == [
        ("Reeve", ("Pony",)),
        ("Ponies", ()),
    ]
