"""Reads a request: its rolls, their arithmetic, and its comment.

request = line {";" line} ["#" anything]
line    = [repeats] roll {roll} [plain words] | attack
roll    = "scatter" | "artillery" | test
test    = dice phrases | sum [phrases]
sum     = ["-"] product {("+" | "-") product}
product = atom {"*" atom | "/" number}
atom    = dice modifiers | "d66" | number | "(" test ")"
"""

import re

from rules.core.refusals import Illegal, Malformed, Refusal
from rules.core.text.words import quoted
from rules.notation import limits, short_forms, spoken
from rules.notation.attacks.building import build_attack
from rules.notation.attacks.sentence import read_sentence
from rules.notation.comments import read_comment
from rules.notation.phrases import has_target, read_modifiers, read_phrases
from rules.notation.rolls import (
    D66,
    Artillery,
    Expression,
    Product,
    Quotient,
    Request,
    Roll,
    Scatter,
    Sum,
    targets,
)
from rules.notation.scanner import Scanner, whole
from rules.notation.stages import build_check, build_pool

_DICE = r"(?:(\d+) ?)?(?:d ?(\d+|%)|(?<=[\d ])di(?:ce|e)(?![a-z]))"
_D66 = r"(?:1 ?)?d ?66(?!\d)"
_SPECIAL_DIE = r"(scatter|artillery|arty)(?: di(?:ce|e))?(?![a-z])"
_ROLL = rf"(?:\( ?)*(?:{_DICE}|{_SPECIAL_DIE})"
# A dash or an x is arithmetic only before an operand: "2d6 - charge" has a comment.
_OPERAND = r"(?= ?(?:\d|d ?[\d%]|\( ?(?:[-\d(]|d ?[\d%])))"
_DIVIDED = r"(?:[/÷] ?(\d++)(?! ?\+(?! ?\d))|,? ?halved\b)"
_ROUNDED = r",? ?\(?round(?:ed|ing)? (up|down)\b\)?"
_EXAMPLES = "Try “2d6+1”, “20d6 4+” or “20 attacks, hit 3+, wound 4+, save 5+”."


def parse(text: str) -> Request:
    """Read what a player typed, or refuse it. Whatever is accepted is safe to roll."""
    limits.check_length(text)
    notation, _, remark = short_forms.with_comment_marked(text).replace("＃", "#").partition("#")
    rolls: list[Roll] = []
    comments: list[str] = []
    for line in re.split(r"[;；\n]", notation):
        label, line = short_forms.split_label(Scanner(line).typed)
        if line:
            on_line, comment = _as_typed_or_spoken(line)
            rolls += on_line
            comments += [label, comment]
    if not rolls:
        raise Malformed(f"There is nothing to roll. {_EXAMPLES}")
    limits.check_rolls(rolls)
    return Request(tuple(rolls), "; ".join(filter(None, [*comments, remark.strip()])))


def _as_typed_or_spoken(line: str) -> tuple[list[Roll], str]:
    """Fall back on the ways of saying plain dice. If they fail too, the first refusal stands."""
    try:
        return _dice_or_attack(spoken.with_repeats_first(line))
    except Refusal as refusal:
        try:
            parts = [_labelled(each) for each in spoken.split_rolls(spoken.rewritten(line))]
        except Refusal:
            raise refusal from None
        rolls = [roll for some, _ in parts for roll in some]
        if parts[1:] and any(map(targets, rolls)):  # The later dice may be each hit's damage.
            raise
        return rolls, "; ".join(comment for _, comment in parts if comment)


def _labelled(line: str) -> tuple[list[Roll], str]:
    """Read plain dice, with any words before them held to the same checks as a comment."""
    label, dice = spoken.split_label(line)
    scan = Scanner(short_forms.expand(dice))
    rolls = _line(scan)
    before = Scanner(f"# {label}")
    before.at = 1
    comments = read_comment(before, rolls) if label else "", read_comment(scan, rolls)
    if any(map(targets, rolls)) and read_sentence(" ".join(comments)).has_rules:
        raise Malformed("These words would change an attack.")
    return rolls, " ".join(filter(None, comments))


def _dice_or_attack(line: str) -> tuple[list[Roll], str]:
    """Give the rolls and the comment. Plain notation keeps every text that it can read."""
    scan = Scanner(short_forms.expand(line))
    try:
        rolls = _line(scan)
        comment = read_comment(scan, rolls)
    except Refusal:
        if not (sentence := read_sentence(scan.typed)).is_attack:
            raise
    else:
        if not (comment and any(map(targets, rolls)) and read_sentence(comment).has_rules):
            return rolls, comment
        sentence = read_sentence(scan.typed)
    return [build_attack(sentence)], ", ".join(sentence.names)


def _line(scan: Scanner) -> list[Roll]:
    if not re.search(rf"{_DICE}|{_SPECIAL_DIE}", scan.text):
        raise Malformed(f"There are no dice in {quoted(scan.rest)}. {_EXAMPLES}")
    scan.take(r"/?roll(?![a-z])")
    repeats = _repeats(scan)
    rolls = [_roll(scan)] * repeats
    # After a sum, "artillery" only says who is rolling.
    unless = "(?!art)" if isinstance(rolls[0], Expression) else ""
    joins = r"[+&] ?|" if isinstance(rolls[0], Scatter) else ""  # A direction is never added to.
    while scan.take(rf"(?:{joins}, ?|and |then |(?<= )){unless}(?={_ROLL})"):
        typed, drops = scan.rest, scan.peek(r"d ?[12](?!\d)")
        rolls.append(_roll(scan))
        # The d3 of "6d6 4+ d3" may be each hit's damage, and other bots drop a die by "4d6 d1".
        if (
            drops
            or len({bool(targets(roll)) for roll in rolls if isinstance(roll, Expression)}) > 1
        ):
            raise Malformed(
                f"I cannot apply {quoted(typed)} to the dice before it. "
                "If it is a roll of its own, put “;” before it."
            )
    return rolls


def _repeats(scan: Scanner) -> int:
    if scan.peek(rf"\d+ ?x{_OPERAND}"):
        raise Malformed("For three rolls write “3 2d6”. To multiply, write “2d6 × 3”.")
    # "6 d6" is six dice, but nobody adds up d66s or scatter dice.
    found = scan.take(rf"(\d+)(?: (?=[\d(])| ?(?=d ?66(?!\d)|{_SPECIAL_DIE}))")
    repeats = whole(found[1]) if found else 1
    limits.check_repeats(repeats)
    return repeats


def _roll(scan: Scanner) -> Roll:
    if found := scan.take(_SPECIAL_DIE):
        return Scatter() if found[1] == "scatter" else Artillery()
    return _test(scan, depth=0)


def _test(scan: Scanner, depth: int) -> Expression:
    start = scan.at
    if not scan.peek(_D66) and (found := scan.take(_DICE)):
        dice, sides = _dice(found)
        phrases = read_phrases(scan, sides)
        if has_target(phrases) or not scan.peek(rf"[-+*x]{_OPERAND}|{_DIVIDED}"):
            _refuse_sum_after_target(scan)
            return build_pool(dice, sides, phrases)
        scan.at = start
    bracketed = bool(scan.peek(r"\("))
    total = _sum(scan, depth)
    bracketed &= scan.text[scan.at - 1] == ")"
    if phrases := read_phrases(scan, sides=6):
        _refuse_sum_after_target(scan)
        return build_check(total, phrases, bracketed=bracketed)
    return total


def _refuse_sum_after_target(scan: Scanner) -> None:
    if scan.peek(rf"[-+*x]{_OPERAND}|(?<=\+)\d"):
        raise Malformed(
            "A sum after a target can be read two ways. To modify the dice, change the target, "
            "as in “20d6 3+”. To change the count, use brackets: “(20d6 4+) + 1”."
        )


def _sum(scan: Scanner, depth: int) -> Expression:
    terms = [(-1 if scan.take("-") else 1, _product(scan, depth))]
    while sign := scan.take(rf"[-+]{_OPERAND}"):
        terms.append((-1 if sign[0] == "-" else 1, _product(scan, depth)))
    return terms[0][1] if len(terms) == 1 and terms[0][0] == 1 else Sum(tuple(terms))


def _product(scan: Scanner, depth: int) -> Expression:
    factors = [_atom(scan, depth)]
    while found := scan.take(rf"[*x]{_OPERAND}|{_DIVIDED}"):
        if found[0] in "*x":
            factors.append(_atom(scan, depth))
            continue
        if not (divisor := whole(found[1] or "2")):
            raise Illegal("I cannot divide by 0.")
        if (depth := depth + 1) > limits.MAX_BRACKETS:
            raise Illegal(f"Brackets and divisions can go {limits.MAX_BRACKETS} deep at most.")
        rounded = scan.take(_ROUNDED)
        factors = [Quotient(_multiplied(factors), divisor, not rounded or rounded[1] == "up")]
    return _multiplied(factors)


def _multiplied(factors: list[Expression]) -> Expression:
    return factors[0] if len(factors) == 1 else Product(tuple(factors))


def _atom(scan: Scanner, depth: int) -> Expression:
    if scan.take(_D66):
        return D66()
    if found := scan.take(_DICE):
        dice, sides = _dice(found)
        return build_pool(dice, sides, read_modifiers(scan, sides))
    if found := scan.take(r"\d+"):
        return whole(found[0])
    if not scan.take(r"\("):
        raise Malformed(f"I expected dice or a number at {quoted(scan.rest)}. {_EXAMPLES}")
    if depth >= limits.MAX_BRACKETS:
        raise Illegal(f"Brackets can go {limits.MAX_BRACKETS} deep at most.")
    inner = _test(scan, depth + 1)
    if not scan.take(r"\)"):
        where = f"before {quoted(scan.rest)}" if scan.rest else "at the end"
        raise Malformed(f"A closing bracket is missing {where}.")
    return inner


def _dice(found: re.Match[str]) -> tuple[int, int]:
    dice, sides = int(found[1] or 1), 100 if found[2] == "%" else int(found[2] or 6)
    if sides == 66:
        raise Malformed("Give each d66 a roll of its own, as in “d66; d66”.")
    limits.check_dice(dice, sides)
    return dice, sides
