"""The colours that every picture shares."""

from dataclasses import dataclass

from rules.core.sides import Side

Colour = tuple[int, int, int]
Wash = tuple[int, int, int, int]
"""A wash is a colour with an opacity."""

INK = (20, 20, 24)
WHITE = (255, 255, 255)
FRAME = (36, 36, 40)
PARCHMENT = (240, 230, 204)
FADED = (168, 160, 142)
GOLD = (255, 204, 64)
FRONT = (255, 240, 170)
FLAME = (244, 122, 32)
MAGIC = (214, 150, 255)
GLOW = (96, 240, 220)
DONE = (28, 132, 72)
HEALTH = (160, 248, 128)
WEAKNESS = (255, 164, 72)
STEEL = (188, 196, 206)
TIMBER = (150, 104, 58)
HIDE = (104, 68, 42)
SKIN = (226, 178, 134)

TURF = (116, 144, 76)
SUNBEAM = (255, 250, 214)
DANGER = (104, 34, 14)

SHADOW = (10, 16, 12, 84)
SIGHT_WASH = (255, 246, 176, 84)
GHOST_WASH = (255, 255, 255, 104)

CHOICES = (
    WHITE,
    (255, 222, 40),
    (84, 240, 224),
    (255, 140, 200),
    (255, 178, 112),
    (190, 160, 255),
    (190, 255, 120),
)
"""Numbered ghosts take these. All are pale enough for dark figures, and none is a side's."""


@dataclass(frozen=True, slots=True)
class SideColours:
    """A side's colours. Red is dark and Blue is pale, so that they differ in greyscale too."""

    tray: Colour
    coat: Colour
    counter: Colour
    """This fills a stand that is drawn too small for figures."""
    bright: Colour
    """This stands out on grass and on the frame."""
    plate: Colour
    lettering: Colour
    line: Colour
    rim: Colour
    """This outlines a line, so that it shows on any ground."""
    patch: Wash
    """This lies under the bases of a loose unit."""
    lip: Colour
    """This edges a round base, so that it stands out from the patch."""

    @property
    def zone(self) -> Wash:
        return (*self.bright, 48)


SIDE_COLOURS = {
    Side.RED: SideColours(
        tray=(112, 20, 24),
        coat=(228, 52, 44),
        counter=(196, 28, 32),
        bright=(250, 88, 72),
        plate=(164, 24, 30),
        lettering=WHITE,
        line=(196, 28, 32),
        rim=(255, 224, 208),
        patch=(150, 12, 28, 175),
        lip=(250, 88, 72),
    ),
    Side.BLUE: SideColours(
        tray=(156, 200, 248),
        coat=(36, 100, 216),
        counter=(124, 190, 255),
        bright=(124, 190, 255),
        plate=(196, 226, 255),
        lettering=(12, 36, 96),
        line=(156, 208, 255),
        rim=(12, 36, 96),
        patch=(176, 214, 255, 175),
        lip=(36, 100, 216),
    ),
}


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """Mix some share of another colour into a colour."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def lit(colour: Colour, light: float) -> Colour:
    """Lighten a colour (by up to 1) or darken it (by down to −1)."""
    return mix(colour, WHITE, light) if light > 0 else mix(colour, INK, -light)


def ramp(start: Colour, end: Colour, steps: int) -> list[Colour]:
    return [mix(start, end, step / (steps - 1)) for step in range(steps)]
