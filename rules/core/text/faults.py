"""Everything that is wrong with a file, so that one more try can put it all right."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rules.core.refusals import Refusal


class Faulty(Refusal):
    """Several refusals in one, a line for each."""

    def __init__(self, faults: Iterable[Refusal]) -> None:
        super().__init__("\n".join(dict.fromkeys(map(str, faults))))


class Faults(list[Refusal]):
    def add(self, where: str, *faults: Refusal) -> None:
        for fault in faults:
            self.extend(
                Refusal(f"{where}: {line}", fault.rule) for line in fault.message.split("\n")
            )

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        """Note a refusal from inside the block, and carry on after it."""
        try:
            yield
        except Refusal as fault:
            self.add(where, fault)

    def refuse(self) -> None:
        if self:
            raise Faulty(self)
