"""The keys of a position file that say where a loose unit stands."""

from pydantic import Field

from rules.core.game.positions import WrittenUnit
from rules.core.loose.cluster import Cluster
from rules.core.refusals import Malformed
from rules.core.table.geometry import Point

MOST_BASES = 20


class WrittenLooseUnit(WrittenUnit):
    models: int | None = Field(None, ge=1, le=MOST_BASES)
    at: Point | None = None
    bases: tuple[Point, ...] = Field((), max_length=MOST_BASES)

    def cluster(self, usual_models: int, radius: float, facing: float) -> Cluster:
        """Form the unit up on `at`, or else stand it on `bases`."""
        if self.at and not self.bases:
            return Cluster.formed(self.models or usual_models, radius, self.at, facing)
        if self.bases and not self.at and self.models in (None, len(self.bases)):
            return Cluster(self.bases, radius)
        raise Malformed("give it either `at`, or `bases` with a point for each model.")
