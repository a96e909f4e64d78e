"""The phrases that can follow dice: targets, re-rolls, explosions, keeps and stage names."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from rules.core.refusals import Malformed
from rules.notation.rolls import Explosion, Keep, Purpose, Span, Verdict
from rules.notation.scanner import Scanner, whole

_END = r"(?![a-z])"
_NAMES = ["ones", "twos", "threes", "fours", "fives", "sixes"]
PLURAL = rf"(?:(\d+)['’]?s|({'|'.join(_NAMES)})){_END}"
REROLL = r"re[- ]?roll(?:ing|s)?"
_COMPARISON = r"(> ?=|=>|≥|< ?=|=<|≤|==?|<|>) ?(\d+)"
_OR_MORE = rf" ?(?:or (?:more|better|higher|above|over)|(?:and )?up|plus(?! ?\d)){_END}"
_OR_LESS = rf" ?or (?:less|fewer|lower|under|below){_END}"
_COMPARED_IN_WORDS = {
    "at least|equal (?:to )?or (?:over|above|higher than|more than)|meet or beat": ">=",
    "at most|equal (?:to )?or (?:under|below|lower than|less than)": "<=",
    "under|below|less than|lower than": "<",
    "over|above|more than|higher than": ">",
}
_COUNTS = ["one", "two", "three", "four"]
_COUNT = rf"\d++(?! ?\+(?! ?\d)|s)|(?:{'|'.join(_COUNTS)}){_END}"
_SOME_DICE = (
    rf"(?:(?P<first>{_COUNT}) )?(?:highest|higher|best|(?P<low>lowest|lower|worst)){_END}"
    rf"(?! of)(?(first)|(?: ?(?P<dice>{_COUNT}))?)(?: di(?:ce|e){_END})?"
)
_KINDS_OF_SAVE = r"(?:armou?r|ward|invul(?:n|nerable)?|fnp|feel no pain|regen(?:eration)?)"
_SAVE = r"(?:sav(?:es?|ing(?: throws?)?|ed(?= on))|sv)"
_PURPOSES = {
    Purpose.HIT: r"hit(?:s|ting)?",
    Purpose.WOUND: r"wound(?:s|ing|ed(?= on))?",
    Purpose.SAVE: rf"(?:{_KINDS_OF_SAVE} )?{_SAVE}|{_KINDS_OF_SAVE}",
}


class Mark(Enum):
    THEN = auto()
    TOTAL = auto()
    EACH = auto()
    SLASH = auto()
    FILLER = auto()


class Spelling(Enum):
    """How a target was written, where that says something of what it is for."""

    PLUS = auto()
    WARD = auto()
    """It was written as in 4++, which is a save without being called one."""
    T = auto()
    """It was written as in t4, which is also how Toughness is written."""
    OTHER = auto()


@dataclass(frozen=True)
class Target:
    faces: Span
    spelling: Spelling = Spelling.OTHER
    typed: str = ""


@dataclass(frozen=True)
class Name:
    """The name of a stage, such as "to hit"."""

    purpose: Purpose
    typed: str


@dataclass(frozen=True)
class Reroll:
    dice: Span | Verdict
    of: Name | None = None
    """This is the stage that it names, as in "reroll failed wounds"."""


@dataclass(frozen=True)
class Drop:
    """Dice to throw away. For advantage or disadvantage, that many more are thrown first."""

    dice: int
    lowest: bool
    extra: bool = False


Phrase = Target | Reroll | Explosion | Keep | Drop | Name | Mark


def read_modifiers(scan: Scanner, sides: int) -> list[Phrase]:
    """Read only the phrases that a pool in the middle of a sum can have."""
    found: list[Phrase] = []
    while phrase := _modifier(scan, sides):
        found.append(phrase)
    return found


def read_phrases(scan: Scanner, sides: int) -> list[Phrase]:
    """Read every phrase up to the next roll, sum or comment."""
    found: list[Phrase] = []
    starts: list[int] = []
    while True:
        start = scan.at
        phrase = _modifier(scan, sides) or _target(scan, found) or _word(scan)
        if not phrase:
            break
        if isinstance(phrase, Target):
            phrase = replace(phrase, typed=scan.typed[start : scan.at].strip())
        found.append(phrase)
        starts.append(start)
    while found and _opens_comment(found, scan):
        found.pop()
        scan.at = starts.pop()
    return [phrase for phrase in found if phrase is not Mark.FILLER]


def has_target(phrases: list[Phrase]) -> bool:
    return any(isinstance(phrase, Target) for phrase in phrases)


def _opens_comment(found: list[Phrase], scan: Scanner) -> bool:
    """Say whether the last phrase is only a word, as in "d6 wounds" or "9d6 4+ hit the orcs"."""
    last = found[-1]
    if isinstance(last, Name):
        targets = sum(isinstance(phrase, Target) for phrase in found)
        if last.purpose is Purpose.SAVE:
            return not targets or bool(scan.peek(r"(?:the|my|our|me|us|off)\b"))
        in_a_sentence = last.purpose is Purpose.HIT and bool(scan.peek("[a-z]{2}"))
        return not targets or (targets == 1 and in_a_sentence)
    return isinstance(last, Mark) and not (last in (Mark.TOTAL, Mark.EACH) and has_target(found))


def _word(scan: Scanner) -> Name | Mark | None:
    if name := _name(scan):
        return name
    if scan.take(rf"-+>|=>|>+|→\ufe0f?|then{_END}"):
        return Mark.THEN
    if scan.take("/"):
        return Mark.SLASH
    if scan.take(rf"(?:in )?total(?: of)?{_END}(?! (?:hit|wound|success))"):
        return Mark.TOTAL
    if scan.take(rf"count(?:ing)?{_END}"):
        return Mark.EACH
    return Mark.FILLER if scan.take(rf"[,:]|(?:and|with|on|at|need(?:s|ing)?){_END}") else None


def _name(scan: Scanner) -> Name | None:
    for purpose, pattern in _PURPOSES.items():
        if found := scan.take(rf"(?:to )?({pattern}){_END}"):
            return Name(purpose, found[1])
    return None


def _target(scan: Scanner, before: list[Phrase]) -> Target | None:
    if found := scan.take(r"(\d+)\+\++"):
        return Target(Span(least=whole(found[1])), Spelling.WARD)
    if found := scan.take(rf"(\d+)(?: ?\+|{_OR_MORE})"):
        return Target(Span(least=whole(found[1])), Spelling.PLUS)
    if found := scan.take(r"tl ?(\d+)(?!\+)"):
        return Target(Span(most=whole(found[1])))
    if found := scan.take(r"t ?(\d+)\+?"):
        return Target(Span(least=whole(found[1])), Spelling.T)
    if found := scan.take(rf"(\d+)(?:-(?![>\d(d])|{_OR_LESS})"):
        return Target(Span(most=whole(found[1])))
    if target := _target_in_words(scan, before):
        return target
    # ">" is "more than" only before a first target with no plus. Elsewhere it joins stages.
    if scan.peek(r">(?! ?=)") and (has_target(before) or scan.peek(r"> ?\d+ ?\+")):
        return None
    found = scan.take(rf"{_COMPARISON}(?:(?<=\d)\+)?")
    return Target(_compared(found)) if found else None


def _target_in_words(scan: Scanner, before: list[Phrase]) -> Target | None:
    if found := scan.take(r"(?:(?:vs\.?|against) )?(?:ac|dc) ?(\d++)(?![+d])"):
        return Target(Span(least=whole(found[1])))
    for words, sign in _COMPARED_IN_WORDS.items():
        if found := scan.take(rf"(?:{words}) (?:an? )?(\d++)(?![-+ds])"):
            return Target(_span(sign, whole(found[1])))
    if before[-1:] == [Mark.EACH] and scan.peek(rf"(?:the )?{PLURAL} (?:and|&|or) \w+s{_END}"):
        scan.take("the")
        return Target(faces) if (faces := _faces(scan, bare_is_least=True)) else None
    if found := scan.take(PLURAL):
        # "Hitting on 3s" means 3+, but "count 3s" does not, and nobody looks for 1+.
        face = _plural(found)
        exact = face == 1 or before[-1:] == [Mark.EACH]
        return Target(Span(face, face if exact else None))
    if found := scan.take(r"(?:on|need(?:s|ing)?) (?:an? )?(\d++)(?! ?[-+d]|['’]?s| or| and| up)"):
        return Target(Span(least=whole(found[1])))
    return None


def _modifier(scan: Scanner, sides: int) -> Reroll | Explosion | Keep | Drop | None:
    return _reroll(scan) or _explosion(scan, sides) or _keep(scan) or _drop(scan)


def _reroll(scan: Scanner) -> Reroll | None:
    start = scan.at
    if found := scan.take(r"rg(\d+)"):
        return Reroll(Span(least=whole(found[1])))
    if not (word := scan.take(rf"({REROLL})(?: (?:all|any))?|r[or]?")):
        return None
    if found := scan.take(rf"(?:(miss(?:es|ed)?|fail(?:s|ed|ures?)?)|success(?:es|ful)){_END}"):
        # "Failed saves" says which dice, but in "misses save 5+" a new stage begins.
        of = _name(scan) if found[0].endswith(("ed", "ful")) else None
        scan.take(rf"(?:roll|charge)s?{_END}")
        return Reroll(Verdict.MISSES if found[1] else Verdict.SUCCESSES, of)
    # "Reroll 1 hit" is a number of dice, and not a face.
    some_dice = word[1] and scan.peek(r"\d+ (?:di[ec]|(?:hit|wound|save|roll)s?\b(?! ?\d| on))")
    if not some_dice and (faces := _faces(scan, bare_is_least=False)):
        scan.take(rf"once{_END}")
        return Reroll(faces)
    scan.at = start
    return None


def _explosion(scan: Scanner, sides: int) -> Explosion | None:
    start = scan.at
    if found := scan.take(r"!(\d++(?! ?\+))?"):
        return Explosion(Span(least=whole(found[1]) if found[1] else sides), repeats=True)
    if found := scan.take(r"ie(\d*+)(?![a-z]{2})"):
        return Explosion(Span(least=whole(found[1]) if found[1] else sides), repeats=True)
    if scan.take(r"e(?= ?(?:$|[-+]|[kt][hl]?\d))"):
        return Explosion(Span(least=sides), repeats=False)
    if scan.take(r"explod(?:es?|ing)(?: on)?|e") and (faces := _faces(scan, bare_is_least=True)):
        return Explosion(faces, repeats=bool(scan.take("!")))
    scan.at = start
    return None


def _keep(scan: Scanner) -> Keep | None:
    found = scan.take(
        rf"(?:(?P<verb>keep(?:ing)?|tak(?:e|ing)|pick(?:ing)?|choose|use)(?: the)? ?)?{_SOME_DICE}"
        r"(?(verb)|(?! ?[a-z]{2}))"
    ) or scan.take(
        rf"(?:keep(?: the)?|k) ?(?:(?:h|high|(?P<low>l|low)){_END}|(?=\d))(?: ?(?P<dice>\d+))?"
    )
    return Keep(_how_many(found), highest=not found["low"]) if found else None


def _drop(scan: Scanner) -> Drop | None:
    if found := scan.take(
        rf"(?:with )?(?:(?P<best>adv(?:antage)?)|dis(?:adv(?:antage)?)?)(?P<dice>\d+)?{_END}"
    ):
        return Drop(_how_many(found), lowest=bool(found["best"]), extra=True)
    verb = r"(?:drop(?:ping)?|discard(?:ing)?|remov(?:e|ing)|ignor(?:e|ing))(?: the)?"
    if found := scan.take(rf"{verb} {_SOME_DICE}") or scan.take(
        rf"(?:drop |d)(?:h|high|(?P<low>l|low)){_END}(?: ?(?P<dice>\d++)(?! ?\+(?!\d)))?"
    ):
        return Drop(_how_many(found), lowest=bool(found["low"]))
    # With a space before it, d2 or more is a die of its own. "4+ d1" is damage.
    found = scan.take(r"(?:(?<=\d)d|(?<=\d )d(?=1\b)|drop )(?P<dice>\d++)(?![sd])")
    return Drop(_how_many(found), lowest=True) if found else None


def _how_many(found: re.Match[str]) -> int:
    typed = found.groupdict().get("first") or found["dice"] or "1"
    return whole(typed) if typed.isdecimal() else _COUNTS.index(typed) + 1


def _faces(scan: Scanner, *, bare_is_least: bool) -> Span | None:
    """Read the faces to re-roll or explode. A bare number runs to the nearer end: r2, e5."""
    if found := scan.take(PLURAL):
        faces = {_plural(found)}
        while found := scan.take(rf"(?:, ?|& ?|and |or ){PLURAL}"):
            faces.add(_plural(found))
        if len(faces) <= max(faces) - min(faces):
            raise Malformed("Name faces that are next to each other, such as “1s and 2s”.")
        return Span(min(faces), max(faces))
    if found := scan.take(_COMPARISON):
        return _compared(found)
    if found := scan.take(rf"(\d+)(?:\+(?![\d(d])|{_OR_MORE})"):
        return Span(least=whole(found[1]))
    if found := scan.take(rf"(\d+)({_OR_LESS})?"):
        face = whole(found[1])
        return Span(least=face) if bare_is_least and not found[2] else Span(most=face)
    return None


def _plural(found: re.Match[str]) -> int:
    return whole(found[1]) if found[1] else _NAMES.index(found[2]) + 1


def _compared(found: re.Match[str]) -> Span:
    return _span(found[1].replace(" ", ""), whole(found[2]))


def _span(sign: str, value: int) -> Span:
    match sign:
        case ">":
            return Span(least=value + 1)
        case "<":
            return Span(most=value - 1)
        case ">=" | "=>" | "≥":
            return Span(least=value)
        case "<=" | "=<" | "≤":
            return Span(most=value)
    return Span(value, value)
