"""In a roll, a `/resolve` or a setting, a word that matters is understood, or refused by name."""

import random
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot import clock
from bot.delivery import time_zones
from rules.core.chance import forms
from rules.core.chance.dice import LooseDice
from rules.core.refusals import Refusal
from rules.notation import parse


def phrases(text):
    return text.split(", ")


ROLLS = ["2d6", "d20+5", "4d6kh3", "2d6 9+"]
ATTACKS = ["20d6 4+", "12d6 3+ > 4+", "12d6 hit 3+ wound 4+", "12d6 3+ r1 > 4+ > save 5+"]
RULES = phrases(
    "ap-1, AP 2, rend -1, rend, lethal hits, sustained hits 2, devastating wounds, twin-linked, "
    "twin linked, anti-infantry 4+, melta, crushing strength, vicious, elite, advantage, adv, "
    "with disadvantage, drop lowest, drop the highest, keep best, crits, nat twenty, reroll ones, "
    "re-rolling, exploding, plus two, minus one, doubled, halved, twice, sixes count double, "
    "mit Vorteil, relance, ventaja, ritira, переброс, +1, x2, S4, ½"
)
ATTACK_RULES = phrases(
    "d6 damage, D3, damage 2, mortal wounds, in cover, fnp 5+, 5+ armour, ward 6+, 4++, no save, "
    "defence, toughness four, torrent, ignoring armour, Schaden, sauvegarde"
)
# These refusals show that the rule was understood, and does not fit the roll.
CLASHES = phrases(
    "a sum after, one keep at most, can keep dice, is off a d, keeps right after, +” is for"
)
CHATTER = ["", "", "for the goblins", "bolters", "go on, lads"]


def slip(phrase, chance):
    """The phrase with two letters swapped, one lost or one doubled, in its first long word."""
    if not (word := re.search(r"[a-z]{7,}", phrase)):
        return phrase.upper()
    at = chance.randrange(word.start() + 1, word.end() - 1)
    here, following = phrase[at : at + 2]
    typed = chance.choice([following + here, following, here * 2 + following])
    return phrase[:at] + typed + phrase[at + 2 :]


def test_a_rule_after_a_roll_changes_it_or_is_refused_by_name():
    chance = random.Random(1)
    for _ in range(1500):
        roll = chance.choice(ROLLS + ATTACKS)
        rule = chance.choice(RULES + ATTACK_RULES if roll in ATTACKS else RULES)
        rule = slip(rule, chance) if chance.random() < 0.3 else rule
        before, after = chance.choices(CHATTER, k=2)
        text = f"{roll}{chance.choice([' ', ', '])}{before} {rule} {after}"
        try:
            request = parse(text)
        except Refusal as refusal:
            message = refusal.message.lower()
            words = re.findall(r"\w+|½", rule.lower())
            named = "".join(re.findall("“(.*?)”", message))
            clashes = any(cause in message for cause in CLASHES)
            # An attack takes no chatter that is not a name, and may stop at that word first.
            chatter = "“go” in an attack" in message
            assert clashes or chatter or any(word in named for word in words), text
        else:
            assert len(request.rolls) == 1 or rule.lower() in ("x2", "twice"), text
            assert request.rolls != parse(roll).rolls, text
            assert set(re.findall(r"\w+", request.comment)) <= {
                *f"{before} {after}".replace(",", "").split()
            }, text
            assert after[-4:] in request.comment, text


def understood(form, text):
    """The numbers and flags that the form's roll is given."""
    spy = replace(form, roll=lambda filled, _: (dict(filled.numbers), set(filled.flags)))
    return forms.resolve([spy], text, LooseDice(0))


def test_resolve_gives_every_number_and_flag_to_its_roll(ruleset):
    chance = random.Random(2)
    for form in ruleset.forms * 40:
        numbers = {
            blank.name: chance.randint(blank.lowest, blank.highest)
            for blank in form.blanks
            if chance.random() < 0.7
        }
        flags = chance.sample(sorted(form.flags()), min(len(form.flags()), 2))
        pieces = list(flags)
        for blank in form.blanks:
            if blank.name in numbers:
                name = chance.choice([blank.name, *blank.aliases])
                number = f"{numbers[blank.name]:{'+' if blank.bonus else ''}}"
                number = number.replace("-", chance.choice("-−"))
                pieces.append(chance.choice([f"{name} {number}", f"{number} {name}"]))
        chance.shuffle(pieces)
        text = f"{form.names[0]} {', '.join(pieces)}"
        assert understood(form, text) == (numbers, {form.flags()[flag] for flag in flags}), text


def test_resolve_refuses_a_stray_word_number_or_sign(ruleset):
    chance = random.Random(3)
    strays = ["7", "+1", "-1", "v 3", "d6", "sustained", "4++", "2-3", "½", ">", "%", "*", "1/2"]
    for form in ruleset.forms * 60:
        pieces = form.example.split(", ")
        stray = chance.choice(strays)
        pieces.insert(chance.randint(1, len(pieces)), stray)
        text = ", ".join(pieces)
        assert ruleset.resolve(form.example, LooseDice(0))
        with pytest.raises(Refusal, match=r"I can't tell what|I don't know|no number for"):
            ruleset.resolve(text, LooseDice(0))


def test_resolve_takes_a_plus_only_where_it_means_the_same(ruleset):
    for form in ruleset.forms:
        for blank in form.blanks:
            number = max(blank.lowest, 1)
            for typed, allowed in (f"{number}+", blank.target), (f"+{number}", blank.bonus):
                text = f"{form.names[0]} {blank.name} {typed}"
                if allowed:
                    assert understood(form, text) == ({blank.name: number}, set())
                else:
                    with pytest.raises(Refusal, match=re.escape(typed)):
                        understood(form, text)


@pytest.mark.parametrize(
    "text", ["order command 8, second, third", "melee 6 dice, defended, fortified"]
)
@pytest.mark.parametrize("ruleset", ["brigades"], indirect=True)
def test_resolve_refuses_words_that_cannot_both_be_true(ruleset, text):
    with pytest.raises(Refusal, match="Choose one"):
        ruleset.resolve(text, LooseDice(0))


def test_every_zone_that_is_suggested_is_saved_as_itself():
    for zone in {zone for typed in ["", *"aeiou"] for zone in time_zones.suggest(typed)}:
        assert time_zones.find(zone) == time_zones.find(time_zones.label(zone)) == zone


async def test_every_setting_is_shown_as_it_was_meant_or_nothing_changes(club):
    chance = random.Random(4)
    shown = await club.says(club.red, "settings")
    for _ in range(30):
        await club.env.advance_time(clock.MINUTE)
        hours, minutes = chance.randint(1, 11), chance.choice([0, 0, 30, 45])
        sign, prefix = chance.choice("+-"), chance.choice(["GMT", "UTC", "utc ", ""])
        offset = timedelta(hours=hours, minutes=minutes) * int(f"{sign}1")
        there = datetime.fromtimestamp(clock.now(), UTC) + offset
        zone = f"{prefix}{sign}{hours}{f':{minutes}' if minutes else ''}"
        every, most = chance.choice([0, 2, 48]), chance.randint(2, 20)
        start, end = chance.randint(18, 23), chance.randint(0, 11)
        meant = {
            "remind_every": (every, f"every {every} hours" if every else "are off"),
            "stop_after": (most, f"after {most} reminders"),
            "quiet_from": (start, f"{start:02}:00 to"),
            "quiet_until": (end, f"to {end:02}:00"),
            "time_zone": (zone, f"it is {there:%H:%M} now"),
            "pause_days": (3, "paused"),
        }
        given = chance.sample(sorted(meant), chance.randint(1, 3))
        reply = await club.says(club.red, "settings", **{name: meant[name][0] for name in given})
        if "✋" in reply:
            assert any(name in reply for name in given)
            reply = await club.says(club.red, "settings")
            assert reply.splitlines()[:2] == shown.splitlines()[:2]
        else:
            assert [name for name in given if meant[name][1] not in reply] == [], reply
        shown = reply


async def test_odds_name_the_comment_that_they_left_out(club):
    reply = await club.says(club.red, "odds", dice="20d6 4+ bolters # lethal hits")
    assert "Left out, as a comment: “bolters; lethal hits”" in reply
