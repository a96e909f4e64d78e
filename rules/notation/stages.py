"""Sorts the phrases after some dice into stages, and decides what a target is set against."""

from dataclasses import dataclass, field, replace
from functools import reduce

from rules.core.refusals import Malformed
from rules.core.text.words import quoted
from rules.notation.phrases import Drop, Mark, Name, Phrase, Reroll, Spelling, Target, has_target
from rules.notation.rolls import (
    Check,
    Explosion,
    Expression,
    Keep,
    Pool,
    Purpose,
    Span,
    Stage,
    Verdict,
    pools,
)

_CHAIN = "“20d6 3+ r1 > 4+ > save 5+”"
MOST_DICE_IN_A_TEST = 3


def build_pool(dice: int, sides: int, phrases: list[Phrase]) -> Pool | Check:
    """Build a pool, or a check on its total when the target cannot be for each die: 2d6 7+."""
    dice, phrases = _with_drops_as_keeps(dice, sides, phrases)
    pool = Pool(dice, sides, _stages(phrases))
    first = pool.stages[0]
    if first.target is None:
        return pool
    summed = Pool(dice, sides, (Stage(None, _by_face(first), first.explosion, first.keep),))
    plain = len(pool.stages) == 1 and first.purpose is not Purpose.SAVE and Mark.EACH not in phrases
    can_outgrow_a_die = pool.kept > 1 or first.explosion is not None
    if Mark.TOTAL in phrases or (plain and can_outgrow_a_die and _for_total(summed, first.target)):
        return _check(summed, pool.stages)
    return pool


def build_check(total: Expression, phrases: list[Phrase], *, bracketed: bool) -> Check:
    """Build the check for a target that follows a sum."""
    drops = any(isinstance(phrase, Drop) for phrase in phrases)
    stages = (Stage(),) if drops else _stages(phrases)
    first = stages[0]
    if Mark.EACH in phrases:
        raise Malformed("I cannot “count” a sum. Put the target after the dice, as in “10d6 3+”.")
    if first.target is None or first.explosion or first.keep or _by_face(first):
        raise Malformed(
            "Put re-rolls, explosions and keeps right after their dice, as in “2d6 r1 + 3”."
        )
    one_die = sum(pool.kept for pool in pools(total)) <= 1
    if not (bracketed or Mark.TOTAL in phrases or one_die or _for_total(total, first.target)):
        raise Malformed(
            "Is that target for each die or for the total? For each die, work the modifier "
            "into the target, as in “10d6 3+”. For the total, write “2d6+1 total 4+”."
        )
    return _check(total, stages)


def _with_drops_as_keeps(dice: int, sides: int, phrases: list[Phrase]) -> tuple[int, list[Phrase]]:
    """Give the number of dice to throw, and the phrases with a keep in place of a drop."""
    drop = next((phrase for phrase in phrases if isinstance(phrase, Drop)), None)
    if not drop:
        return dice, phrases
    if drop.extra and any(isinstance(phrase, Explosion) for phrase in phrases):
        raise Malformed("I cannot combine “advantage” with explosions. Keep dice, as in “3d6!kh2”.")
    if drop.extra and dice > MOST_DICE_IN_A_TEST and has_target(phrases):
        raise Malformed(
            "On many dice, “advantage” and “disadvantage” are unclear. "
            "Type “reroll misses”, or keep dice, as in “6d6kh5 4+”."
        )
    # Those who ask for "2d20 with advantage" have counted the second die already.
    thrown = dice + drop.dice if drop.extra and (dice, sides) != (2, 20) else dice
    if drop.dice >= thrown:
        raise Malformed(f"You cannot drop {drop.dice:,} of {thrown:,} dice.")
    keep = Keep(thrown - drop.dice, highest=drop.lowest)
    return thrown, [keep if phrase is drop else phrase for phrase in phrases]


def _by_face(stage: Stage) -> Span | None:
    return stage.reroll if isinstance(stage.reroll, Span) else None


def _for_total(total: Expression, target: Span) -> bool:
    """Say whether the target is beyond any one die, and not just hopeless, as in 20d6 7+."""
    dice = sum(pool.kept for pool in pools(total))
    if dice == 2 and target.least is None:
        return True  # This is how nerve is tested, however low it is.
    sides = max(pool.sides for pool in pools(total))
    beyond = target.edge >= sides if target.least is None else target.edge > sides
    return beyond and (dice <= MOST_DICE_IN_A_TEST or target.edge > max(dice, 2 * sides))


def _check(total: Expression, stages: tuple[Stage, ...]) -> Check:
    first = stages[0]
    if len(stages) > 1 or first.purpose is Purpose.SAVE or first.target is None:
        raise Malformed(f"Chains and saves count dice, not a total. Write them as {_CHAIN}.")
    if first.reroll is Verdict.SUCCESSES:
        raise Malformed("A total can re-roll only a failure, as in “2d6 9+ reroll fails”.")
    return Check(total, first.target, second_try=first.reroll is Verdict.MISSES)


def _stages(phrases: list[Phrase]) -> tuple[Stage, ...]:
    if Mark.TOTAL in phrases and Mark.EACH in phrases:
        raise Malformed("Choose “count” for each die, or “total” for their sum.")
    parts = _split(phrases)
    for index, part in enumerate(parts):
        if len(parts) > 1 and not part.target:
            stage = f"The stage {quoted(part.names[0].typed)}" if part.names else "Each stage"
            raise Malformed(f"{stage} needs a target, with its re-rolls beside it, as in {_CHAIN}.")
        _refuse_doubtful_names(part, index if len(parts) > 1 else None)
        if index:
            _refuse_doubtful_link(parts[index - 1], part, index)
    return tuple(reduce(_with, part.phrases, Stage(purpose=part.purpose)) for part in parts)


@dataclass
class _Part:
    """The phrases of one stage."""

    phrases: list[Phrase] = field(default_factory=list)

    @property
    def target(self) -> Target | None:
        return next((phrase for phrase in self.phrases if isinstance(phrase, Target)), None)

    @property
    def names(self) -> list[Name]:
        return [phrase for phrase in self.phrases if isinstance(phrase, Name)]

    @property
    def spelling(self) -> Spelling | None:
        return self.target.spelling if self.target else None

    @property
    def purpose(self) -> Purpose | None:
        if self.names:
            return self.names[0].purpose
        return Purpose.SAVE if self.spelling is Spelling.WARD else None


def _split(phrases: list[Phrase]) -> list[_Part]:
    parts = [_Part()]
    names_follow = False  # "3+ to hit 4+ to wound", as against "hit 3+ wound 4+"
    for index, phrase in enumerate(phrases):
        if parts[-1].target:
            if isinstance(phrase, Target) or phrase in (Mark.THEN, Mark.SLASH):
                parts.append(_Part())
            elif isinstance(phrase, Name):
                if _opens_stage(phrase, parts[-1], phrases[index + 1 :], names_follow=names_follow):
                    parts.append(_Part())
                else:
                    names_follow = True
        parts[-1].phrases.append(phrase)
    return parts


def _opens_stage(name: Name, part: _Part, after: list[Phrase], *, names_follow: bool) -> bool:
    """Say whether a name after a target belongs to the next stage."""
    leads = has_target(after[:1])
    # In "5+ armour 6+ ward" the last name shows that each follows its target.
    kinds = [type(phrase) for phrase in after if isinstance(phrase, Name | Target)]
    trails = bool(kinds) and kinds == [Target, Name] * (len(kinds) // 2)
    if part.purpose is not None:
        return (leads and (bool(part.names) or not trails)) or name.purpose is not part.purpose
    return leads and not names_follow and not trails and name.purpose is not Purpose.HIT


def _refuse_doubtful_names(part: _Part, place: int | None) -> None:
    """Refuse names that are unclear. `place` is the stage's index in a chain, or None if alone."""
    for name in part.names[1:]:
        if name.purpose is not part.purpose or name.purpose is Purpose.SAVE:
            raise Malformed(f"{quoted(name.typed)} needs a target of its own, as in {_CHAIN}.")
    if place and part.purpose is Purpose.HIT:
        raise Malformed(f"The roll to hit comes first, with its re-rolls, as in {_CHAIN}.")
    if part.spelling is Spelling.WARD and part.purpose is not Purpose.SAVE:
        raise Malformed(f"“++” marks a save. Give other targets one plus, as in {_CHAIN}.")
    if part.spelling is Spelling.T and part.purpose is Purpose.WOUND:
        raise Malformed("Is “t” the Toughness? Give the roll that wounds, as in “wound 4+”.")
    # Unnamed stages are taken in the usual order, and none of them is a save.
    usual = {None: (Purpose.HIT, Purpose.WOUND), 0: (Purpose.HIT,), 1: (Purpose.WOUND,)}
    fitting = (part.purpose,) if part.purpose else usual.get(place, ())
    for phrase in part.phrases:
        if isinstance(phrase, Reroll) and phrase.of and phrase.of.purpose not in fitting:
            raise Malformed(
                f"Which stage is {quoted(phrase.of.typed)}? Name it, and put its re-roll beside "
                "it, as in “20d6 hit 3+ reroll fails wound 4+ save 5+”."
            )


def _refuse_doubtful_link(before: _Part, part: _Part, place: int) -> None:
    marked = Mark.THEN in part.phrases
    if part.purpose is None:
        if not marked and part.target and part.spelling is not Spelling.PLUS:
            raise Malformed(
                f"{quoted(part.target.typed)} gives the same dice two targets. "
                f"Keep one, or mark the stages, as in {_CHAIN}."
            )
        late = place > 1 or before.purpose is Purpose.SAVE
        if before.purpose is Purpose.WOUND or (late and not marked):
            raise Malformed(f"Is the last target a save? Mark the stages, as in {_CHAIN}.")
    invulnerable = any("invul" in name.typed for name in before.names + part.names)
    both_save = before.purpose is part.purpose is Purpose.SAVE
    in_place = Mark.SLASH in part.phrases or (invulnerable and not _is_last_chance(part))
    if both_save and not marked and in_place:
        raise Malformed(
            "Is one save taken in place of the other, as an “invuln” is? Then give only the "
            "better one. If both are rolled, write “save 3+ > save 5+”."
        )


def _is_last_chance(part: _Part) -> bool:
    """Say whether a stage is a save that is rolled after any other has failed."""
    return any(name.typed.startswith(("fnp", "feel", "regen")) for name in part.names)


def _with(stage: Stage, phrase: Phrase) -> Stage:
    match phrase:
        case Target(faces):
            return replace(stage, target=faces)
        case Reroll(dice) if stage.reroll is None:
            return replace(stage, reroll=dice)
        case Explosion() if stage.explosion is None:
            return replace(stage, explosion=phrase)
        case Keep() if stage.keep is None:
            return replace(stage, keep=phrase)
        case Mark() | Name():
            return stage
    raise Malformed(
        "Dice take one re-roll, one explosion and one keep at most. “r2” re-rolls 1s and 2s."
    )
