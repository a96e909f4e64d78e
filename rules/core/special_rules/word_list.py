"""Lists a game's vocabulary for the author of a pack, in its rulebook and its TOML template."""

from collections.abc import Iterable, Iterator, Mapping

from rules.core.special_rules.rule import Rule
from rules.core.special_rules.vocabulary import Vocabulary

TITLE = "Words for special rules"


def paragraphs(vocabulary: Vocabulary, built_in: Mapping[str, Rule]) -> Iterator[str]:
    """Give a heading and then a list, in Markdown, for each kind of word that the game has."""
    rules = {name: vocabulary.describe(r.effects, r.until) for name, r in built_in.items()}
    kinds = {
        "A `change` is to one of these": vocabulary.stats,
        "A `reroll` is one of these": vocabulary.rerolls,
        "A `grant` is one of these": vocabulary.built_ins,
        "An effect holds `when` these are so": vocabulary.conditions,
        "`only`, `unless` and `against` name entries, rules or these": _bare(vocabulary.types),
        "A rule may last `until` one of these": _bare(vocabulary.endings),
        "An entry may name these `rules` without defining them": rules,
    }
    for heading, words in kinds.items():
        if words:
            yield f"{heading}:"
            yield "\n".join(_line(word, meaning) for word, meaning in words.items())


def _bare(words: Iterable[str]) -> dict[str, str]:
    return dict.fromkeys(words, "")


def _line(word: str, meaning: str) -> str:
    meaning = meaning.strip(" ,").format(value="`value`", names="`names`")
    return f"- `{word}`" + (
        f": {meaning}" if meaning.casefold() not in ("", word.casefold()) else ""
    )
