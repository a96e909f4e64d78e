"""The pages for what an army does in the enemy's turn. A choice takes effect at once."""

from bot.messages.message import MAX_CHOICES, Button, Choice, Message, menus_of, rows_of
from bot.messages.panel import plan_sheet
from bot.messages.panel.panel import Panel, page
from bot.messages.presses import ConfirmOrder, OpenStandingOrders
from bot.messages.text import BADGES, code, escape
from rules.core.game.standing_orders import ASK, SetStanding
from rules.play import plans


def orders(panel: Panel, notice: str = "") -> Message:
    ruleset, state, side = panel.session.ruleset, panel.session.state, panel.side
    offered = ruleset.standing(state, side)
    lines = [f"{BADGES[side]} **Your secret standing orders**"]
    lines += [f"- {escape(option.label)}" for option, in_force in offered if in_force]
    others = [option for option, in_force in offered if not in_force]
    example = f"{side.unit_id(1)} {others[0].order}"
    lines.append(f"-# For one unit alone, use `/order`, as in {code(example)}.")
    lines.append(notice)  # The list may fill the screen, and the player is looking at its foot.
    if len(others) <= MAX_CHOICES:
        choices = [Choice(option.label, option.text) for option in others]
        menus = menus_of("Change one…", panel.press.to(ConfirmOrder), choices)
    else:  # A topic is picked first, since one menu cannot hold every choice.
        topics = [
            Choice(each.question, each.topic, f"Now: {each.choices[each.of(state.standing, side)]}")
            for each in ruleset.standing_orders
        ]
        menus = menus_of("Change one…", panel.press.to(OpenStandingOrders), topics)
    return page(lines, [*menus, [Button("Back", panel.press)]])


def one_order(panel: Panel, topic: str) -> Message:
    """Give a button for each choice of one standing order. The one in force is marked."""
    session, side = panel.session, panel.side
    order = next((each for each in session.ruleset.standing_orders if each.topic == topic), None)
    if not order:
        return orders(panel)
    now, buttons = order.of(session.state.standing, side), []
    for choice, meaning in order.choices.items():
        press = panel.press.to(ConfirmOrder, str(SetStanding(topic, choice)))
        label = f"✓ {meaning}" if choice == now else meaning
        buttons.append(Button(label, press, disabled=choice == now))
    lines = [f"{BADGES[side]} **{escape(order.question)}…**"]
    if ASK in order.choices:
        lines.append("-# If you are asked, the battle waits for you, even in the enemy's turn.")
    return page(lines, [*rows_of(buttons), [Button("Back", panel.press.to(OpenStandingOrders))]])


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
