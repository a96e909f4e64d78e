"""Guns that roll for their shots, or that can go wrong. Each knows its own odds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from itertools import product
from typing import Any, ClassVar

from rules.brigades.battle import Referee
from rules.brigades.mechanics import one_die, rerolls
from rules.brigades.mechanics.fighting import casualties, strikes
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.chance.checks import FACES, Amount
from rules.core.chance.distribution import Distribution
from rules.core.chance.events import Attacked, Roll
from rules.core.special_rules.effects import Grant
from rules.core.special_rules.rule import Rule
from rules.core.text.words import count

D6, TWO_D6, NONE = Amount(1), Amount(2), Amount(0)
FLAMES = {
    1: (NONE, "it blows up, with no shot"),
    2: (Amount(2, plus=4), "it shoots 2D6+4 dice, and blows up"),
    3: (Amount(0, plus=6), "it shoots 6 dice, and only D6 from now on"),
    4: (NONE, "it does not shoot"),
    5: (Amount(0, plus=10), "it shoots 10 dice"),
    6: (Amount(1, plus=12), "it shoots D6+12 dice"),
}
"""Each double gives these shots."""
ROCKETS = {
    1: (NONE, "it blows up, with no shot"),
    2: (Amount(0, plus=1), "it shoots 1 die"),
    3: (Amount(0, plus=1), "it shoots 1 die"),
    4: (NONE, "D6 dice fall on the next unit in the line of fire"),
    5: (NONE, "D6 dice fall on the next unit in the line of fire"),
    6: (TWO_D6, "it shoots 2D6 dice"),
}
JAMS, BURSTS, BURST_HITS = 3, 4, 6
"""An organ gun jams on this many 1s, and bursts on more. A burst hits a charger this often."""
SHOCKS = 2
"""A gun that backfires is confused by this many 1s."""
CHOKED = Rule(name="choked", effects=(Grant(grant=BuiltIn.D6_SHOTS),))

Misfires = Callable[[tuple[int, ...]], bool]
Landed = Iterator[tuple[Strike, int]]
"""This gives each strike that is really made, with its unsaved hits."""


@dataclass(frozen=True)
class Risky(Strike, ABC):
    at_a_charge: bool = False
    beyond: Strike | None = None
    """A shot that overshoots becomes this one."""

    SHOTS: ClassVar[Amount | None] = None
    """Each stand rolls for this many shots, in place of those on its profile."""

    @abstractmethod
    def fire(self, referee: Referee) -> Landed:
        """Roll it. The caller inflicts each lot of hits before the gun meets its own fate."""

    def plain(self, dice: int) -> Strike:
        return replace(Strike(**_fields_of(self)), dice=dice)

    def _odds_of(self, shots: Amount) -> Distribution:
        return shots.distribution.then(lambda dice: self.plain(dice).hits)

    def _shots(self, referee: Referee, shots: Amount, misfires: Misfires = lambda _: False) -> Roll:
        roll = shots.roll(referee.dice, self.unit, "shots", lambda n: count(n, "die", "dice"))
        if shots.dice:
            text = "a misfire" if misfires(roll.dice) else roll.text
            referee.record(roll.model_copy(update={"text": text}))
        return roll

    def _announce(self, referee: Referee) -> None:
        referee.record(Attacked(unit=self.unit, target=self.target, how=self.how, text=self.title))

    def _land(self, referee: Referee, dice: int) -> Landed:
        yield self, self.plain(dice).roll_dice(referee)

    def _blow_up(self, referee: Referee) -> None:
        casualties.destroy(referee, referee.battle.units[self.unit], "blows up")


class RolledShots(Risky):
    SHOTS = D6

    @property
    def hits(self) -> Distribution:
        return self._odds_of(D6)

    def fire(self, referee: Referee) -> Landed:
        self._announce(referee)
        yield from self._land(referee, self._shots(referee, D6).result)


class Flames(Risky):
    SHOTS = TWO_D6

    @property
    def hits(self) -> Distribution:
        shots = (
            FLAMES[a][0] if a == b else Amount(0, plus=a + b) for a, b in product(FACES, FACES)
        )
        return strikes.mixed([(1, self._odds_of(each)) for each in shots])

    def fire(self, referee: Referee) -> Landed:
        self._announce(referee)
        roll = self._shots(referee, TWO_D6, lambda faces: faces[0] == faces[1])
        if (double := roll.dice[0]) != roll.dice[1]:
            yield from self._land(referee, roll.result)
            return
        shots, result = FLAMES[double]
        referee.note(f"{self.unit} misfires on a double {double}: {result}.")
        yield from self._land(referee, self._shots(referee, shots).result)
        if double in (1, 2):
            self._blow_up(referee)
        elif double == 3:
            referee.battle.units[self.unit].injuries += (CHOKED,)


class Rockets(Risky):
    SHOTS = D6

    @property
    def hits(self) -> Distribution:
        misfired = strikes.mixed([(1, self._odds_of(shots)) for shots, _ in ROCKETS.values()])
        return D6.distribution.then(lambda dice: misfired if dice == 1 else self.plain(dice).hits)

    def fire(self, referee: Referee) -> Landed:
        self._announce(referee)
        if (dice := self._shots(referee, D6, lambda faces: faces == (1,)).result) > 1:
            yield from self._land(referee, dice)
            return
        face = one_die.roll(referee, self.unit, "misfire", lambda n: ROCKETS[n][1])
        if face == 1:
            self._blow_up(referee)
        elif face not in (4, 5):
            yield from self._land(referee, self._shots(referee, ROCKETS[face][0]).result)
        elif self.beyond:
            yield from RolledShots(**_fields_of(self.beyond)).fire(referee)
        else:
            referee.note("No unit is there, and the shot does no harm.")


class OrganGun(Risky):
    @property
    def hits(self) -> Distribution:
        chance = self.hit.chance * (1 - self.save.chance) * 6 / 5

        def given(ones: int) -> Distribution:
            if ones >= BURSTS and self.at_a_charge:
                return Distribution.binomial(BURST_HITS, 1 - self.save.chance)
            return Distribution.binomial(self.dice - ones if ones < JAMS else 0, min(chance, 1))

        return Distribution.binomial(self.dice, 1 / 6).then(given)

    def fire(self, referee: Referee) -> Landed:
        self._announce(referee)
        told = len(referee.events)
        hits = self.roll_hits(referee, self.dice, self.hit)
        if (ones := _ones(referee, told)) >= JAMS:
            hits = BURST_HITS if ones >= BURSTS and self.at_a_charge else 0
            result = f"the charge takes {hits} hits instead" if hits else "none of its shots hit"
            referee.note(f"{self.unit} rolled {ones} 1s and misfires: {result}.")
        yield self, self.roll_saves(referee, hits)
        if ones >= BURSTS:
            self._blow_up(referee)


class Backfiring(Risky):
    def fire(self, referee: Referee) -> Landed:
        told = len(referee.events)
        yield self, self.roll(referee)
        if (ones := _ones(referee, told)) >= SHOCKS:
            casualties.confuse(referee, referee.battle.units[self.unit], f"it rolled {ones} 1s")


_KINDS: dict[BuiltIn, type[Risky]] = {
    BuiltIn.D6_SHOTS: RolledShots,
    BuiltIn.FLAMES: Flames,
    BuiltIn.ROCKETS: Rockets,
    BuiltIn.ORGAN_GUN: OrganGun,
    BuiltIn.BACKFIRES: Backfiring,
}


def kind_of(unit: Unit) -> type[Risky] | None:
    return next((kind for built_in, kind in _KINDS.items() if unit.has(built_in)), None)


def dice_in_words(unit: Unit, dice: int, warn: bool = True) -> str:
    """Say how many dice a unit shoots, given those that its profile and its rules allow."""
    kind = kind_of(unit)
    words = f"{kind.SHOTS} dice" if kind and kind.SHOTS else count(dice, "die", "dice")
    return f"{words}, and it may misfire" if warn and kind and kind is not RolledShots else words


def with_risks(
    unit: Unit, strike: Strike, at_a_charge: bool = False, beyond: Strike | None = None
) -> Strike:
    """Give a shot the risks of the gun that fires it. Rolled shots show their mean as `dice`."""
    if not (kind := kind_of(unit)):
        return strike
    dice = round(kind.SHOTS.distribution.mean) if kind.SHOTS else strike.dice
    return kind(**_fields_of(replace(strike, dice=dice)), at_a_charge=at_a_charge, beyond=beyond)


def _fields_of(strike: Strike) -> dict[str, Any]:
    return {field.name: getattr(strike, field.name) for field in fields(Strike)}


def _ones(referee: Referee, since: int) -> int:
    return rerolls.faces_to_hit(referee.events[since:]).count(1)
