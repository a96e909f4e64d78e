"""Imported once, by the process from which bots are forked, to spare each a second's start-up."""

import bot.serve
import cogs
from rendering.board import draw_board
from rules.core.game.answers import Setup
from rules.core.sides import Side
from rules.registry import FLAGSHIP, index
from tests.support.host import MAP

__all__ = ["bot", "cogs"]

_size = FLAGSHIP.armoury().sizes[0]
_table = next(table for table in FLAGSHIP.armoury().maps(_size) if table.name == MAP)
_armies = dict(zip(Side, FLAGSHIP.armoury().armies_of(_size), strict=False))
draw_board(FLAGSHIP.scene(FLAGSHIP.start(Setup(_armies, _table, "pitched")).state, None))
index()
