"""Tells activations as a line for each action under its phase, with dice where they fit."""

from collections.abc import Collection, Iterator, Sequence

from rules.core.chance.events import Note, PhaseBegan
from rules.core.sides import Side
from rules.core.text.words import listing
from rules.play.report import Markup
from rules.play.story.passages import Activation, Kind, Passage, Sentence, Units, passages, unbroken
from rules.play.story.rounds import linked
from rules.play.story.wording import worded

_FOLDED_VERBS = {Kind.HOLD: "hold", Kind.DEPLOYMENT: "deploy", Kind.MOVE: "move"}
_ALWAYS_FOLDED = (Kind.HOLD, Kind.DEPLOYMENT)
_FEW = 3


class Story:
    def __init__(
        self, activations: Sequence[Activation], units: Units, phase: PhaseBegan | None
    ) -> None:
        """`phase` is the one in which the first activation took place."""
        self._units = units
        self._without_dice: dict[tuple[Markup, bool], tuple[list[Passage], list[str]]] = {}
        """A story is measured before it is told, and need not be worded for each."""
        self._passages = [Passage(Kind.PHASE, [Sentence(phase)])] if phase else []
        self._passages += linked(p for each in unbroken(activations) for p in passages(each, units))

    def length(self, markup: Markup, fold_moves: bool = False) -> int:
        """Count the characters that it takes without any dice."""
        return _length(self.told(markup, 0, fold_moves))

    def told(self, markup: Markup, room: int, fold_moves: bool = False) -> list[str]:
        """Give its paragraphs. Dice are shown while the whole stays within `room`."""
        if (markup, fold_moves) not in self._without_dice:
            shown = list(self._arranged(_FOLDED_VERBS if fold_moves else _ALWAYS_FOLDED))
            texts = [worded(each, self._units, markup) for each in shown]
            self._without_dice[markup, fold_moves] = shown, texts
        shown, plain = self._without_dice[markup, fold_moves]
        texts = list(plain)
        spare = room - _length(_paragraphs(shown, texts))
        for at, each in sorted(enumerate(shown), key=_claim_on_room, reverse=True):
            if spare > 0 and each.has_dice and not each.undone:
                with_dice = worded(each, self._units, markup, dice=True)
                if (more := len(with_dice) - len(texts[at])) <= spare:
                    texts[at], spare = with_dice, spare - more
        return _paragraphs(shown, texts)

    def _arranged(self, folding: Collection[Kind]) -> Iterator[Passage]:
        """Fold each phase, and leave out any in which nothing is left to tell."""
        phases: list[list[Passage]] = [[]]
        deeds = [each for each in self._passages if each.kind not in (Kind.PHASE, Kind.REMARK)]
        for each in self._passages:
            if each.kind is Kind.PHASE:
                phases.append([each])
            # The next phase shows that a side has passed, so only the latest pass is told.
            elif each.kind is not Kind.HOLD or each.named or each is deeds[-1]:
                repeated = each.kind is Kind.REMARK and any(each in phase for phase in phases)
                phases[-1] += [] if repeated else [each]
        for phase in phases:
            if any(each.kind is not Kind.PHASE for each in phase):
                for kind in folding:
                    phase = self._folded(phase, kind)
                yield from phase

    def _folded(self, phase: list[Passage], kind: Kind) -> list[Passage]:
        """Put one line in the place of the last passage of a kind, and drop the others."""
        alike = [each for each in phase if each.kind is kind and each.named and not each.undone]
        ids = {id for each in alike for id in _actors(each)}
        if len(alike) < 2 or len(ids) < 2:
            return phase
        who = listing(name for side in Side for name in self._named(ids, side))
        line = Passage(Kind.FOLDED, [Sentence(Note(text=f"{who} {_FOLDED_VERBS[kind]}."))])
        dropped = {id(each) for each in alike[:-1]}
        return [line if each is alike[-1] else each for each in phase if id(each) not in dropped]

    def _named(self, ids: set[str], side: Side) -> list[str]:
        army = [unit for unit in self._units.values() if unit.side is side]
        named = [unit.id for unit in army if unit.id in ids]
        is_whole = len(named) == len(army) > _FEW
        return [f"{side.label}'s {len(army)} units"] if is_whole else named


def _claim_on_room(numbered: tuple[int, Passage]) -> tuple[bool, int]:
    """The dice of fights come first, and then the newest."""
    at, passage = numbered
    return passage.kind is Kind.FIGHT, at


def _actors(passage: Passage) -> list[str]:
    unit = passage.sentences[0].unit
    return [unit] if unit else passage.named


def _paragraphs(shown: Sequence[Passage], texts: Sequence[str]) -> list[str]:
    """Keep each heading with what follows it, and set phases and fights apart by a blank line."""
    found: list[str] = []
    before = None
    for passage, text in zip(shown, texts, strict=True):
        follows_remark = before is Kind.REMARK and passage.kind is not Kind.PHASE
        if before is Kind.PHASE or follows_remark or passage.fights_on:
            found[-1] += f"\n{text}"
        elif before and (before is Kind.FIGHT or passage.kind in (Kind.PHASE, Kind.FIGHT)):
            found[-1:] = found[-1].rstrip("\n"), f"\n{text}"
        else:
            found.append(text)
        before = Kind.FIGHT if passage.fights_on else passage.kind
    return found


def _length(paragraphs: Sequence[str]) -> int:
    return len("\n".join(paragraphs))
