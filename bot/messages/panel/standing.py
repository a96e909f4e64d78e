"""The pages for what an army does in the enemy's turn. A choice takes effect at once."""

from bot.messages.message import Button, Choice, Message, menus_of, rows_of
from bot.messages.panel import plan_sheet
from bot.messages.panel.panel import Panel, page
from bot.messages.presses import ConfirmOrder
from bot.messages.text import BADGES, code, escape
from rules.core.game.standing_orders import ASK
from rules.play import plans


def orders(panel: Panel, notice: str = "") -> Message:
    side = panel.side
    offered = panel.session.ruleset.standing(panel.session.state, side)
    lines = [notice, f"{BADGES[side]} **Your secret standing orders**"]
    lines += [f"- {escape(option.label)}" for option, in_force in offered if in_force]
    others = [option for option, in_force in offered if not in_force]
    example = f"{side.unit_id(1)} {others[0].order}"
    lines.append(f"-# For one unit alone, use `/order`, as in {code(example)}.")
    choices = [Choice(option.label, option.text) for option in others]
    menus = menus_of("Change one…", panel.press.to(ConfirmOrder), choices)
    return page(lines, [*menus, [Button("Back", panel.press)]])


def answers_to_a_charge(panel: Panel) -> Message:
    (held, *_) = plans.answers(panel.session.ruleset)
    first, *others = (each for each in held.choices if each != ASK)
    buttons = [
        Button(answer.capitalize(), panel.press.to(ConfirmOrder, f"if charged {answer}"))
        for answer in (first, *(f"{other} or {first}" for other in others), ASK)
    ]
    lines = [
        f"{BADGES[panel.side]} **What do your units do if they are charged?**",
        *plan_sheet.answers(panel.plan),
        "-# Your choice is live at once, and lasts for the whole battle.",
    ]
    return page(lines, [*rows_of(buttons), [Button("Back", panel.press)]])
