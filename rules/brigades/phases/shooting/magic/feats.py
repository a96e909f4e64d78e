"""What a spell can do besides attacking and leaving effects. A spell names one in `does`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics import lasting, one_die
from rules.brigades.mechanics.fighting import casualties, odds_text, volleys
from rules.brigades.mechanics.fighting.fight_odds import Arrival
from rules.brigades.mechanics.movement import characters, charge_plans, charges
from rules.brigades.mechanics.standing_orders import RAISE
from rules.brigades.mechanics.table import sight
from rules.brigades.phases.command import upkeep
from rules.brigades.phases.shooting import drive_back, free_move, raise_dead, second_shot
from rules.brigades.phases.shooting.magic.casting import Casting
from rules.brigades.special import summoning
from rules.brigades.special.spells import PUSH_DICE, Feat, Targets
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn
from rules.core.chance.checks import FACES
from rules.core.chance.events import Moved
from rules.core.orders import grammar
from rules.core.refusals import Illegal
from rules.core.text.words import percent


class Working(ABC):
    """How one feat is aimed, previewed and carried out."""

    def aimed(self, battle: Battle, casting: Casting, aim: str | None) -> Casting:
        """Add whatever the feat needs to know, or refuse it before the roll."""
        return casting

    def preview(self, battle: Battle, casting: Casting) -> Iterator[str]:
        yield from ()

    @abstractmethod
    def work(self, referee: Referee, casting: Casting) -> None: ...


def _target(battle: Battle, casting: Casting) -> Unit:
    return battle.units[casting.targets[0]]


class _RaiseDead(Working):
    def aimed(self, battle: Battle, casting: Casting, aim: str | None) -> Casting:
        if not (place := raise_dead.place(battle, battle.units[casting.caster], casting.targets)):
            raise Illegal(
                "There is no room for three stands that would all fight or support there, "
                "and leave the fight whole.",
                "F33",
            )
        return replace(casting, place=place)

    def preview(self, battle: Battle, casting: Casting) -> Iterator[str]:
        assert casting.place
        yield f"Three stands would rise at {casting.place.centre}."

    def work(self, referee: Referee, casting: Casting) -> None:
        battle, place = referee.battle, casting.place
        assert place
        if referee.asks(RAISE, caster := battle.units[casting.caster]):
            place = raise_dead.as_chosen(referee, caster, casting.targets)
        risen = raise_dead.recruit(battle, caster.side)
        risen.footprint, risen.bespelled = place, (casting.spell.name,)
        battle.units[risen.id] = risen
        at, facing = place.centre, place.facing
        text = f"{risen} rise at {at}, and join the fight."
        referee.record(Moved(unit=risen.id, how="raise", to=at, facing=facing, text=text))
        characters.displace(referee, risen, ())


class _Summon(Working):
    def aimed(self, battle: Battle, casting: Casting, aim: str | None) -> Casting:
        caster, point = battle.units[casting.caster], grammar.point(aim or "")
        if aim and not point:
            raise Illegal(f"{casting.spell.title} is cast on a point, such as 90,40.", "C47")
        return replace(casting, place=summoning.place(battle, caster, casting.spell.range, point))

    def preview(self, battle: Battle, casting: Casting) -> Iterator[str]:
        assert casting.place
        unit = summoning.next_in_line(battle, battle.units[casting.caster])
        yield f"{unit} would appear at {casting.place.centre}."

    def work(self, referee: Referee, casting: Casting) -> None:
        assert casting.place
        summoning.bring_on(referee, referee.battle.units[casting.caster], casting.place)


class _Foresight(Working):
    def aimed(self, battle: Battle, casting: Casting, aim: str | None) -> Casting:
        side, title = battle.units[casting.caster].side, casting.spell.title
        if aim and battle.find(aim, side).side is not side:
            text = f"{title} re-rolls one of your own dice, and never your opponent's."
            raise Illegal(text, "F37")
        if side in battle.foresight:
            raise Illegal(f"{side.label} already has a Foresight re-roll in hand.", "C62")
        return replace(casting, targets=())

    def work(self, referee: Referee, casting: Casting) -> None:
        side = referee.battle.units[casting.caster].side
        referee.battle.foresight += (side,)
        referee.note(f"{side.label} may re-roll one die before its next Command phase ends.")


class _Move(Working):
    def aimed(self, battle: Battle, casting: Casting, aim: str | None) -> Casting:
        free_move.require_able(battle, _target(battle, casting))
        return casting

    def preview(self, battle: Battle, casting: Casting) -> Iterator[str]:
        yield f"If so, {casting.targets[0]} may then move or charge once, with no roll."

    def work(self, referee: Referee, casting: Casting) -> None:
        battle, spell = referee.battle, casting.spell
        unit = _target(battle, casting)
        carried = [battle.units[casting.caster]] if spell.targets is Targets.JOINED else []
        for each in (unit, *carried):
            lasting.grant(each, spell.title, BuiltIn.FREE_MOVE)
        referee.note(f"{unit} may move or charge once in this phase, as in `{unit.id} advance 10`.")


class _Charge(Working):
    def aimed(self, battle: Battle, casting: Casting, aim: str | None) -> Casting:
        unit = _target(battle, casting)
        free_move.require_able(battle, unit)
        if not (enemy := sight.nearest_seen(battle, unit)):
            raise Illegal(f"{unit.id} sees no enemy to charge.", "C17")
        return replace(casting, charge=charge_plans.plan(battle, unit, enemy))

    def preview(self, battle: Battle, casting: Casting) -> Iterator[str]:
        charge = casting.charge
        assert charge
        edge = odds_text.edges(battle, charge)
        yield f"If so, {charge.unit} charges {charge.target} in the {edge}."
        yield from odds_text.of_arrival(arrivals(battle, casting), charge.unit)

    def work(self, referee: Referee, casting: Casting) -> None:
        assert casting.charge
        charges.arrive(referee, charges.settle_zone(referee, casting.charge))


def arrivals(battle: Battle, casting: Casting) -> list[Arrival]:
    """List the ways in which the charge of a spell may end. No shots meet it."""
    assert casting.charge
    ways = [casting.charge, *filter(None, [charges.other_zone(battle, casting.charge)])]
    trials = [Referee.on_a_copy(battle) for _ in ways]
    for trial, way in zip(trials, ways, strict=True):
        charges.arrive(trial, way)
    return [Arrival(1 / len(ways), trial.battle) for trial in trials]


class _Teleport(Working):
    def aimed(self, battle: Battle, casting: Casting, aim: str | None) -> Casting:
        assert aim
        trial = battle.copy()
        wizard = trial.units[casting.caster]
        characters.appear(trial, wizard, grammar.point(aim) or trial.present(aim, wizard.side))
        return replace(casting, targets=(), place=wizard.footprint, host=wizard.joined)

    def preview(self, battle: Battle, casting: Casting) -> Iterator[str]:
        yield f"If so, {casting.caster} {self._where(casting)}, and may cast a different spell."

    def work(self, referee: Referee, casting: Casting) -> None:
        wizard, place = referee.battle.units[casting.caster], casting.place
        assert place
        wizard.footprint, wizard.joined = place, casting.host
        wizard.acted, wizard.casts_again = False, casting.spell.name
        at, facing = place.centre, place.facing
        text = f"{wizard} {self._where(casting)}, and may cast a different spell."
        referee.record(Moved(unit=wizard.id, how="teleport", to=at, facing=facing, text=text))

    def _where(self, casting: Casting) -> str:
        assert casting.place
        return f"joins {casting.host}" if casting.host else f"appears at {casting.place.centre}"


class _ShootAgain(Working):
    def aimed(self, battle: Battle, casting: Casting, aim: str | None) -> Casting:
        if not volleys.guns(unit := _target(battle, casting)):
            raise Illegal(f"{unit} has nothing to shoot with.", "C25")
        return casting

    def work(self, referee: Referee, casting: Casting) -> None:
        unit = _target(referee.battle, casting)
        lasting.grant(unit, casting.spell.title, BuiltIn.SHOOTS_TWICE)
        referee.note(
            f"{unit} may shoot {'again' if unit.acted else 'twice, the second time'} at −1."
        )
        if unit.acted:
            second_shot.after_a_shot(unit)


class _ReturnAStand(Working):
    def aimed(self, battle: Battle, casting: Casting, aim: str | None) -> Casting:
        unit = _target(battle, casting)
        if not unit.lost or unit.is_wagon:
            raise Illegal(f"{unit} has lost no stand that could return.", "C62")
        if not (place := upkeep.with_one_more_stand(battle, unit)):
            raise Illegal(f"There is no room beside {unit.id} for another stand.", "C62")
        return replace(casting, place=place)

    def preview(self, battle: Battle, casting: Casting) -> Iterator[str]:
        yield f"If so, {casting.targets[0]} regains a stand."

    def work(self, referee: Referee, casting: Casting) -> None:
        upkeep.regain(referee, _target(referee.battle, casting))


class _DriveBack(Working):
    def aimed(self, battle: Battle, casting: Casting, aim: str | None) -> Casting:
        unit = _target(battle, casting)
        if battle.engaged(unit) or drive_back.is_rooted(unit) or unit.has(BuiltIn.NO_DRIVE_BACK):
            raise Illegal(f"{unit} cannot be driven back.", "C26")
        return casting

    def preview(self, battle: Battle, casting: Casting) -> Iterator[str]:
        yield f"If so, {casting.targets[0]} is driven {PUSH_DICE}D6 cm towards its own table edge."

    def work(self, referee: Referee, casting: Casting) -> None:
        drive_back.homeward(referee, _target(referee.battle, casting), PUSH_DICE)


class _SlayAStand(Working):
    def aimed(self, battle: Battle, casting: Casting, aim: str | None) -> Casting:
        if not chance_to_slay(unit := _target(battle, casting)):
            raise Illegal(f"No die can beat the {unit.stand_hits} Hits of {unit}.", "C62")
        return casting

    def preview(self, battle: Battle, casting: Casting) -> Iterator[str]:
        unit = _target(battle, casting)
        yield f"If so, {unit.id} loses a stand {percent(chance_to_slay(unit))} of the time."

    def work(self, referee: Referee, casting: Casting) -> None:
        unit = _target(referee.battle, casting)
        hits, results = unit.stand_hits, (f"{unit.id} is unharmed", f"{unit.id} loses a stand")
        basis = f"a stand is lost on {hits + 1}+"
        if one_die.roll(referee, casting.caster, "slay", lambda n: results[n > hits], basis) > hits:
            casualties.lose(referee, unit, f"A stand of {unit.id} is removed.")


def chance_to_slay(unit: Unit) -> float:
    return sum(face > unit.stand_hits for face in FACES) / len(FACES)


FEATS: Mapping[Feat, Working] = {
    Feat.RAISE_DEAD: _RaiseDead(),
    Feat.SUMMON: _Summon(),
    Feat.FORESIGHT: _Foresight(),
    Feat.MOVE: _Move(),
    Feat.CHARGE: _Charge(),
    Feat.TELEPORT: _Teleport(),
    Feat.SHOOT_AGAIN: _ShootAgain(),
    Feat.RETURN_A_STAND: _ReturnAStand(),
    Feat.DRIVE_BACK: _DriveBack(),
    Feat.SLAY_A_STAND: _SlayAStand(),
}
