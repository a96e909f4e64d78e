"""Reads phrases as commands: who is to do what. It needs to know only whose each unit is."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from rules.core.refusals import Malformed
from rules.core.text.words import quoted
from rules.play.language.commands import ATTACKS, GOING, Command, completed
from rules.play.language.phrases import Noun, Phrase, out_of_place
from rules.play.language.vocabulary import Do, Kind, Link

_FOR_FRIENDS = ("join", "support", "follow", "climb", "home back", Do.FACE, Do.CAST)
"""The object of one of these verbs may be a unit of the speaker's own."""
_WITH_TARGETS = (*ATTACKS, Do.FLANK, "counter-charge", "pursue", "evade", *_FOR_FRIENDS)


def commands(
    phrases: Sequence[Phrase], could_be: Callable[[Noun], tuple[bool, bool]], says_too: bool
) -> list[Command]:
    """`could_be` says whether a noun could be a unit of the speaker's, and one of the enemy's.

    With `says_too`, a unit that is only named does the same as the one before it.
    """
    reader = _Reader(phrases, could_be, says_too)
    for index in range(len(phrases)):
        reader.read(index)
    return completed([each for each in reader.commands if each.has_begun or each.subjects])


def _numbers_lead(ahead: Sequence[Phrase]) -> bool:
    """Say whether each number comes before its direction, as in "20 left 3 forward"."""
    run = list(takewhile(lambda each: each.has(Kind.NUMBER, Kind.DIRECTION), ahead))
    return bool(run) and run[-1].has(Kind.DIRECTION)


class _Reader:
    def __init__(
        self,
        phrases: Sequence[Phrase],
        could_be: Callable[[Noun], tuple[bool, bool]],
        says_too: bool,
    ) -> None:
        self.phrases, self.could_be, self.says_too = phrases, could_be, says_too
        self.commands = [Command()]
        self.joined = False
        """The last word was "and", or a comma."""
        self.listed: list[Noun] | None = None
        """The last noun went into this list of subjects, and the next one may follow it."""

    @property
    def now(self) -> Command:
        return self.commands[-1]

    def begin(self, after_then: bool = False) -> None:
        if self.now.has_begun or (self.now.subjects and after_then and len(self.commands) > 1):
            self.commands.append(Command(after_then=after_then))

    def read(self, index: int) -> None:
        phrase, ahead, listed = self.phrases[index], self.phrases[index + 1 :], self.listed
        if phrase.has(Kind.AND):
            self.joined = True
            return
        self.listed = None
        if phrase.has(Kind.THEN):
            self.begin(after_then=True)
        elif phrase.has(Kind.VERB):
            if not (index and self._names_the_move(self.phrases[index - 1], phrase, ahead)):
                self._verb(phrase)
        elif phrase.has(Kind.ORDERS):
            if len(self.now.subjects) == 1 and not self.now.has_begun:
                self.now.parts[Link.BY] = Phrase(phrase.text, noun=self.now.subjects.pop())
        elif phrase.token or phrase.link is Link.FACING:
            self._part(phrase, ahead)
        else:
            self._noun(phrase, ahead, listed)
        self.joined = False

    def _names_the_move(self, before: Phrase, verb: Phrase, ahead: Sequence[Phrase]) -> bool:
        """Say whether a verb is only a noun, as in "take a 3 inch step". Refuse "2 steps"."""
        if not (before.token and before.has(Kind.NUMBER) and verb.token and self.now.verb in GOING):
            return False
        if not before.token.measure:
            is_last = not ahead or ahead[0].has(Kind.AND, Kind.THEN)
            is_a_count = verb.text in ("steps", "moves") or (verb.text == "turns" and is_last)
            if is_a_count:
                raise out_of_place(f"{before.text} {verb.text}")
        is_a_noun = verb.text in ("step", "move", "advance", "walk", "hop", "jump")
        has_a_length = any(each.has(Kind.NUMBER) for each in ahead[:2])
        return is_a_noun and not has_a_length and not any(each.link for each in ahead[:1])

    def _verb(self, phrase: Phrase) -> None:
        assert phrase.token
        verb, now = phrase.token.value, self.now
        # The first verb of "go charge B2" or "turn to shoot B2" only leads to the second.
        leads = now.verb in (*GOING, Do.TURN, verb) and now.is_bare and not self.joined
        # Neither "hold the charge" nor "wait to shoot" is an order to do it.
        puts_off = now.verb == Do.HOLD and (verb == Do.CHARGE or now.said.startswith("wait"))
        faces_a_charge = now.verb == Do.FACE and verb == Do.CHARGE
        if now.is_bare and (faces_a_charge or (puts_off and not self.joined)):
            raise out_of_place(f"{now.said} {phrase.text}")
        if now.verb == Do.REFORM and verb == Do.FACE and now.is_bare:
            leads = True
        only_named = (
            not now.verb
            and not {Kind.DIRECTION, Kind.NUMBER} <= now.parts.keys()
            and not self.joined
        )
        if not leads and not (only_named and not now.objects):
            self.begin()
        self.now.verb, self.now.said = verb, phrase.text

    def _part(self, phrase: Phrase, ahead: Sequence[Phrase]) -> None:
        now = self.now
        kind = self._kind_of(phrase, ahead)
        if phrase.has(Kind.WIDE, Kind.DEEP) and kind in now.parts and not self._awaits_width():
            return  # Its number has been taken.
        if kind is Kind.WIDE and self._awaits_width():
            del now.parts[kind]
        is_forward = kind is Kind.DIRECTION and phrase.token and phrase.token.value == "forward"
        if is_forward and now.value(kind) in ("up", "forward") and not self.joined:
            del now.parts[kind]
        if kind is Kind.ABILITY and now.verb == Do.DEPLOY and now.is_bare:
            now.verb = Do.CAST  # As in "put ward on R3".
        has_own_number = bool(ahead) and ahead[0].has(Kind.NUMBER) and Kind.NUMBER in now.parts
        if kind is Kind.DIRECTION and kind not in now.parts and _numbers_lead(ahead):
            has_own_number = False
        is_a_step = kind in (Kind.DIRECTION, Kind.ABILITY) and self._cannot_take(kind)
        if kind in now.parts or is_a_step or (kind is Kind.DIRECTION and has_own_number):
            if kind not in (Kind.DIRECTION, Kind.NUMBER, Kind.ABILITY):
                raise out_of_place(phrase.text)
            if kind is Kind.NUMBER and not (ahead and ahead[0].has(Kind.DIRECTION)):
                raise out_of_place(phrase.text)
            self.begin()
        self.now.parts[kind] = phrase

    def _kind_of(self, phrase: Phrase, ahead: Sequence[Phrase]) -> Kind | Link:
        """Say which part of a command a phrase is. The 5 of "5 wide" is a width."""
        if not phrase.token or phrase.link is Link.FACING:
            return Link.FACING
        sizes = [kind for kind in (Kind.WIDE, Kind.DEEP) if ahead and ahead[0].has(kind)]
        sizes += [Kind.WIDE] if self._awaits_width() else []
        return sizes[0] if sizes and phrase.has(Kind.NUMBER) else phrase.token.kind

    def _awaits_width(self) -> bool:
        token = self.now.token(Kind.WIDE)
        return token is not None and token.kind is Kind.WIDE

    def _cannot_take(self, kind: Kind | Link) -> bool:
        """Say whether a direction or a spell is a step of its own, as in "shoot B1, back 3"."""
        now = self.now
        if kind is Kind.ABILITY:
            return now.verb not in (None, Do.CAST, Do.SHOOT) or bool(self.joined and now.objects)
        return self.joined and bool(now.objects or Kind.NUMBER in now.parts or now.verb == Do.HOLD)

    def _noun(self, phrase: Phrase, ahead: Sequence[Phrase], listed: list[Noun] | None) -> None:
        now, noun = self.now, phrase.noun
        if not noun or noun.is_place or phrase.gap or phrase.arc or phrase.reach or phrase.other:
            now.objects.append(phrase)
            return
        if noun.pronoun and now.subjects and not now.has_begun and not phrase.link:
            return  # As in "the suits, they move 5".
        own, enemy = self.could_be(noun)
        acts = self._is_followed_by_an_order(ahead)
        is_everyone = noun.quantity == "all" and not (noun.is_named or noun.plural or noun.owner)
        ends_an_order = now.subjects and now.has_begun and not (self.joined or acts)
        if is_everyone and ends_an_order and phrase.link in (None, Link.WITH):
            return  # As in "R1 R2 advance 3 each".
        moves_off = (
            now.verb == Do.HOLD
            and any(  # As in "leave R1, R2 to 30,18".
                each.has(Kind.NUMBER) or each.text.startswith(("to", "forward"))
                for each in ahead[:1]
            )
        )
        has_its_own_verb = (
            acts and now.has_begun and self.joined and (moves_off or self._has_verb(ahead))
        )
        if phrase.link:
            self._linked_noun(phrase, noun, own, acts)
        elif listed is not None and own and (self.joined or noun.ids) and not has_its_own_verb:
            self._list(listed, noun)
        elif not now.has_begun and not now.subjects:
            self._list(now.subjects, noun)
        elif self._is_object(own, enemy, ahead, acts):
            now.objects.append(phrase)
        elif ends_an_order and not self.says_too:
            raise out_of_place(phrase.text)  # As in "R1 cover R2", which gives R2 no order.
        else:
            only_leads = now.verb in GOING and now.is_bare  # As in "get R1 moving".
            if now.subjects or self.joined or (self._has_verb(ahead) and not only_leads):
                self.begin()
            self._list(self.now.subjects, noun)

    def _linked_noun(self, phrase: Phrase, noun: Noun, own: bool, acts: bool) -> None:
        now, link = self.now, phrase.link if own or phrase.link is Link.EXCEPT else None
        if link is Link.EXCEPT and not own:
            raise Malformed(f"I can't follow {quoted(phrase.text)}. Name the one to attack.")
        if link is Link.EXCEPT:
            self._list(now.excepted, noun)
        elif link is Link.WITH and acts and now.subjects and now.has_begun:
            self.begin()
            self._list(self.now.subjects, noun)
        elif link is Link.WITH and not (
            now.verb in ("join", "support", "follow", Do.HOLD) and now.subjects
        ):
            self._list(now.subjects, noun)
        elif link is Link.BY and now.verb != Do.DEPLOY and now.subjects:
            now.parts[Link.BY] = phrase
        elif link is Link.BY and now.verb != Do.DEPLOY:
            self._list(now.subjects, noun)
        else:
            now.objects.append(phrase)

    def _is_object(self, own: bool, enemy: bool, ahead: Sequence[Phrase], acts: bool) -> bool:
        now = self.now
        takes_one = now.verb in _WITH_TARGETS or Kind.ABILITY in now.parts
        has_one = any(each.noun for each in now.objects)
        if not own:
            return not (self.joined and self._has_verb(ahead))
        if self.joined or has_one:
            return enemy and takes_one and has_one and not acts
        if not takes_one:
            return enemy and bool(now.subjects) and now.verb in (None, Do.TURN) and not acts
        aims_later = bool(ahead) and ahead[0].link in (Link.TO, Link.TOWARD) and bool(ahead[0].noun)
        if not now.subjects and (aims_later or (ahead and ahead[0].noun and not ahead[0].link)):
            return False
        for_friends = now.verb in _FOR_FRIENDS or Kind.ABILITY in now.parts
        is_known = bool(now.subjects) or len(self.commands) > 1 or Kind.ABILITY in now.parts
        return enemy or (
            is_known and (for_friends or not acts) and bool(now.subjects or for_friends)
        )

    def _list(self, nouns: list[Noun], noun: Noun) -> None:
        nouns.append(noun)
        self.listed = nouns

    def _is_followed_by_an_order(self, ahead: Sequence[Phrase]) -> bool:
        """Say whether a list of units goes on to a verb, a move or a target of its own."""
        for phrase in ahead:
            if phrase.has(Kind.AND):
                return (
                    False
                    if ahead[0] is phrase and self._has_verb(ahead[1:2])
                    else self._has_verb(ahead)
                )
            if phrase.has(Kind.THEN) or phrase.link is Link.WITH:
                return False
            if phrase.link or not phrase.noun or not self.could_be(phrase.noun)[0]:
                return True
        return False

    def _has_verb(self, ahead: Sequence[Phrase]) -> bool:
        """Say whether a verb comes next, after any more units of a list."""
        for index, phrase in enumerate(ahead):
            if phrase.has(Kind.VERB, Kind.ABILITY):
                return not (index and ahead[index - 1].has(Kind.AND))
            if not (phrase.has(Kind.AND) or (phrase.noun and not phrase.link)):
                return False
        return False
