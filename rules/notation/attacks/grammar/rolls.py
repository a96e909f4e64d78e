"""The clauses that give a roll its name or its target."""

import re
from dataclasses import replace

from rules.notation.attacks.attack import NEVER
from rules.notation.attacks.grammar.clauses import (
    Clause,
    Found,
    Reader,
    fact,
    says,
)
from rules.notation.attacks.tokens import (
    Choices,
    Game,
    Name,
    Roll,
    Rule,
    Target,
)

_NAMES = {
    Roll.INVULNERABLE: r"inv(?:ul(?:n|nerable)?|un|uln?e?rable)?s?",
    Roll.WARD: r"ward(?:s|ed|ing)?|aegis|after(?= save)",
    Roll.REGENERATION: r"regen(?:s|erat(?:ion|es?|ing))?",
    Roll.FEEL_NO_PAIN: (
        r"fnps?|feel no pains?|shrug(?:s|ged|ging)?(?: off)?|disgustingly resilient"
        r"|ignor(?:es?|ing) (?:wounds|damage)(?= on)"
    ),
    Roll.SAVE: r"(?:armour )?(?:sav(?:ing throws?|e[sd]?|ing)|sv)|armour",
    Roll.HIT: r"hit(?:s|ting)?|bs|ws|(?:ballistic|weapon) skill|skill",
    Roll.WOUND: r"wound(?:s|ing|ed)?|wnd|damag(?:es?|ing)(?= on\b)|(?<=to\s)damage",
    Roll.CRITICAL_WOUND: r"crit(?:ical)? wounds?",
    Roll.CRITICAL_HIT: r"crit(?:ical)?(?: hit)?s?|critting",
    Roll.DEFENSE: r"def(?:en[cs]e)?|defending|block(?:s|ing|ed)?",
}
_AFTER_THE_SAVE = (Roll.INVULNERABLE, Roll.WARD, Roll.REGENERATION, Roll.FEEL_NO_PAIN)


def _name(roll: Roll) -> Reader:
    def read(found: Found) -> Choices:
        name = Name(roll, leads=bool(found["on"]))
        ways: Choices = [[name]]
        if found["save"]:  # In "5+ ward save 4+", these are two names.
            ways.append([Name(roll), Name(Roll.SAVE, leads=True)])
        if roll is Roll.CRITICAL_HIT and not name.leads:  # "3+ crit 5+" is likelier than not.
            ways = [[replace(name, leads=True)], [replace(name, doubtful=True)]]
        if roll is Roll.REGENERATION:
            ways.append([fact(found, Rule.REGENERATION)])
        return ways

    return read


def _named(roll: Roll, words: str, game: Game | None = None, common: bool = False) -> Clause:
    save = r"(?: sav(?:es?|ing throws?))?" if roll in _AFTER_THE_SAVE else ""
    pattern = rf"(?:{words})(?P<save>{save})(?: rolls?\b)?(?P<on> (?:them |it )?on\b)?"
    return Clause(pattern, _name(roll), game, common)


def _both(found: Found) -> Choices:
    return [[Target(int(found[1] or found[2]), roll) for roll in (Roll.HIT, Roll.WOUND)]]


def _target(found: Found) -> Choices:
    after_on = re.search(r"\bon (?:an? )?$", found.string[: found.start()])
    return [[Target(int(found[1]), like_a_trigger=bool(after_on) or found[0] == "6s")]]


def _doubled(roll: Roll) -> Reader:
    return lambda found: [[Target(int(found[1]), roll, doubled=True)]]


CLAUSES = [
    Clause(
        r"hit(?:s|ting)? (?:and|&|/) wound(?:s|ing)? (?:both )?(?:on )?(\d)[+s]"
        r"|(\d)[+s] to hit (?:and|&|/) (?:to )?wound(?! (?:on )?TARGET(?! (?:sav|armour|sv)))",
        _both,
    ),
    *(
        Clause(rf"no (?:{_NAMES[roll]})(?: saves?)?", says(Target(NEVER, roll)))
        for roll in (*_AFTER_THE_SAVE, Roll.SAVE)
    ),
    _named(Roll.HIT, r"q(?:ua(?:lity)?)?", Game.ONE_PAGE),
    _named(Roll.HIT, r"(?:me|ra|melee)(?= TARGET)", Game.KINGS),
    _named(Roll.DEFENSE, r"de", Game.KINGS),
    _named(Roll.DEFENSE, r"d(?= \d\+(?!\d))", Game.ONE_PAGE),
    _named(Roll.HIT, r"(?:bs|ws)(?= TARGET)", Game.FORTY_K),
    _named(Roll.INVULNERABLE, _NAMES[Roll.INVULNERABLE], Game.FORTY_K),
    _named(Roll.FEEL_NO_PAIN, _NAMES[Roll.FEEL_NO_PAIN], Game.FORTY_K),
    *(_named(roll, words, common=roll is not Roll.CRITICAL_HIT) for roll, words in _NAMES.items()),
    Clause(r"(\d)\+\+\+", _doubled(Roll.FEEL_NO_PAIN), Game.FORTY_K),
    Clause(r"(\d)\+\+", _doubled(Roll.INVULNERABLE)),
    Clause(r"(\d)(?:\+|(?<!1)s\b)", _target, common=True),
    Clause(r"VALUE", lambda found: [[Target(int(found[1]), plain=True)]], common=True),
]
