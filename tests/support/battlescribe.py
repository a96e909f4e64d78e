"""Writes small BattleScribe files, about an army of our own invention."""

import io
import json
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring

_CHILDREN = {"selectionEntries": "selectionEntry", "categories": "category"}


def as_xml(document):
    """Write a document in New Recruit's JSON shape as BattleScribe's XML."""
    [(tag, keys)] = document.items()
    root = _filled(Element(tag, xmlns=f"http://example.org/{tag}Schema"), keys)
    return tostring(root, encoding="utf-8", xml_declaration=True)


def as_json(document):
    return json.dumps(document, indent=1).encode()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, raw in files.items():
            archive.writestr(name, raw)
    return packed.getvalue()


def _filled(element, keys):
    for key, value in keys.items():
        if isinstance(value, list):
            inner = SubElement(element, key)
            for each in value:
                _filled(SubElement(inner, _CHILDREN.get(key, key.removesuffix("s"))), each)
        elif key == "description":
            SubElement(element, key).text = value
        elif key == "$text":
            element.text = value
        else:
            element.set(key, str(value).lower() if isinstance(value, bool) else str(value))
    return element


def thing(name, cost=0, stats=None, rules=None, **more):
    """Make an entry of a catalogue, or a selection of a roster."""
    cells = [{"name": key, "$text": str(value)} for key, value in (stats or {}).items()]
    return {
        "id": name,
        "name": name,
        "type": "unit",
        "costs": [{"name": "pts", "typeId": "points", "value": cost}],
        "profiles": [{"name": name, "characteristics": cells}] if stats else [],
        "rules": [{"name": key, "description": text} for key, text in (rules or {}).items()],
        **more,
    }


def troops(kind="Infantry", attacks="3", armour="6+", size=3):
    return {"Type": kind, "Attacks": attacks, "Hits": 3, "Armour": armour, "Unit Size": size}


def character(kind, attack, command):
    return {"Type": kind, "Attack": attack, "Command": command}


def constraint(kind, value, scope="parent"):
    return {"id": kind + scope, "type": kind, "value": value, "scope": scope, "field": "selections"}


def for_each_1000(kind, value):
    """Give the keys with which a catalogue makes a limit grow with the army."""
    repeat = {"field": "points", "scope": "roster", "value": 1000, "childId": "any", "repeats": 1}
    growth = {"type": "increment", "field": f"{kind}roster", "value": value, "repeats": [repeat]}
    return {"constraints": [constraint(kind, 0, "roster")], "modifiers": [growth]}


def link(name, kind="selectionEntry"):
    return {"id": f"to {name}", "name": name, "targetId": name, "type": kind}


def catalogue(name, entries, **more):
    keys = {"id": name, "name": name, "gameSystemId": "tides", "selectionEntries": entries}
    return {"catalogue": keys | more}


def roster(army, selections, **more):
    force = {"name": "Main", "catalogueName": army, "selections": selections}
    return {"roster": {"name": "Low Tide", "gameSystemName": "Tides", "forces": [force]} | more}


MOUNT = {"Type": "Monstrous Mount", "Attack": "+2", "Terror": "Yes", "Flying": "Yes"}
SURF = {"Surf Born": "They wade where others drown."}
ROSTER = roster(
    "Eel Kings",
    [
        thing(
            "Tide Lord",
            125,
            character("General", "+2", 9),
            type="model",
            selections=[thing("Storm Heron", 80, MOUNT, type="upgrade")],
        ),
        thing("Eel Spears", 135, troops(), SURF, number=3),
        thing("Net Throwers", 55, troops(attacks="2/1", armour="0")),
    ],
    costLimits=[{"name": "pts", "value": 1000}],
)
