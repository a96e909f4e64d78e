"""Posts that give a table or a bracket as a picture, with the same in text."""

from collections.abc import Sequence

from bot.messages.message import MAX_LAYOUT_TEXT, Layout, Upload
from bot.messages.text import escape
from rendering.ranking import RankedRow, Ranking, draw_ranking


def table(ranking: Ranking, above: str = "", footnote: str = "") -> Layout:
    """Write a table's post. `above` replaces its title, and both texts are Markdown."""
    lines = [f"{row.place}: {row.name}, {_figures(ranking, row)}" for row in ranking.rows]
    picture = Upload("table.png", draw_ranking(ranking), "; ".join([ranking.title, *lines]))
    above = above or f"## {escape(ranking.title)}\n{escape(ranking.subtitle)}"
    key = f"-# {' · '.join(ranking.headings)}"
    return illustrated(above, picture, [key, *map(_line, ranking.rows)], lines, footnote)


def illustrated(
    above: str,
    picture: Upload | None,
    lines: Sequence[str],
    plain: Sequence[str],
    footnote: str = "",
) -> Layout:
    """Put lines under any picture. If some do not fit, a file has all of them as plain text."""
    shown, uploads = list(lines), [picture] if picture else []
    notes = [f"-# {footnote}"] if footnote else []
    # Discord counts an emoji as two characters.
    room = 2 * MAX_LAYOUT_TEXT - len(above.encode("utf-16-le"))

    def too_long() -> bool:
        return len("\n".join([*shown, *notes]).encode("utf-16-le")) > room

    if too_long():
        uploads.append(Upload.text("standings.txt", "\n".join(plain), "The whole text"))
        notes.insert(0, "-# The whole of it is in standings.txt.")
        while shown and too_long():
            shown.pop()
    return Layout(above, tuple(uploads), prompt="\n".join([*shown, *notes]))


def _line(row: RankedRow) -> str:
    """The place is not written as a list's number, since Discord would renumber a tie."""
    name = f"~~{escape(row.name)}~~" if row.faded else escape(row.name)
    first, *rest = row.figures
    return " · ".join([f"`{row.place:>2}` {name}: **{first}**", *rest])


def _figures(ranking: Ranking, row: RankedRow) -> str:
    return ", ".join(map(" ".join, zip(ranking.headings, row.figures, strict=True)))
