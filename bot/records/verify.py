"""Checks a finished battle's record against its seeds and its fingerprint. It replays no rules."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.records import fingerprint
from bot.records.model import BattleRecord, Step
from bot.records.record_file import result_in
from db.games import Status
from rules.core.chance.dice import Dice, SealedDice, seal
from rules.core.chance.events import Roll
from rules.core.refusals import Malformed, Refusal
from rules.core.text.words import count

_HASH = re.compile(r"\b[0-9a-f]{64}\b")


class _SeedSpan(NamedTuple):
    """The entries that one seed served. A battle has several only if a backup was restored."""

    seed: bytes
    sha256: str
    steps: list[Step]


def discrepancies(
    record: BattleRecord, posted_hashes: Sequence[str] = (), posted_fingerprint: str | None = None
) -> list[str]:
    """List all that does not match. What was posted may be given as its whole line."""
    spans = _spans(record)
    return list(_check_seeds(spans)) or [
        *_check_log(record, spans),
        *_check_result(record),
        *_check_fingerprint(record),
        *_check_posts(record, spans, posted_hashes, posted_fingerprint),
    ]


def findings(
    record: BattleRecord, posted_hashes: Sequence[str] = (), posted_fingerprint: str | None = None
) -> list[str]:
    """Say what was and was not checked, for a record that has no discrepancies."""
    undone = sum(step.dice_rolled for step in record.log if step.undone)
    aside = f", {undone} of them in orders that were taken back" if undone else ""
    checked = [f"Every die matches the seed: {count(record.dice_rolled, 'die', 'dice')}{aside}."]
    unchecked = []

    given = _hashes_in(posted_hashes, "hash", "first")
    spans = _spans(record)
    for span, (seed, post) in zip(spans, _names(spans), strict=True):
        if span.sha256 in given:
            checked.append(f"{seed.capitalize()} matches the hash that you gave.")
        else:
            unchecked.append(
                f"That {seed} was sealed before it was used. Give --hash from {post}, which "
                f"should be {span.sha256}"
            )

    played = "That these are the orders, rolls and result that were played."
    if posted_fingerprint is not None or fingerprint.of_record(record) in given:
        checked.append("The record matches the fingerprint that you gave: it is what was played.")
    elif record.fingerprint:
        checked.append("The record matches its own fingerprint, which a forger could also change.")
        unchecked.append(
            f"{played} Give --fingerprint from the battle's last post, which should be "
            f"{record.fingerprint}"
        )
    else:
        unchecked.append(
            f"{played} This record has no fingerprint, so it could have been edited. If the "
            "battle's last post has one, give it as --fingerprint."
        )
    unchecked += [
        f"{side.label}'s army list, which is not in the file."
        for side, player in record.players.items()
        if not player.army
    ]
    unchecked.append("People's names and the referee's notes, which /forget can change.")
    unchecked.append("That the rules were followed: the orders are not played again.")
    return ["Checked:", *_listed(checked), "Not checked:", *_listed(unchecked)]


def _listed(lines: list[str]) -> list[str]:
    return [f"- {line}" for line in lines]


def _spans(record: BattleRecord) -> list[_SeedSpan]:
    seeds = [(each.seed, each.seed_sha256) for each in record.earlier_seeds]
    seeds.append((record.seed, record.seed_sha256))
    spans = [_SeedSpan(bytes.fromhex(seed), sha256, []) for seed, sha256 in seeds if seed]
    if len(spans) < len(seeds):
        raise Refusal("That battle was still under way, so its seed is secret. Export it again.")
    for step in record.log:
        restores = sum(step.number > each.last_entry for each in record.earlier_seeds)
        spans[restores].steps.append(step)
    return spans


def _names(spans: list[_SeedSpan]) -> list[tuple[str, str]]:
    """Name each seed, and the post that gave its hash."""
    later = [
        (f"the seed after restore {number}", "the post about that restore")
        for number in range(1, len(spans))
    ]
    return [("the first seed" if later else "the seed", "the battle's first post"), *later]


def _hashes_in(texts: Iterable[str], what: str, post: str) -> list[str]:
    found = [_HASH.findall(text.lower()) for text in texts]
    if not all(found):
        raise Malformed(f"The {what} is 64 letters and digits, from the battle's {post} post.")
    return [each for hashes in found for each in hashes]


def _check_seeds(spans: list[_SeedSpan]) -> Iterator[str]:
    for span, (seed, _) in zip(spans, _names(spans), strict=True):
        if span.sha256 != seal(span.seed):
            yield f"{seed.capitalize()} does not match the record's hash."
        for step in span.steps[:1]:
            told = _HASH.findall(" ".join(event.text for event in step.events))
            if told and told[-1] != seal(span.seed):
                entry = "the first entry" if span is spans[0] else f"entry {step.number}"
                yield f"{seed.capitalize()} does not match the hash in {entry}."


def _check_log(record: BattleRecord, spans: list[_SeedSpan]) -> Iterator[str]:
    """Every die from the first to the last is shown once, so none was skipped or thrown away."""
    seeds = {step.number: span.seed for span in spans for step in span.steps}
    number = used = 0
    for step in record.log:
        if step.number != number + 1:
            yield f"Entry {step.number} follows entry {number}."
        if step.first_die != used:
            yield f"Entry {step.number} starts at die {step.first_die}, and not at {used}."
        yield from _check_step(step, seeds[step.number])
        number, used = step.number, step.first_die + step.dice_rolled
    if used != record.dice_rolled:
        yield f"The log has {used} dice, and the battle had {record.dice_rolled}."
    if not record.log:
        yield "The log is empty."


def _check_result(record: BattleRecord) -> Iterator[str]:
    logged = result_in([event for step in record.log[-1:] for event in step.events])
    if logged and record.status is not Status.FINISHED:
        yield f"The log ends with a result, and the record calls the battle {record.status}."
    if record.result and (not logged or logged.winner is not record.result.winner):
        yield f"The result, “{record.result.verdict}”, is not how the log ends."


def _check_fingerprint(record: BattleRecord) -> Iterator[str]:
    for side, player in record.players.items():
        if player.army and player.army_sha256 not in (None, fingerprint.of_army(player.army)):
            yield f"{side.label}'s army list is not the one that was fingerprinted."
    if record.fingerprint not in (None, fingerprint.of_record(record)):
        yield "The record does not match its own fingerprint, so it has been changed."


def _check_posts(
    record: BattleRecord, spans: list[_SeedSpan], hashes: Sequence[str], posted: str | None
) -> Iterator[str]:
    found = fingerprint.of_record(record)
    # They all look alike, so the last post's are also taken where a hash was asked for.
    known = {found, *(text for each in spans for text in (each.sha256, each.seed.hex()))}
    if not known.issuperset(_hashes_in(hashes, "hash", "first")):
        yield "The record does not match the hash that you gave."
    if posted is not None and found not in _hashes_in([posted], "fingerprint", "last"):
        yield "The record does not match the fingerprint that you gave."


def _check_step(step: Step, seed: bytes) -> Iterator[str]:
    dice = SealedDice(seed, step.first_die, step.cause)
    for event in step.events:
        if isinstance(event, Roll) and (fault := _check_roll(event, dice)):
            roll = f"{event.unit} {event.purpose}".strip()
            yield f"Entry {step.number}, {roll}: {fault}."
    if (shown := dice.counter - step.first_die) != step.dice_rolled:
        yield f"Entry {step.number} shows {shown} dice, and rolled {step.dice_rolled}."


def _check_roll(roll: Roll, dice: Dice) -> str | None:
    """A handful is thrown, then its re-rolls, then any second dice."""
    first, again, second = (
        [dice.roll() for _ in faces] for faces in (roll.dice, roll.rerolled, roll.second_dice)
    )
    if Counter(roll.rerolled) - Counter(first):
        return f"it re-rolls {_faces(roll.rerolled)}, and the seed first gives {_faces(first)}"
    kept = [*(Counter(first) - Counter(roll.rerolled)).elements(), *again]
    if not roll.rerolled:  # Then even the order is known, and a roll-off depends on it.
        shown, due = [*roll.dice, *roll.second_dice], first + second
    else:
        shown, due = [*sorted(roll.dice), *roll.second_dice], sorted(kept) + second
    return f"it shows {_faces(shown)}, and the seed gives {_faces(due)}" if shown != due else None


def _faces(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))
