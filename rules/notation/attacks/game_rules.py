"""Works the stats and conditions of each game into plain targets, modifiers and re-rolls."""

import re
from dataclasses import replace

from rules.core.chance.checks import Amount
from rules.core.refusals import Malformed
from rules.core.text.words import quoted
from rules.notation.attacks.attack import NEVER, fixed
from rules.notation.attacks.profile import Profile
from rules.notation.attacks.tokens import Faces, Game, Roll, Rule

_MODELS_FOR_A_BLAST = 5
_BEST_SKILL = 5
_REGENERATES_ON = 5


def apply(profile: Profile) -> dict[Roll, str]:
    """Change the profile, and say where each target that was worked out came from."""
    _refuse_unclear_explosion(profile)
    _conditions(profile)
    _cover(profile)
    if profile.game is Game.ONE_PAGE:
        _one_page_rules(profile)
    else:
        _outside_one_page_rules(profile)
    sources = {}
    for roll, worked_out in ((Roll.HIT, _to_hit(profile)), (Roll.WOUND, _to_wound(profile))):
        if worked_out:
            least, sources[roll] = worked_out
            typed = profile.targets.setdefault(roll, least)
            if typed != least and Rule.RELIABLE not in profile:
                raise Malformed(
                    f"{sources[roll]} gives {least}+ to {roll}, and not {typed}+. Give one of them."
                )
            profile.targets[roll] = least
    return sources


def _is_forty_k(profile: Profile) -> bool:
    """Say whether an attack names 40k, or has a stat that only its datasheets write that way."""
    if profile.game:
        return profile.game is Game.FORTY_K
    has_no_ap = Rule.AP in profile and profile.facts[Rule.AP].typed.endswith("0")
    return (
        Rule.DAMAGE in profile
        or Roll.INVULNERABLE in profile.targets
        or has_no_ap
        or profile.words.get(Roll.SAVE) == "sv"
    )


def _refuse_unclear_explosion(profile: Profile) -> None:
    """Refuse "exploding 6s" outside the games whose players say it for an extra hit."""
    more = profile.facts.get(Rule.SUSTAINED)
    has_stats = not profile.game and (Rule.AP in profile or Rule.TOUGHNESS in profile)
    is_a_hit = has_stats or _is_forty_k(profile) or profile.game in (Game.SIGMAR, Game.ONE_PAGE)
    if more and re.search("explod(?!.* (?:into|for))", more.typed) and not is_a_hit:
        raise Malformed(
            f"{quoted(more.typed)} could add a hit or roll another die. "
            "Type “sustained hits 1” for the hit, or “e6” for the die."
        )


def _to_hit(profile: Profile) -> tuple[int, str] | None:
    own, theirs = profile.number(Rule.WEAPON_SKILL), profile.number(Rule.ENEMY_SKILL)
    if Rule.RELIABLE in profile:
        return 2, "reliable"
    if theirs:
        least = 2 if own > 2 * theirs else 3 if own > theirs else 5 if theirs > 2 * own else 4
        return least, f"WS {own} v {theirs}"
    stats = [stat for stat in (Rule.WEAPON_SKILL, Rule.BALLISTIC_SKILL) if stat in profile]
    if not stats:
        return None
    stat, skill = stats[0], profile.number(stats[0])
    if len(stats) > 1:
        raise Malformed("Give WS or BS, whichever this attack uses.")
    if _is_forty_k(profile):
        return skill, f"{stat} {skill}+"
    if stat is Rule.WEAPON_SKILL:
        raise Malformed(f"Type “WS {skill}+” to hit on {skill}+, or compare it: “WS {skill} v 3”.")
    if not 1 <= skill <= _BEST_SKILL:
        raise Malformed(f"I lack the rule for BS {skill}. Give the roll, as in “hit 2+”.")
    if profile.game is not Game.OLD_WORLD:
        raise Malformed(
            f"BS {skill} hits on {skill}+ in 40k, and on {7 - skill}+ in The Old World. "
            f"Type “BS {skill}+”, or add “old world”."
        )
    return 7 - skill, f"BS {skill}"


def _to_wound(profile: Profile) -> tuple[int, str] | None:
    strength, toughness = profile.number(Rule.STRENGTH), profile.number(Rule.TOUGHNESS)
    if not (strength and toughness):
        if (strength or toughness) and Roll.WOUND not in profile.targets:
            raise Malformed("Give Strength and Toughness, as in “S4 v T4”, or “wound 4+”.")
        return None
    lead, source = strength - toughness, f"S{strength} v T{toughness}"
    by_difference = NEVER if lead <= -6 else min(max(4 - lead, 2), 6)
    if lead > 0:
        by_ratio = 2 if strength >= 2 * toughness else 3
    else:
        by_ratio = 6 if 2 * strength <= toughness else 5 if lead else 4
    if by_ratio == by_difference:
        return by_ratio, source
    if profile.game is Game.OLD_WORLD:
        return by_difference, f"{source} on the Old World table"
    fantasy = profile.targets.keys() & {Roll.WARD, Roll.REGENERATION}
    if fantasy and not profile.game and Rule.DAMAGE not in profile:
        raise Malformed(
            f"{source} wounds on {by_ratio}+ in 40k, and on {by_difference}+ in The Old World. "
            "Add “40k” or “old world”."
        )
    return by_ratio, f"{source} on the 40k table"


def _conditions(profile: Profile) -> None:
    """Apply the rules that hold only at some range, after some move or against some targets."""
    moved, weapons = profile.number(Rule.MOVED, -1), profile.attackers or 1
    if Rule.HEAVY in profile:
        _require(profile, Rule.HEAVY, moved >= 0, "Add “stationary” for its +1 to hit")
        profile.change(Roll.HIT, 0 if moved else 1, "heavy")
    elif moved > 0 and profile.game is not Game.FORTY_K:
        known = profile.game in (Game.OLD_WORLD, Game.KINGS)
        _require(profile, Rule.MOVED, known, "Type “-1 to hit” if it costs that")
        profile.change(Roll.HIT, -1, "moved")
    if Rule.LANCE in profile:
        charges = Rule.CHARGED in profile and profile.game in (Game.FORTY_K, None)
        _require(profile, Rule.LANCE, charges, "In 40k, add “charging” for its +1 to wound")
        profile.change(Roll.WOUND, 1, "lance")
    if Rule.MELTA in profile:
        _require(profile, Rule.MELTA, Rule.HALF_RANGE in profile, "Add “half range” for its damage")
    if Rule.RAPID_FIRE in profile:
        known = Rule.HALF_RANGE in profile and profile.count.each
        _require(
            profile, Rule.RAPID_FIRE, known, "Count its shots in, or say “5 x 2 shots, half range”"
        )
        _add_attacks(profile, Rule.RAPID_FIRE, weapons * profile.number(Rule.RAPID_FIRE))
    if Rule.BLAST in profile and profile.facts[Rule.BLAST].amount == fixed(0):
        _require(profile, Rule.BLAST, bool(profile.defenders), "Add “vs 10 models” or the like")
        _add_attacks(
            profile, Rule.BLAST, weapons * ((profile.defenders or 0) // _MODELS_FOR_A_BLAST)
        )
        del profile.facts[Rule.BLAST]
    elif Rule.BLAST in profile:
        known = profile.game in (Game.KINGS, Game.ONE_PAGE, None)
        _require(profile, Rule.BLAST, known, "Count its attacks in")
    pierces = any(change.why == "piercing" for change in profile.changes[Roll.WOUND])
    if pierces and Roll.SAVE in profile.targets:
        raise Malformed("Is “piercing” for the wound or the save? Type “+1 to wound” or “AP 1”.")
    hindered = int(Rule.HINDERED in profile)
    profile.change(Roll.HIT, -hindered, "hindered")
    profile.change(Roll.HIT, -profile.number(Rule.LONG_RANGE), "long range")
    profile.change(Roll.WOUND, max(profile.number(Rule.THUNDEROUS) - hindered, 0), "thunderous")


def _require(profile: Profile, rule: Rule, known: bool, advice: str) -> None:
    if not known:
        typed = quoted(profile.facts[rule].typed)
        raise Malformed(f"I can't tell what {typed} does here. {advice}, or leave it out.")


def _add_attacks(profile: Profile, rule: Rule, more: int) -> None:
    profile.more_attacks.append(f"{more} for {rule}")
    dice = profile.count.amount
    profile.count = replace(profile.count, amount=Amount(dice.dice, dice.sides, dice.plus + more))


def _cover(profile: Profile) -> None:
    game, thickness = profile.game, profile.number(Rule.COVER)
    blasted = game is Game.ONE_PAGE and Rule.BLAST in profile
    if not thickness or Rule.IGNORES_COVER in profile or blasted:
        return
    if game in (Game.OLD_WORLD, Game.KINGS) or (game is Game.SIGMAR and profile.game_is_named):
        if any(change.by < 0 and not change.why for change in profile.changes[Roll.HIT]):
            raise Malformed("Does the modifier to hit include cover? Give it all as one number.")
        profile.change(Roll.HIT, -thickness if game is Game.OLD_WORLD else -1, "cover")
        return
    saves = profile.targets.keys() & {Roll.SAVE, Roll.INVULNERABLE}
    fantasy = not game and (
        Roll.WARD in profile.targets
        or profile.facts[Rule.COVER].typed.startswith(("soft", "hard", "partial", "full"))
    )
    known = bool(saves) and game is not Game.SIGMAR and not fantasy
    _require(profile, Rule.COVER, known, "Type “-1 to hit” or “+1 to save”")
    too_good = profile.targets.get(Roll.SAVE, NEVER) <= 3 and not profile.number(Rule.AP)
    if game is Game.ONE_PAGE or not too_good:
        profile.change(Roll.SAVE, 1, "cover")
    else:
        profile.notes[Roll.SAVE] = "cover is no help to 3+ or better against AP 0"


def _outside_one_page_rules(profile: Profile) -> None:
    """Deal with the words that One Page Rules shares with other games, or has to itself."""
    for rule in (Rule.RENDING, Rule.BANE):
        if rule in profile:
            _require(profile, rule, False, "Add “opr” if it is that game's rule")
    if (more := profile.facts.get(Rule.SUSTAINED)) and more.typed in ("furious", "relentless"):
        _require(profile, Rule.SUSTAINED, False, "Add “opr” if it is that game's rule")
    if Rule.REGENERATION in profile:
        raise Malformed("Give regeneration its target, as in “regen 5+”.")
    if Rule.POISON in profile:
        profile.facts[Rule.LETHAL] = replace(profile.facts[Rule.POISON], rule=Rule.LETHAL)


def _one_page_rules(profile: Profile) -> None:
    if Roll.WOUND in profile.targets:
        raise Malformed("One Page Rules has no roll to wound. Give only Quality and Defense.")
    if (damage := profile.facts.get(Rule.DAMAGE)) and re.fullmatch(r"d ?\d", damage.typed):
        raise Malformed(f"If {quoted(damage.typed)} is Defense, type “{damage.typed}+”.")
    if Rule.REGENERATION in profile:
        profile.targets.setdefault(Roll.REGENERATION, _REGENERATES_ON)
    if Rule.POISON in profile or Rule.BANE in profile:
        profile.rerolls[Roll.SAVE].add(Faces.SIXES)
    for rule in (Rule.RENDING, Rule.POISON, Rule.BANE):
        if rule in profile and Roll.REGENERATION in profile.targets:
            del profile.targets[Roll.REGENERATION]
            profile.notes[Roll.SAVE] = f"{rule} ignores regeneration"
