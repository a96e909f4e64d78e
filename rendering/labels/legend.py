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
        "strength": "the green number or bar on a label, which is orange from half",
        "strength in wounds": "a heart",
        "losses since you last acted": "a number on yellow",
        "destroyed": "a cross, named beside a skull",
        "wounds carried": "a number in a black drop",
        "move, charge, flight": "a solid arrow, chevrons, a zigzag",
        "shot, spell": "dashes, a wavy line",
        "a brigade": "one label, with each unit's type and number set out as they stand",
        "commander": "a gold star",
        "standard": "a gold flag in a front rank",
        "front": "a pale yellow edge or pointer",
        "in contact": "an orange flash",
        "cover": "terrain inside a pale line",
        "blocking terrain": "terrain inside a heavy black line, or warning stripes",
    }
