"""Writes each ruleset's glossary to docs/rulebooks. Run it after changing rules, data or text."""

from pathlib import Path

from rules.core.glossary import rulebook
from rules.registry import RULESETS

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "rulebooks"


def pages() -> dict[Path, str]:
    return {
        FOLDER / f"{key}.md": rulebook.page(ruleset.title, ruleset.glossary())
        for key, ruleset in RULESETS.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"Wrote {path}")
