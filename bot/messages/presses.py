"""What each button, menu and box means when it is used.

A press is packed into its control's id, so it works after any restart. Posted messages hold each
`code`, and each class's fields in their order, so never change or reuse one.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, Field, dataclass, fields
from enum import StrEnum
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar, get_args

from db.games import OfferedBy
from rules.core.armies.editing import Place
from rules.core.game.answers import Nudge
from rules.core.sides import Side

ANY_GAME = "?"
"""This stands for a ruleset's key where the player has yet to choose a game."""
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


# Challenges.


class ChallengePress(BattlePress): ...


@dataclass(frozen=True)
class Accept(ChallengePress, code="accept"):
    amendments: int = 0
    """This is how often the challenge had been changed when the post was drawn."""


class CallOff(ChallengePress, code="decline"): ...


@dataclass(frozen=True)
class ChooseReadyArmy(ChallengePress, code="army"):
    name: str = ""


class ListOwnArmies(ChallengePress, code="mine"): ...


@dataclass(frozen=True)
class ChooseOwnArmy(ChallengePress, code="own"):
    name: str = ""


@dataclass(frozen=True)
class OpenTerms(ChallengePress, code="terms"):
    term: str = ""
    """The page shows this term's menu."""


@dataclass(frozen=True)
class ChangeTerm(ChallengePress, code="term"):
    term: str
    value: str = ""


class Opponent(StrEnum):
    ANYONE = "anyone"
    PERSON = "person"
    EASY = "easy"
    NORMAL = "normal"
    MYSELF = "myself"


@dataclass(frozen=True)
class ChooseOpponent(ChallengePress, code="against"):
    opponent: Opponent = Opponent.ANYONE


@dataclass(frozen=True)
class InvitePerson(ChallengePress, code="invite"):
    user_id: int = 0


@dataclass(frozen=True)
class Rematch(ChallengePress, code="rematch"):
    revision: int


# Answers to the question that comes before a ruling.


class Request(StrEnum):
    """What one player can ask of the other."""

    END = "end"
    UNDO = "undo"


@dataclass(frozen=True)
class RulingPress(BattlePress):
    revision: int
    side: Side
    """This is the side that asked."""


class AllowEnd(RulingPress, code="end"): ...


class AllowUndo(RulingPress, code="undo"): ...


class Concede(RulingPress, code="concede"): ...


@dataclass(frozen=True)
class ActFor(RulingPress, code="act"):
    """A moderator confirms the order that their words were read as."""

    order: str = ""


@dataclass(frozen=True)
class RefuseRequest(RulingPress, code="refuse"):
    request: Request | None = None
    """A button of version 0.1.0 does not say which request it answers."""


@dataclass(frozen=True)
class SeatPress(BattlePress):
    """A button of version 0.1.0 holds only the two users, and not when or by whom."""

    separator = " "

    side: Side
    leaving_id: int
    invited_id: int
    at: int | None = None
    by: OfferedBy = OfferedBy.UNKNOWN


class TakeSeat(SeatPress, code="seat"): ...


class RefuseSeat(SeatPress, code="refuse"):
    """It shares its code with `RefuseRequest`, and is told apart by its text."""


# The panel.


@dataclass(frozen=True)
class PanelPress(BattlePress):
    revision: int = 0
    """This is the revision that the player was looking at."""
    side: Side | None = None
    planning: bool = False

    def to(
        self,
        kind: Callable[Concatenate[int, int, Side | None, bool, Fields], AnyPress],
        *args: Fields.args,
        **kwargs: Fields.kwargs,
    ) -> AnyPress:
        """Make another press for the same page."""
        return kind(self.game_id, self.revision, self.side, self.planning, *args, **kwargs)


class OpenPanel(PanelPress, code="panel"): ...


class OpenStandingOrders(PanelPress, code="standing"): ...


class ShowUnits(PanelPress, code="units"): ...


class AcceptLine(PanelPress, code="line"):
    """It holds no order, since the right one depends on what its player has placed in secret."""


@dataclass(frozen=True)
class PreviewEnding(PanelPress, code="ending"):
    of_turn: bool = False
    """This is true for the end of the turn, and false for the end of the phase."""


@dataclass(frozen=True)
class PickUnit(PanelPress, code="unit"):
    unit: str = ""
    more: int = 0
    """This many rows of the unit's options have been passed over."""


@dataclass(frozen=True)
class PickGroup(PanelPress, code="group"):
    units: str = ""
    """These ids have spaces between them."""
    by: str = ""
    """This character gives the order. Without one, the rules choose."""


@dataclass(frozen=True)
class OrderPress(PanelPress):
    order: str = ""


class PreviewOrder(OrderPress, code="try"): ...


class ConfirmOrder(OrderPress, code="ok"):
    """It gives its order or, while `planning`, adds it to the live plan."""


class DraftOrder(OrderPress, code="draft"): ...


class GiveOrder(OrderPress, code="order"):
    """It is on a public post, and gives its order with no preview."""


@dataclass(frozen=True)
class NudgeOrder(OrderPress, code="nudge"):
    _: KW_ONLY
    nudge: Nudge

    def write_text(self) -> str:
        return f"{list(Nudge).index(self.nudge)}{self.order}"

    @classmethod
    def read_text(cls, text: str) -> dict[str, Any]:
        return {"nudge": list(Nudge)[int(text[0])], "order": text[1:]}


class PlanEdit(StrEnum):
    CLEAR = "clear"
    DROP_LAST = "drop"
    RESUME = "resume"
    PLAY = "play"
    DISCARD = "discard"
    DROP_DRAFTED = "undraft"


@dataclass(frozen=True)
class EditPlan(PanelPress, code="edit"):
    _: KW_ONLY
    edit: PlanEdit
    checksum: str
    """A plan changes within a revision, so this says which plan the button was shown with."""


# Looking back over a battle.


class StoryPress(BattlePress): ...


@dataclass(frozen=True)
class StepThrough(StoryPress, code="steps"):
    """Every post of a battle's story has this button, which says what the post tells."""

    revision: int
    """This is the last entry that the post tells."""
    first: int
    part: int = 0
    """If more messages about the last entry follow, this counts those so far."""


@dataclass(frozen=True)
class ShowStep(StoryPress, code="step"):
    step: int = 0
    """This is the revision of the entry to show."""
    page: int = 0


class Replay(StoryPress, code="replay"): ...


# The army builder.


@dataclass(frozen=True)
class ArmyPress(Press):
    army_id: int = 0
    revision: int = 0

    def to(
        self,
        kind: Callable[Concatenate[int, int, Fields], AnyPress],
        *args: Fields.args,
        **kwargs: Fields.kwargs,
    ) -> AnyPress:
        """Make another press for the same page."""
        return kind(self.army_id, self.revision, *args, **kwargs)


@dataclass(frozen=True)
class OpenBuilder(ArmyPress, code="build"):
    place: Place | None = None
    """With no place, it opens the page of the whole army."""


@dataclass(frozen=True)
class ShowArmy(ArmyPress, code="show"):
    picked_id: int = 0
    """The menu of all a player's armies gives this in place of `army_id`."""


@dataclass(frozen=True)
class AddUnit(ArmyPress, code="add"):
    entry: str = ""


@dataclass(frozen=True)
class ChangeUnit(ArmyPress, code="dial"):
    _: KW_ONLY
    place: Place
    menu: str
    values: tuple[str, ...] = ()

    @classmethod
    def read_text(cls, text: str) -> dict[str, Any]:
        place, menu, *values = text.split(cls.separator)
        return {"place": Place.parse(place), "menu": menu, "values": tuple(values)}


@dataclass(frozen=True)
class RemoveUnit(ArmyPress, code="remove"):
    _: KW_ONLY
    place: Place


@dataclass(frozen=True)
class RepeatUnit(ArmyPress, code="repeat"):
    _: KW_ONLY
    place: Place


@dataclass(frozen=True)
class Resize(ArmyPress, code="size"):
    points: int = 0


class AskName(ArmyPress, code="name"): ...


@dataclass(frozen=True)
class Rename(ArmyPress, code="rename"):
    name: str = ""


@dataclass(frozen=True)
class DeleteArmy(ArmyPress, code="delarmy"):
    name: str = ""


# Armies that are not saved yet, factions and packs.


class ArmouryPress(Press): ...


@dataclass(frozen=True)
class NewArmy(ArmouryPress, code="new"):
    ruleset: str
    points: int
    """This is 0 if no size was given."""
    name: str = ""
    picked: str = ""
    """This is a faction or, if `ruleset` is `ANY_GAME`, a ruleset's key."""

    @classmethod
    def read_text(cls, text: str) -> dict[str, Any]:
        ruleset, points, *name, picked = text.split(cls.separator)
        return {"ruleset": ruleset, "points": int(points), "name": "".join(name), "picked": picked}


@dataclass(frozen=True)
class PasteList(ArmouryPress, code="paste"):
    ruleset: str
    text: str = ""


@dataclass(frozen=True)
class PasteNamedList(ArmouryPress, code="pasteas"):
    ruleset: str
    name: str
    text: str = ""


@dataclass(frozen=True)
class SaveList(ArmouryPress, code="save"):
    ruleset: str
    army_json: str


@dataclass(frozen=True)
class BrowseFactions(ArmouryPress, code="faction"):
    ruleset: str
    picked: str = ""
    """This is a faction or, if `ruleset` is `ANY_GAME`, a ruleset's key."""


@dataclass(frozen=True)
class DeletePack(ArmouryPress, code="delpack"):
    name: str


# Dice and rules.


@dataclass(frozen=True)
class RollAgain(Press, code="roll"):
    dice: str


@dataclass(frozen=True)
class ResolveAgain(Press, code="resolve"):
    separator = "/"

    ruleset: str
    numbers: str


@dataclass(frozen=True)
class ShowRule(Press, code="rule"):
    address: str = ""


@dataclass(frozen=True)
class ShowHelp(Press, code="help"):
    topic: str
    ruleset: str = ""
    """With none, the page is about the channel's own game."""


class ShowPolicy(Press, code="policy"): ...
