"""The menus that most builders have: models, rank width and options."""

from collections.abc import Callable, Iterable, Sequence

from rules.core.armies.armoury import MOST_MENU_ITEMS, MenuItem, UnitMenu
from rules.core.armies.catalogue import by_name
from rules.core.armies.factions import Upgrade, ranks_of
from rules.core.armies.lists import Choice
from rules.core.text.words import count


def models(limits: tuple[int, int], chosen: int, price: Callable[[int], str]) -> UnitMenu:
    """It has no settings if there is nothing to choose."""
    fewest, most = limits
    # A range too long for a menu keeps its round numbers. A typed list can give any count.
    by_use = sorted(
        range(fewest, most + 1),
        key=lambda size: (size not in (fewest, most, chosen), size % 5 > 0, size % 2),
    )
    sizes = sorted(by_use[:MOST_MENU_ITEMS])
    settings = (
        MenuItem(count(size, "model"), str(size), f"{price(size)} before equipment", size == chosen)
        for size in sizes
        if sizes != [chosen]
    )
    return UnitMenu("models", "Models", tuple(settings))


def width(
    widths: Iterable[int], chosen: int | None, size: int, wedge: int | None = None
) -> UnitMenu:
    settings = (
        MenuItem(
            f"{n} wide", str(n), ranks_of(size, n) + ", as a wedge" * (n == wedge), n == chosen
        )
        for n in widths
    )
    return UnitMenu("width", "Rank width", tuple(settings)[:MOST_MENU_ITEMS])


def pick(choice: Choice, menu: str, values: Sequence[str], offered: Iterable[Upgrade]) -> Choice:
    if menu != "options":
        return choice.model_copy(update={menu: int(values[0])})
    # Of two that take the same place, the one just picked stays.
    options, in_order = by_name(offered), sorted(values, key=lambda n: n not in choice.options)
    places = {options[name].replaces or name: name for name in in_order}
    return choice.model_copy(update={"options": tuple(places.values())})
