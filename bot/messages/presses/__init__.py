"""What each button, menu and box means when it is used.

A press is packed into its control's id, so it works after any restart. Posted messages hold each
`code`, and each class's fields in their order, so never change or reuse one.

Every subject is imported here, so that `KINDS` is complete before any id is read.
"""

# ruff: noqa: F403

from bot.messages.presses.armoury import *
from bot.messages.presses.builder import *
from bot.messages.presses.challenges import *
from bot.messages.presses.dice_and_rules import *
from bot.messages.presses.events import *
from bot.messages.presses.panel import *
from bot.messages.presses.press import *
from bot.messages.presses.rulings import *
from bot.messages.presses.story import *
