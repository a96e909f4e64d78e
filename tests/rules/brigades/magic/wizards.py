"""Wizards who know published spells, and units that carry published items."""

from rules.brigades.special import published_magic
from tests.rules.brigades.table import Game, foot, wizard


def knowing(*names, id="R9", x=50, y=30, reach=30, **keys):
    spells = [published_magic.spell("", name, 5, reach) for name in names]
    return wizard(id, x, y, stats={"spells": spells}, **keys)


def carrying(name):
    return {"rules": [published_magic.item(name)]}


def casting(name, *things, **keys):
    return Game(knowing(name, **keys), *things, phase="shooting")


def in_a_fight(name, *things, red=None, blue=None):
    """The wizard is with R1, which fights B1 front to front."""
    lines = red or foot("R1", 50, 48), blue or foot("B1", 50, 50)
    return casting(name, *lines, *things, y=45, joined="R1")


def first_round(game, dice=()):
    """Go on from the Shooting phase, and fight one round."""
    if game.state.phase == "shooting":
        game.apply("pass")
    return game.apply("R1 fight", dice)
