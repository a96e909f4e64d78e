"""Discord's limits, as checks on what the bot sends. The simulator lets many breaches through."""

import re

MIB = 1024 * 1024
ROW, BUTTON, USER_MENU, TEXT, GALLERY, FILE = 1, 2, 5, 10, 12, 13
SILENT, COMPONENTS_V2 = 1 << 12, 1 << 15
SUBCOMMAND, GROUP = 1, 2
AUTOCOMPLETE, MODAL = 8, 9
MESSAGE_ANSWERS = 4, 7


def breaches(method, path, body, uploads=()):
    """Every limit that one request breaks. `uploads` has the name and size of each file."""
    if path.endswith("/commands") and method == "PUT":
        found = _commands(body)
    elif path.endswith("/callback"):
        found = _answer(body["type"], body.get("data") or {}, uploads)
    elif path.endswith("/threads"):
        found = _text("a thread's name", body["name"], 100)
    elif method in ("POST", "PATCH") and ("/messages" in path or "/webhooks/" in path):
        found = _message(body, uploads)
    else:
        found = ()
    return [f"{method} {path}: {breach}" for breach in found]


def _text(what, text, most, optional=False):
    length = len(text or "")
    if length > most:
        yield f"{what} has {length} characters, over {most}: {text[:60]!r}"
    if not (optional or (text or "").strip()):
        yield f"{what} is empty"


def _count(what, items, most, least=0):
    if not least <= len(items) <= most:
        yield f"{len(items)} {what}, not {least} to {most}"


def _distinct(what, values):
    if repeated := {value for value in values if values.count(value) > 1}:
        yield f"{what} repeated: {sorted(repeated)}"


def _answer(kind, data, uploads):
    if kind == AUTOCOMPLETE:
        yield from _choices(data["choices"])
    elif kind == MODAL:
        yield from _modal(data)
    elif kind in MESSAGE_ANSWERS:
        yield from _message(data, uploads)


def _choices(choices):
    yield from _count("choices", choices, 25)
    for choice in choices:
        yield from _text("a choice's name", choice["name"], 100)
        yield from _text("a choice's value", str(choice["value"]), 100)


def _message(body, uploads):
    embeds, parts = body.get("embeds") or [], body.get("components") or []
    rows = [part for part in parts if part["type"] == ROW]
    if not ((body.get("content") or "").strip() or embeds or parts or uploads):
        yield "the message is empty"
    yield from _text("the content", body.get("content"), 2000, optional=True)
    yield from _text("the nonce", str(body.get("nonce", "")), 25, optional=True)
    if (body.get("allowed_mentions") or {"parse": ["everyone"]}).get("parse"):
        yield "the message may ping whoever it mentions"
    yield from _embeds(embeds, [name for name, _ in uploads])
    yield from _files(body.get("attachments") or [], uploads)
    if (body.get("flags") or 0) & COMPONENTS_V2:
        yield from _layout(body, [name for name, _ in uploads])
    else:
        yield from _count("rows", parts, 5)
    yield from _distinct("ids", [c["custom_id"] for row in rows for c in row["components"]])
    for row in rows:
        only_buttons = all(control["type"] == BUTTON for control in row["components"])
        yield from _count("controls in a row", row["components"], 5 if only_buttons else 1, 1)
        for control in row["components"]:
            yield from _control(control)


def _layout(body, file_names):
    parts = body["components"]
    if body.get("content") or body.get("embeds"):
        yield "a layout has content or embeds"
    nested = [control for part in parts for control in part.get("components", ())]
    yield from _count("components", [*parts, *nested], 40)
    texts = [part["content"] for part in parts if part["type"] == TEXT]
    for text in texts:
        yield from _text("a layout's text", text, 4000)
    yield from _text("all of a layout's text", "".join(texts), 4000, optional=True)
    pictures = [item for part in parts if part["type"] == GALLERY for item in part["items"]]
    yield from _count("pictures, which Discord would tile,", pictures, 1)
    for picture in pictures:
        yield from _text("the alt text", picture.get("description"), 1024)
    urls = [picture["media"]["url"] for picture in pictures]
    urls += [part["file"]["url"] for part in parts if part["type"] == FILE]
    if {url for url in urls if url.startswith("attachment:")} != {
        f"attachment://{name}" for name in file_names
    }:
        yield f"the layout shows {urls}, and has the files {file_names}"


def _embeds(embeds, file_names):
    yield from _count("embeds", embeds, 10)
    texts = []
    for embed in embeds:
        fields = embed.get("fields", [])
        yield from _count("fields", fields, 25)
        texts += [
            ("an embed's title", embed.get("title"), 256, True),
            ("an embed's description", embed.get("description"), 4096, True),
            ("an embed's footer", embed.get("footer", {}).get("text"), 2048, True),
            ("an embed's author", embed.get("author", {}).get("name"), 256, True),
            *(("a field's name", field["name"], 256, False) for field in fields),
            *(("a field's value", field["value"], 1024, False) for field in fields),
        ]
        url = embed.get("image", {}).get("url")
        if url and url.removeprefix("attachment://") not in file_names:
            yield f"the embed shows {url}, which is not attached"
    for text in texts:
        yield from _text(*text)
    yield from _text("the embeds", "".join(text[1] or "" for text in texts), 6000, optional=True)


def _files(attachments, uploads):
    yield from _count("files", uploads, 10)
    if sum(size for _, size in uploads) > 25 * MIB:
        yield "the request is over 25 MiB"
    for name, size in uploads:
        if not 0 < size <= 10 * MIB:
            yield f"{name} has {size} bytes"
    for each in attachments:
        picture = each["filename"].endswith((".png", ".webp", ".gif", ".jpg"))
        yield from _text("the alt text", each.get("description"), 1024, optional=not picture)


def _control(control):
    yield from _text("an id", control["custom_id"], 100)
    yield from _text("a placeholder", control.get("placeholder"), 150, optional=True)
    options = control.get("options", [])
    if control["type"] == BUTTON:
        yield from _text("a button's label", control.get("label"), 80, "emoji" in control)
    elif control["type"] != USER_MENU:
        yield from _count("options", options, 25, max(1, control.get("max_values", 1)))
        yield from _distinct("values", [option["value"] for option in options])
        if sum(bool(option.get("default")) for option in options) > control.get("max_values", 1):
            yield "more options are chosen than may be"
    for option in options:
        yield from _text("an option's label", option["label"], 100)
        yield from _text("an option's value", option["value"], 100)
        yield from _text("an option's description", option.get("description"), 100, optional=True)
    # Discord's list of emoji is its own, and one that is not on it loses the whole message.
    if any(each.get("emoji") for each in (control, *options)):
        yield "a control has an emoji outside its label"


def _modal(modal):
    yield from _text("a box's title", modal["title"], 45)
    yield from _text("an id", modal["custom_id"], 100)
    yield from _count("inputs", modal["components"], 5, 1)
    for label in modal["components"]:
        box = label["component"]
        yield from _text("an input's label", label["label"], 45)
        yield from _text("an input's hint", box.get("placeholder"), 100, optional=True)
        longest = min(box.get("max_length", 4000), 4000)
        yield from _text("an input's text", box.get("value"), longest, optional=True)


def _commands(commands):
    yield from _count("commands", commands, 100)
    yield from _distinct("commands", [command["name"] for command in commands])
    for command in commands:
        yield from _definition(command, depth=0)
        yield from _text(f"/{command['name']} in all", "".join(_wording(command)), 8000)


def _definition(part, depth):
    name, options = part["name"], part.get("options", [])
    if not re.fullmatch(r"[-_a-z0-9]{1,32}", name):
        yield f"{name!r} is not a name that a command or option can have"
    yield from _text(f"the description of {name}", part["description"], 100)
    # discord.py cuts a long description short without a word.
    if part["description"].endswith("…"):
        yield f"the description of {name} is missing or cut short"
    if depth > (1 if part["type"] == GROUP else 2 if part["type"] == SUBCOMMAND else 3):
        yield f"{name} is nested too deeply"
    if part.get("choices") and part.get("autocomplete"):
        yield f"{name} has both choices and autocomplete"
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        yield f"{name} has a required option after an optional one"
    yield from _choices(part.get("choices", []))
    yield from _count(f"options of {name}", options, 25)
    for option in options:
        yield from _definition(option, depth + 1)


def _wording(part):
    yield from (str(part.get(key, "")) for key in ("name", "description", "value"))
    for child in (*part.get("options", ()), *part.get("choices", ())):
        yield from _wording(child)
