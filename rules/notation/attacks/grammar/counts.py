"""The clauses that say how many dice or models there are."""

from rules.notation.attacks.grammar.clauses import (
    Clause,
    Found,
    Reader,
    amount,
    refuses,
    rolls_in,
)
from rules.notation.attacks.tokens import (
    Choices,
    Count,
    Game,
    Models,
    Name,
    Roll,
    Token,
)

_EACH = (
    r"(?P<each> (?:each|apiece|per model)(?! (?:do|deal|caus|inflict|hit|wound|(?:at|with)\b)))?"
)


def _count(noun: str) -> Reader:
    def read(found: Found) -> Choices:
        typed = found.groupdict()
        named = "shots" if "shot" in found[0] else noun
        count = Count(amount(found["amount"]), named, bool(typed.get("each") or typed.get("by")))
        models: list[Token] = [Models(int(found["by"]))] if typed.get("by") else []
        return [[*models, count]]

    return read


def _dice_for_a_roll(found: Found) -> Choices:
    """Read "8 saves", where the noun names the roll that the dice are for."""
    (roll,) = rolls_in(found["roll"])
    assert roll
    count = Count(amount(found["amount"]), "wounds" if roll is Roll.SAVE else "rolls")
    ways: Choices = [[count, Name(roll, leads=True)], [count]]
    return ways if roll is Roll.SAVE else ways[:1]


OPENING_MORTALS = Clause(r"^6 (?:MORTALS|mw)", lambda _: [[Count(amount("6"), "mortal wounds")]])
"""Anywhere but at the start, the 6 of "6 mortal wounds" is the face that causes them."""
_LOTS = r"(?:units|squads|mobs|lots|sets|volleys|rounds|turns|activations)"
CLAUSES = [
    Clause(rf"(?P<by>\d{{1,4}}) {_LOTS} of AMOUNT ATTACKS{_EACH}", _count("attacks")),
    Clause(
        rf"\d{{1,4}} {_LOTS}(?! (?:with|,)? AMOUNT ATTACKS each)",
        refuses("may multiply the attacks. Give them in all, or as in “2 x 10 shots”."),
        common=True,
    ),
    Clause(rf"(?P<by>\d{{1,4}}) [x*] AMOUNT ATTACKS{_EACH}", _count("attacks")),
    Clause(rf"AMOUNT ATTACKS{_EACH} [x*] (?P<by>\d{{1,4}})", _count("attacks")),
    # In "5 models with 3 attacks each hitting on 3s", the attacks are each model's.
    Clause(r"(?<=s\swith\s)AMOUNT ATTACKS(?P<each> each)(?= hit)", _count("attacks")),
    Clause(rf"AMOUNT (?:ATTACKS(?: dice)?|(?<=\d)a){_EACH}", _count("attacks")),
    Clause(r"(?:attacks|att|atk|shots) AMOUNT(?! (?:to\b|DAMAGE|rend|ap\b))", _count("attacks")),
    Clause(r"(?:^a\s|a)AMOUNT(?! ATTACKS\b| hits\b(?! on))", _count("profile")),
    Clause(r"VALUE (?:dice|die)", _count("dice"), common=True),
    Clause(r"^VALUE (?P<roll>hit|wound)s? (?:rolls|dice|(?=on\b))", _dice_for_a_roll),
    Clause(r"VALUE (?P<roll>(?:armour )?saves|saving throws|save rolls)", _dice_for_a_roll),
    Clause(r"AMOUNT (?:impact|stomp) hits", _count("hits"), Game.OLD_WORLD),
    Clause(r"AMOUNT (?:auto(?:matic)? )?hits(?! on\b)", _count("hits")),
    Clause(r"AMOUNT (?:MORTALS|mortal(?: wound)?|mw)", _count("mortal wounds")),
    Clause(r"VALUE (?:models?|man|men|strong|bodies)", lambda f: [[Models(int(f["amount"]))]]),
    Clause(r"(?:unit|squad|mob|block) of VALUE(?: models)?", lambda f: [[Models(int(f[1]))]]),
]
