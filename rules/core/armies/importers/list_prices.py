"""Sets the prices that a list prints against ours. A difference may mean that it was misread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.armies.armoury import Armoury
from rules.core.armies.importers.list_headings import Header, Of
from rules.core.armies.importers.list_units import Price, Written
from rules.core.armies.lists import ArmyList, Choice
from rules.core.text.pasted import Line


@dataclass(frozen=True)
class Prices:
    armoury: Armoury
    army: ArmyList

    def of_unit(self, unit: Written, choices: Sequence[Choice]) -> Iterator[str]:
        """A unit's only price is for all of it. One of several may be for what it stands beside."""
        printed = [(part, price) for part in unit.parts for price in part.printed_prices]
        whole, first = self.total(choices), min((p.line for p in unit.parts), key=_number)
        on_first = sum(price.line == first for _, price in printed)
        for part, price in printed:
            name, fair = self._readings(unit, part, price, choices)
            if price.line == first and on_first == 1 and (price.after or len(printed) == 1):
                name, fair = unit.offer.name, [whole, *(fair if len(printed) > 1 else ())]
            elif price.line == first:
                fair.append(whole)
            if price.amount not in fair:
                yield self._difference(price.line, name, price.amount, fair[0])

    def of_sums(self, header: Header, costs: Sequence[int]) -> Iterator[str]:
        """`costs` has the cost of each unit as the list wrote it, in order."""
        total = sum(costs)
        for each in header.sums:
            start = max((at for at in header.breaks if at < each.place), default=0)
            end = min((at for at in header.breaks if at > each.place), default=len(costs))
            above, below = costs[start : each.place], costs[each.place : end]
            how_many = [] if each.line.has_a_price else [len(below)]  # As in "Troops (3)".
            name, fair = {
                Of.ARMY: ("the army", [total, self.army.points]),
                Of.SECTION: ("this section", [sum(below), *how_many]),
                Of.TOTAL: ("the army", [total, sum(above)]),
                Of.ANYTHING: ("the army", [total, sum(above), *above[-1:]]),
            }[each.of]
            if each.amount not in fair:
                yield self._difference(each.line, name, each.amount, fair[0])

    def total(self, choices: Sequence[Choice]) -> int:
        return sum(self.armoury.cost(self.army, choice) for choice in choices)

    def _readings(
        self, unit: Written, part: Written, price: Price, choices: Sequence[Choice]
    ) -> tuple[str, list[float]]:
        """Name what a price stands beside, and list its right values, the likeliest first."""
        if part is unit:
            led = self.total([each.retinue for each in choices if each.retinue])
        else:
            led, choices = 0, [each.retinue for each in choices if each.retinue]
        own = self.total(choices)
        if not (extra := price.after):
            fair: list[float] = [own - led, self._without(part.offer.options, choices) - led]
            if price.line != part.line:  # Beside its models, New Recruit prints the price of one.
                fair += [each / (choices[0].models or part.offer.models[0]) for each in fair]
            return part.offer.name, fair
        owner = next(each for each in unit.parts if any(extra is one for one in each.extras))
        if owner is not part:  # As in "Captain with 10 Spearmen, Greatweapon (5)".
            return self._readings(unit, owner, price, unit.choices(self.armoury.most_units))
        cost = own - self._without([extra.name], choices)
        models = choices[0].models or part.offer.models[0]
        each = extra.count or (models if extra.name in part.offer.per_model else 1)
        return extra.name, [cost, cost / each, *([own - led] if price.line == part.line else ())]

    def _without(self, options: Sequence[str], choices: Sequence[Choice]) -> int:
        def bare(choice: Choice) -> Choice:
            kept = tuple(name for name in choice.options if name not in options)
            return choice.model_copy(update={"options": kept})

        return self.total([bare(choice) for choice in choices])

    def _difference(self, line: Line, name: str, printed: float, ours: float) -> str:
        money = self.armoury.money(int(ours))
        return f"{line}: The list says {printed:g}, but here {name} costs {money}."


def _number(line: Line) -> int:
    return line.number
