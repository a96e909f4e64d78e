"""Decides which roll each target, modifier and re-roll of a sentence is for.

A name can stand before its target or after it, and a target can have no name. So every way of
pairing them is listed, and those that leave least to guess are kept.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from math import prod

from rules.core.refusals import Malformed
from rules.core.text.words import quoted
from rules.notation.attacks.tokens import (
    Change,
    Choices,
    Count,
    Faces,
    Fact,
    Game,
    Name,
    Pause,
    Reroll,
    Roll,
    Rule,
    Target,
    Token,
)

_MOST_WAYS = 48
_MOST_READINGS = 150
_MOST_NAMES = 12
_IN_ORDER = list(Roll)[: list(Roll).index(Roll.CRITICAL_HIT)]
_EXAMPLE = "“hit 3+, wound 4+, save 5+”"
_TANGLED = f"That has too many targets for one attack. Write it like {_EXAMPLE}."
_STARTS_AT = {"hits": Roll.WOUND, "wounds": Roll.SAVE, "mortal wounds": Roll.WARD}
_STATS = {
    Rule.TORRENT: Roll.HIT,
    Rule.WEAPON_SKILL: Roll.HIT,
    Rule.BALLISTIC_SKILL: Roll.HIT,
    Rule.RELIABLE: Roll.HIT,
    Rule.TOUGHNESS: Roll.WOUND,
}
"""Each of these stands in for the target of a roll."""


def readings(parts: Sequence[Choices], game: Game | None) -> list[list[Token]]:
    """List the best readings. In each, every target, modifier and re-roll has its roll."""
    names = sum(isinstance(token, Name) for choices in parts for token in choices[-1])
    if prod(map(len, parts)) > _MOST_WAYS or names > _MOST_NAMES:
        raise Malformed(_TANGLED)
    scored = []
    faults: list[Malformed] = []
    ways = ([_for_game(token, game, way) for token in chain(*way)] for way in product(*parts))
    pairings = ((tokens, paired) for tokens in ways for paired in _pairings(tokens, faults))
    for tokens, paired in pairings:
        try:
            placed = _place_bare_targets(paired, game)
            scored.append((_guesses(tokens, paired, placed, game), paired, placed))
        except Malformed as fault:
            faults.insert(0, fault)
        _limit_readings(len(scored) + len(faults))
    if not scored:
        raise faults[0]
    fewest = min(score for score, _, _ in scored)
    return [_attach(paired, placed) for score, paired, placed in scored if score == fewest]


def _limit_readings(tried: int) -> None:
    if tried > _MOST_READINGS:
        raise Malformed(_TANGLED)


def _for_game(token: Token, game: Game | None, way: Sequence[list[Token]]) -> Token:
    if not (isinstance(token, Name) and token.roll is Roll.DEFENSE):
        return token
    if game is Game.KINGS:
        return replace(token, roll=Roll.WOUND)
    if game or any(isinstance(each, Name) and each.roll is Roll.WOUND for each in chain(*way)):
        return replace(token, roll=Roll.SAVE)
    raise Malformed(
        "Is Defense what you roll to wound, as in Kings of War, or a save, as in One Page Rules? "
        "Add “kow” or “opr”."
    )


def _pairings(tokens: list[Token], faults: list[Malformed]) -> Iterator[list[Token]]:
    """List the ways to give each name to something beside it."""
    at, name = next(((at, t) for at, t in enumerate(tokens) if isinstance(t, Name)), (0, None))
    if name is None:
        yield tokens
        return
    sides = [at + 1] if name.leads or not at else [at + 1, at - 1]
    named = [(side, _named(tokens[side], name, side > at)) for side in sides if side < len(tokens)]
    if not any(token for _, token in named):
        typed = quoted(name.typed or name.roll)
        faults.append(Malformed(f"{typed} needs a target beside it, as in {_EXAMPLE}."))
        _limit_readings(len(faults))
    for side, token in named:
        if token:
            rest = [*tokens[:side], token, *tokens[side + 1 :]]
            yield from _pairings([*rest[:at], *rest[at + 1 :]], faults)


def _named(token: Token, name: Name, follows: bool) -> Token | None:
    match token:
        case Target(least, None):
            return Target(least, name.roll, typed=name.typed)
        case Target(least, roll, doubled=True) if name.roll in _IN_ORDER[2:]:
            return Target(least, roll if name.roll is Roll.SAVE else name.roll)
        case Change(roll=None) | Reroll(roll=None) if follows and name.roll in _IN_ORDER[:3]:
            return replace(token, roll=name.roll)
    return None


def _given(tokens: list[Token]) -> set[Roll | None]:
    rolls = {token.roll for token in tokens if isinstance(token, Target)}
    rolls |= {_STATS.get(token.rule) for token in tokens if isinstance(token, Fact)}
    for token in tokens:
        if isinstance(token, Count) and token.noun in _STARTS_AT:
            rolls |= set(_IN_ORDER[: _IN_ORDER.index(_STARTS_AT[token.noun])])
    return rolls


def _place_bare_targets(tokens: list[Token], game: Game | None) -> list[Token]:
    """Give each target that has no name the first roll that has no target."""
    lacking = {Game.ONE_PAGE: Roll.WOUND, Game.KINGS: Roll.SAVE}
    taken = _given(tokens) | {lacking.get(game) if game else None}
    free = [roll for roll in _IN_ORDER[:3] if roll not in taken]
    placed: list[Token] = []
    for at, token in enumerate(tokens):
        if isinstance(token, Target) and token.roll is None:
            typed = f"{token.least}{'' if token.plain else '+'}"
            if token.plain or not free or not _is_in_order(tokens, at, free[0]):
                raise Malformed(f"I can't tell what “{typed}” is for. Name it, as in {_EXAMPLE}.")
            placed.append(Target(token.least, free.pop(0)))
        else:
            placed.append(token)
    targets = {token for token in placed if isinstance(token, Target)}
    rolls = [token.roll for token in {Target(each.least, each.roll) for each in targets}]
    if twice := [roll for roll in Roll if rolls.count(roll) > 1]:
        raise Malformed(f"“{twice[0]}” has two targets. Give one, or put “;” between attacks.")
    return placed


def _is_in_order(tokens: list[Token], at: int, roll: Roll) -> bool:
    """Say whether a target with no name could be for this roll, going by where it stands."""
    before, target = tokens[at - 1] if at else None, tokens[at]
    if isinstance(target, Target) and target.like_a_trigger and roll is not Roll.HIT:
        return roll is Roll.WOUND and not isinstance(before, Fact | Change)
    if isinstance(before, Fact) and before.rule in (Rule.TOUGHNESS, Rule.WOUNDS):
        return roll is Roll.SAVE or Roll.SAVE in _given(tokens)  # As in "T4 3+".
    pierces = any(isinstance(token, Fact) and token.rule is Rule.AP for token in tokens)
    if before is Pause.ARROW and roll is Roll.SAVE and not pierces:
        return False  # In plain notation, the third stage of "3+ > 4+ > 5+" is not a save.
    start = max((i for i, token in enumerate(tokens[:at]) if isinstance(token, Count)), default=0)
    place = _IN_ORDER.index(roll)
    return all(
        (_IN_ORDER.index(token.roll) < place) == (other < at)
        for other, token in enumerate(tokens[start:], start)
        if isinstance(token, Target) and token.roll in _IN_ORDER
    )


def _guesses(
    tokens: list[Token], paired: list[Token], placed: list[Token], game: Game | None
) -> tuple[int, int]:
    """Count the rolls that a reading skips, and then the things that it gives no name."""
    given = _given(placed)
    saves = bool(given & set(_IN_ORDER[2:]))
    skipped = (Roll.HIT not in given) + (
        saves and Roll.WOUND not in given and game is not Game.ONE_PAGE
    )
    unnamed = sum(isinstance(token, Target) and token.roll is None for token in paired)
    unnamed += sum(isinstance(token, Name) and token.doubtful for token in tokens)
    unnamed += sum(isinstance(token, Fact) and token.rule is Rule.REGENERATION for token in tokens)
    return skipped, unnamed


def _attach(paired: list[Token], placed: list[Token]) -> list[Token]:
    return [
        replace(token, roll=_roll_beside(paired, placed, at))
        if isinstance(token, Change | Reroll) and token.roll is None
        else token
        for at, token in enumerate(placed)
    ]


def _roll_beside(paired: list[Token], placed: list[Token], at: int) -> Roll:
    """Find the roll of a modifier or a re-roll that names none, or refuse if that is in doubt."""
    token, chained = placed[at], Pause.ARROW in placed
    rolls = [(i, roll) for i, each in enumerate(placed) if (roll := _roll_of(each))]
    place, roll = next(((i, roll) for i, roll in reversed(rolls) if i < at), (-1, Roll.HIT))
    only = len({roll for _, roll in rolls}) == 1
    if only:
        return rolls[0][1]
    beside = place == at - 1 and isinstance(placed[place], Target)
    if isinstance(token, Change):
        between = placed[place + 1 : at]
        follows = all(isinstance(each, Change | Pause | Reroll) for each in between)
        if (roll is Roll.HIT and follows) or (
            beside and (roll is Roll.SAVE or (roll is Roll.WOUND and token.by > 0))
        ):
            return roll
        by = f"{token.by:+}"
        raise Malformed(
            f"What is “{by}” for? Type “{by} to hit”, “{by} to wound” or “{by} to save”."
        )
    assert isinstance(token, Reroll)
    if token.faces in (Faces.MISSES, Faces.NOT_CRITICAL) and not chained:
        return Roll.HIT
    between_rolls = roll is Roll.WOUND and any(i > at for i, _ in rolls)
    named = beside and roll is Roll.WOUND and paired[place] == placed[place]
    from_a_target = place >= 0 and isinstance(placed[place], Target)
    if roll is Roll.HIT or (
        from_a_target and (chained or between_rolls or named or (beside and token.attached))
    ):
        return roll
    which = "1s" if token.faces is Faces.ONES else "fails"
    raise Malformed(
        f"Which roll is re-rolled? Type “reroll {which} to hit”, “reroll {which} to wound” or "
        f"“reroll {which} to save”."
    )


def _roll_of(token: Token) -> Roll | None:
    if isinstance(token, Target):
        return token.roll if token.roll in _IN_ORDER else None
    return _STATS.get(token.rule) if isinstance(token, Fact) else None
