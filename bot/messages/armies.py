"""Armies and factions to look at, and to take away as files."""

from collections.abc import Sequence
from dataclasses import replace

from bot.armies.packs import exported
from bot.armies.saved import MOST_ARMIES, OwnArmy
from bot.messages import builder, cards
from bot.messages.message import Button, Choice, Message, Style, Upload, menus_of, with_overflow
from bot.messages.presses import ANY_GAME, BrowseFactions, Press, SaveList, ShowArmy
from bot.messages.text import MAX_CONTENT, code_block, escape, prose
from db.armies import SavedPack
from rendering.parade import draw_parade
from rules.core.armies.armoury import Armoury
from rules.core.armies.importers import list_text
from rules.core.armies.importers.imported import Reading
from rules.core.armies.lists import ArmyList
from rules.core.game.answers import Card
from rules.core.glossary.articles import slug
from rules.core.text.words import clip, count
from rules.registry import RULESETS


def army_list(owned: Sequence[OwnArmy]) -> Message:
    if not owned:
        return Message("You have no armies here. `/army new` builds one, or `/army import` one.")
    lines = tuple(f"{own.army.name}: {_state(own)}" for own in owned)
    card = Card("Your armies", f"{len(owned)} of {MOST_ARMIES}", (("On this server", lines),))
    choices = [Choice(own.army.name, str(own.saved.id), _state(own)) for own in owned]
    return Message(embed=cards.embed(card), rows=menus_of("Show one", ShowArmy(), choices))


def parade(armoury: Armoury, army: ArmyList) -> Message:
    """The picture says it all, and so does its text, for those who cannot see the picture."""
    cost, exhibits = builder.faction_and_cost(armoury, army), armoury.parade(army)
    units = [line for line, _ in list_text.tally(armoury, army)]
    lines = [
        f"**{escape(army.name)}** · {escape(cost)}",
        *dict.fromkeys(f"⚠ {escape(str(fault))}" for fault in armoury.faults(army)),
        *(f"- {escape(unit)}" for unit in units),
        *map(escape, armoury.army_account(army)),
    ]
    content = clip("\n".join(lines), MAX_CONTENT - 100)  # A short note may go before it.
    if not exhibits:
        return Message(content)
    about = f"{army.name} on parade: {'; '.join(units)}."
    return Message(
        content, (Upload("army.png", draw_parade(army, exhibits, armoury.currency), about),)
    )


def own_parade(own: OwnArmy, note: str = "") -> Message:
    shown = parade(own.armoury, own.army)
    content = f"{note}\n{shown.content}".strip()
    return replace(shown, content=content, rows=[[Button("Edit", builder.press_for(own))]])


def export(armoury: Armoury, army: ArmyList, note: str = "") -> Message:
    """As a file, and also as text, which is easier to copy on a phone."""
    text = list_text.write(armoury, army)
    content = f"{note}\n{code_block(text)}".strip()
    upload = Upload.text(f"{slug(army.name)}.txt", text, "The army list")
    return Message(content if len(content) <= MAX_CONTENT else note, (upload,))


def before_saving(armoury: Armoury, reading: Reading) -> Message:
    """What a player must see before a list is kept: its faults, and any price that is not ours."""
    army, faults = reading.army, [str(fault) for fault in reading.faults]
    if faults and not reading.is_draft:
        opening = "✋ Nothing is saved, since the army is not legal."
    else:
        opening = "⚠ Nothing is saved yet. Some of the list's prices are not mine."
    lines = [opening, *dict.fromkeys(faults), *reading.differences]
    if reading.differences:
        lines += ["", f"I read it as {builder.faction_and_cost(armoury, army)}:"]
        lines += [
            f"• {unit} [{armoury.money(cost, short=True)}]"
            for unit, cost in list_text.tally(armoury, army)
        ]
    press = SaveList(armoury.ruleset, army.model_dump_json())
    save = Button("Save as a draft", press) if faults else Button("Save", press, Style.primary)
    return replace(with_overflow([*map(prose, lines)], lines, "faults.txt"), rows=[[save]])


def before_deleting(name: str, press: Press) -> Message:
    button = Button("Delete", press, Style.danger)
    return Message(f"Delete **{escape(name)}**? Nothing is deleted yet.", rows=[[button]])


def pack_file(saved: SavedPack) -> Upload:
    return Upload(*exported(saved), f"The pack of {saved.name}")


def faction_list(armoury: Armoury) -> Message:
    factions = armoury.factions()
    sections = tuple(
        (
            f"{name} (this server's)" if name in armoury.packs else name,
            (about or _size(armoury, name),),
        )
        for name, about in factions.items()
    )
    title = f"{RULESETS[armoury.ruleset].title} factions"
    card = Card(title, "A moderator can add one with `/faction import`.", sections)
    choices = [Choice(name, name, _size(armoury, name)) for name in factions]
    press = BrowseFactions(armoury.ruleset)
    games = builder.other_games(armoury, BrowseFactions(ANY_GAME))
    return Message(embed=cards.embed(card), rows=[*menus_of("Browse one", press, choices), *games])


def imported(
    armoury: Armoury, faction: str, replaced: bool, notes: Sequence[str], beside: str = ""
) -> Message:
    """Give an import's account, but for the lines that are in the page `beside` it."""
    game = RULESETS[armoury.ruleset].title
    note = f"✓ {escape(faction)} is ready for {game}, in `/army new` and `/rules` on this server."
    note += " It replaces this file." if replaced else ""
    account = [line for line in armoury.account(faction) if escape(line) not in beside]
    return noted([note], [*notes, *armoury.warnings(faction)], account)


def noted(lines: Sequence[str], warnings: Sequence[str], account: Sequence[str] = ()) -> Message:
    said = [*(f"⚠ {warning}" for warning in warnings), *account]
    return with_overflow([*lines, *map(escape, said)], said, "account.txt")


def _size(armoury: Armoury, faction: str) -> str:
    return count(len(armoury.offers(faction)), "entry", "entries")


def _state(own: OwnArmy) -> str:
    draft = " · not legal yet" if own.armoury.faults(own.army) else ""
    game = RULESETS[own.armoury.ruleset].title
    return f"{game} · {builder.faction_and_cost(own.armoury, own.army)}{draft}"
