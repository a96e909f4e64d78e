"""A stretch of time, such as a holiday or a pause."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Span:
    start: float
    end: float

    @property
    def length(self) -> float:
        return self.end - self.start


def current(spans: Iterable[Span], now: float) -> Span | None:
    """Find the span that is running, or the one that ends last if several are."""
    running = (span for span in spans if span.start <= now < span.end)
    return max(running, key=lambda span: span.end, default=None)


def cut_short(spans: Iterable[Span], now: float) -> tuple[Span, ...]:
    return tuple(Span(span.start, min(span.end, now)) for span in spans)
