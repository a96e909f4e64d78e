"""Glossary articles that are made from data: factions, units, maps and the like."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pkgutil import walk_packages

from rules.core.glossary.articles import LONGEST_PACK_TEXT, MOST_RELATED, Article, Draft, fill, slug
from rules.core.table.terrain import Measure, Table
from rules.core.text.words import clip, listing, number


@dataclass(frozen=True)
class Listing:
    """The facts that the data gives about one thing. An empty paragraph is left out."""

    name: str
    kind: str
    chapter: str
    paragraphs: tuple[str, ...]
    related: tuple[str, ...] = ()
    """These are names or keys. One that has no article is left out."""
    rules: tuple[str, ...] = ()
    footer: str = ""


def articles(
    ruleset: str,
    things: Iterable[Listing],
    written: Collection[str],
    notes: Mapping[str, Draft] | None = None,
    facts: Mapping[str, object] | None = None,
) -> Iterator[Article]:
    """Make an article of each listing, and add to it the note that has its name.

    `written` has the keys of the articles in the chapters. A listing whose name is already taken
    gets its chapter in its key.
    """
    keyed: dict[str, Listing] = {}
    for thing in things:
        taken = (key := slug(thing.name)) in keyed or key in written
        keyed[slug(f"{thing.name} {thing.chapter}")[:50] if taken else key] = thing
    for key, thing in keyed.items():
        note = (notes or {}).get(thing.name, Draft())
        near = {each.name: k for k, each in keyed.items() if each.chapter == thing.chapter}
        related = (*note.related, *(near.get(name) or slug(name) for name in thing.related))
        paragraphs = (*thing.paragraphs, fill(note.text, facts or {}), thing.footer)
        yield Article(
            ruleset=ruleset,
            key=key,
            title=thing.name,
            kind=thing.kind,
            chapter=thing.chapter,
            text="\n\n".join(filter(None, paragraphs)),
            rules=thing.rules + note.rules,
            related=_first(k for k in related if k != key and (k in keyed or k in written)),
            synonyms=note.synonyms,
            questions=note.questions,
        )


def pack_articles(
    ruleset: str, pack: str, things: Sequence[Listing], built_in: Collection[str] | None = None
) -> Iterator[Article]:
    """Make the articles of a faction pack.

    If the `built_in` keys are given, a link that is to neither them nor the pack is left out.
    """
    # A name may be in any script, and another pack may have it too, so its key is a digest.
    keys = {
        each.name: "pack-"
        + hashlib.sha256(f"{ruleset}/{pack}/{each.name}".encode()).hexdigest()[:16]
        for each in things
    }
    for thing in things:
        related = (
            keys.get(name) or slug(name)
            for name in thing.related
            if name in keys or built_in is None or slug(name) in built_in
        )
        yield Article(
            ruleset=ruleset,
            key=keys[thing.name],
            title=thing.name,
            kind=thing.kind,
            chapter=pack,
            text=clip(
                "\n\n".join(filter(None, (*thing.paragraphs, thing.footer))), LONGEST_PACK_TEXT
            ),
            related=_first(related),
            from_pack=True,
        )


def of_map(table: Table, *more: str) -> Listing:
    unit = "inches" if table.measure is Measure.INCHES else "cm"
    pieces = Counter(piece.kind for piece in table.terrain)
    lines = [
        f"{number(table.width)} by {number(table.depth)} {unit}",
        *more,
        f"Terrain: {listing(f'{kind} ({many})' for kind, many in pieces.items()) or 'none'}",
        f"Objective markers: {'; '.join(map(str, table.objectives))}" if table.objectives else "",
    ]
    related = "table", "terrain", "objectives"
    return Listing(table.name, "map", "Maps", (bullets(lines),), related)


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines if line)


def headed(heading: str, lines: Sequence[str]) -> str:
    return f"{heading}:\n{bullets(lines)}" if lines else ""


class Facts(dict[str, object]):
    """The facts for a template. An unknown name means the package's one module of that name."""

    def __init__(self, package: str, facts: Mapping[str, object]) -> None:
        super().__init__(facts)
        self._package = package

    def __missing__(self, name: str) -> object:
        found = walk_packages(import_module(self._package).__path__, f"{self._package}.")
        (path,) = (each.name for each in found if each.name.endswith(f".{name}"))
        return self.setdefault(name, import_module(path))


def _first(keys: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(keys))[:MOST_RELATED]
