"""Autocomplete for `/battle adjust`, which teaches how a change is written."""

import re

from cogs.support.replies import Interaction
from cogs.support.suggestions import Choices, choices
from rules.core.orders.adjustments import EXAMPLES


async def changes(interaction: Interaction, typed: str) -> Choices:
    """Offer what has been typed, and then the forms of its last change, for the unit it names."""
    earlier, semicolon, last = typed.rpartition(";")
    lead, words = f"{earlier}; " if semicolon else "", last.casefold().split()
    verbs = [verb for verb in EXAMPLES if any(map(verb.startswith, words))] or EXAMPLES
    unit = next((word.upper() for word in words if re.fullmatch(r"[rb][0-9]+", word)), "R1")
    forms = [lead + form.replace("R1", unit) for verb in verbs for form in EXAMPLES[verb]]
    offers = dict.fromkeys([typed.strip(), *forms] if len(words) > 1 else forms)
    return choices(((each, each) for each in offers if len(each) <= 100), "")
