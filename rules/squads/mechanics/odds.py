"""The exact chances of an attack, with any shot that meets it and any blow that comes back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.core.chance.distribution import Distribution
from rules.core.text.words import count, listing, number, percent
from rules.squads.mechanics import attacks
from rules.squads.mechanics.attacks import Attack, binomial
from rules.squads.unit import Unit

_NEGLIGIBLE = 0.005
_WORTH_TELLING = 0.25
"""A label gives a chance of destruction that is this high, in place of the chance of a token."""


class Losses(NamedTuple):
    wounds: Distribution
    shaken: float
    """This is the chance that the unit gains a Shaken token."""


_NONE = Losses(Distribution.certain(0), 0)


@dataclass(frozen=True)
class Outlook:
    """What an attack may do to both units, as they stood when it was made."""

    attack: Attack
    unit: Unit
    target: Unit

    @cached_property
    def dealt(self) -> Losses:
        if not self.attack.met_by:
            return _losses(self.attack)
        return _mixed((chance, rest.dealt if rest else _NONE) for chance, _, rest in self._charges)

    @cached_property
    def taken(self) -> Losses:
        if self.attack.met_by:
            return _mixed(
                (chance, _added(first, rest.taken) if rest else first)
                for chance, first, rest in self._charges
            )
        return _mixed(self._strikes_back()) if self._is_returned else _NONE

    def brief(self) -> str:
        """Give the odds in few enough words for a label, and then the attacker's own risk."""
        dealt = _on_average(self.dealt.wounds)
        dealt += _gravest(self.target, self.dealt, "to destroy it", "to shake it")
        if not (self.attack.met_by or self._is_returned):
            return dealt
        taken = number(self.taken.wounds.mean)
        taken += _gravest(self.unit, self.taken, "destroyed", "Shaken")
        return f"{dealt}; {'shot first, ' if self.attack.met_by else ''}you take {taken}"

    def lines(self) -> Iterator[str]:
        if shot := self.attack.met_by:
            yield f"{shot.unit} shoots first: {_rolls(shot)}."
            yield f"If that does nothing, {shot.target} has {_rolls(self.attack)}."
        else:
            yield f"{_rolls(self.attack)}."
        yield _in_words(self.target, self.dealt)
        if shot or self._is_returned:
            yield f"In {'all' if shot else 'return'}, {_in_words(self.unit, self.taken)}"

    @property
    def _is_returned(self) -> bool:
        return self.attack.how == "melee" and bool(self.target.melee)

    @cached_property
    def _charges(self) -> list[tuple[float, Losses, "Outlook | None"]]:
        """List what the shot at a charger could do, each with the fight that would follow it."""
        assert self.attack.met_by
        fights: dict[tuple[int, bool], Outlook | None] = {}
        found = []
        for (wounds, shakes), chance in _outcomes(self.attack.met_by).items():
            left = _after(self.unit, wounds, shakes)
            if (key := (left.models, shakes)) not in fights:
                blow = attacks.blow(left, self.target, charging=True) if left.models else None
                fights[key] = Outlook(blow, left, self.target) if blow else None
            found.append((chance, Losses(Distribution.certain(wounds), shakes), fights[key]))
        return found

    def _strikes_back(self) -> Iterator[tuple[float, Losses]]:
        """List how the target's survivors might strike back, which depends on the attack's hits."""
        pool, chances = self.target.pool, defaultdict[tuple[int, bool], float](float)
        for (wounds, shakes), chance in _outcomes(self.attack).items():
            chances[pool.slain(wounds), shakes] += chance
        for (slain, shakes), chance in chances.items():
            left, charged = _after(self.target, slain * pool.each, shakes), self.attack.is_charge
            reply = attacks.blow(left, self.unit, charged, back=True) if left.models else None
            yield chance, _losses(reply) if reply else _NONE


def _losses(attack: Attack) -> Losses:
    return Losses(attack.wounds, attack.chance_to_shake)


def _outcomes(attack: Attack) -> dict[tuple[int, bool], float]:
    """Give the chance of each number of wounds, with and without a new Shaken token."""
    outcomes: defaultdict[tuple[int, bool], float] = defaultdict(float)
    unsaved = 1 - attack.save.chance
    for hits, chance in attack.hits.items():
        shakes = attack.shakes(hits)
        for wounds, share in binomial(hits, unsaved).items():
            outcomes[wounds, shakes] += chance * share
    return outcomes


def _after(unit: Unit, wounds: int, shakes: bool) -> Unit:
    left = unit.copy()
    left.models -= unit.pool.slain(wounds)
    left.shaken |= shakes
    return left


def _added(first: Losses, then: Losses) -> Losses:
    """Add later losses to some that are certain."""
    wounds = then.wounds.map(lambda more: first.wounds.lowest + more)
    return Losses(wounds, max(first.shaken, then.shaken))


def _mixed(chances: Iterable[tuple[float, Losses]]) -> Losses:
    wounds, shaken = defaultdict[int, float](float), 0.0
    for chance, losses in chances:
        shaken += chance * losses.shaken
        for total, share in losses.wounds.items():
            wounds[total] += chance * share
    return Losses(Distribution(wounds), shaken)


def _rolls(attack: Attack) -> str:
    why = ", ".join(each.name for each in attack.hit.modifiers)
    saves = f"saved on {attack.save.target}+" if attack.save.target else "with no save"
    rerolls = attack.hit.reroll_failures, attack.save.reroll_failures, attack.save.reroll_successes
    if names := listing(dict.fromkeys(filter(None, rerolls))):
        saves += f", and re-rolls for {names}"
    dice, hitting = count(attack.dice, "die", "dice"), f"hitting on {attack.hit.target}+"
    return f"{dice} at {attack.target}, {hitting}{why and f' ({why})'}, {saves}"


def _on_average(wounds: Distribution) -> str:
    mean = number(wounds.mean)
    return "1 wound" if mean == "1" else f"{mean} wounds"


def _gravest(unit: Unit, losses: Losses, destroyed: str, shaken: str) -> str:
    """Give the chance that matters most to a unit, if any does, to follow its wounds."""
    if (slain := losses.wounds.at_least(unit.pool.left)) >= _WORTH_TELLING:
        return f", {percent(slain)} {destroyed}"
    return f", {percent(losses.shaken)} {shaken}" if losses.shaken >= _NEGLIGIBLE else ""


def _in_words(unit: Unit, losses: Losses) -> str:
    outcomes = {
        "loses a base": unit.pool.losses(losses.wounds).at_least(1) if unit.models > 1 else 0,
        "destroyed": losses.wounds.at_least(unit.pool.left),
        "Shaken": losses.shaken,
    }
    likely = "".join(f"; {what} {percent(p)}" for what, p in outcomes.items() if p >= _NEGLIGIBLE)
    return f"{unit.id} takes {_on_average(losses.wounds)} on average{likely}."
