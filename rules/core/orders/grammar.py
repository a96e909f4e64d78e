"""The order grammar: text in, typed steps out. Each ruleset brings its own list of verbs."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz, process

from rules.core.orders.order import Clause, Order
from rules.core.orders.steps import Aim, Place, Step, Word
from rules.core.refusals import Malformed
from rules.core.table.geometry import Point
from rules.core.table.terrain import Measure
from rules.core.text.words import listing, quoted

MAX_ORDER_LENGTH = 1000
MAX_STEPS = 40


@dataclass(frozen=True)
class Verb:
    phrases: tuple[str, ...]
    """These are the ways to say the verb. The first is the one that is taught."""
    example: str
    meaning: str
    read: Callable[[str], Step | None]
    """This reads the words after the verb, or gives None if they do not fit."""

    def makes(self, step: Step) -> bool:
        """Say whether a step is of the kind that this verb's example shows."""
        sample = self._sample
        return step == sample if isinstance(sample, Word) else isinstance(step, type(sample))

    @cached_property
    def _sample(self) -> Step:
        return _read_clause(tidy(self.example.rpartition(";")[2]), [self])[1]


def parse(text: str, verbs: Sequence[Verb]) -> Order:
    if len(text) > MAX_ORDER_LENGTH:
        raise Malformed(f"An order is at most {MAX_ORDER_LENGTH} characters; this is {len(text)}.")
    clauses = [clause.strip(" ,.!") for clause in re.split(r";|\b(?:and )?then\b", tidy(text))]
    clauses = [clause for clause in clauses if clause]
    if not clauses:
        raise Malformed(f"The order is empty. Try `{verbs[0].example}`.")
    if len(clauses) > MAX_STEPS:
        raise Malformed(f"An order has at most {MAX_STEPS} steps; this has {len(clauses)}.")

    read: list[Clause] = []
    for clause in clauses:
        subject, step = _read_clause(clause, verbs)
        read.append(Clause(subject or (read[-1].subject if read else None), step))
    return Order(read)


_SHAPE = "(?:an? )?(?:[cl]|right|block|wedge|echelon|hook|irregular)"
"""Before one of these, as in "in column", `in` is no length."""


def has_another_measure(text: str, measure: Measure) -> bool:
    """Say whether an order gives a length in inches on a table of centimetres, or the reverse."""
    inches = rf"""[0-9](?: ?(?:"|''|ins\b|inch)| ?in\b(?! {_SHAPE}))"""
    return bool(re.search(r"[0-9.] ?cm" if measure is Measure.INCHES else inches, tidy(text)))


_PHONE_MARKS = str.maketrans(
    {"”": '"', "“": '"', "″": '"', "’": "'", "‘": "'", "−": "-", "–": "-", "º": "°", "\n": ";"}
    | dict.fromkeys("`\u200b\ufeff")
)


def tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.translate(_PHONE_MARKS)).casefold()
    return " ".join(text.split())


def _read_clause(clause: str, verbs: Sequence[Verb]) -> tuple[str, Step]:
    words = clause.split()
    phrases = {phrase: verb for verb in verbs for phrase in verb.phrases}
    misread: list[tuple[Verb, int]] = []
    # A unit's name may contain a verb, so try each place where one stands, longest phrase first.
    for start in range(len(words)):
        for end in range(min(start + 2, len(words)), start, -1):
            if verb := phrases.get(" ".join(words[start:end])):
                if step := verb.read(" ".join(words[end:])):
                    if any(each.read(_lead(words[after:start])) for each, after in misread):
                        raise Malformed(f"Put `;` or `then` between the steps of {quoted(clause)}.")
                    return _lead(words[:start]), step
                misread.append((verb, end))
    if misread:
        example = misread[-1][0].example
        raise Malformed(f"I can't read {quoted(clause)}. Write it like `{example}`.")
    for word in words[:4]:
        if near := process.extractOne(word, list(phrases), scorer=fuzz.ratio, score_cutoff=75):
            raise Malformed(
                f"I don't know {quoted(word)}. Did you mean `{near[0]}`, "
                f"as in `{phrases[near[0]].example}`?"
            )
    known = listing((f"`{verb.phrases[0]}`" for verb in verbs), "or")
    raise Malformed(f"I see no order in {quoted(clause)}. Use {known}.")


def _lead(words: Sequence[str]) -> str:
    """Join the words before a verb, and leave off an "and" or a comma that leads to it."""
    return " ".join(words).removesuffix(" and").rstrip(":,.")


_NUMBER = r"(?:[0-9]{1,4}(?:\.[0-9]{0,8})?|\.[0-9]{1,8})"
_LENGTH_UNIT = r"""(?: ?(?:"|''|in|ins|inch|inches|cms?))?"""
_COMPASS = {"up": 0.0, "down": 180.0, "north": 0.0, "east": 90.0, "south": 180.0, "west": 270.0}


def distance(text: str) -> float | None:
    # Where one number is expected, a comma can only be a decimal comma.
    match = re.fullmatch(f"({_NUMBER}){_LENGTH_UNIT}", text.replace(",", "."))
    return float(match[1]) if match else None


def angle(text: str) -> float | None:
    match = re.fullmatch(f"(-?{_NUMBER})(?: ?(?:°|deg|degs|degrees?))?", text)
    return float(match[1]) if match else None


def point(text: str) -> Point | None:
    coordinate = f"(-?{_NUMBER}){_LENGTH_UNIT}"
    match = re.fullmatch(rf"\(? ?{coordinate}(?: ?, ?| ){coordinate} ?\)?", text.strip())
    return Point(float(match[1]), float(match[2])) if match else None


def place(text: str) -> Place | None:
    return point(text) or (text if text[:1].isalpha() else None)


def facing(text: str) -> float | None:
    return _COMPASS.get(text, angle(text))


def aim(text: str) -> Aim | None:
    return degrees if (degrees := facing(text)) is not None else place(text)
