"""Reads a sheet's Special Rules column. A rule that the game lacks is kept as text alone."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from rules.core.refusals import Illegal, Malformed
from rules.core.special_rules.rule import Rule
from rules.core.text import spelling
from rules.core.text.allowed_names import rule_name
from rules.core.text.spreadsheets import Row
from rules.core.text.words import quoted

_MOST_WORDS = 6
"""Anything longer is a sentence, and not a rule's name. Before a full stop, half is enough."""
_BETWEEN_NAMES = r"(?:[,;|\n]|(?<!\d)/)(?![^()]*\))"
_BEFORE_A_NAMED_TEXT = r"(?:[;|\n]|(?<=\.) )\s*(?=[^.:;|\n]{1,60}:)"


class SheetRules:
    def __init__(self, built_in: Mapping[str, Rule], gear: Mapping[str, Collection[str]]) -> None:
        self._built_in = built_in
        self._columns = {name: column for column, names in gear.items() for name in names}
        self._texts: dict[str, str] = {}

    def split(self, row: Row) -> tuple[Row, list[str]]:
        """Take the rules out of a row. Gear that is written among them moves to its own column."""
        others = {column: cell for column, cell in row.items() if column != "rules"}
        rules = []
        for name in self._names(row.get("rules", ""), row.get("name", "")):
            if name in self._texts:
                rules.append(name)
            else:
                column = self._columns[name]
                others[column] = ", ".join(filter(None, (others.get(column), name)))
        return others, rules

    def _names(self, cell: str, entry: str) -> list[str]:
        """Read `Stubborn, Fear` or `Stubborn: It never gives ground`, and give the rules' names.

        A sentence with no name before it is a rule under the name of its entry.
        """
        names = []
        for piece in re.split(_BEFORE_A_NAMED_TEXT, cell):
            before, colon, text = piece.partition(":")
            listed = [name for each in re.split(_BETWEEN_NAMES, before) if (name := _bare(each))]
            most = _MOST_WORDS // 2 if before.rstrip().endswith(".") else _MOST_WORDS
            if any(len(name.split()) > most for name in listed):
                names.append(self._rule(f"{entry}'s rule", piece.strip()))
            elif listed:
                names += [self._rule(name, "") for name in listed[:-1]]
                names.append(self._rule(listed[-1], text.strip()))
            elif colon:
                raise Malformed(f"Put a rule's name before {quoted(piece)}.")
        return names

    @property
    def tables(self) -> list[dict[str, Any]]:
        """Give the rules that the sheet defines. A built-in one keeps its effects."""
        return [
            self._built_in[name].model_dump(exclude_unset=True) | {"text": text}
            if name in self._built_in
            else {"name": name, "text": text}
            for name, text in self._texts.items()
            if text or name not in self._built_in
        ]

    def _rule(self, written: str, text: str) -> str:
        own = spelling.match(written, self._texts)
        if not (own or text) and (gear := spelling.match(written, self._columns)):
            return gear
        name = spelling.match(written, self._built_in) or own or self._new_name(written, text)
        known = self._texts.get(name, "")
        if text and known and text != known:
            raise Malformed(f"{name} has another text on an earlier line. Give it once.")
        self._texts[name] = text or known
        return name

    def _new_name(self, written: str, text: str) -> str:
        known = [*self._built_in, *self._columns]
        if not text and (near := spelling.nearest(written, known, whole=True)):
            raise Illegal(
                f"There is no rule called {quoted(written)}. Did you mean {near}? "
                "For a rule of your own, put a colon and what it does after its name."
            )
        try:
            return rule_name(written)
        except ValueError as error:
            raise Malformed(f"special rules: {error}.") from None


def _bare(name: str) -> str:
    """A star or a dagger alone points to a footnote, and names nothing."""
    name = name.strip().removesuffix(".").removeprefix("and ")
    return re.sub(r"^([*†‡]+) ?(\d*)$", lambda mark: f"Note {mark[2] or len(mark[1])}", name)
