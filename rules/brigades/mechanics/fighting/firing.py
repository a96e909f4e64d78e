"""Rolls the shots that have been aimed, and inflicts their hits."""

from collections.abc import Sequence

from rules.brigades.battle import Battle, Referee
from rules.brigades.mechanics.fighting import casualties, strikes
from rules.brigades.mechanics.fighting.strikes import Strike
from rules.brigades.mechanics.table import cover
from rules.brigades.mechanics.table.footprints import Footprint
from rules.brigades.special.misfires import Risky
from rules.brigades.unit import Unit
from rules.brigades.vocabulary import BuiltIn, Stat
from rules.core.table.geometry import Edge
from rules.core.table.scene import Stroke


def fire(referee: Referee, volley: Sequence[Strike], stroke: Stroke = Stroke.SHOT) -> None:
    battle = referee.battle
    for aimed in volley:
        shooter = battle.units[aimed.unit]
        if battle.units[aimed.target].destroyed or shooter.destroyed:
            continue
        made = aimed.fire(referee) if isinstance(aimed, Risky) else [(aimed, aimed.roll(referee))]
        for strike, hits in made:
            target = battle.units[strike.target]
            referee.draw(stroke, shooter, strike.source.middle(Edge.FRONT), target.footprint.centre)
            if strike.drives_back:
                sources = filter(None, (target.shot_from, strike.source))
                target.shot_from = min(sources, key=lambda s: target.footprint.gap(Footprint((s,))))
            if hits and (ward := strikes.warded(target)):
                hits, target.bespelled = hits - 1, (*target.bespelled, ward)
                referee.note(f"{target.id} ignores 1 hit ({ward}).")
            shaken = _neighbours(battle, target) if hits and shooter.has(BuiltIn.SHAKES) else []
            inflict(referee, strike, min(hits, target.stamina))
            for each in shaken:
                casualties.risk_confusion(referee, each, f"the ground shakes under {target.id}")


def inflict(referee: Referee, strike: Strike, hits: int) -> None:
    target, shooter = referee.battle.units[strike.target], referee.battle.units.get(strike.unit)
    target.shot_hits += hits
    target.undriven += 0 if strike.drives_back else hits
    confuses = shooter.stat(Stat.CONFUSION, casualties.CONFUSES) if shooter else None
    if confuses and confuses != casualties.CONFUSES:
        target.unnerving += (confuses,) * hits
    battle = referee.battle
    fighting = {contact.stand for contact in battle.layout.contacts_of(target.id)}
    grades = {s: cover.of(battle, target, s, strike.source).grade for s in target.stands}
    casualties.wound(referee, target, hits, fighting.__contains__, grades.__getitem__)


def _neighbours(battle: Battle, unit: Unit) -> list[Unit]:
    return [other for other in battle.troops() if other is not unit and other.touches(unit)]
