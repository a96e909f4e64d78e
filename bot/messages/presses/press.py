"""What all presses share: a code, and a way to write their fields as text."""

from dataclasses import Field, dataclass, fields
from typing import Any, ClassVar, ParamSpec, TypeVar, get_args

from rules.core.armies.editing import Place

KINDS: dict[str, type["Press"]] = {}
"""Each kind of press, by its code."""

_IN_THEIR_OWN_SLOTS = ("game_id", "army_id", "revision", "side", "planning")

Fields = ParamSpec("Fields")
AnyPress = TypeVar("AnyPress", bound="Press")


@dataclass(frozen=True)
class Press:
    """The fields that have no slot of their own in an id make up its text.

    What is picked from a menu, or typed in a box, is added to that text and fills the last fields.
    """

    code: ClassVar[str]
    separator: ClassVar[str] = "; "

    def __init_subclass__(cls, code: str = "") -> None:
        if code:
            cls.code = code
            KINDS.setdefault(code, cls)

    def write_text(self) -> str:
        values = ((getattr(self, each.name), each.default) for each in self._text_fields())
        return self.separator.join(str(value) for value, default in values if value != default)

    @classmethod
    def read_text(cls, text: str) -> dict[str, Any]:
        """Give the fields that a text holds. The last of them may contain the separator."""
        known = cls._text_fields()
        words = text.split(cls.separator, len(known) - 1) if text else []
        return {each.name: _read(each, word) for each, word in zip(known, words, strict=False)}

    @classmethod
    def _text_fields(cls) -> list[Field[Any]]:
        return [each for each in fields(cls) if each.name not in _IN_THEIR_OWN_SLOTS]


def _read(field: Field[Any], word: str) -> object:
    kind: Any = next(iter(get_args(field.type)), field.type)
    return Place.parse(word) if kind is Place else kind(word)


@dataclass(frozen=True)
class BattlePress(Press):
    game_id: int
