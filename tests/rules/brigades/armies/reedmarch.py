"""An invented army in the form of wm-selector's files, and a list as that builder prints it."""

from pathlib import Path

from rules.brigades.armies.armoury import BrigadesArmoury
from rules.core.armies.importers import any_file
from rules.core.armies.importers.imported import File

FILE = Path(__file__).with_suffix(".json").read_text("utf-8")
LIST = Path(__file__).with_suffix(".txt").read_text("utf-8")


def imported(text, armoury=None, encoding="utf-8"):
    return any_file.read([armoury or BrigadesArmoury()], File(text.encode(encoding)))


def edited(old, new, text=FILE):
    assert old in text
    return text.replace(old, new)


def armoury_of(text):
    return BrigadesArmoury([imported(text).pack])


REEDMARCH = armoury_of(FILE)
