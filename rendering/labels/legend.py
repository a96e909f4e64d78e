"""What the marks on a board look like, in words."""

from rules.core.table.scene import Sign

_SIGNS = {
    Sign.ACTIVATED: "a tick on green",
    Sign.ENGAGED: "crossed swords on orange",
    Sign.FLEEING: "a white flag on black",
    Sign.SHAKEN: "a lightning bolt in a yellow triangle",
    Sign.CONFUSED: "a question mark on purple",
    Sign.UNFORMED: "tumbled blocks in a white square",
    Sign.WARDED: "a star in a turquoise hexagon",
    Sign.LADEN: "a chest",
}


def legend() -> dict[str, str]:
    """Describe every sign and other mark, by what it means."""
    return {
        **{sign.value: look for sign, look in _SIGNS.items()},
        "wounds carried": "a number in a black drop",
        "commander": "a gold star",
        "front": "a pale yellow edge or pointer",
        "in contact": "an orange flash",
        "cover": "terrain inside a pale line",
        "blocking terrain": "terrain inside a heavy black line, or warning stripes",
    }
