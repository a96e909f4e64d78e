"""No word of a list is dropped or doubled in silence, however a builder has decorated it."""

import random
import re
from collections import Counter
from itertools import groupby

import pytest

from rules.core.armies.importers import list_text
from rules.core.refusals import Refusal

SEEDS = range(20)
COUNTS = ("{count} {name}", "{count}x {name}", "{name} x{count}", "{count} × {name}")
PRICES = ("{text} [{price} pts]", "{text} ({price}pts)", "{text} – {price} points", "{text}")
LEADING_PRICE = "{price} - {text}"
BULLETS = (("", ". "), ("", "    - "), ("", "• "), ("- ", "  - "), (". ", ". . "), ("", "\t"))


class Builder:
    """Prints an army in a style of its own: a line for each entry, and more lines under it."""

    def __init__(self, ruleset, seed):
        self.luck = luck = random.Random(seed)
        self.armoury, self.army = ruleset.armoury(), luck.choice(ruleset.armoury().armies())
        self.offers = self.armoury.offers(self.army.faction)
        self.count, self.price = luck.choice(COUNTS), luck.choice((*PRICES, LEADING_PRICE))
        self.top, self.child = luck.choice(BULLETS[:3] if self.price == LEADING_PRICE else BULLETS)
        self.has_model_lines, self.has_headings = (luck.random() < 0.5 for _ in "12")

    def lines(self):
        army = self.army
        lines = [f"Army: {army.name}", f"Faction: {army.faction}", f"Points: {army.points}"]
        for section, run in groupby(army.units, lambda unit: self.offers[unit.entry].section):
            units = list(run)
            lines += [self.priced(f"++ {section}", units, PRICES[0])] if self.has_headings else []
            for (entry, _), alike in groupby(units, lambda unit: (unit.entry, unit.retinue)):
                alike = list(alike)
                groups = [alike] if self.offers[entry].fixed else [[unit] for unit in alike]
                lines += [line for group in groups for line in self.group(group)]
        return [*lines, f"Total: {self.armoury.total(army)}"]

    def group(self, units):
        unit, offer = units[0], self.offers[units[0].entry]
        models, name, under = unit.models or offer.models[0], offer.name, []
        if offer.fixed and (len(units) > 1 or self.luck.random() < 0.5):
            name = self.counted(len(units), name) + ("" if offer.single else f" ({models})")
        elif self.has_model_lines:
            under.append(self.counted(models, name))
        elif not offer.fixed:
            name = self.counted(models, name)
        under += [f"{unit.width} wide"] if unit.width else []
        for option, times in Counter(option for each in units for option in each.options).items():
            times *= models if option in offer.per_model else 1
            is_counted = len(units) > 1 or self.luck.random() < 0.5
            under.append(self.counted(times, option) if is_counted else option)
        under += unit.spells
        if unit.retinue:
            under.append(list_text.describe(self.armoury, self.army, unit.retinue))
        return [self.top + self.priced(name, units, self.price), *(self.child + u for u in under)]

    def counted(self, count, name):
        return self.count.format(count=count, name=name)

    def priced(self, text, units, form):
        return form.format(text=text, price=sum(self.armoury.cost(self.army, u) for u in units))

    def study(self, lines):
        return list_text.study(self.armoury, "\n".join(lines))

    def units(self, army):
        """What would stand on the table, in any order."""
        return Counter((each.cost, each.lines) for each in self.armoury.parade(army))


@pytest.fixture
def builders(ruleset):
    return [Builder(ruleset, seed) for seed in SEEDS]


def test_a_decorated_list_gives_the_clean_lists_army_or_names_its_doubt(builders):
    refusals = []
    for builder in builders:
        try:
            reading = builder.study(lines := builder.lines())
        except Refusal as refusal:
            refusals.append(str(refusal))
            continue
        assert (reading.faults, reading.differences) == ([], []), lines
        assert builder.units(reading.army) == builder.units(builder.army), lines
    assert all(re.match(r"Line \d+: .*(could be|cannot tell)", each) for each in refusals), refusals
    assert len(refusals) < len(builders) / 2


def test_an_unknown_word_is_refused_by_name_wherever_it_stands(builders):
    for builder in builders:
        lines, luck = builder.lines(), builder.luck
        place = luck.randrange(1, len(lines))
        form = luck.choice(["{} Zyx", "{}, Zyx", "{} (Zyx)", "{}\nZyx", "{}\n  - 2 Zyx", "{}; Zyx"])
        lines[place] = form.format(lines[place])
        with pytest.raises(Refusal, match="Zyx"):
            builder.study(lines)


def test_a_stray_count_is_never_ignored(builders):
    for builder in builders:
        lines, luck = builder.lines(), builder.luck
        place = luck.randrange(3, len(lines))
        form = luck.choice(["{} x13", "{} (x13)", "{} (13)", "{}, 13", "{}\n13 models", "{}\n  13"])
        lines[place] = form.format(lines[place])
        try:
            reading = builder.study(lines)
        except Refusal:
            continue
        units = reading.army.units
        heeded = any(13 in (u.models, u.retinue and u.retinue.models) for u in units)
        heeded |= any(len(list(run)) >= 13 for _, run in groupby(units, lambda unit: unit.entry))
        assert heeded or "13" in str([*reading.differences, *map(str, reading.faults)]), lines


def test_a_price_that_is_not_ours_is_named_with_its_line_and_ours(builders):
    for builder in builders:
        builder.price = builder.luck.choice(PRICES[:-1])
        lines = builder.lines()
        prices = [re.search(r"\d+(?= ?p(oin)?ts)|(?<=Total: )\d+", line) for line in lines]
        place = builder.luck.choice([at for at, found in enumerate(prices) if found])
        found, ours = prices[place], int(prices[place][0])
        lines[place] = f"{lines[place][: found.start()]}{ours + 1}{lines[place][found.end() :]}"
        try:
            (difference,) = builder.study(lines).differences
        except Refusal as refusal:
            assert re.search("could be|cannot tell", str(refusal))  # noqa: PT017
            continue
        assert difference.startswith(f"Line {place + 1}: The list says {ours + 1},")
        assert difference.endswith(f"costs {builder.armoury.money(ours)}.")
