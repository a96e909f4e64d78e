"""Turns an army list into sheets, and finds what is wrong with it (C51)."""

from rules.brigades.armies.armoury import BrigadesArmoury, sheet_of
from rules.brigades.profiles import Sheet
from rules.core.armies.lists import ArmyList
from rules.core.refusals import Illegal
from rules.core.table.terrain import Table


def sheets(army: ArmyList) -> list[Sheet]:
    return [sheet_of(recruit) for recruit in BrigadesArmoury.of(army).recruits(army)]


def faults(army: ArmyList, table: Table | None = None) -> list[Illegal]:
    """A legal army has room on any map, so the table changes nothing."""
    return BrigadesArmoury.of(army).faults(army)
