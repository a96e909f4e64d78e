"""Small pieces of English that reports and refusals share."""

from collections.abc import Iterable


def number(value: float, places: int = 1) -> str:
    """Write a number as a player would: 8, 9.4, −2."""
    rounded = round(value, places)
    return f"{rounded:.15g}".replace("-", "−") if rounded else "0"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def inches(value: float, versus: float | None = None) -> str:
    """Write a distance, with enough decimals to tell it from the limit that it is set against."""
    return f'{_told_from(value, versus)}"'


def centimetres(value: float, versus: float | None = None) -> str:
    """Write a distance as `inches` does, for a game that measures in centimetres."""
    return f"{_told_from(value, versus)} cm"


def _told_from(value: float, versus: float | None) -> str:
    places = 1
    while versus is not None and places < 3 and round(value, places) == round(versus, places):
        places += 1
    return number(value, places)


def percent(chance: float, places: int = 0) -> str:
    """Write a chance. Something that could go either way is never 0% or 100%."""
    step = 10**-places
    if 1e-12 < chance < step / 200:
        return f"under {step}%"
    return f"over {100 - step}%" if 1e-12 < 1 - chance <= step / 200 else f"{chance:.{places}%}"


def count(amount: int, one: str, many: str | None = None) -> str:
    return f"{amount} {one if amount == 1 else many or one + 's'}"


def listing(items: Iterable[str], last: str = "and") -> str:
    """Join as "a, b and c"."""
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def quoted(text: str, limit: int = 40) -> str:
    """Quote somebody's own words, cut short enough to repeat back to them."""
    return f"“{clip(text, limit)}”"
