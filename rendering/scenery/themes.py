"""The colours of the land, for each theme."""

from dataclasses import dataclass
from itertools import pairwise

from rendering.canvas.colours import TURF, Colour, ramp
from rules.core.table.terrain import Theme


@dataclass(frozen=True, slots=True)
class ThemeColours:
    open_ground: tuple[Colour, ...]
    """These run from the deepest shade to a sunlit hilltop."""
    shade: Colour
    sunlight: Colour
    verge: Colour
    """This edges all ground that gives cover."""
    undergrowth: Colour
    leaves: tuple[Colour, ...]
    mud: Colour
    sand: Colour
    shallows: Colour
    deeps: Colour
    scree: Colour
    stone: Colour
    paving: Colour

    @property
    def level_ground(self) -> Colour:
        return self.open_ground[len(self.open_ground) // 2]


def _tones(*stops: Colour) -> tuple[Colour, ...]:
    steps = (ramp(start, end, 9)[1:] for start, end in pairwise(stops))
    return stops[0], *(tone for step in steps for tone in step)


THEME_COLOURS = {
    Theme.FANTASY: ThemeColours(
        open_ground=_tones((54, 80, 48), (84, 112, 60), TURF, (156, 168, 100), (198, 196, 132)),
        shade=(16, 40, 32),
        sunlight=(206, 226, 120),
        verge=(214, 226, 156),
        undergrowth=(54, 82, 46),
        leaves=((52, 104, 54), (70, 118, 52), (44, 94, 62), (92, 126, 52)),
        mud=(104, 100, 64),
        sand=(198, 184, 132),
        shallows=(112, 172, 164),
        deeps=(44, 104, 126),
        scree=(100, 94, 82),
        stone=(150, 146, 136),
        paving=(184, 164, 116),
    ),
    Theme.SCIENCE_FICTION: ThemeColours(
        open_ground=_tones(
            (48, 40, 68), (84, 74, 104), (122, 106, 128), (164, 138, 144), (200, 166, 156)
        ),
        shade=(20, 16, 40),
        sunlight=(176, 255, 220),
        verge=(150, 250, 220),
        undergrowth=(36, 66, 78),
        leaves=((28, 124, 124), (44, 140, 112), (36, 104, 120), (112, 148, 76)),
        mud=(72, 62, 78),
        sand=(176, 150, 146),
        shallows=(150, 200, 84),
        deeps=(36, 104, 76),
        scree=(40, 36, 54),
        stone=(84, 80, 104),
        paving=(70, 70, 84),
    ),
}
