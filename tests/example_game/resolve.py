"""What `/resolve` rolls for players with real miniatures."""

from rules.core.chance.checks import Check
from rules.core.chance.dice import Dice
from rules.core.chance.events import Event
from rules.core.chance.forms import Blank, Filled, Form
from rules.core.text.words import count


def _volley(filled: Filled, dice: Dice) -> list[Event]:
    check = Check(filled["skill"], "")
    return [check.roll(filled["dice"], dice, "Shooter", "hit", lambda hits: count(hits, "hit"))]


_BLANKS = Blank("dice", ("shots",), 1, 60), Blank("skill", (), 2, 6, target=True)
FORMS = (Form(("shoot",), "shoot 5 dice, skill 4", _BLANKS, dict, _volley),)
