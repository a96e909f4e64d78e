"""Finds which of our games a builder's file is for, or names the other game that it is for."""

import re
from collections import Counter
from collections.abc import Sequence

from rules.core.armies.armoury import Armoury
from rules.core.armies.importers.listings import Characteristics
from rules.core.refusals import Malformed
from rules.core.text.words import clip, listing, quoted

SYSTEMS = {
    "28ec-711c-d87f-3aeb": "Warhammer 40,000 9th Edition",
    "sys-352e-adc2-7639-d6a9": "Warhammer 40,000 10th Edition",
    "sys-31d1-bf57-53ea-ad55": "Warhammer The Old World",
    "e51d-b1a3-75fc-dc33": "Age of Sigmar",
    "e51d-b1a3-75fc-dc3g": "Age of Sigmar 4.0",
    "28d4-bd2e-4858-ece6": "The Horus Heresy",
    "3b7e-7dab-f79f-2e74": "Kill Team",
}
"""A catalogue has only the id of its game system. These are the commonest."""
_OTHER_GAMES = r"40[,. ]?000|40k|old world|sigmar|heresy|kill team|warmaster (?:ancient|medieval)"
"""Some of these have the headings of one of our games, though their rules are not ours."""


def require_ours(system: str, what: str) -> None:
    if re.search(_OTHER_GAMES, system, re.I):
        raise Malformed(f"That is a {what} for {quoted(system, 60)}, which I do not referee.")


def fitting(
    armouries: Sequence[Armoury], units: Sequence[Sequence[Characteristics]], system: str, what: str
) -> Armoury:
    """Find the game whose columns fit most units. `units` has the profiles of each."""
    sample = units[:60]
    fitted = [sum(any(map(each.fits, unit[:6])) for unit in sample) for each in armouries]
    if 2 * max(fitted) >= len(sample):
        return armouries[fitted.index(max(fitted))]
    [(headings, _)] = Counter(tuple(unit[0]) for unit in units).most_common(1)
    games = listing((each.ruleset.title() for each in armouries), "or")
    raise Malformed(
        f"That is a {what} for {quoted(system, 60) if system else 'another game'}. Its profiles "
        f"have {clip(listing(headings), 200)}, which are not the stats of {games}."
    )
