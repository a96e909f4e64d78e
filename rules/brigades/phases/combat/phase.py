"""The player picks the sequence of the fights, and the winners of each round choose what to do."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rules.brigades.battle import Battle, PhaseName, Referee
from rules.brigades.mechanics import instructions
from rules.brigades.mechanics.fighting import fight_odds, odds_text, targets
from rules.brigades.mechanics.fighting.melee import Round
from rules.brigades.mechanics.instructions import Instruction
from rules.brigades.mechanics.movement import pushes
from rules.brigades.mechanics.movement.charge_plans import ChargeMove
from rules.brigades.phases.combat import rounds, winner_choices
from rules.brigades.phases.common import BrigadesPhase, Given, reported
from rules.brigades.unit import Unit
from rules.brigades.verbs import (
    COMBAT_VERBS,
    FALL_BACK,
    FIGHT,
    FIGHT_ON,
    PRESS_ON,
    STAND,
    Back,
    FallBack,
)
from rules.core.chance.events import Declared
from rules.core.game.answers import Action, DryRun, Option
from rules.core.orders.order import Blanket, Order
from rules.core.orders.steps import END_TURN, PASS
from rules.core.refusals import Illegal, OutOfTurn, if_legal
from rules.core.sides import Side
from rules.core.text.words import listing

FIGHTING_ON = Blanket("fight on", Order.to(None, FIGHT_ON))


class CombatPhase(BrigadesPhase):
    name = PhaseName.COMBAT
    prompt = "Pick the fight that comes next."
    hint = "`fight on` fights everything, and leaves pursuit to your standing orders."
    verbs = COMBAT_VERBS
    blanket = FIGHTING_ON

    def begin(self, battle: Battle) -> None:
        """After `end turn`, the fights go by standing orders."""
        super().begin(battle)
        battle.unattended = battle.resting

    def sides(self, battle: Battle) -> tuple[Side, ...]:
        winners = battle.aftermath.winners if battle.aftermath else ()
        return (Side.of(winners[0]) if winners else battle.to_act,)

    def is_reaction(self, battle: Battle) -> bool:
        return battle.to_act not in self.sides(battle)

    def waiting(self, battle: Battle, side: Side) -> list[Unit]:
        return winner_choices.undecided(battle)

    def can_act(self, battle: Battle, unit: Unit) -> bool:
        return unit in winner_choices.undecided(battle)

    def can(self, battle: Battle, unit: Unit, action: Action) -> bool:
        return action in (Action.CHARGE, Action.HOLD, Action.FLEE) and self.can_act(battle, unit)

    def has_acted(self, battle: Battle, side: Side, unit: Unit | None) -> bool:
        """Any unit may yet win a round, for as long as the phase lasts."""
        return False

    def ask(self, battle: Battle, units: Sequence[str]) -> str:
        if not battle.aftermath:
            return self.prompt
        text = f"{listing(units)} won: {winner_choices.in_words(battle)}."
        for unit in battle.each(units) if battle.unattended else ():
            if enemy := winner_choices.outmatched_by(battle, unit):
                text += f" {unit.id} would probably lose if it advanced into {enemy}."
        return text

    def army_options(self, battle: Battle, side: Side) -> list[Option]:
        if self.is_reaction(battle):
            return self.unit_options(battle, winner_choices.undecided(battle)[0])
        found = [Option(Action.PASS, FIGHTING_ON.order, "Fight on, by my standing orders")]
        for engagement in () if battle.aftermath else rounds.due(battle):
            order = Order.to(next(id for id in engagement if Side.of(id) is side), FIGHT)
            found.append(Option(Action.FIGHT, order, f"Fight {rounds.title(engagement)}"))
        return [self.flagged(battle, side, option) for option in found]

    def unit_options(self, battle: Battle, unit: Unit) -> list[Option]:
        found = self.offers(battle, unit) if self.can_act(battle, unit) else ()
        return [self.flagged(battle, unit.side, option) for option in found]

    def offers(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if move := if_legal(winner_choices.follow_up, battle, unit):
            step = winner_choices.onward(battle)
            target, label = None, step.word.capitalize()
            if isinstance(move, ChargeMove):
                target, label = move.target, f"{label} into {move.target}'s {move.edge}"
            yield Option(Action.CHARGE, Order.to(unit.id, step), label, target)
            if winner_choices.relentless(battle, unit):
                return
        label = "Stand, and fight on" if battle.layout.contacts_of(unit.id) else "Stand"
        yield Option(Action.HOLD, Order.to(unit.id, STAND), label)
        if winner_choices.may_fall_back(unit):
            yield Option(Action.FLEE, Order.to(unit.id, FALL_BACK), "Fall back")
            label = "Fall back, just clear of the enemy"
            yield Option(Action.FLEE, Order.to(unit.id, FallBack(pushes.CLEAR)), label)

    def require_ready(self, battle: Battle, given: Given) -> None:
        super().require_ready(battle, given)
        if not battle.aftermath and given[0].step != FIGHT and not _fights_on(given[0]):
            raise OutOfTurn(winner_choices.NOT_WON, "C37")

    def is_ended_by(self, order: Order) -> bool:
        """The fights must still be fought, so `pass` only leaves them to standing orders."""
        return False

    def carry_out(self, referee: Referee, side: Side, order: Order) -> None:
        self.obey(referee, side, instructions.read(referee.battle, side, order))

    def obey(self, referee: Referee, side: Side, given: Given) -> None:
        battle, (first,) = referee.battle, given
        if _fights_on(first):
            referee.record(Declared(action="pass", text=f"{side.label} fights on."))
            if side is not battle.to_act or battle.unattended:
                winner_choices.choose_all(referee)
            battle.unattended = battle.unattended or side is battle.to_act
        elif first.step == FIGHT:
            rounds.fight(referee, _engagement(battle, first))
        else:
            winner_choices.choose_for(referee, battle.each(first.units), first.step)

    def dry_obey(self, referee: Referee, side: Side, given: Given) -> DryRun[Battle]:
        battle, (first,) = referee.battle, given
        if _fights_on(first):
            return _dry_fight_on(referee, side)
        if first.step == FIGHT:
            engagement = _engagement(battle, first)
            lines = odds_text.of_next_round(battle, engagement[0], side)
            return DryRun(battle, first.leader, lines, also_shows=engagement)
        before, units = battle.copy(), battle.each(first.units)
        moves = winner_choices.choose_for(referee, units, first.step, dry_run=True)
        unit = next(filter(battle.engaged, units), units[0])
        engagement = () if _falls_back(first) else battle.layout.engagement_of(unit.id)
        if first.step == PRESS_ON:
            ends = fight_odds.arrivals(before, moves, True, winner_choices.earns_bonus(before))
            lines = odds_text.of_moves(ends, moves)
        else:
            lines = odds_text.of_next_round(battle, unit.id, side) if engagement else iter(())
        return DryRun(battle, unit.id, chain(reported(referee), lines), also_shows=engagement)

    def committed(self, after: Battle, given: Given) -> list[str]:
        if _fights_on(given[0]):
            return [fight[0] for fight in _fights_ahead(after)]
        return [] if _falls_back(given[0]) else super().committed(after, given)

    def proceed(self, referee: Referee) -> bool:
        battle = referee.battle
        if battle.aftermath:
            return winner_choices.take_next_choice(referee)
        due = rounds.due(battle)
        if len(due) == 1 or (due and battle.unattended):
            rounds.fight(referee, due[0])
            return True
        return False

    def is_over(self, battle: Battle) -> bool:
        return not battle.aftermath and not rounds.due(battle)

    def finish(self, referee: Referee) -> None:
        rounds.end_phase(referee)


def _fights_on(instruction: Instruction) -> bool:
    """Say whether an instruction leaves the rest of the phase to standing orders."""
    return not instruction.units and instruction.step in (PASS, END_TURN, FIGHT)


def _falls_back(instruction: Instruction) -> bool:
    return instruction.step == FALL_BACK or isinstance(instruction.step, Back)


def _engagement(battle: Battle, instruction: Instruction) -> tuple[str, ...]:
    """Find the engagement that an order such as `R1 fight` picks."""
    unit = battle.units[instruction.units[0]]
    if battle.aftermath:
        raise OutOfTurn("The winners of the last round must choose first.", "C37")
    found = next((each for each in rounds.due(battle) if (unit.joined or unit.id) in each), None)
    if not found:
        raise Illegal(f"{unit.id} has no round to fight now.", "C29")
    return found


def _fights_ahead(battle: Battle) -> list[tuple[str, ...]]:
    """List the engagements that are still to be fought, but for one whose winners are choosing."""
    fought = battle.aftermath.fought if battle.aftermath else ()
    return [fight for fight in rounds.unfinished(battle) if set(fight).isdisjoint(fought)]


def _dry_fight_on(referee: Referee, side: Side) -> DryRun[Battle]:
    """Show what standing orders make of the choices that are open, and the fights to come."""
    battle, start = referee.battle, referee.battle.copy()
    if side is not battle.to_act or battle.unattended:
        winner_choices.choose_all(referee, dry_run=True)
        return DryRun(battle, None, reported(referee))

    def lines() -> Iterator[str]:
        battle.unattended = True
        while winner_choices.undecided(battle):
            if not winner_choices.take_next_choice(referee, dry_run=True):
                break
        yield "The rest of the phase is fought by your standing orders."
        yield from reported(referee)
        if asked := [unit.id for unit in winner_choices.undecided(battle)]:
            yield f"You will still be asked about {listing(asked)}."
        for fight in _fights_ahead(start):
            margin = Round.around(start, fight[0], targets.known_to(start, side)).margin(side)
            yield f"{rounds.title(fight)}: {odds_text.chances(margin, side)}"

    return DryRun(start, None, lines())
