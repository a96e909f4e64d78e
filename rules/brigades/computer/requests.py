"""Which brigade gets the next order, and from whom. A character stops at its first failure."""

from collections.abc import Iterable, Sequence

from rules.brigades.computer.ideas import Idea, Planner
from rules.brigades.phases.command import commanders
from rules.brigades.profiles import Kind
from rules.brigades.unit import Unit
from rules.core.chance.checks import Nerve

LEAST_GAIN = 1.5
_HALF_PACE = 0.45
"""A first order to move gains this share even if it fails."""
_FURTHER_ORDER = 0.75
"""A further order gains only this share, since it puts the character's other orders at risk."""
_CHANCES = [Nerve(target, "").chance for target in range(13)]


class Request:
    """A brigade's ideas, the best first, and the characters who could order it."""

    def __init__(self, planner: Planner, able: Sequence[Unit] = ()) -> None:
        self.planner, self.able = planner, {each.id: each for each in able}
        battle, units = planner.battle, planner.brigade.units
        self._nerves = {each.id: commanders.nerve(battle, each, units) for each in able}
        self.chances = {id: nerve.chance for id, nerve in self._nerves.items()}
        self.is_begun = units[0].orders > 0
        self._keep(planner.ideas())

    def expected(self, character: str) -> float:
        return self._expected[0].get(character, 0)

    def urgency(self, character: str) -> float:
        """Orders that stop at the first failure gain most if they are given in this sequence."""
        return self.expected(character) / (1.01 - self.chances.get(character, 0))

    def try_best(self) -> None:
        """Put the best idea to the rules. It takes its new place in the list, or else drops out."""
        self._keep(filter(None, (self.planner.tried(self.ideas[0]), *self.ideas[1:])))

    def best(self) -> Idea | None:
        while self.ideas and not self.ideas[0].is_tried:
            self.try_best()
        return next(iter(self.ideas), None)

    def _keep(self, ideas: Iterable[Idea]) -> None:
        rated = [(idea, {id: self._gain(idea, id) for id in self.able}) for idea in ideas]
        ranked = [(max(gains.values(), default=idea.gain), idea, gains) for idea, gains in rated]
        ranked = sorted((r for r in ranked if r[0] > LEAST_GAIN), key=lambda each: -each[0])
        self.ideas = [idea for _, idea, _ in ranked]
        self._expected = [gains for _, _, gains in ranked]

    def _gain(self, idea: Idea, character: str) -> float:
        chance = self.chances[character]
        onward = _FURTHER_ORDER * self._chance_of_more(idea, character) * idea.onward
        halfway = _HALF_PACE * idea.gain if idea.end and not self.is_begun else 0
        return chance * (idea.gain + onward) + (1 - chance) * halfway

    def _chance_of_more(self, idea: Idea, id: str) -> float:
        """Estimate the chance that the same character's next order is obeyed, after a move."""
        battle, brigade, character = self.planner.battle, self.planner.brigade, self.able[id]
        if not (idea.end and idea.onward) or brigade.lead.orders + 1 >= commanders.MOST_ORDERS:
            return 0
        post = battle.post(character).centre
        now, then = (place.distance_to(post) for place in (brigade.place, idea.end))
        if then > commanders.order_range(character, brigade.lead):
            return 0
        further = commanders.distance_penalty(then) - commanders.distance_penalty(now)
        return _CHANCES[min(max(self._nerves[id].target - 1 - further, 0), 12)]


def pick(requests: Sequence[Request], current: str | None) -> tuple[Request, str]:
    """Choose the next order and who gives it. The general, whose failure ends all, is last."""
    able = (each for request in requests for each in request.able.values())
    general = next((each.id for each in able if each.kind is Kind.GENERAL), "")
    fresh = [each for each in requests if not each.is_begun]
    unaided = _total(fresh, general)

    def relief(request: Request, character: str) -> float:
        """Say what is gained if another takes an order off the general's hands."""
        rest = [each for each in fresh if each is not request]
        return request.expected(character) + _total(rest, general) - unaided

    pairs = ((r, id) for r in fresh for id in r.able if general not in (id, current))
    shared = {pair: gain for pair in pairs if (gain := relief(*pair)) > 0}
    own = {pair: gain for pair, gain in shared.items() if pair[1] == current}
    if current and (begun := [each for each in requests if each.is_begun]):
        request = max(begun, key=lambda each: each.urgency(current))
        at_risk = unaided if current == general else max(own.values(), default=0)
        if request.expected(current) >= (1 - request.chances[current]) * at_risk:
            return request, current
    if choices := own or shared:
        return max(choices, key=lambda pair: choices[pair] / (1.01 - pair[0].chances[pair[1]]))
    request = max(fresh, key=lambda each: each.urgency(general))
    return request, general if general in request.able else max(request.able, key=request.expected)


def _total(requests: Sequence[Request], character: str) -> float:
    """Give what a character can expect from some orders, up to its first failure."""
    total, going = 0.0, 1.0
    for request in sorted(requests, key=lambda each: -each.urgency(character)):
        total += going * request.expected(character)
        going *= request.chances.get(character, 1)
    return total
