"""A message as plain data, and its translation for discord.py."""

import io
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import discord

from bot.messages.custom_ids import CustomId
from bot.messages.presses import Press
from bot.messages.text import MAX_CONTENT, escape, inert, without_controls
from rendering.worker import draw_board
from rules.core.table.scene import Scene
from rules.core.text.words import clip

Style = discord.ButtonStyle
ROW = 5
MAX_CHOICES = 25
MAX_LAYOUT_TEXT = 4000
PROMPT_NUMBER = 100
"""A layout's prompt has this number among its components, so that it can be found again."""
_FIRST_MENU_NUMBER = 1000
_MAX_ALT_TEXT = 1024
ALT_TEXT_PADDING = ContextVar("alt_text_padding", default="")
"""The demo sets these blanks, which fill up each picture's description."""


@dataclass(frozen=True)
class Button:
    label: str
    press: Press
    style: Style = Style.secondary
    disabled: bool = False


@dataclass(frozen=True)
class Choice:
    label: str
    value: str
    about: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: str
    press: Press
    choices: tuple[Choice, ...] = ()
    many: bool = False
    """This is true if any number may be picked, and not just one."""
    page: int = 0
    people: bool = False
    """This is true if the menu lists the server's members, in place of choices."""


Row = Sequence[Button | Menu]
"""Up to five buttons, or one menu."""


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    description: str

    @cached_property
    def alt_text(self) -> str:
        return _label(self.description, _MAX_ALT_TEXT)

    @classmethod
    def text(cls, name: str, text: str, description: str) -> "Upload":
        return cls(name, without_controls(text).encode(), description)

    @classmethod
    def board(cls, scene: Scene) -> "Upload":
        return cls("board.png", draw_board(scene), scene.alt_text)


@dataclass(frozen=True)
class Message:
    content: str = ""
    uploads: tuple[Upload, ...] = ()
    rows: Sequence[Row] = ()
    embed: discord.Embed | None = None
    pings: tuple[int, ...] = ()
    epoch: str = ""
    """The buttons work until the host next restores a backup, which starts a new epoch."""
    stash_keys: Mapping[str, str] = field(default_factory=dict)
    """This has the key of each press's text that is too long for an id."""

    @property
    def has_menu(self) -> bool:
        return any(isinstance(control, Menu) for row in self.rows for control in row)

    def as_layout(self) -> "Layout":
        """Give the same message in Components V2, where an embed has to be plain text."""
        text = "\n".join(filter(None, (self.content, *_embed_lines(self.embed))))
        laid_out = self if isinstance(self, Layout) else Layout(**vars(self))
        return replace(laid_out, content=clip(text, MAX_LAYOUT_TEXT), embed=None)

    def id_of(self, control: Button | Menu) -> CustomId:
        page = control.page if isinstance(control, Menu) else 0
        whole = CustomId.of(control.press, self.epoch, page)
        key = self.stash_keys.get(whole.text)
        return replace(whole, text=key, stashed=True) if key and whole.too_long else whole

    def to_send(self) -> dict[str, Any]:
        fields = self.to_edit()
        fields["files"] = fields.pop("attachments")
        return {name: value for name, value in fields.items() if value}

    def to_post(self) -> dict[str, Any]:
        """Give the fields of a channel's message, which is silent unless it pings somebody."""
        return self.to_send() | {"silent": not self.pings}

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
                    description=each.alt_text,
                )
                for each in self.uploads
            ],
            "view": self._view(),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=users or False
            ),
        }

    def _view(self) -> discord.ui.View | discord.ui.LayoutView | None:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(self.rows):
            for item in _items(self, row):
                item.row = number
                view.add_item(item)
        view.stop()  # Presses are routed by id, so discord.py must not keep the view.
        return view if self.rows else None


@dataclass(frozen=True)
class Layout(Message):
    """A message in the order content, picture, prompt, controls, made with Components V2.

    It has no embed. Discord never lets it become a plain message.
    """

    prompt: str = ""

    def to_edit(self) -> dict[str, Any]:
        return super().to_edit() | {"content": None}

    def _view(self) -> discord.ui.LayoutView:
        view = discord.ui.LayoutView(timeout=None)
        if self.content:
            view.add_item(discord.ui.TextDisplay(without_controls(self.content)))
        for upload in self.uploads:
            view.add_item(_shown(upload))
        if self.prompt:
            view.add_item(discord.ui.TextDisplay(without_controls(self.prompt), id=PROMPT_NUMBER))
        for row in self.rows:
            view.add_item(discord.ui.ActionRow(*_items(self, row)))
        view.stop()
        return view


def rows_of(buttons: Sequence[Button]) -> list[Row]:
    return [buttons[start : start + ROW] for start in range(0, len(buttons), ROW)]


def menus_of(placeholder: str, press: Press, choices: Sequence[Choice]) -> list[Row]:
    """As many menus as it takes."""
    return [
        [
            Menu(
                f"{placeholder} (more)" if page else placeholder,
                press,
                tuple(choices[start : start + MAX_CHOICES]),
                page=page,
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


def _shown(upload: Upload) -> discord.ui.Item[Any]:
    """A layout shows only the uploads that one of its components names."""
    url = f"attachment://{upload.name}"
    if upload.name.endswith(".txt"):
        return discord.ui.File(url)
    description = (upload.alt_text + ALT_TEXT_PADDING.get())[:_MAX_ALT_TEXT]
    return discord.ui.MediaGallery(discord.MediaGalleryItem(url, description=description))


def _embed_lines(embed: discord.Embed | None) -> Iterator[str]:
    if embed is None:
        return
    if embed.title:
        yield f"### {embed.title}"
    yield embed.description or ""
    # Without a blank line, a heading would run on from the last item of a list.
    yield from (f"\n**{each.name}**\n{each.value}" for each in embed.fields)
    if embed.footer.text:
        yield f"-# {escape(embed.footer.text)}"


def _label(text: str, limit: int) -> str:
    """For the places where Discord shows no Markdown."""
    return clip(inert(text), limit)


def _items(message: Message, row: Row) -> list[discord.ui.Item[Any]]:
    return [_item(control, str(message.id_of(control))) for control in row]


def _item(control: Button | Menu, custom_id: str) -> discord.ui.Item[Any]:
    if isinstance(control, Button):
        return discord.ui.Button(
            label=_label(control.label, 80),
            style=control.style,
            custom_id=custom_id,
            disabled=control.disabled,
        )
    # The demo's page remembers what was picked by this number, even after an edit.
    # It sees the number only in a layout, so a menu that will be edited belongs in one.
    number = _FIRST_MENU_NUMBER + secrets.randbelow(2**30)
    placeholder = _label(control.placeholder, 150)
    if control.people:
        return discord.ui.UserSelect(placeholder=placeholder, custom_id=custom_id, id=number)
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
        placeholder=placeholder,
        options=options,
        custom_id=custom_id,
        min_values=0 if control.many else 1,
        max_values=len(options) if control.many else 1,
        id=number,
    )
