"""Groups tokens into phrases: a noun with the words that describe it, and the link before it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.core.refusals import Malformed
from rules.core.table.geometry import Point
from rules.core.table.scene import Emblem
from rules.core.text.words import quoted
from rules.play.language.tokens import Token, singular
from rules.play.language.vocabulary import Do, Kind, Link

_DESCRIBING = (Kind.ALL, Kind.OWNER, Kind.NEAREST, Kind.POSITION, Kind.BRIGADE)
_NAMING = (Kind.ID, Kind.NAME, Kind.UNIT, Kind.LANDMARK, Kind.POINT, Kind.PRONOUN)
_STOPPING = ("stop", "stay", "halt", "keep", "remain", "end", "finish", "until", "till", "hold")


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
    point: Point | None = None
    owner: str | None = None
    position: str | None = None
    quantity: str | None = None
    """This is "all" or "rest"."""
    pronoun: str | None = None
    nearest: bool = False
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

    def has(self, *kinds: Kind) -> bool:
        return self.token is not None and self.token.kind in kinds


def phrases(tokens: Sequence[Token]) -> list[Phrase]:
    reader = _Reader(_in_context([token for token in tokens if token.kind is not Kind.FILLER]))
    found = []
    while reader.ahead:
        found.append(reader.phrase())
    return found


def out_of_place(text: str) -> Malformed:
    return Malformed(f"I can't tell what {quoted(text)} means there.")


def _in_context(tokens: list[Token]) -> list[Token]:
    """Settle the words whose part of speech depends on their neighbours."""
    edge = Token(Kind.THEN, None, "")
    read: list[Token] = []
    for index, token in enumerate(tokens):
        before, (after, beyond) = read[-1] if read else edge, [*tokens, edge, edge][index + 1 :][:2]
        has_verb = any(each.kind is Kind.VERB for each in _clause(read))
        if token.text == "to" and after.kind in (Kind.VERB, Kind.ABILITY):
            if not _is_rest(after):
                continue
        elif token.text == "to" and before.kind is after.kind is Kind.ID and not has_verb:
            if beyond.kind is Kind.VERB and before.value[0][0] == after.value[0][0]:
                first, last = sorted(int(each.value[0][1:]) for each in (before, after))
                ids = tuple(f"{after.value[0][0]}{number}" for number in range(first, last + 1))
                read[-1] = Token(Kind.ID, ids, f"{before.text}-{after.text}")
                continue
        elif token.text == "back" and before.kind is Kind.NUMBER and after.value is Link.FROM:
            token = replace(token, kind=Kind.SHORT, value="away")
        elif _is_rest(token) and (after.kind in (Kind.VERB, Kind.DIRECTION, *_NAMING, Kind.OWNER)):
            token = Token(Kind.ALL, "rest", token.text)
        elif token.kind is Kind.ARC and token.text in ("flank", "flanks", "flanking"):
            is_verb = before.kind not in (Kind.LINK, Kind.OWNER) or before.text == "to"
            if is_verb and after.kind in (*_NAMING, *_DESCRIBING) and not _has_object(read):
                if before.kind is Kind.LINK:
                    read.pop()
                token = Token(Kind.VERB, Do.FLANK, token.text)
        elif token.kind is Kind.DIRECTION and token.value in ("left", "right"):
            if after.kind is Kind.LANDMARK or (after.kind is Kind.NAME and not has_verb):
                read += [Token(Kind.LINK, Link.TO, "to")] if token.text.startswith("to") else []
                token = Token(Kind.POSITION, token.value, token.text)
        elif token.kind is Kind.DIRECTION and token.value == "up" and after.kind is Kind.LANDMARK:
            token = Token(Kind.LINK, Link.TO, token.text)
        elif (
            token.text == "but"
            and any(each.kind is Kind.ALL for each in _clause(read))
            and not has_verb
        ):
            token = Token(Kind.LINK, Link.EXCEPT, token.text)
        elif token.text in ("about", "around") and after.kind is Kind.NUMBER and after.value != 180:
            continue
        elif token.text == "general" and token.kind is Kind.NAME and not _has_verb(tokens):
            token = Token(Kind.VERB, "general", token.text)
        elif token.kind is Kind.LINK and after.kind in (Kind.SHAPE, Kind.AMOUNT):
            if token.value in (Link.TO, Link.BY, Link.WITH):
                continue
        elif _is_stopping(token) and (
            after.kind is Kind.SHORT
            or after.value in (Link.OUT_OF, Link.WITHIN)
            or after.kind is Kind.NUMBER
            or (after.text == "at" and beyond.kind is Kind.NUMBER)
        ):
            read = read[:-1] if before.kind is Kind.AND else read
            if after.kind is Kind.NUMBER or after.text == "at":
                read.append(Token(Kind.LINK, Link.STOP, token.text))
            continue
        if token.kind is Kind.VERB and read and read[-1].value == "own":
            read.pop()  # As in "my general is R1".
        read.append(token)
    return read


def _clause(read: Sequence[Token]) -> Sequence[Token]:
    start = max((index for index, each in enumerate(read) if each.kind is Kind.THEN), default=0)
    return read[start:]


def _has_verb(tokens: Sequence[Token]) -> bool:
    return any(
        token.kind in (Kind.VERB, Kind.DIRECTION, Kind.LINK, Kind.ABILITY) for token in tokens
    )


def _has_object(read: Sequence[Token]) -> bool:
    """Say whether the last two words were a verb and its object, as in "charge B2 flank with R1"."""
    return len(read) > 1 and read[-2].value is Do.CHARGE and read[-1].kind in _NAMING


def _is_rest(token: Token) -> bool:
    return token.text == "rest"


def _is_stopping(token: Token) -> bool:
    return (
        " " not in token.text and token.text.startswith(_STOPPING) and token.kind is not Kind.NAME
    )


class _Reader:
    def __init__(self, tokens: list[Token]) -> None:
        self.ahead = tokens
        self.taken: list[Token] = []

    def take(self, *kinds: Kind) -> Token | None:
        if not self.sees(*kinds):
            return None
        self.taken.append(self.ahead.pop(0))
        return self.taken[-1]

    def sees(self, *kinds: Kind, at: int = 0) -> bool:
        return len(self.ahead) > at and self.ahead[at].kind in kinds

    def phrase(self) -> Phrase:
        self.taken = []
        link = self._link()
        link, gap = self._gap(link)
        if link in (None, Link.TO, Link.BY) and not gap and not self._sees_a_point(link):
            if link and (number := self.take(Kind.NUMBER)):  # As in "by 3" or "to 90".
                return Phrase(self._text(), number, None if link is Link.BY else self._to(link))
            if not self.sees(*_DESCRIBING, *_NAMING, Kind.ARC, Kind.REACH):
                if not self.ahead or (link and not self.sees(Kind.DIRECTION, Kind.WIDE)):
                    raise out_of_place(self._text())
                self.taken.append(token := self.ahead.pop(0))
                return Phrase(self._text(), token)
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
        return Phrase(self._text(), None, link, noun, gap, arc and arc.value, reach and reach.value)

    def _to(self, link: Link) -> Link | None:
        return None if self.taken[0].text == "for" else link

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
            return Link.FROM, self._anybody()
        else:
            return link, None
        self.take(Kind.SHORT)
        if self.ahead and self.ahead[0].value is Link.FROM:
            self.take(Kind.LINK)
        return Link.WITHIN if link is Link.WITHIN else Link.TOWARD, gap

    def _anybody(self) -> None:
        if not self.sees(*_DESCRIBING, *_NAMING):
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
        while token := self.take(*_DESCRIBING):
            self._describe(fields, token)
            if token.kind is Kind.ALL and self.sees(Kind.NUMBER) and self.sees(*_NAMING, at=1):
                raise out_of_place(f"{token.text} {self.ahead[0].text}")
        if self._belongs_to(fields) and (token := self.take(*_NAMING)):
            fields |= _named(token)
            while self._adds_to(fields) and (token := self.take(*_NAMING, *_DESCRIBING)):
                if token.kind in _DESCRIBING:
                    self._describe(fields, token)
                else:
                    fields = _both(fields, _named(token))
        text = " ".join(token.text for token in self.taken[start:])
        return Noun(text, **fields) if len(self.taken) > start else None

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
        """Say whether the next word says more about the same noun, as in "R3 pikes" or "R5 brigade"."""
        token = self.ahead[0] if self.ahead else Token(Kind.THEN, None, "")
        if "landmark" in fields:
            if token.text == "at" and self.sees(Kind.POINT, at=1):
                return bool(self.take(Kind.LINK))
            return token.kind in (Kind.POSITION, Kind.POINT) or token.text in ("nearest", "closest")
        if "point" in fields or "pronoun" in fields:
            return token.kind is Kind.ALL and not self.sees(*_NAMING, Kind.VERB, at=1)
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
            case Kind.POSITION:
                return not ids and self.sees(Kind.VERB, at=1)
        return token.text in ("all", "both", "each") and self.sees(Kind.VERB, at=1)


def _named(token: Token) -> dict[str, Any]:
    match token.kind:
        case Kind.ID:
            return {"ids": token.value}
        case Kind.NAME:
            word = token.text.split()[-1]
            plural = singular(word) != word or word in (
                "infantry",
                "cavalry",
                "cav",
                "artillery",
                "foot",
                "horse",
            )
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
