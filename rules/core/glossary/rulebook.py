"""A glossary as one Markdown page, to be read from the top or looked up."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rules.core.glossary.articles import Article, slug

_NOTICE = "<!-- Written by scripts/write_rulebooks.py. To change it, change the glossary. -->"


def page(title: str, articles: Sequence[Article]) -> str:
    by_key = {article.key: article for article in articles}
    chapters: dict[str, list[Article]] = {}
    for article in articles:
        chapters.setdefault(article.chapter, []).append(article)

    contents = [f"{n}. [{name}](#chapter-{slug(name)})" for n, name in enumerate(chapters, 1)]
    blocks = [_NOTICE, f"# {title}", "\n".join(contents)]
    for name, members in chapters.items():
        blocks.append(f"## {_anchor(f'chapter-{slug(name)}')}{name}")
        for article in members:
            blocks += _section(article, by_key)
    return "\n\n".join(blocks) + "\n"


def _section(article: Article, by_key: Mapping[str, Article]) -> Iterator[str]:
    yield f"### {_anchor(article.key)}{article.title}"
    # Not every renderer starts a list straight after the line that introduces it.
    yield re.sub(r"(?m)^(?!- )(.+)\n(?=- )", r"\1\n\n", article.text)
    links = ", ".join(f"[{by_key[key].title}](#{key})" for key in article.related)
    label = " ".join([article.kind.capitalize(), ", ".join(article.rules)]).strip()
    yield f"*{label}.*" + (f" See also: {links}." if links else "")


def _anchor(name: str) -> str:
    """Make a fixed anchor. A heading's own would change with its title, or clash with another."""
    return f'<a name="{name}"></a>'
