"""What the bot says about maps."""

from collections.abc import Sequence

from bot.games.server_maps import built_in
from bot.messages import cards
from bot.messages.message import Message, Upload
from bot.messages.text import escape
from db.maps import OwnMap
from rules.core.game.answers import Card
from rules.core.text.words import listing
from rules.play import map_files, map_trials
from rules.registry import RULESETS


def preview(own: OwnMap, note: str = "", files: tuple[Upload, ...] = ()) -> Message:
    ruleset, table = RULESETS[own.ruleset], own.table
    scene = map_trials.scene(ruleset, table, min(map_files.sizes(ruleset, table)))
    lines = note, f"**{escape(table.name)}** is for {_use(own)}."
    return Message("\n".join(filter(None, lines)), (Upload.board(scene), *files))


def imported(new: OwnMap, old: OwnMap | None) -> Message:
    if old:
        return preview(new, "✓ Replaced. Here is the old map's file, too.", (file(old),))
    return preview(new, "✓ Imported. `/battle start` offers it as a `map`, and under **Terms**.")


def deleted(own: OwnMap) -> Message:
    text = f"✓ {escape(own.table.name)} is deleted, and here is its file. Its battles go on."
    return Message(text, (file(own),))


def overview(own: Sequence[OwnMap]) -> Message:
    sections = [("This server's", tuple(f"{each.table.name}: {_use(each)}" for each in own))]
    for key, game in RULESETS.items():
        names = (each.table.name for each in built_in() if each.ruleset == key)
        sections.append((game.title, (", ".join(names),)))
    summary = "/map show draws one. A moderator adds one with /map import."
    return Message(embed=cards.embed(Card("Maps", summary, tuple(sections))))


def file(own: OwnMap) -> Upload:
    text = map_files.write(RULESETS[own.ruleset], own.table)
    return Upload.text("map.toml", text, f"The map {own.table.name}")


def _use(own: OwnMap) -> str:
    ruleset = RULESETS[own.ruleset]
    sizes = listing(map(str, map_files.sizes(ruleset, own.table)), "or")
    return f"{ruleset.title}, at {sizes} {ruleset.armoury().currency}"
