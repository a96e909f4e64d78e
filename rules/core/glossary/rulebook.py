"""A glossary as one Markdown page, to be read from the top or looked up."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rules.core.glossary.articles import Article, slug

_NOTICE = "<!-- Written by scripts/write_rulebooks.py. To change it, change the glossary. -->"


def page(title: str, entries: Sequence[Article]) -> str:
    by_key = {entry.key: entry for entry in entries}
    chapters: dict[str, list[Article]] = {}
    for entry in entries:
        chapters.setdefault(entry.chapter, []).append(entry)

    contents = [f"{n}. [{name}](#chapter-{slug(name)})" for n, name in enumerate(chapters, 1)]
    blocks = [_NOTICE, f"# {title}", "\n".join(contents)]
    for name, members in chapters.items():
        blocks.append(f"## {_anchor(f'chapter-{slug(name)}')}{name}")
        for entry in members:
            blocks += _section(entry, by_key)
    return "\n\n".join(blocks) + "\n"


def _section(entry: Article, by_key: Mapping[str, Article]) -> Iterator[str]:
    yield f"### {_anchor(entry.key)}{entry.title}"
    # Not every renderer starts a list straight after the line that introduces it.
    yield re.sub(r"(?m)^(?!- )(.+)\n(?=- )", r"\1\n\n", entry.text)
    links = ", ".join(f"[{by_key[key].title}](#{key})" for key in entry.related)
    label = " ".join([entry.kind.capitalize(), ", ".join(entry.rules)]).strip()
    yield f"*{label}.*" + (f" See also: {links}." if links else "")


def _anchor(name: str) -> str:
    """A heading's own anchor would change with its title, and clash with a chapter's."""
    return f'<a name="{name}"></a>'
