"""Small pieces of English that reports and refusals share."""

from collections.abc import Iterable


def number(value: float, places: int = 1) -> str:
    """A number as a player would write it: 8, 9.4, −2."""
    return f"{round(value, places) + 0:g}".replace("-", "−") if round(value, places) else "0"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def inches(value: float, versus: float | None = None) -> str:
    """A distance, with enough decimals to tell it from the limit that it is set against."""
    places = 1
    while versus is not None and places < 3 and round(value, places) == round(versus, places):
        places += 1
    return f'{number(value, places)}"'


def percent(chance: float) -> str:
    """Never 0% or 100% for something that could go either way."""
    if 1e-12 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def count(amount: int, one: str, many: str | None = None) -> str:
    return f"{amount} {one if amount == 1 else many or one + 's'}"


def listing(items: Iterable[str], last: str = "and") -> str:
    """Join as "a, b and c"."""
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def quoted(text: str, limit: int = 40) -> str:
    """Somebody's own words, short enough to repeat back to them."""
    return f"“{text if len(text) <= limit else text[: limit - 1] + '…'}”"
