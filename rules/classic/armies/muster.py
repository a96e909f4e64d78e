"""Turns a line of an army list into a unit."""

from rules.classic.armies.equipment import Equipment
from rules.classic.armies.factions import Entry
from rules.classic.mechanics.gear import Gear
from rules.classic.profiles import Profile
from rules.classic.special import built_in
from rules.classic.unit import Unit
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import Recruit
from rules.core.ranked import ranks
from rules.core.table.geometry import Point


def profile_of(recruit: Recruit[Entry]) -> Profile:
    """Give the profile of one entry as it is equipped, without any regiment that it leads."""
    not_gear = {*built_in.PRICES, *by_name(recruit.equipment)}
    profile = Profile(
        name=recruit.entry.name,
        stats=recruit.entry.stats,
        equipment=tuple(Gear(name.lower()) for name in recruit.gear if name not in not_gear),
        stated_save=recruit.entry.save,
        cost=recruit.own_cost / recruit.models,
        rules=recruit.rules,
    )
    for each in recruit.equipment:
        assert isinstance(each, Equipment)
        profile = each.fitted_to(profile)
    return profile


def unit_of(recruit: Recruit[Entry], id: str) -> Unit:
    """Make a unit that has yet to be placed. A character stands beside a single rank."""
    profile, troops = profile_of(recruit), recruit.attached or recruit
    if recruit.attached:
        profile = profile_of(troops).led_by(profile)
    models, width = sum(part.models for part in recruit.parts), troops.width or 1
    rows = ranks.rows(models, models if width >= troops.models else width)
    unit = Unit.muster(id, profile, tuple(rows), Point(0, 0))
    unit.deployed = False
    return unit
