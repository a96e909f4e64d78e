"""The characters that show nothing, and that can reorder or hide the text around them."""

import re

CONTROLS = re.compile(
    "["
    r"\x00-\x08\x0b-\x1f\x7f-\x9f"  # Tabs and new lines stay.
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"  # These change the direction of writing.
    r"\u00ad\u180e\u2028\u2029\u2060-\u2064\ufeff\ufff9-\ufffb"
    r"\ud800-\udfff"  # Half of a pair cannot be written to a file.
    "]"
)
"""The joiners are not among them, since emoji and several scripts need those."""


def without_controls(text: str) -> str:
    return CONTROLS.sub("", text)
