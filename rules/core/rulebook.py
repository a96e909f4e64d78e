"""A glossary as one Markdown page."""

from collections.abc import Sequence

from rules.core.glossary import Entry


def page(title: str, entries: Sequence[Entry]) -> str:
    return f"# {title}\n" + "".join(f"\n### {e.title}\n\n{e.text}\n" for e in entries)
