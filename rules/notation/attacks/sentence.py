"""Cuts an attack into tokens. Every word is understood, set aside as a name, or refused."""

import re
from dataclasses import dataclass, field

from rules.core.refusals import Malformed
from rules.core.text.words import quoted
from rules.notation.attacks.grammar.all_clauses import CLAUSES
from rules.notation.attacks.grammar.clauses import Clause, amount, says
from rules.notation.attacks.grammar.spelling import respell
from rules.notation.attacks.tokens import (
    Change,
    Choices,
    Count,
    Fact,
    Game,
    Models,
    Name,
    Pause,
    Reroll,
    Rule,
    Target,
    Token,
)
from rules.notation.scanner import Scanner
from rules.notation.vocabulary import first_rule_word

_LONGEST_NAME = 3
_WORD = re.compile(r"[^\W\d_]+")
_OPENS_A_NAME = re.compile(
    r"\b(?:the|my|our|their|his|her|some|for|from|at"
    r"|vs\.?|v|versus|against|into|targeting)(?: an?)? $"
)
# These weapons and abilities change nothing in the dice, so they can stand anywhere.
_PLAIN_NOUN = re.compile(
    r"(?:(?:heavy )?[a-z]*(?:gun|cannon|rifle|pistol|bolter|stubber|flamer|sword|bow|blade|fist)s?"
    r"|assault|precision|psychic|hazardous)(?![a-z])"
)
_KINDS_OF_UNIT = re.compile(r"\b(anti )?(infantry|vehicle|monster|tank)s?\b")
# "20d6" and a number that opens the sentence are counts, though no noun follows them.
_POOL = re.compile(r"(\d{1,7}) ?d6(?! ?\+ ?\d(?! to))(?!\d)")
_OPENING = Clause(r"AMOUNT", says())
# In "10 poisoned attacks" and "d6 S4 hits", other words come between a count and its noun.
_SPLIT_COUNT = Clause(
    r"AMOUNT(?P<between>(?:\s(?!ATTACKS\b|auto|impact|stomp|x\b"
    r"|(?:with|each|models?|dice|hits?|to|DAMAGE|wounds?)\b)"
    r"(?:(?:s|str|strength|ap|rend|d|ws|bs) -?\d+\+?|[a-z]+)){1,5}?)"
    r"\s(?P<noun>ATTACKS|hits(?! on\b))",
    says(),
)
# In "hit 3 wounds 4" the name takes the number, which no later word can then claim.
_NAME_AND_NUMBER = re.compile(
    r"\b((?:hit(?:s|ting)?|wound(?:ing)?|sav(?:es?|ing)|sv|ward|fnp|invuln?|quality) ?"
    r"|on (?:an? )?)$"
)


@dataclass
class Sentence:
    parts: list[Choices] = field(default_factory=list)
    games: set[Game] = field(default_factory=set)
    """The words suggest these games."""
    names: list[str] = field(default_factory=list)
    is_attack: bool = False
    """Some word shows that this is an attack, and not plain dice notation gone wrong."""
    fault: Malformed | None = None

    @property
    def has_rules(self) -> bool:
        """Say whether some words that were taken for a comment would change an attack."""
        return (self.is_attack and not self.fault) and any(
            isinstance(token, Change | Reroll)
            or (isinstance(token, Fact) and token.rule is not Rule.CHARGED)
            for token in self.tokens
        )

    @property
    def tokens(self) -> list[Token]:
        """List the tokens, with the first reading of any words that have several."""
        return [token for choices in self.parts for token in choices[0]]


def read_sentence(line: str) -> Sentence:
    """Read to the end even after a fault, since later words may show that this is an attack."""
    scan = Scanner(line)
    reader = _Reader(respell(scan.text), scan.typed)
    while reader.at < len(reader.text):
        start = reader.at
        try:
            reader.take()
        except Malformed as fault:
            reader.sentence.fault = reader.sentence.fault or fault
        reader.at = max(reader.at, start + 1)
        reader.at += reader.text.startswith(" ", reader.at)
    sentence = reader.sentence
    sentence.is_attack = _is_an_attack(sentence, reader.text)
    sentence.fault = sentence.fault or _anti_something_else(reader.text)
    return sentence


def _is_an_attack(sentence: Sentence, text: str) -> bool:
    if re.match(r"\d*d(?:\d\d|[%48]|6 ?k[hl\d])|[23]d6 [789]\+", text):
        return False  # An attack rolls d6s, keeps them all, and does not add them up.
    tokens = sentence.tokens
    targets = sum(isinstance(token, Target) and not token.plain for token in tokens)
    rules = {token.rule for token in tokens if isinstance(token, Fact)}
    if not re.search(r"(?<![a-z])d ?[\d%]|\bdi[ec]e?\b", text):
        return sentence.is_attack or targets > 0
    nouns = {token.noun for token in tokens if isinstance(token, Count)} - {"", "d6", "dice"}
    is_a_sum = not (targets or nouns or Rule.TOUGHNESS in rules)
    return (sentence.is_attack and not is_a_sum) or (targets > 1 and Rule.DAMAGE in rules)


def _anti_something_else(text: str) -> Malformed | None:
    """Catch "anti-infantry 4+ vs vehicle". An anti rule is otherwise taken to apply."""
    kinds = _KINDS_OF_UNIT.findall(text.replace("tank", "vehicle"))
    against, met = ({kind for anti, kind in kinds if bool(anti) is side} for side in (True, False))
    if not (against and met) or against & met:
        return None
    return Malformed(
        f"Anti-{min(against)} does nothing against {quoted(min(met))}. Leave one of them out."
    )


class _Reader:
    def __init__(self, text: str, typed: str) -> None:
        self.text, self.at = re.sub(r"^/?(?:roll|odds)\b ?", "", text), 0
        self.sentence = Sentence()
        self._typed = typed
        self._counted = False
        self._name_ends, self._name_length = -1, 0
        self._names_until = 0

    def take(self) -> None:
        if self._split_count() or self._number_of_a_name():
            return
        matches = ((clause, clause.regex.match(self.text, self.at)) for clause in CLAUSES)
        clause, found = next(((c, found) for c, found in matches if found), (None, None))
        if (clause is None or clause.common) and self._bare_count():
            return
        if clause is None or found is None:
            self._name()
            return
        self.at = found.end()
        self.sentence.is_attack |= not clause.common
        self.sentence.games |= {clause.game} if clause.game else set()
        choices = clause.tokens(found)
        if choices[0] and not (choices == [[Pause.COMMA]] == self._last_part):
            self._add(choices)

    @property
    def _last_part(self) -> Choices:
        return self.sentence.parts[-1] if self.sentence.parts else []

    def _add(self, choices: Choices) -> None:
        self.sentence.parts.append(choices)
        self._counted |= any(isinstance(token, Count) for token in choices[0])

    def _split_count(self) -> bool:
        found = not self._counted and _SPLIT_COUNT.regex.match(self.text, self.at)
        if not found or (
            re.search(r"\b(?:lethal|sustained|crit\w*|extra)$", found["between"])
            and found["noun"] == "hits"
        ):
            return False
        noun = found["noun"] if found["noun"] in ("hits", "shots") else "attacks"
        each = re.match(r" each\b", self.text[found.end() :])
        self._add([[Count(amount(found["amount"]), noun, bool(each))]])
        self.text = f"{self.text[: found.end('between')]},{self.text[found.end() :]}"
        self.at, self._names_until = found.end("amount"), found.end("between")
        self.sentence.is_attack = True
        return True

    def _bare_count(self) -> bool:
        """Take dice with no noun as the count, if nothing but names or a game has come before."""
        if self._counted or re.match(r"\d+ ?di[ec]", self.text[self.at :]):
            return False
        opening = not any(isinstance(token, Target | Models) for token in self.sentence.tokens)
        if found := _POOL.match(self.text, self.at):
            count = Count(amount(found[1]), "d6")
        elif opening and (found := _OPENING.regex.match(self.text, self.at)):
            dice = amount(found["amount"])
            if not dice.dice and (self.sentence.parts or self._is_a_name(found.end() + 1)):
                return False
            count = Count(dice, "")
        else:
            return False
        self._add([[count]])
        self.at = found.end()
        return True

    def _number_of_a_name(self) -> bool:
        found = re.match(r"[1-7](?= [a-z]|,|$)(?! wound model)", self.text[self.at :])
        name = found and _NAME_AND_NUMBER.search(self.text, 0, self.at)
        if not (found and name and self._counted):
            return False
        before = self.text[: name.start()]
        plain = not name[1].startswith("on")
        # The name may have its target already, as in "3+ save 2 wounds".
        has_one = re.search(r"(?:\+|\ds|\bto|\barmour) ?$", before)
        if plain and (has_one or not isinstance(self.sentence.tokens[-1], Name)):
            return False
        self._add([[Target(int(found[0]), plain=plain)]])
        self.at += 1
        return True

    def _is_a_name(self, at: int) -> bool:
        word = _WORD.match(self.text, at)
        return bool(word) and not any(clause.regex.match(self.text, at) for clause in CLAUSES)

    def _name(self) -> None:
        """Set aside a word that names a unit or a weapon, or refuse it."""
        start, tokens = self.at, self.sentence.tokens
        noun = _PLAIN_NOUN.match(self.text, start)
        word = noun or _WORD.match(self.text, start) or re.compile(r"\S+").match(self.text, start)
        assert word
        self.at = word.end()
        last = tokens[-1] if tokens else None
        numbered = isinstance(last, Target) and last.plain and self.text[start - 2].isdigit()
        goes_on = start == self._name_ends + 1 and 0 < self._name_length < _LONGEST_NAME
        after = _WORD.match(self.text, self.at + 1)
        in_place = (
            goes_on
            or numbered
            or start < self._names_until
            or all(isinstance(token, Game) for token in tokens)
            or _OPENS_A_NAME.search(self.text, 0, start)
            or (after and _PLAIN_NOUN.match(self.text, after.start()))
            or (isinstance(last, Fact) and re.search(r"(?:\d ?w|\d wound) $", self.text[:start]))
            or (isinstance(last, Models) and re.search(r"(?:\d|man|strong) $", self.text[:start]))
        )
        harmless = word[0] in ("melta", "plasma") or (
            word[0].isalpha() and len(word[0]) > 2 and first_rule_word(word[0], stages=2) is None
        )
        if not (noun or (in_place and harmless)):
            raise Malformed(
                f"I don't know {quoted(word[0])} in an attack, and it may change the result. "
                "Say what it does, as in “+1 to hit” or “AP 1”, or put “#” before a comment."
            )
        if numbered and isinstance(last, Target):
            self.sentence.parts[-1] = [[Models(last.least)]]
        typed = re.search(re.escape(word[0]), self._typed, re.IGNORECASE)
        name = typed[0] if typed else word[0]
        self.sentence.names.append(f"{self.sentence.names.pop()} {name}" if goes_on else name)
        self._name_ends, self._name_length = self.at, self._name_length + 1 if goes_on else 1
