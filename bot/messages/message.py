"""A message as plain data, and its translation for discord.py."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.messages.control_characters import without_controls
from bot.messages.presses import Tap
from bot.messages.text import MAX_CONTENT, inert
from rendering.worker import draw_board
from rules.core.table.scene import Scene
from rules.core.text.words import clip

Style = discord.ButtonStyle
ROW = 5
MAX_CHOICES = 25


@dataclass(frozen=True)
class Button:
    label: str
    tap: Tap
    style: Style = Style.secondary


@dataclass(frozen=True)
class Choice:
    label: str
    value: str
    about: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: str
    tap: Tap
    choices: tuple[Choice, ...]
    many: bool = False
    """Whether any number may be picked, and not just one."""


Row = Sequence[Button | Menu]
"""Up to five buttons, or one menu."""


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    description: str

    @classmethod
    def text(cls, name: str, text: str, description: str) -> "Upload":
        return cls(name, without_controls(text).encode(), description)

    @classmethod
    def board(cls, scene: Scene) -> "Upload":
        return cls("board.png", draw_board(scene), scene.alt_text)

    @classmethod
    def boards(cls, scene: Scene) -> "tuple[Upload, ...]":
        """The board, and a close-up of any fight that is too small to make out on it."""
        if scene.focus or not scene.detail:
            return (cls.board(scene),)
        close_up = draw_board(replace(scene, focus=scene.detail))
        return cls.board(scene), cls("fight.png", close_up, "A close-up of the fighting.")


@dataclass(frozen=True)
class Message:
    content: str = ""
    uploads: tuple[Upload, ...] = ()
    rows: Sequence[Row] = ()
    embed: discord.Embed | None = None
    pings: tuple[int, ...] = ()

    def in_epoch(self, epoch: str) -> "Message":
        """With buttons that work until the host next restores a backup."""
        rows = [
            [replace(control, tap=replace(control.tap, epoch=epoch)) for control in row]
            for row in self.rows
        ]
        return replace(self, rows=rows)

    def to_send(self) -> dict[str, Any]:
        fields = self.to_edit()
        fields["files"] = fields.pop("attachments")
        return {name: value for name, value in fields.items() if value}

    def to_edit(self) -> dict[str, Any]:
        """Every field is given, so that nothing of the old message is left."""
        users = [discord.Object(user_id) for user_id in self.pings]
        return {
            "content": without_controls(self.content),
            "embed": self.embed,
            "attachments": [
                discord.File(
                    io.BytesIO(each.data),
                    without_controls(each.name),
                    description=_label(each.description, 1024),
                )
                for each in self.uploads
            ],
            "view": _view(self.rows) if self.rows else None,
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=users or False
            ),
        }


def rows_of(buttons: Sequence[Button]) -> list[Row]:
    return [buttons[start : start + ROW] for start in range(0, len(buttons), ROW)]


def menus_of(placeholder: str, tap: Tap, choices: Sequence[Choice]) -> list[Row]:
    """As many menus as it takes."""
    return [
        [
            Menu(
                f"{placeholder} (more)" if page else placeholder,
                replace(tap, page=page),
                tuple(choices[start : start + MAX_CHOICES]),
            )
        ]
        for page, start in enumerate(range(0, len(choices), MAX_CHOICES))
    ]


def with_overflow(lines: Sequence[str], plain: Sequence[str], name: str) -> Message:
    """The lines or, if they are too many for one message, the first of them and a file of all."""
    if len("\n".join(lines)) <= MAX_CONTENT:
        return Message("\n".join(lines))
    note = f"\n-# The whole of it is in {name}."
    start = "\n".join(lines)[: MAX_CONTENT - len(note)].rpartition("\n")[0]
    upload = Upload.text(name, "\n".join(plain), "The whole text")
    return Message(start + note, (upload,))


def _label(text: str, limit: int) -> str:
    """For the places where Discord shows no Markdown."""
    return clip(inert(text), limit)


def _view(rows: Sequence[Row]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for control in row:
            view.add_item(_item(control, number))
    view.stop()  # Presses are routed by id, so discord.py must not keep the view.
    return view


def _item(control: Button | Menu, row: int) -> discord.ui.Item[Any]:
    if isinstance(control, Button):
        label = _label(control.label, 80)
        return discord.ui.Button(
            label=label, style=control.style, custom_id=control.tap.id, row=row
        )
    options = [
        discord.SelectOption(
            label=_label(choice.label, 100),
            value=choice.value,
            description=_label(choice.about, 100) or None,
            default=choice.chosen,
        )
        for choice in control.choices[:MAX_CHOICES]
    ]
    return discord.ui.Select(
        placeholder=_label(control.placeholder, 150),
        options=options,
        custom_id=control.tap.id,
        min_values=0 if control.many else 1,
        max_values=len(options) if control.many else 1,
        row=row,
    )
