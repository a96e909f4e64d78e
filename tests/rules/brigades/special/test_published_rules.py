"""The tables that give effects to the rules of published armies."""

from rules.brigades.special import published_rules, traits
from rules.brigades.vocabulary import VOCABULARY


def test_every_trait_and_reading_uses_the_words_of_the_game():
    rules = [*traits.RULES.values(), *(each.rule("Any") for each in published_rules.readings())]
    for rule in rules:
        names = {
            name
            for each in rule.effects
            for name in (*each.only, *each.unless, *each.against, *getattr(each, "names", ()))
        }
        assert VOCABULARY.spelt(rule, names.difference(VOCABULARY.types)).effects == rule.effects


def test_a_name_is_read_by_its_army_and_an_unknown_one_is_kept_as_text():
    assert published_rules.named("Bretonnia", "knights").is_refereed
    unknown = published_rules.named("Anywhere", "Knights", "They are bold.")
    assert (unknown.effects, unknown.text) == ((), "They are bold.")
    assert published_rules.named("Anywhere", "Bolt Thrower").is_refereed
    assert published_rules.named("Dark Elves", "Bolt Thrower") is None


def test_an_army_gives_its_rules_to_its_troops_but_not_to_the_exceptions():
    def names(entry, is_character=False):
        return [
            each.name for each in published_rules.of_army("Vampire Counts", entry, is_character)
        ]

    assert "Undead" in names("Anything")
    assert "Undead" not in names("Ghouls")
    assert not names("Anyone", is_character=True)
