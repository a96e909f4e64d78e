"""The group that every `/battle` command belongs to."""

from discord import app_commands

from cogs.support.replies import Cog


class BattleGroup(Cog):
    battle = app_commands.Group(name="battle", description="Start and run a battle")
