"""Sorts the phrases after some dice into stages, and decides what a target is set against."""

from dataclasses import replace

from rules.core.notation.phrases import Mark, Phrase, Reroll, Ward, has_target
from rules.core.notation.rolls import (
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
from rules.core.refusals import Malformed

_CHAIN = "“20d6 3+ r1 > 4+ > save 5+”"
_MOST_DICE_IN_A_TEST = 3


def build_pool(dice: int, sides: int, phrases: list[Phrase]) -> Pool | Check:
    """A pool, or a check on its total when the target cannot be meant for each die: 2d6 7+."""
    pool = Pool(dice, sides, _stages(phrases))
    first = pool.stages[0]
    if first.target is None:
        return pool
    summed = Pool(dice, sides, (Stage(None, _by_face(first), first.explosion, first.keep),))
    plain = len(pool.stages) == 1 and first.purpose is not Purpose.SAVE
    can_outgrow_a_die = pool.kept > 1 or first.explosion is not None
    if Mark.TOTAL in phrases or (plain and can_outgrow_a_die and _for_total(summed, first.target)):
        return _check(summed, pool.stages)
    return pool


def build_check(total: Expression, phrases: list[Phrase], *, bracketed: bool) -> Check:
    """A target after a sum."""
    stages = _stages(phrases)
    first = stages[0]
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


def _by_face(stage: Stage) -> Span | None:
    return stage.reroll if isinstance(stage.reroll, Span) else None


def _for_total(total: Expression, target: Span) -> bool:
    """Whether the target is beyond any one die, and not just a hopeless roll such as 20d6 7+."""
    dice = sum(pool.kept for pool in pools(total))
    sides = max(pool.sides for pool in pools(total))
    beyond = target.edge >= sides if target.least is None else target.edge > sides
    return beyond and (dice <= _MOST_DICE_IN_A_TEST or target.edge > max(dice, 2 * sides))


def _check(total: Expression, stages: tuple[Stage, ...]) -> Check:
    first = stages[0]
    if len(stages) > 1 or first.purpose is Purpose.SAVE or first.target is None:
        raise Malformed(f"Chains and saves count dice, not a total. Write them as {_CHAIN}.")
    if first.reroll is Verdict.SUCCESSES:
        raise Malformed("A total can re-roll only a failure, as in “2d6 9+ reroll fails”.")
    return Check(total, first.target, second_try=first.reroll is Verdict.MISSES)


def _stages(phrases: list[Phrase]) -> tuple[Stage, ...]:
    stages = [Stage()]
    names_follow = False  # "3+ to hit 4+ to wound", as against "hit 3+ wound 4+"
    unmarked = False
    for index, phrase in enumerate(phrases):
        stage = stages[-1]
        if stage.target is not None:
            if isinstance(phrase, Span | Ward):
                unmarked = True
                stages.append(Stage())
            elif phrase is Mark.THEN:
                stages.append(Stage())
            elif isinstance(phrase, Purpose):
                leads = has_target(phrases[index + 1 : index + 2])
                if _opens_stage(phrase, stage, leads=leads, names_follow=names_follow):
                    stages.append(Stage())
                else:
                    names_follow = True
        stages[-1] = _with(stages[-1], phrase)
    _refuse_doubtful(stages, unmarked=unmarked)
    return tuple(stages)


def _opens_stage(name: Purpose, stage: Stage, *, leads: bool, names_follow: bool) -> bool:
    """Whether a name after a target belongs to the next stage."""
    if stage.purpose is not None:
        return leads or name is not stage.purpose
    return leads and not names_follow and name is not Purpose.HIT


def _refuse_doubtful(stages: list[Stage], *, unmarked: bool) -> None:
    if len(stages) > 1 and any(stage.target is None for stage in stages):
        raise Malformed(f"Each stage needs a target, with its re-rolls beside it, as in {_CHAIN}.")
    if any(stage.purpose is Purpose.HIT for stage in stages[1:]):
        raise Malformed(f"The roll to hit comes first, with its re-rolls, as in {_CHAIN}.")
    if unmarked and any(stage.purpose is None for stage in stages[2:]):
        raise Malformed(f"Is the last target a save? Mark the stages, as in {_CHAIN}.")


def _with(stage: Stage, phrase: Phrase) -> Stage:
    match phrase:
        case Span():
            return replace(stage, target=phrase)
        case Ward(target):
            return replace(stage, target=target, purpose=Purpose.SAVE)
        case Purpose():
            return replace(stage, purpose=phrase)
        case Reroll(dice) if stage.reroll is None:
            return replace(stage, reroll=dice)
        case Explosion() if stage.explosion is None:
            return replace(stage, explosion=phrase)
        case Keep() if stage.keep is None:
            return replace(stage, keep=phrase)
        case Mark():
            return stage
    raise Malformed(
        "Dice take one re-roll, one explosion and one keep at most. “r2” re-rolls 1s and 2s."
    )
