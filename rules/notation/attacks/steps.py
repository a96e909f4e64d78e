"""Makes the steps of an attack from its profile, and says each in words."""

from dataclasses import replace

from rules.core.chance.checks import FACES, SECOND_DIE
from rules.core.refusals import Malformed
from rules.core.text.words import listing, signed
from rules.notation.attacks.attack import NEVER, ONE, THROUGH, Route, Step, fixed
from rules.notation.attacks.profile import Profile
from rules.notation.attacks.tokens import Faces, Game, Roll, Rule

_RENDING_AP = 4
_CAPPED = (Game.FORTY_K, Game.SIGMAR)
_REROLLED = {
    Faces.ONES: "1s",
    Faces.ONES_AND_TWOS: "1s and 2s",
    Faces.SIXES: "6s",
    Faces.FAILURES: "failures",
    Faces.MISSES: "failures",
    Faces.SUCCESSES: "successes",
    Faces.NOT_CRITICAL: "all but criticals",
}
ON_A_CRITICAL_HIT = (Rule.LETHAL, Rule.SUSTAINED, Rule.MORTAL, Rule.EXTRA_ATTACK, Rule.RENDING)
ON_A_CRITICAL_WOUND = (Rule.DEVASTATING, Rule.ARMOUR_BANE, Rule.KILLING_BLOW)


class Steps:
    """The steps are made last first, since each must know where it sends its dice."""

    def __init__(self, profile: Profile, sources: dict[Roll, str]) -> None:
        self._profile, self._sources = profile, sources
        self.made: list[Step] = []
        self.said: list[str] = []
        self.halves_attacks = False

    def ward(self, roll: Roll, to: str) -> Step:
        needs = max(self._profile.targets[roll], 2)
        return Step(roll, needs, (Route(to),), self._rerolls(roll, needs))

    def describe_ward(self, step: Step) -> str:
        return f"{step.name} {step.needs}+{self._reroll_words(Roll(step.name))}"

    def make(self, wards: list[Roll]) -> None:
        profile, past_saves = self._profile, THROUGH
        for roll in reversed(wards):
            past_saves = self._add(step := self.ward(roll, past_saves))
            self.said.insert(0, self.describe_ward(step))
        slaying = past_saves
        if Rule.KILLING_BLOW in profile and Roll.REGENERATION in wards:
            slaying = THROUGH
            if Roll.WARD in wards:
                ward = self.ward(Roll.WARD, THROUGH)
                slaying = self._add(replace(ward, name="ward against killing blows"))
        extra_ap = _RENDING_AP if Rule.RENDING in profile else profile.number(Rule.ARMOUR_BANE)
        pierced = self._save("save against criticals", extra_ap, past_saves) if extra_ap else None
        wounded = self._save(Roll.SAVE, 0, past_saves)
        self._describe_save()

        if Rule.DEVASTATING in profile:
            critical = Route(past_saves, note="devastating wound")
        elif Rule.KILLING_BLOW in profile:
            critical = Route(slaying, note="killing blow")
        else:
            critical = Route(pierced or wounded)
        hit = self._wound(wounded, critical) if Roll.WOUND in profile.targets else wounded

        if Rule.MORTAL in profile:
            critical = Route(past_saves, note="mortal hit")
        elif Rule.LETHAL in profile:
            critical = Route(wounded, note="automatic wound")
        else:
            critical = Route(pierced if pierced and Rule.RENDING in profile else hit)
        if Roll.HIT in profile.targets:
            self._hit(hit, critical)

    def _add(self, step: Step) -> str:
        self.made.insert(0, step)
        return step.name

    def _save(self, name: str, extra_ap: int, to: str) -> str:
        if (needs := self._best_save(extra_ap)) >= NEVER:
            return to
        unmodified = self._profile.targets.get(Roll.SAVE, needs)
        rerolls = self._rerolls(Roll.SAVE, needs, unmodified)
        if needs < self._armour(extra_ap):
            rerolls |= self._rerolls(Roll.INVULNERABLE, needs)
        return self._add(Step(name, needs, (Route(to),), rerolls))

    def _armour(self, extra_ap: int = 0) -> int:
        profile = self._profile
        if (armour := profile.targets.get(Roll.SAVE)) is None:
            return NEVER
        ap = profile.number(Rule.AP) + extra_ap
        change = sum(change.by for change in profile.changes[Roll.SAVE]) - ap
        needs = max(armour - (min(change, 1) if profile.game in _CAPPED else change), 2)
        return min(needs, 6 if profile.game is Game.ONE_PAGE and armour < NEVER else NEVER)

    def _best_save(self, extra_ap: int = 0) -> int:
        invulnerable = self._profile.targets.get(Roll.INVULNERABLE, NEVER)
        return min(self._armour(extra_ap), max(invulnerable, 2))

    def _describe_save(self) -> None:
        profile, needs, armour = self._profile, self._best_save(), self._armour()
        typed, ap = profile.targets.get(Roll.SAVE), profile.number(Rule.AP)
        invulnerable = profile.targets.get(Roll.INVULNERABLE, NEVER)
        changes = self._change_words(Roll.SAVE)
        if ap:
            name = "rend" if "rend" in profile.facts[Rule.AP].typed else "AP"
            changes.insert(0, "armour ignored" if ap >= NEVER else f"{name} {signed(-ap)}")
        if typed is None and invulnerable >= NEVER:
            if changes:
                self.said.insert(0, f"no save was given for {listing(changes)}")
            return
        why = [f"{typed}+ with {listing(changes)}"] if changes and typed else []
        why += [profile.notes[Roll.SAVE]] if Roll.SAVE in profile.notes else []
        text = f"save {needs}+" if needs < NEVER else "no save"
        if needs < armour:
            text = f"invulnerable save {needs}+"
            why = [f"in place of {why[0] if why else f'{typed}+'}"] if typed else []
            why += [f"{listing(changes)} does not change it"] if changes and not typed else []
        elif invulnerable < NEVER:
            why.append(f"the {invulnerable}+ invulnerable is no better")
        rerolls = self._reroll_words(Roll.SAVE) or self._reroll_words(Roll.INVULNERABLE)
        self.said.insert(0, text + _bracketed(why) + rerolls)

    def _wound(self, to: str, critical: Route) -> str:
        profile = self._profile
        typed, least = profile.targets[Roll.WOUND], profile.targets.get(Roll.CRITICAL_WOUND, 6)
        wanted = typed - self._net_change(Roll.WOUND)
        hopeless = typed >= NEVER or (wanted >= NEVER and profile.game is Game.KINGS)
        needs = NEVER if hopeless else min(max(wanted, 2), least)
        effects = []
        if Rule.DEVASTATING in profile:
            effects.append("allow no save")
        elif Rule.KILLING_BLOW in profile:
            effects.append("allow only a ward")
        elif bane := profile.number(Rule.ARMOUR_BANE):
            effects.append("ignore armour" if bane >= NEVER else f"have {bane} more AP")
        elif Roll.CRITICAL_WOUND in profile.targets:
            effects.append("always wound")
        step = Step(
            Roll.WOUND,
            needs,
            (Route(to),),
            self._rerolls(Roll.WOUND, needs, min(typed, least), least),
            "wound",
            least if effects and not hopeless else NEVER,
            (critical,),
        )
        self._describe(step, Roll.WOUND, effects)
        return self._add(step)

    def _hit(self, to: str, critical: Route) -> None:
        profile = self._profile
        typed, least = profile.targets[Roll.HIT], profile.targets.get(Roll.CRITICAL_HIT, 6)
        wanted = typed - self._net_change(Roll.HIT)
        needs, then, also = min(max(wanted, 2), least), Route(to), []
        routes, effects = self._critical_hits(to, critical)
        if Rule.BLAST in profile:
            each = profile.facts[Rule.BLAST].amount
            if profile.game is Game.ONE_PAGE and profile.defenders and not each.dice:
                each = fixed(min(each.plus, profile.defenders))
            then = Route(to, each, "blast hit")
            also.append(f"each hit becomes {str(each).lower()}")
        shoots = profile.count.noun == "shots" or Rule.BALLISTIC_SKILL in profile
        if wanted >= NEVER and profile.game is Game.OLD_WORLD and shoots:
            second = SECOND_DIE.get(wanted, NEVER)
            then, effects = Route(self._add(Step("second die", second, (then,), counts="hit"))), []
            also.append(f"then {second}+ on a second die" if second < NEVER else "but none can hit")
        elif wanted >= NEVER and profile.game is Game.KINGS:
            self.halves_attacks = True
            also.append("with half the attacks")
        rerolls = self._rerolls(Roll.HIT, needs, min(typed, least), least)
        step = Step(Roll.HIT, needs, (then,), rerolls, "hit", least if effects else NEVER, routes)
        self._describe(step, Roll.HIT, effects, also)
        if Rule.EXTRA_ATTACK in profile:
            again = self._add(replace(step, name="extra attacks", rerolls=frozenset()))
            step = replace(step, on_critical=(*routes, Route(again)))
        self._add(step)

    def _critical_hits(self, to: str, critical: Route) -> tuple[tuple[Route, ...], list[str]]:
        """Give where a critical hit sends dice, and the words for that."""
        profile, routes = self._profile, [critical]
        words = {
            Rule.LETHAL: "wound automatically",
            Rule.MORTAL: "do mortal damage, with no wound roll or save",
            Rule.RENDING: f"have {_RENDING_AP} more AP",
            Rule.EXTRA_ATTACK: "roll one more attack",
        }
        effects = [text for rule, text in words.items() if rule in profile]
        if Rule.SUSTAINED in profile:
            more = profile.facts[Rule.SUSTAINED].amount
            routes.append(Route(to, more, "extra hit"))
            effects.append(f"add {str(more).lower()} {'hit' if more == ONE else 'hits'}")
        if effects and Rule.BLAST in profile:
            raise Malformed("I cannot combine blast with a rule for critical hits.")
        if not effects and Roll.CRITICAL_HIT in profile.targets:
            effects.append("always hit")
        return tuple(routes), effects

    def _net_change(self, roll: Roll) -> int:
        profile = self._profile
        net = sum(change.by for change in profile.changes[roll])
        if abs(net) <= 1 or profile.game not in _CAPPED:
            return net
        capped = 1 if net > 0 else -1
        if not profile.game_is_named:
            raise Malformed(
                f"{profile.game} caps {net:+} to {roll} at {capped:+}. "
                f"Type “{capped:+} to {roll}”, or work all of it into the target."
            )
        profile.notes[roll] = f"capped at {signed(capped)}"
        return capped

    def _rerolls(
        self, roll: Roll, needs: int, unmodified: int = NEVER, critical: int = 6
    ) -> frozenset[int]:
        if Rule.BEFORE_MODIFIERS in self._profile:
            needs = min(needs, max(unmodified, 2))
        faces = {
            Faces.ONES: FACES[:1],
            Faces.ONES_AND_TWOS: FACES[:2],
            Faces.SIXES: FACES[5:],
            Faces.FAILURES: FACES[: needs - 1],
            Faces.MISSES: FACES[: needs - 1],
            Faces.SUCCESSES: FACES[needs - 1 :],
            Faces.NOT_CRITICAL: FACES[: critical - 1],
        }
        return frozenset(face for which in self._profile.rerolls[roll] for face in faces[which])

    def _describe(
        self, step: Step, roll: Roll, effects: list[str], also: list[str] | None = None
    ) -> None:
        profile = self._profile
        source, typed = self._sources.get(roll), f"{profile.targets[roll]}+"
        why = [source] if source else []
        if changes := self._change_words(roll):
            why.append(f"{typed} with {listing(changes)}")
            wanted = profile.targets[roll] - self._net_change(roll)
            why += ["a 1 always fails"] if wanted < 2 else []
            why += [f"a critical always {roll}s"] if wanted > step.needs and not also else []
        elif step.needs < profile.targets[roll] and not also:
            why.append(f"a critical beats its {typed}")
        why += [profile.notes[roll]] if roll in profile.notes else []
        text = f"{roll} {step.needs}+" if step.needs < NEVER else f"cannot {roll}"
        words = [text + _bracketed(why) + self._reroll_words(roll), *(also or ())]
        if effects:
            faces = "6s" if step.critical >= 6 else f"rolls of {step.critical}+"
            words.append(f"{'unmodified ' if changes else ''}{faces} {listing(effects)}")
        self.said.insert(0, ", ".join(words))

    def _change_words(self, roll: Roll) -> list[str]:
        changes = self._profile.changes[roll]
        return [signed(each.by) + (f" for {each.why}" if each.why else "") for each in changes]

    def _reroll_words(self, roll: Roll) -> str:
        profile = self._profile
        which = sorted({_REROLLED[faces] for faces in profile.rerolls[roll]})
        early = " before modifiers" if Rule.BEFORE_MODIFIERS in profile else ""
        return f", re-rolling {listing(which)}{early}" if which else ""


def _bracketed(reasons: list[str]) -> str:
    return f" ({'; '.join(reasons)})" if reasons else ""
