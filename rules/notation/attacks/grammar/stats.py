"""The clauses that give the stats of a weapon or of its target."""

import re

from rules.notation.attacks.attack import fixed
from rules.notation.attacks.grammar.clauses import (
    Clause,
    Found,
    Reader,
    amount,
    fact,
    refuses,
    says,
    states,
)
from rules.notation.attacks.tokens import (
    Choices,
    Fact,
    Game,
    Name,
    Roll,
    Rule,
    Target,
    Token,
)


def _warscroll(found: Found) -> Choices:
    """Read a weapon's line, as in "3+/4+/-1/2": to hit, to wound, rend and damage."""
    tokens: list[Token] = [Target(int(found[1]), Roll.HIT), Target(int(found[2]), Roll.WOUND)]
    tokens.append(Fact(Rule.AP, fixed(int(found["rend"].strip("-") or 0)), typed="rend"))
    return [[*tokens, fact(found, Rule.DAMAGE)] if found["amount"] else tokens]


def _damage_change(found: Found) -> Choices:
    by = int(found["by"])
    return [[Fact(Rule.DAMAGE_CHANGE, fixed(by if found["by"][0] in "+-" else -by))]]


def _wounds(found: Found) -> Choices:
    """Read "wounds 3", which is a stat unless the attack has no other roll to wound."""
    stat, number = fact(found, Rule.WOUNDS), int(found["amount"])
    return [[stat], [Name(Roll.WOUND, True, True), Target(number)]] if number > 1 else [[stat]]


def _dice_alone(found: Found) -> Choices:
    """Read dice with no name as damage, if they follow a weapon's other stats."""
    if re.search(
        rf"\b(?:{_STRENGTH}|ap|rend) ?-?\d|\d ?(?:ap|rend)\b", found.string[: found.start()]
    ):
        return [[fact(found, Rule.DAMAGE)]]
    return refuses("could be damage or another roll. Put “damage” or “;” before it.")(found)


def _quality(found: Found) -> Choices:
    return [[Target(int(found[1]), Roll.HIT), Target(int(found[2]), Roll.SAVE)]]


def _tough(found: Found) -> Choices:
    """Read "tough 3", which is a model's Wounds unless there is a Strength to set against it."""
    has_strength = re.search(rf"\b{_STRENGTH} ?\d", found.string)
    return [[fact(found, Rule.TOUGHNESS if has_strength else Rule.WOUNDS)]]


def _pair(own: Rule, theirs: Rule) -> Reader:
    return lambda found: [[Fact(own, amount(found[1])), Fact(theirs, amount(found[2]))]]


_STRENGTH, _TOUGHNESS = r"(?:strength|str|s)", r"(?:toughness|t)"
_AP = r"(?:ap|armour (?:piercing|penetration|pen))"
_SKILL = r"(?:ws|weapon skill)"
_ONE_DIE = "could be 3 damage or a roll of a d3. Type “damage 3” or “damage d3”."
CLAUSES = [
    Clause(r"q(?:ua(?:lity)?)? (\d)\+? [,/]? (?:vs? )?d (\d)\+?", _quality, Game.ONE_PAGE),
    Clause(
        r"(\d)\+ [/,]? (\d)\+ (?:/ |,? (?=-\d))(?P<rend>-?\d(?![\d+])|-(?= /))"
        r"(?! (?:to|ap|rend|hit|wound)\b| save(?! \d))"
        r"(?: [/,]? (?:d(?=[12]))?AMOUNT(?: DAMAGE ALONE|(?! (?:wounds?|w|models|health)\b)))?",
        _warscroll,
        Game.SIGMAR,
    ),
    Clause(
        rf"{_STRENGTH} (NUMBER) VERSUS (NUMBER)(?! models|.*\b(?:t|toughness) \d)",
        _pair(Rule.STRENGTH, Rule.TOUGHNESS),
    ),
    Clause(rf"{_STRENGTH} (?:of )?VALUE", states(Rule.STRENGTH)),
    Clause(rf"{_TOUGHNESS} (?:of )?VALUE", states(Rule.TOUGHNESS), common=True),
    Clause(r"VALUE (?:strength|str)(?! \d+(?![+\d]) (?:$|,|v|t\d))", states(Rule.STRENGTH)),
    Clause(r"VALUE toughness ALONE", states(Rule.TOUGHNESS)),
    Clause(
        rf"{_SKILL} (NUMBER) VERSUS {_SKILL}? (NUMBER)",
        _pair(Rule.WEAPON_SKILL, Rule.ENEMY_SKILL),
        Game.OLD_WORLD,
    ),
    Clause(rf"{_SKILL} VALUE", states(Rule.WEAPON_SKILL)),
    Clause(r"(?:bs|ballistic skill) VALUE", states(Rule.BALLISTIC_SKILL)),
    Clause(r"no (?:ap|rend)|(?:ap|rend) -(?!\d)", states(Rule.AP, 0)),
    Clause(rf"{_AP} (?:of )?-?VALUE", states(Rule.AP)),
    Clause(rf"-?VALUE {_AP} ALONE", states(Rule.AP)),
    Clause(r"(?:rend|rnd) (?:of )?-?VALUE", states(Rule.AP), Game.SIGMAR),
    Clause(r"-?VALUE rend ALONE", states(Rule.AP), Game.SIGMAR),
    Clause(r"(?:half|halve[ds]?|halving) (?:the )?DAMAGE|DAMAGE halved", states(Rule.HALF_DAMAGE)),
    Clause(r"(?P<by>[-+]\d) (?:to )?(?:DAMAGE|d\b)(?! \d*d\d| \d(?![+s]))", _damage_change),
    Clause(r"(?P<by>[-+]\d) (?:to )?DAMAGE(?= d[12]\b| AMOUNT DAMAGE)", _damage_change),
    Clause(
        r"[-+]\d DAMAGE",
        refuses("could change the damage, or the roll before it. Put a comma where it ends."),
    ),
    Clause(r"DAMAGE (?P<by>[-+]\d)(?! to\b)", _damage_change),
    Clause(
        r"(?:DAMAGE (?:reduction|reduced by)|reduc(?:e|ing) DAMAGE by) (?P<by>\d)", _damage_change
    ),
    Clause(r"(?:multiple|multi) wounds? AMOUNT", states(Rule.DAMAGE), Game.OLD_WORLD),
    Clause(r"deadly AMOUNT", states(Rule.DAMAGE), Game.ONE_PAGE),
    Clause(r"(?:flat )?DAMAGE (?:of |flat )?(?:d(?=[12]\b))?AMOUNT", states(Rule.DAMAGE)),
    Clause(
        r"(?:flat )?(?:d(?=[12]\b))?AMOUNT (?:flat )?(?:DAMAGE|(?<=\d)d\b) ALONE",
        states(Rule.DAMAGE),
    ),
    Clause(
        r"(?:do(?:es|ing)?|deal(?:s|ing)?|caus(?:es?|ing)|inflict(?:s|ing)?) AMOUNT wounds?",
        states(Rule.DAMAGE),
    ),
    Clause(
        r"(?:each|every|per|for each) (?:unsaved |failed )?(?:wound|hit|save)\b"
        r"(?! (?:on|rolls?)\b| \d[+s])",
        says(),
    ),
    Clause(r"flat AMOUNT", states(Rule.DAMAGE)),
    Clause(r"d(?:\s|(?=\d?d\d)|(?=[124578]))AMOUNT", states(Rule.DAMAGE), common=True),
    Clause(r"tough VALUE", _tough, Game.ONE_PAGE),
    Clause(r"health (?:of )?VALUE", states(Rule.WOUNDS), Game.SIGMAR),
    Clause(r"VALUE health ALONE", states(Rule.WOUNDS), Game.SIGMAR),
    Clause(
        r"(?:w|hp|wounds (?:characteristic|value|stat|per model)(?: of)?) VALUE",
        states(Rule.WOUNDS),
    ),
    Clause(r"wounds VALUE(?! (?:DAMAGE|rend|ap)\b ALONE)", _wounds),
    Clause(
        r"VALUE (?:w|hp|wounds(?! on\b)ALONE|wound(?! on\b| \d(?!\+ (?:sav|armour|sv))| rolls?))",
        states(Rule.WOUNDS),
    ),
    Clause(r"(?:single|1) wound models?", states(Rule.WOUNDS)),
    Clause(r"d3(?!\+)", refuses(_ONE_DIE), common=True),
    Clause(r"(?P<amount>DICE)", _dice_alone, common=True),
]
