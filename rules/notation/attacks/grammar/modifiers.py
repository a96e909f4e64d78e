"""The clauses that re-roll dice, or add to them."""

from rules.notation.attacks.grammar.clauses import (
    Clause,
    Found,
    refuses,
    rolls_in,
    says,
)
from rules.notation.attacks.tokens import (
    Change,
    Choices,
    Faces,
    Name,
    Pause,
    Reroll,
)

_FACES = {
    Faces.NOT_CRITICAL: r"non (?:crit(?:ical)?s?|6s)|(?:everything|all) but (?:6s|crits)",
    Faces.ONES_AND_TWOS: r"1s (?:and|&|,|/) 2s",
    Faces.ONES: r"(?:NATURAL )?(?:1s|1(?! (?:hit|wound|save|di[ec]|roll|fail|miss|of\b)))",
    Faces.SIXES: r"(?:NATURAL )?6s(?! to hit\b| to wound\b)",
    Faces.MISSES: r"miss(?:es|ed)?",
    Faces.FAILURES: r"fail(?:s|ed|ures?)?",
    Faces.SUCCESSES: r"success(?:es|ful)",
}
_WHICH = "(?P<which>" + "|".join(_FACES.values()) + r")(?![a-z])"
_WHICH_FACES = {faces: Clause(pattern, says()) for faces, pattern in _FACES.items()}
_REROLL = r"(?:full )?(?P<verb>reroll(?:ing|s|ed|able)?|rr)(?: (?:all|any|the)\b)?"
# In "reroll 1s wound 4+", the name after the re-roll starts the next roll.
_NOT_THE_NEXT = r"(?! (?:on )?\d(?:\+|s\b| $| ,))"


def _reroll(found: Found) -> Choices:
    typed = found.groupdict()
    which = typed.get("which") or "fails"
    faces = next(faces for faces, each in _WHICH_FACES.items() if each.regex.fullmatch(which))
    attached = typed.get("verb") in ("rerolling", "rerollable", "rr")
    return [[Reroll(faces, roll, attached) for roll in rolls_in(typed.get("rolls"))]]


def _reroll_before_a_name(found: Found) -> Choices:
    """Read "reroll 1s to wound 4+", where "to wound" may belong to either side."""
    (named,), (roll, *_) = _reroll(found), rolls_in(found["rolls"])
    first = named[0]
    assert roll
    assert isinstance(first, Reroll)
    return [named, [Reroll(first.faces), Name(roll, leads=True, doubtful=True)]]


REROLLS = [
    Clause(
        r"r[123](?= d\d)",
        refuses("could be rend or a re-roll. Type “rend 1” or “reroll 1s”."),
        common=True,
    ),
    Clause(
        r"(?:r|ro|rr)1(?!s| (?:to|on|hit|wound)s?\b(?! (?:on )?\d))",
        says(Reroll(Faces.ONES, attached=True)),
        common=True,
    ),
    Clause(r"(?:r|ro|rr)2", says(Reroll(Faces.ONES_AND_TWOS, attached=True)), common=True),
    Clause(rf"{_REROLL} ROLLS of (?:a )?{_WHICH}", _reroll),
    Clause(rf"{_REROLL} {_WHICH} to ROLLS(?= TARGET)", _reroll_before_a_name),
    Clause(rf"{_REROLL} (?:{_WHICH} )?(?:rolls )?(?:to|on|for)\s(?:the )?ROLLS(?! on\b)", _reroll),
    Clause(rf"{_REROLL} (?P<which>failed|missed|successful) ROLLS", _reroll),
    Clause(rf"{_REROLL} (?=\w+s\b)ROLLS(?! on\b)(?: (?P<which>1s))?", _reroll),
    Clause(rf"{_REROLL} (?:{_WHICH} )?ROLLS{_NOT_THE_NEXT}(?! 1s)", _reroll),
    Clause(rf"{_REROLL} ROLLS (?P<which>1s)", _reroll),
    Clause(rf"(?:full )?ROLLS rerolls(?! {_WHICH}| of\b| to\b)", _reroll),
    Clause(rf"{_REROLL} {_WHICH}", _reroll, common=True),
    Clause(
        rf"(?:an?|1|single|command|cp) reroll"
        rf"|{_REROLL} (?:(?<=\s)an?\b|\d(?!\+|s)|DAMAGE|ATTACKS)(?: \w+)?",
        refuses("is a re-roll that I lack. I re-roll 1s or failures, to hit, wound or save."),
        common=True,
    ),
    Clause(r"full rerolls?|rerolls", says(Pause.COMMA, Reroll(Faces.FAILURES)), common=True),
    Clause(_REROLL, _reroll, common=True),
]


def _change(found: Found) -> Choices:
    return [[Change(int(found["by"]), roll) for roll in rolls_in(found.groupdict().get("rolls"))]]


CHANGES = [
    Clause(
        r"[-+]\d (?:to|on) (?:ward|fnp|feel|inv|regen|crit|strength|toughness|def|ap|rend)[a-z]*",
        refuses("is a modifier that I lack. Work it into the number."),
    ),
    Clause(
        r"(?P<by>[-+]\d) (?:modifier |penalty |bonus )?(?:to|on) (?:the |their )?ROLLS", _change
    ),
    Clause(rf"(?P<by>[-+]\d) ROLLS{_NOT_THE_NEXT}(?! [-+]\d (?:$|,))(?: modifier| mod)?", _change),
    Clause(r"(?P<by>[-+]\d) ROLLS(?= TARGET (?:to )?(?:ROLL|ward|fnp|inv))", _change),
    Clause(r"ROLLS (?:modifier|mod|penalty|bonus) (?:of )?(?P<by>[-+]\d)", _change),
    Clause(r"(?P<by>[-+]\d)(?![+d])", _change, common=True),
]
