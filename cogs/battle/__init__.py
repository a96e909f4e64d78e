"""`/battle`. Discord wants a group in one cog, so its three parts are joined here."""

from cogs.battle.beginning import Beginning
from cogs.battle.following import Following
from cogs.battle.ruling import Ruling


class Battle(Beginning, Following, Ruling):
    pass
