"""Makes an attack from its sentence, or refuses it if a word would be lost or has two meanings."""

from collections.abc import Sequence

from rules.core.chance.checks import Amount
from rules.core.refusals import Illegal, Malformed
from rules.core.text.words import count, listing, quoted, signed
from rules.notation.attacks import game_rules, targets
from rules.notation.attacks.attack import NEVER, ONE, THROUGH, Attack, Damage, fixed, highest
from rules.notation.attacks.profile import Profile, game_of
from rules.notation.attacks.sentence import Sentence
from rules.notation.attacks.steps import ON_A_CRITICAL_HIT, ON_A_CRITICAL_WOUND, Steps
from rules.notation.attacks.tokens import Choices, Count, Fact, Game, Models, Roll, Rule, Token

MAX_STAT = 100
_MOST_DICE_FOR_A_COUNT = 6
_MOST_DICE_FOR_ONE_WEAPON = 3
_WARDS = (Roll.WARD, Roll.REGENERATION, Roll.FEEL_NO_PAIN)
_SINGULAR = {"dice": "die", "d6": "die", "": "attack", "profile": "attack", "rolls": "die"}


def build_attack(sentence: Sentence) -> Attack:
    if sentence.fault:
        raise sentence.fault
    game = game_of(sentence.tokens, sentence.games)
    readings = targets.readings(_with_a_count(sentence.parts), game)
    first, *others = dict.fromkeys(_attack(Profile(tokens, game)) for tokens in readings)
    if others:
        one, other = (attack.reading.split(" → ") for attack in (first, others[0]))
        differences = (
            quoted(", ".join(part for part in own if part not in rest) or "nothing more", 70)
            for own, rest in ((one, other), (other, one))
        )
        raise Malformed(
            "That could mean {} or {}. Name each target, with commas.".format(*differences)
        )
    return first


def _with_a_count(parts: Sequence[Choices]) -> list[Choices]:
    """Where no attacks are counted, take "10 bolters" or "7 wounds" at the start as the dice."""
    if any(isinstance(token, Count) for choices in parts for token in choices[0]):
        return list(parts)
    at = next((at for at, choices in enumerate(parts) if not isinstance(choices[0][0], Game)), 0)
    count: Token
    match parts[at][0] if parts else None:
        case [Models(number)]:
            count = Count(fixed(number), "attacks")
        case [Fact(Rule.WOUNDS, amount, typed=typed)] if typed.endswith(("wound", "wounds")):
            count = Count(amount, "wounds")
        case _:
            raise Malformed("How many dice? Start with that, as in “20 attacks, hit 3+, wound 4+”.")
    return [*parts[:at], [[count]], *parts[at + 1 :]]


def _attack(profile: Profile) -> Attack:
    _settle_the_count(profile)
    if any(highest(fact.amount) > MAX_STAT for fact in profile.facts.values()):
        raise Illegal(f"The stats of an attack go up to {MAX_STAT}.")
    if not highest(profile.count.amount):
        raise Illegal("An attack needs at least one die.")
    steps = Steps(profile, game_rules.apply(profile))
    _refuse_senseless_targets(profile)
    _refuse_what_has_no_roll(profile)
    wards = [roll for roll in _WARDS if profile.targets.get(roll, NEVER) < NEVER]
    for_each_point = [
        roll
        for roll in wards
        if profile.facts.keys() & {Rule.DAMAGE, Rule.DAMAGE_CHANGE, Rule.MELTA}
        and (roll is Roll.FEEL_NO_PAIN or profile.game is not Game.OLD_WORLD)
    ]
    steps.make([roll for roll in wards if roll not in for_each_point])
    damage = _damage(profile, steps, for_each_point)
    dice = profile.count.amount
    if steps.halves_attacks:
        if dice.dice:
            raise Malformed("Roll the number of attacks first, since 7+ to hit halves it.")
        dice = fixed(dice.plus // 2)
    said = [_count_words(profile), *steps.said, *_damage_words(damage, steps)]
    return Attack(dice, tuple(steps.made), damage, " → ".join(said))


def _settle_the_count(profile: Profile) -> None:
    """Tell dice to roll from a random number of attacks, since "2d6" is written for both."""
    dice, noun, torrent = profile.count.amount, profile.count.noun, Rule.TORRENT in profile
    if noun == "d6" and torrent and dice.plus <= _MOST_DICE_FOR_ONE_WEAPON:
        profile.count = Count(Amount(dice.plus), "attacks")
        return
    if (dice, noun, torrent) == (Amount(1), "", False):
        raise Malformed("Is d6 one die, or a random number? Type “1 attack” or “d6 attacks”.")
    many = dice.dice > _MOST_DICE_FOR_A_COUNT and not (profile.count.each or torrent)
    if (many and not dice.plus and dice.sides == 6) or (noun == "d6" and torrent):
        number = dice.dice or dice.plus
        raise Malformed(
            f"Is {number}d6 the dice to roll, or a random number of "
            f"{'“torrent” attacks' if torrent else 'attacks'}? "
            f"Type “{number} attacks” or “{number} x d6 attacks”."
        )
    if many and not noun:
        raise Malformed(
            f"If {_lower(dice)} is the number of attacks, type “{_lower(dice)} attacks”."
        )


def _refuse_senseless_targets(profile: Profile) -> None:
    rolls, noun = profile.targets, profile.count.noun
    if not rolls and Rule.TORRENT not in profile and noun not in ("hits", "wounds"):
        raise Malformed("What do they need? Add the targets, as in “hit 3+, wound 4+, save 5+”.")
    skips = {"hits": [Roll.HIT], "wounds": [Roll.HIT, Roll.WOUND]}.get(noun, [])
    skips += [Roll.HIT, Roll.WOUND, Roll.SAVE, Roll.INVULNERABLE] if noun == "mortal wounds" else []
    skips += [Roll.HIT] if Rule.TORRENT in profile else []
    if made := [roll for roll in skips if roll in rolls]:
        cause = "torrent" if Rule.TORRENT in profile else noun
        raise Malformed(f"With {quoted(cause)} there is no {made[0]} roll. Leave out one of them.")
    for roll, least in rolls.items():
        if not least or least > (6 if roll in (Roll.CRITICAL_HIT, Roll.CRITICAL_WOUND) else 9):
            raise Malformed(f"{least}+ is not a target for {quoted(roll)} on a d6.")
    if rolls.get(Roll.HIT, 0) >= NEVER and profile.game not in (Game.OLD_WORLD, Game.KINGS):
        raise Malformed("Games differ on 7+ to hit. Type “hit 6+”, or add “old world” or “kow”.")


def _refuse_what_has_no_roll(profile: Profile) -> None:
    """Refuse a rule that would be dropped in silence, because its roll is not made."""
    rolls = profile.targets
    needed = {
        Roll.HIT: (Roll.CRITICAL_HIT, (*ON_A_CRITICAL_HIT, Rule.BLAST)),
        Roll.WOUND: (Roll.CRITICAL_WOUND, ON_A_CRITICAL_WOUND),
    }
    for roll, (critical, rules) in needed.items():
        users = [profile.facts[rule].typed for rule in rules if rule in profile]
        users += [profile.words[each] for each in (roll, critical) if each in profile.words]
        users += [change.why for change in profile.changes[roll]]
        excused = roll is Roll.HIT and Rule.TORRENT in profile and Rule.BLAST not in profile
        if users and roll not in rolls and not excused:
            raise Malformed(f"{quoted(users[0])} needs a roll to {roll}, as in “{roll} 4+”.")
    saves = rolls.keys() & {Roll.SAVE, Roll.INVULNERABLE}
    if profile.rerolls[Roll.SAVE] and not saves:
        raise Malformed("That re-roll needs a save, as in “save 4+”.")
    if Rule.LETHAL in profile and saves and Roll.WOUND not in rolls:
        raise Malformed(f"{quoted(profile.facts[Rule.LETHAL].typed)} needs a roll to wound.")
    for rivals in (ON_A_CRITICAL_WOUND[::2], (Rule.LETHAL, Rule.MORTAL)):
        if all(rule in profile for rule in rivals):
            raise Malformed("I cannot combine {} with {}.".format(*rivals))


def _damage(profile: Profile, steps: Steps, wards: list[Roll]) -> Damage | None:
    if not profile.facts.keys() & {Rule.DAMAGE, Rule.DAMAGE_CHANGE, Rule.MELTA, Rule.WOUNDS}:
        return None
    amount = profile.facts[Rule.DAMAGE].amount if Rule.DAMAGE in profile else ONE
    wounds = profile.number(Rule.WOUNDS) or None
    if Rule.KILLING_BLOW in profile and ((wounds or 1) > 1 or amount != ONE):
        raise Malformed("I can count killing blows only as wounds. Leave out damage and Wounds.")
    return Damage(
        amount,
        Rule.HALF_DAMAGE in profile,
        profile.number(Rule.DAMAGE_CHANGE) + profile.number(Rule.MELTA),
        tuple(steps.ward(roll, THROUGH) for roll in wards),
        wounds,
        profile.defenders if wounds else None,
        bool(profile.number(Rule.SPILLS, profile.game is Game.SIGMAR)),
    )


def _count_words(profile: Profile) -> str:
    dice, noun = profile.count.amount, profile.count.noun
    one = _SINGULAR.get(noun, noun.removesuffix("s"))
    many = "dice" if one == "die" else f"{one}s"
    if not (noun or dice.dice):
        one, many = "die", "dice"
    text = f"{_lower(dice)} {many} (a rolled number)" if dice.dice else count(dice.plus, one, many)
    text += f", counting {listing(profile.more_attacks)}" if profile.more_attacks else ""
    if Rule.TORRENT in profile:
        idle = any(rule in profile for rule in ON_A_CRITICAL_HIT)
        text += ", hitting automatically" + (", so none is critical" if idle else "")
    elif one in ("attack", "shot") and Roll.HIT not in profile.targets:
        text += ", with no roll to hit"
    by_its_own_rules = profile.game and profile.game is not Game.FORTY_K
    return f"{profile.game}: {text}" if by_its_own_rules or profile.game_is_named else text


def _damage_words(damage: Damage | None, steps: Steps) -> list[str]:
    if not damage:
        return []
    text = f"{_lower(damage.amount)} damage each"
    text += ", halved and rounded up" if damage.halved else ""
    text += f", {signed(damage.change)}" if damage.change else ""
    text += " but at least 1" if damage.change < 0 else ""
    single = damage.amount == ONE and damage.change <= 0
    words = [] if single and damage.wounds else [text]
    words += [
        steps.describe_ward(ward) + ("" if single else " for each point") for ward in damage.wards
    ]
    if damage.wounds:
        models = count(damage.models, "model") if damage.models else "models"
        excess = ", excess damage " + ("carried over" if damage.spills else "lost")
        words.append(f"{models} of {count(damage.wounds, 'Wound')}{'' if single else excess}")
    return words


def _lower(amount: Amount) -> str:
    return str(amount).lower()
