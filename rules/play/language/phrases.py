"""Groups tokens into phrases: a noun with the words that describe it, and the link before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.refusals import Malformed
from rules.core.table.geometry import Point
from rules.core.table.scene import Emblem
from rules.core.text.words import quoted
from rules.play.language.context import DESCRIBING, NAMING, in_context
from rules.play.language.lexicon import Token
from rules.play.language.tokens import singular
from rules.play.language.vocabulary import Do, Kind, Link

_AIMING = (Do.CHARGE, Do.SHOOT, Do.ATTACK, Do.FIGHT, Do.FACE, Do.FLANK)
_COLLECTIVE = ("infantry", "cavalry", "cav", "artillery", "foot", "horse")


@dataclass(frozen=True)
class Noun:
    """Some units or a place, as they were described. The battle says which are meant."""

    text: str
    ids: tuple[str, ...] = ()
    """These units were named by their ids."""
    named: tuple[str, ...] = ()
    """These units, of either side, have the words in their names."""
    emblems: tuple[Emblem, ...] | None = None
    """Any unit with one of these will do, if none has the name."""
    landmark: Any = None
    standing_by: Any = None
    """The unit is the one nearest to ground of this kind, as in "the archers on the hill"."""
    point: Point | None = None
    owner: str | None = None
    position: str | None = None
    quantity: str | None = None
    """This is "all" or "rest"."""
    pronoun: str | None = None
    nearest: bool = False
    in_front: bool = False
    plural: bool = False
    brigade: bool = False

    @property
    def is_place(self) -> bool:
        only_a_position = self.position and not (self.is_named or self.owner or self.plural)
        return bool(self.landmark or self.point or only_a_position)

    @property
    def is_named(self) -> bool:
        return bool(self.ids or self.named) or self.emblems is not None


@dataclass(frozen=True)
class Phrase:
    """A token that stands alone, or else any of a link, a length, a side of a unit and a noun."""

    text: str
    token: Token | None = None
    link: Link | None = None
    noun: Noun | None = None
    gap: Token | None = None
    """This is how far from the noun to stop. Its value is 0 for "just short"."""
    arc: str | None = None
    reach: str | None = None
    other: Noun | None = None
    """This is the second noun of "between R1 and R3"."""

    def has(self, *kinds: Kind) -> bool:
        return self.token is not None and self.token.kind in kinds


def phrases(tokens: Sequence[Token]) -> list[Phrase]:
    reader = _Reader(in_context(tokens))
    found = []
    while reader.ahead:
        found.append(reader.phrase())
    return found


def out_of_place(text: str) -> Malformed:
    return Malformed(f"I can't tell what {quoted(text)} means there.")


class _Reader:
    def __init__(self, tokens: list[Token]) -> None:
        self.ahead = tokens
        self.taken: list[Token] = []
        self.is_aimed = False
        """The noun being read is a target, so "on the left" says which one, and not where to."""

    def take(self, *kinds: Kind) -> Token | None:
        if not self.sees(*kinds):
            return None
        self.taken.append(self.ahead.pop(0))
        return self.taken[-1]

    def sees(self, *kinds: Kind, at: int = 0) -> bool:
        return len(self.ahead) > at and self.ahead[at].kind in kinds

    def phrase(self) -> Phrase:
        aims = bool(self.taken) and self.taken[-1].value in _AIMING
        self.taken = []
        link = self._link()
        self.is_aimed = aims or link not in (None, Link.WITH)
        if link is Link.BETWEEN:
            return self._between()
        link, gap = self._gap(link)
        if link in (None, Link.TO, Link.BY) and not gap and not self._sees_a_point(link):
            if link and (number := self.take(Kind.NUMBER)):  # As in "by 3" or "to 90".
                return Phrase(self._text(), number, None if link is Link.BY else self._to(link))
            if not self.sees(*DESCRIBING, *NAMING, Kind.ARC, Kind.REACH):
                if not self.ahead or (link and not self.sees(Kind.DIRECTION, Kind.WIDE)):
                    raise out_of_place(self._text())
                self.taken.append(self.ahead.pop(0))
                return Phrase(self._text(), self.taken[-1])
        reach, arc = self.take(Kind.REACH), self.take(Kind.ARC)
        if (
            (reach or arc)
            and link is not Link.FROM
            and self.ahead[:1]
            and self.ahead[0].text == "from"
        ):
            self.take(Kind.LINK)
        noun = self._noun(link)
        reach, arc = reach or self.take(Kind.REACH), arc or self.take(Kind.ARC)
        if not (noun or gap or reach or arc):
            if link is Link.FACING and (token := self.take(Kind.NUMBER, Kind.DIRECTION)):
                return Phrase(self._text(), token, link)
            raise out_of_place(self._text())
        return Phrase(
            self._text(),
            None,
            link,
            noun,
            gap,
            arc.value if arc else None,
            reach.value if reach else None,
        )

    def _between(self) -> Phrase:
        first = self._noun(Link.BETWEEN)
        second = self._noun(Link.BETWEEN) if self.take(Kind.AND) else None
        if not first or not (second or first.plural):
            raise Malformed("Say between which two, as in `between R1 and R3`.")
        return Phrase(self._text(), link=Link.BETWEEN, noun=first, other=second)

    def _to(self, link: Link) -> Link | None:
        return None if self.taken[0].text in ("for", "on") else link

    def _text(self) -> str:
        return " ".join(token.text for token in self.taken if token.text)

    def _link(self) -> Any:
        """Read any links in a row, such as "in behind". The one that says most counts."""
        links = []
        while token := self.take(Kind.LINK):
            links.append(token.value)
        telling = [link for link in links if link not in (Link.TO, Link.TOWARD)] or links[-1:]
        if len(set(telling)) > 1:
            raise out_of_place(self._text())
        return telling[0] if telling else None

    def _gap(self, link: Any) -> tuple[Link | None, Token | None]:
        """Read how far to stop from something: "13 away", "within 6 of" or "short of"."""
        from_it = len(self.ahead) > 1 and self.ahead[1].value is Link.FROM
        is_gap = self.sees(Kind.SHORT, at=1) or link in (Link.STOP, Link.WITHIN, Link.OUT_OF)
        if self.sees(Kind.NUMBER) and (is_gap or (link is Link.TO and from_it)):
            gap = self.take(Kind.NUMBER)
        elif self.sees(Kind.SHORT) and self.ahead[0].value == "short":
            gap = Token(Kind.NUMBER, 0.0, "")
        elif self.sees(Kind.SHORT):  # As in "move away".
            self.take(Kind.SHORT)
            self._anybody()
            return Link.FROM, None
        else:
            return link, None
        self.take(Kind.SHORT)
        if self.ahead and self.ahead[0].value is Link.FROM:
            self.take(Kind.LINK)
        return Link.WITHIN if link is Link.WITHIN else Link.TOWARD, gap

    def _anybody(self) -> None:
        if not self.sees(*DESCRIBING, *NAMING):
            self.ahead.insert(0, Token(Kind.NEAREST, None, ""))

    def _sees_a_point(self, link: Link | None) -> bool:
        """Make a point of two numbers after a link, as in "to 30 18"."""
        if link and self.sees(Kind.NUMBER) and self.sees(Kind.NUMBER, at=1):
            x, y = self.ahead[:2]
            if {x.measure, y.measure} <= {None, "in", "cm"}:
                self.ahead[:2] = [Token(Kind.POINT, Point(x.value, y.value), f"{x.text} {y.text}")]
        return self.sees(Kind.POINT)

    def _noun(self, link: Link | None) -> Noun | None:
        self._sees_a_point(link)
        start, fields = len(self.taken), dict[str, Any]()
        while token := self.take(*DESCRIBING):
            self._describe(fields, token)
            if token.kind is Kind.ALL and self.sees(Kind.NUMBER) and self.sees(*NAMING, at=1):
                raise out_of_place(f"{token.text} {self.ahead[0].text}")
        if self._belongs_to(fields) and (token := self.take(*NAMING)):
            fields |= _named(token)
            while self._adds_to(fields) and (token := self.take(*NAMING, *DESCRIBING)):
                if token.kind in DESCRIBING:
                    self._describe(fields, token)
                else:
                    fields = _both(fields, _named(token))
            if self.is_aimed and "emblems" in fields:
                fields |= self._whereabouts()
        text = " ".join(token.text for token in self.taken[start:])
        return Noun(text, **fields) if len(self.taken) > start else None

    def _whereabouts(self) -> dict[str, Any]:
        """Read the words after a target that say which one it is."""
        if not self.sees(Kind.LINK) or not self.sees(Kind.LANDMARK, Kind.PRONOUN, at=1):
            return {}
        link, place = self.ahead[:2]
        is_by = link.text in ("on", "in", "by", "near", "behind", "next to", "beside")
        if place.kind is Kind.PRONOUN:
            said = {"in_front": True} if link.value is Link.BEFORE else {}
        else:
            said = {"standing_by": place.value[0]} if is_by else {}
        if said:
            self.take(Kind.LINK)
            self.take(place.kind)
        return said

    def _describe(self, fields: dict[str, Any], token: Token) -> None:
        name = {Kind.ALL: "quantity", Kind.NEAREST: "nearest"}.get(
            token.kind, token.kind.name.lower()
        )
        value = True if token.value is None else token.value
        if fields.setdefault(name, value) != value and name != "quantity":
            raise out_of_place(token.text)

    def _belongs_to(self, fields: dict[str, Any]) -> bool:
        """Keep "R1" out of "nearest R1 hold", where a new order has begun."""
        return not (self.sees(Kind.ID) and fields.keys() & {"nearest", "position"})

    def _adds_to(self, fields: dict[str, Any]) -> bool:
        """Say whether the next word says more about the same noun, as in "R3 pikes"."""
        token = self.ahead[0] if self.ahead else Token(Kind.THEN, None, "")
        if "landmark" in fields:
            if token.text == "at" and self.sees(Kind.POINT, at=1):
                return bool(self.take(Kind.LINK))
            return token.kind in (Kind.POSITION, Kind.POINT) or token.text in ("nearest", "closest")
        if "point" in fields or "pronoun" in fields:
            return token.kind is Kind.ALL and not self.sees(*NAMING, Kind.VERB, at=1)
        ids, named = set(fields.get("ids", ())), set(fields.get("named", ()))
        match token.kind:
            case Kind.UNIT | Kind.BRIGADE:
                return True
            case Kind.NAME:
                others, emblems = token.value
                return bool(
                    (ids or named) & set(others)
                    or (ids and emblems is not None and self.sees(Kind.VERB, at=1))
                )
            case Kind.ID:
                return not ids and len(token.value) == 1 and token.value[0] in named
            case Kind.NEAREST:
                return self.is_aimed and not ids and not self.sees(*NAMING, at=1)
            case Kind.POSITION:
                return not ids and (self.is_aimed or self.sees(Kind.VERB, at=1))
        return token.text in ("all", "both", "each") and self.sees(Kind.VERB, at=1)


def _named(token: Token) -> dict[str, Any]:
    match token.kind:
        case Kind.ID:
            return {"ids": token.value}
        case Kind.NAME:
            word = token.text.split()[-1]
            plural = singular(word) != word or word in _COLLECTIVE
            return {"named": token.value[0], "emblems": token.value[1], "plural": plural}
        case Kind.UNIT:
            return {"plural": True} if token.value else {}
        case Kind.LANDMARK:
            return {"landmark": token.value[0], "named": token.value[1]}
        case Kind.POINT:
            return {"point": token.value}
    return {"pronoun": token.value}


def _both(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    both = first | second
    if "named" in first and "named" in second:
        both["named"] = tuple(id for id in first["named"] if id in second["named"])
    return both
