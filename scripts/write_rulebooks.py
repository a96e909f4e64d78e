"""Writes each ruleset's glossary to docs/rulebooks. Run it after changing rules, data or text."""

from pathlib import Path

from rules.core.armies.armoury import Armoury
from rules.core.glossary import rulebook
from rules.core.special_rules import word_list
from rules.registry import RULESETS

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "rulebooks"


def _word_list(armoury: Armoury) -> str:
    if not (words := [*word_list.paragraphs(armoury.vocabulary, armoury.built_in_rules())]):
        return ""
    opening = "A pack writes its [special rules](../special-rules.md) with these words."
    return "\n\n".join([f"\n## {word_list.TITLE}", opening, *words]) + "\n"


def pages() -> dict[Path, str]:
    return {
        FOLDER / f"{key}.md": rulebook.page(ruleset.title, ruleset.glossary())
        + _word_list(ruleset.armoury())
        for key, ruleset in RULESETS.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"Wrote {path}")
