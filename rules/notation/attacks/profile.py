"""All that a sentence says about an attack, gathered from one reading of it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from rules.core.chance.checks import Amount
from rules.core.refusals import Malformed
from rules.core.text.words import listing, quoted
from rules.notation.attacks.attack import fixed
from rules.notation.attacks.tokens import (
    Change,
    Count,
    Faces,
    Fact,
    Game,
    Models,
    Name,
    Pause,
    Reroll,
    Roll,
    Rule,
    Target,
    Token,
)

_STRONGEST_HINT_FIRST = (Game.ONE_PAGE, Game.KINGS, Game.OLD_WORLD, Game.FORTY_K, Game.SIGMAR)
_MOST_ATTACKS_EACH = 9
_NEVER_ZERO = (Rule.STRENGTH, Rule.TOUGHNESS, Rule.DAMAGE, Rule.WOUNDS, Rule.WEAPON_SKILL)


def game_of(tokens: Sequence[Token], hinted: set[Game]) -> Game | None:
    """Find the game that is named, or else the one that the words belong to, if there is one."""
    if len(named := {token for token in tokens if isinstance(token, Game)}) > 1:
        raise Malformed(f"Choose one game of {listing(sorted(named))}.")
    rules = [token.rule for token in tokens if isinstance(token, Fact)]
    if rules.count(Rule.WEAPON_SKILL) > 1 or Rule.POISON in rules:
        hinted = hinted | {Game.OLD_WORLD}
    defends = any(isinstance(token, Name) and token.roll is Roll.DEFENSE for token in tokens)
    if defends and Rule.AP in rules and Game.KINGS not in hinted:
        hinted = hinted | {Game.ONE_PAGE}
    # A game's word was only borrowed, if the attack has a stat or a roll that the game lacks.
    if Rule.STRENGTH in rules:
        hinted = hinted - {Game.SIGMAR, Game.ONE_PAGE}
    if any(isinstance(token, Name) and token.roll is Roll.WOUND for token in tokens):
        hinted = hinted - {Game.ONE_PAGE}
    return next((game for game in (*named, *_STRONGEST_HINT_FIRST) if game in named | hinted), None)


class Profile:
    def __init__(self, tokens: Sequence[Token], game: Game | None) -> None:
        self.game, self.game_is_named = game, game in tokens
        self.targets: dict[Roll, int] = {}
        self.changes: defaultdict[Roll, list[Change]] = defaultdict(list)
        self.rerolls: defaultdict[Roll, set[Faces]] = defaultdict(set)
        self.facts: dict[Rule, Fact] = {}
        self.words: dict[Roll, str] = {}
        """These are the last words that spoke of each roll."""
        self.notes: dict[Roll, str] = {}
        """These say why a rule that was typed changes nothing."""
        self.more_attacks: list[str] = []
        """These rules have added to the number of attacks."""
        self.attackers: int | None = None
        self.defenders: int | None = None
        self.count = next(token for token in tokens if isinstance(token, Count))
        self._counted = self._theirs = False
        for token in tokens:
            self._take(token)
        _refuse_a_modifier_said_twice(tokens)
        self._refuse_a_chain_of_saves(tokens)
        self._share_out_attacks()

    def __contains__(self, rule: Rule) -> bool:
        return rule in self.facts

    def number(self, rule: Rule, usual: int = 0) -> int:
        return self.facts[rule].amount.plus if rule in self.facts else usual

    def change(self, roll: Roll, by: int, why: str) -> None:
        self.changes[roll] += [Change(by, roll, why)] if by else []

    def _take(self, token: Token) -> None:
        if isinstance(token, Change | Reroll | Target) and token.roll:
            self.words[token.roll] = token.typed or token.roll
        match token:
            case Count():
                if self._counted:
                    raise Malformed("That has two lots of attacks. Put “;” between them.")
                self._counted, self._theirs = True, False
            case Pause.VERSUS:
                self._theirs = True
            case Models(number):
                self._take_models(number)
            case Target(least, Roll() as roll):
                self.targets[roll] = least
            case Change(roll=Roll() as roll):
                self._take_change(token, roll)
            case Reroll(faces, Roll() as roll):
                self.rerolls[roll].add(faces)
            case Fact():
                self._take_fact(token)

    def _take_change(self, change: Change, roll: Roll) -> None:
        if roll not in (Roll.HIT, Roll.WOUND, Roll.SAVE):
            raise Malformed(f"Work {quoted(change.typed)} into the target of the {roll}.")
        self.changes[roll].append(change)

    def _take_fact(self, fact: Fact) -> None:
        is_theirs = fact.rule is Rule.WEAPON_SKILL and self._theirs and fact.rule in self
        rule = Rule.ENEMY_SKILL if is_theirs else fact.rule
        if self.facts.setdefault(rule, fact) != fact:
            raise Malformed(f"There are two values for {rule}. Give the one that counts.")
        if fact.rule in _NEVER_ZERO and fact.amount == fixed(0):
            raise Malformed(f"The value for {rule} must be 1 or more.")

    def _take_models(self, number: int) -> None:
        each = self.count.each or self.count.noun == "profile"
        own = not self._theirs and self.attackers is None and (each or not self._counted)
        if not number or (not own and self.defenders is not None):
            raise Malformed(f"I can't tell whose {number} models those are.")
        if own:
            self.attackers = number
        else:
            self.defenders = number

    def _refuse_a_chain_of_saves(self, tokens: Sequence[Token]) -> None:
        second = Pause.ARROW, Target(self.targets.get(Roll.INVULNERABLE, 0), Roll.INVULNERABLE)
        if Roll.SAVE in self.targets and second in pairwise(tokens):
            raise Malformed(
                "Is the invulnerable save rolled after the armour save, or in its place? Call it a "
                "“ward” for the first, or leave out the “>” for the second."
            )

    def _share_out_attacks(self) -> None:
        each, models = self.count.amount, self.attackers
        if models is None:
            if self.count.each:
                raise Malformed("How many models? Write it like “5 models, 3 attacks each”.")
        elif self.count.each or self.count.noun == "profile":
            total = Amount(each.dice * models, each.sides, each.plus * models)
            self.count = Count(total, self.count.noun, each=True)
        elif models > 1 and (each.dice or each.plus <= _MOST_ATTACKS_EACH or each.plus < models):
            said = f"{str(each).lower()} attacks"
            raise Malformed(
                f"Is that {said} each, or in all? Type “{models} models, {said} each”, or “{said}”."
            )


def _refuse_a_modifier_said_twice(tokens: Sequence[Token]) -> None:
    """Refuse "stealth -1 to hit", where the number may only explain the rule."""
    usual = {
        Rule.COVER: ((Roll.SAVE, 1),),
        Rule.HEAVY: ((Roll.HIT, 1),),
        Rule.LANCE: ((Roll.WOUND, 1),),
        **dict.fromkeys((Rule.LONG_RANGE, Rule.MOVED, Rule.HINDERED), ((Roll.HIT, -1),)),
    }
    for pair in pairwise(tokens):
        for rule, number in (pair, pair[::-1]):
            if not isinstance(number, Change) or number.why:
                continue
            if isinstance(rule, Fact) and (number.roll, number.by) in usual.get(rule.rule, ()):
                name = rule.typed
            elif isinstance(rule, Change) and rule.why and Change(rule.by, rule.roll) == number:
                name = rule.why
            else:
                continue
            raise Malformed(
                f"Is {number.by:+} to {number.roll} what {quoted(name)} does, or more besides? "
                "Give one of them, or put a comma between them."
            )
