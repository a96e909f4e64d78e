"""Says in words how a roll was read.

The words come from the roll alone, and never from the typed text. They use × − → for the signs that
Markdown would take as its own.
"""

from rules.notation.attacks.attack import Attack
from rules.notation.rolls import (
    D66,
    Artillery,
    Check,
    Pool,
    Product,
    Purpose,
    Quotient,
    Roll,
    Scatter,
    Span,
    Stage,
    Sum,
    Verdict,
)


def reading(roll: Roll) -> str:
    match roll:
        case Scatter():
            return "scatter die"
        case Artillery():
            return "artillery die (2, 4, 6, 8, 10 or a misfire)"
        case Attack():
            return roll.reading
        case D66():
            return "d66, as tens and units"
        case Pool(stages=(Stage(target=None), *_)) if roll.kept > 1:
            return f"{_expression(roll)}, added up"
        case Sum():
            return f"{_expression(roll)}, added up"
    return _expression(roll)


def label(stage: Stage, dice: int, sides: int) -> str:
    """Label a handful to tell it from the others in a roll: "2d6", "4+", "save on 5+"."""
    if stage.target is None:
        return _dice(dice, sides)
    target = _target(stage.target)
    return f"{stage.purpose.value} on {target}" if stage.purpose else target


def figure(value: int) -> str:
    return str(value).replace("-", "−")


def _expression(roll: Roll) -> str:
    match roll:
        case Pool():
            return _pool(roll)
        case Sum(terms):
            text = " ".join(
                f"{'+' if sign > 0 else '−'} {_operand(term, within=roll)}" for sign, term in terms
            )
            return text[2:] if terms[0][0] > 0 else f"−{text[2:]}"
        case Product(factors):
            return " × ".join(_operand(factor, within=roll) for factor in factors)
        case Quotient(dividend, divisor, rounds_up):
            way = "up" if rounds_up else "down"
            return f"{_operand(dividend, within=roll)} ÷ {divisor}, rounded {way}"
        case Check(total, target, second_try):
            again = ", re-rolling a failure once" if second_try else ""
            inner = f"({_expression(total)})" if isinstance(total, Check) else _expression(total)
            return f"{inner}, needing a total of {_target(target)}{again}"
    return "d66" if isinstance(roll, D66) else str(roll)


def _operand(roll: Roll, within: Sum | Product | Quotient) -> str:
    text = _expression(roll)
    binds_tighter = isinstance(roll, Product) and isinstance(within, Sum)
    return text if binds_tighter or text.isalnum() else f"({text})"


def _pool(pool: Pool) -> str:
    first, *later = pool.stages
    words = [_dice(pool.dice, pool.sides), *_modifiers(first, pool.sides)]
    if first.target and not later and not first.purpose:
        words.append(f"counting dice that show {_target(first.target).replace('+', ' or more')}")
    elif first.target:
        words.append(_needing(first, first.target))
    text = ", ".join(words)
    for before, stage in zip(pool.stages, later, strict=False):
        assert stage.target
        who = "failed saves" if before.purpose is Purpose.SAVE else "successes"
        text += f" → {who} roll on, "
        text += ", ".join([*_modifiers(stage, pool.sides), _needing(stage, stage.target)])
    if pool.stages[-1].purpose is Purpose.SAVE:
        text += ", counting failed saves"
    return text


def _dice(dice: int, sides: int) -> str:
    return f"{dice if dice > 1 else ''}d{sides}"


def _needing(stage: Stage, target: Span) -> str:
    purpose = f" to {stage.purpose.value}" if stage.purpose else ""
    return f"needing {_target(target)}{purpose}"


def _modifiers(stage: Stage, sides: int) -> list[str]:
    words = []
    if isinstance(stage.reroll, Verdict):
        words.append(f"re-rolling {stage.reroll.name.lower()} once")
    elif stage.reroll:
        words.append(f"re-rolling {_faces(stage.reroll, sides)} once")
    if explosion := stage.explosion:
        often = f"up to {explosion.cap} times" if explosion.repeats else "once"
        words.append(f"exploding {_faces(explosion.faces, sides)} {often}")
    if keep := stage.keep:
        words.append(f"keeping the {'highest' if keep.highest else 'lowest'} {keep.dice}")
    return words


def _faces(span: Span, sides: int) -> str:
    least, most = max(span.least or 1, 1), min(span.most or sides, sides)
    if most - least > 1:
        return f"{least}s to {most}s"
    return f"{least}s" if least == most else f"{least}s and {most}s"


def _target(span: Span) -> str:
    if span.most is None:
        return f"{span.least}+"
    return f"{figure(span.most)} or less" if span.least is None else f"exactly {span.least}"
