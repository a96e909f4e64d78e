"""Who may be brigaded with whom, who may order whom, and whom a character may join."""

from collections.abc import Iterable, Sequence

from rules.brigades.special import traits
from rules.brigades.special.situation import Situation
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat, When
from rules.core.refusals import Illegal
from rules.core.text.words import listing

BRIGADE = 4


def facts(unit: Unit, brigade: Sequence[Unit]) -> list[When]:
    """List the conditions that hold for a unit because of those that share its order."""
    alike = sum(other.name == unit.name for other in brigade)
    alone = Situation(unit)
    escorts = sum(_among(other, alone.names_of(BuiltIn.ESCORT)) for other in brigade)
    escorted = escorts >= max(alone.values_of(BuiltIn.ESCORT), default=1)
    holding = {
        When.OWN_KIND: alike == len(brigade),
        When.NOT_OUTNUMBERED: 2 * alike >= len(brigade),
        When.ESCORTED: escorted,
        When.UNESCORTED: not escorted,
    }
    return [fact for fact, holds in holding.items() if holds]


def bar_to_brigade(units: Sequence[Unit]) -> Illegal | None:
    """Say why some units are too many for one brigade, or may not be in one together."""
    pushed = next((unit for unit in units if unit.has(BuiltIn.PUSHED)), None)
    if pushed and not any(unit.is_infantry for unit in units):
        return Illegal(f"{pushed} moves only in a brigade with infantry to push it.", "C15")
    if len(units) == 1:
        return None
    members = {u.id: Situation(u, facts=facts(u, units) if u.rules else ()) for u in units}
    for unit in units:
        if why := _bar_for(unit, members[unit.id], [u for u in units if u is not unit]):
            return why
    most = min(each.value(Stat.BRIGADE, BRIGADE) for each in members.values())
    extras = [n for each in members.values() for n in each.values_of(BuiltIn.BRIGADE_EXTRA)[:1]]
    if len(units) - min(len(extras), max(extras, default=0)) > most:
        return Illegal(f"A brigade is at most {most} units; this has {len(units)}.", "C15")
    return None


def bar_to_order(character: Unit, unit: Unit) -> Illegal | None:
    if unit.has(BuiltIn.SELF_DRIVEN):
        return Illegal(f"{unit} moves by itself, and takes no orders.", "C13")
    if unit.has(BuiltIn.ORDERED_ONLY_BY):
        masters = Situation(unit).names_of(BuiltIn.ORDERED_ONLY_BY)
        if not _among(character, masters):
            return Illegal(f"{unit} takes orders only from {listing(masters, 'or')}.", "C13")
    rule = character.has(BuiltIn.NEVER_ORDERS)
    if rule and _among(unit, Situation(character).names_of(BuiltIn.NEVER_ORDERS)):
        return Illegal(f"{character} gives no orders to {unit} ({rule}).", "C13")
    return None


def bar_to_joining(character: Unit, host: Unit) -> Illegal | None:
    if rule := host.has(BuiltIn.NEVER_JOINED):
        return Illegal(f"No character can join {host} ({rule}).", traits.cited(rule, "C42"))
    for one, other, limit, welcome in (
        (host, character, BuiltIn.JOINED_ONLY_BY, True),
        (character, host, BuiltIn.JOINS_ONLY, True),
        (character, host, BuiltIn.NEVER_JOINS, False),
    ):
        names = Situation(one).names_of(limit) if one.has(limit) else ()
        if names and _among(other, names) != welcome:
            return Illegal(f"{one} {limit.shown.format(names=listing(names, 'or'))}.", "C42")
    return None


def _bar_for(unit: Unit, member: Situation, others: Sequence[Unit]) -> Illegal | None:
    if not unit.rules:
        return None
    if rule := member.has(BuiltIn.NEVER_BRIGADED):
        return Illegal(f"{unit} is never part of a brigade ({rule}).", traits.cited(rule, "C15"))
    wanted = member.names_of(BuiltIn.BRIGADED_ONLY_WITH)
    for other in others:
        if wanted and not _among(other, wanted):
            return Illegal(f"{unit} is brigaded only with {listing(wanted, 'or')}.", "C15")
        if _among(other, member.names_of(BuiltIn.NOT_BRIGADED_WITH)):
            rule = member.has(BuiltIn.NOT_BRIGADED_WITH)
            return Illegal(f"{unit} may not be brigaded with {other} ({rule}).", "C15")
    return None


def _among(unit: Unit, names: Iterable[str]) -> bool:
    return any(map(unit.is_a, names))
