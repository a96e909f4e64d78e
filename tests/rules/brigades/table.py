"""Small positions to test on. Red faces up the table, and Blue down it."""

from collections import deque

import pytest

from rules.brigades import turns
from rules.brigades.ruleset import Brigades
from rules.core.chance.events import Attacked, Roll
from rules.core.refusals import Refusal
from rules.play.report import report

RULES = Brigades()


def maker(type, attacks, **stats):
    def make(id, x=None, y=None, facing=None, **keys):
        line = {"attacks": attacks, **stats, **keys.pop("stats", {})}
        where = {} if x is None else {"at": [x, y], "facing": facing}
        return {"id": id, "type": type, "stats": line, **where, **keys}

    return make


foot = maker("infantry", 3, armour=6, stands=3, points=45)
levy = maker("infantry", 3, stands=3, points=40)
bows = maker("infantry", 3, shots=1, stands=3, points=55)
pikes = maker("infantry", 3, stands=3, traits=["pike"])
fanatics = maker("infantry", 5, stands=3, traits=["fanatic"])
trolls = maker("infantry", 5, stands=3, traits=["troll"])
fiends = maker("infantry", 4, stands=3, traits=["unstable"])
skeletons = maker("infantry", 2, stands=3, traits=["undead"])
ghosts = maker("infantry", 3, hits=4, stands=3, traits=["ethereal"])
horse = maker("cavalry", 3, stands=3, points=110)
chariots = maker("chariot", 3, stands=3)
flyers = maker("monster", 2, stands=3, traits=["flying", "long edge"])
spawn = maker("monster", 3, shots=3, hits=4, traits=["spawn"])
wheel = maker("machine", 5, hits=4, traits=["wheel"])
tank = maker("machine", 3, shots=3, hits=4, armour=3, traits=["tank"])
wagon = maker("machine", 4, shots=4, hits=4, armour=4, stands=2, traits=["wagon"])
cannon = maker("artillery", 1, shots=2, hits=2, stands=2, weapon="cannon")
catapult = maker("artillery", 1, shots=3, weapon="stone thrower")
ballista = maker("artillery", 1, shots=2, hits=2, stands=2, weapon="bolt thrower")
general = maker("general", 2, command=9, points=125)
hero = maker("hero", 1, command=8, points=80)
wizard = maker("wizard", 0, command=7, spells=["fire line", "bolt", "raise dead", "foresight"])

SKIRMISHER = {"name": "Skirmisher", "type": "infantry", "attacks": 4, "points": 20}
DRAGON = {"name": "Dragon", "attacks": 2, "traits": ["flying", "terrifying"]}


def patch(kind, left, bottom, right, top, **keys):
    outline = [[left, bottom], [right, bottom], [right, top], [left, top]]
    return {"kind": kind, "outline": outline, **keys}


def hits(count, out_of):
    return [6] * count + [1] * (out_of - count)


class Loaded:
    """The given faces, and then ones: they pass every order and miss with every attack."""

    def __init__(self, faces):
        self.faces, self.rolled = deque(faces), 0

    def roll(self, sides=6):
        self.rolled += 1
        return self.faces.popleft() if self.faces else 1


class Game:
    """Each side also has a unit in a far corner, so that no test ends the battle by accident."""

    def __init__(self, *things, spares=True, **keys):
        units = [thing for thing in things if "id" in thing]
        if spares:
            units += [
                levy(f"{s}{90 + n}", 173, y + 3 * n)
                for s, y in (("R", 2), ("B", 109))
                for n in range(4)
            ]
        terrain = [thing for thing in things if "kind" in thing]
        self.state = RULES.position({"unit": units, "terrain": terrain, **keys})
        self.events = []

    def __getitem__(self, id):
        return self.state.units[id]

    @property
    def side(self):
        return turns.awaited(self.state)

    def do(self, order, *faces):
        """One order, and nothing that follows from it."""
        return self._take(RULES.apply(self.state, self.side, order, Loaded(faces)))

    def play(self, order, *faces):
        return self._take(RULES.play(self.state, self.side, order, Loaded(faces)))

    def step(self, *faces):
        """The next thing that happens by itself, such as a round of combat."""
        return self._take(RULES.proceed(self.state, Loaded(faces)))

    def _take(self, outcome):
        self.state, self.events = outcome.state, outcome.events
        return self

    def refuses(self, order, rule=None):
        dice = Loaded([])
        with pytest.raises(Refusal) as refusal:
            RULES.apply(self.state, self.side, order, dice)
        assert (refusal.value.rule, dice.rolled) == (rule, 0), refusal.value.message
        return refusal.value.message

    def allows(self, order):
        return RULES.allows(self.state, self.side, order)

    def rolls(self, purpose, unit=None):
        rolls = (e for e in self.events if isinstance(e, Roll) and e.purpose == purpose)
        return [roll for roll in rolls if unit in (None, roll.unit)]

    def attack(self, unit):
        """How many dice a unit rolled to hit, and what they needed."""
        return [(len(roll.dice), roll.target) for roll in self.rolls("hit", unit)]

    def targets(self, unit):
        return [e.target for e in self.events if isinstance(e, Attacked) and e.unit == unit]

    def needs(self, order):
        """The roll that an order takes, or None if it takes none."""
        outcome = RULES.apply(self.state, self.side, order, Loaded([]))
        orders = (e.target for e in outcome.events if isinstance(e, Roll) and e.purpose == "order")
        return next(orders, None)

    def at(self, id):
        return tuple(round(value, 1) for value in self[id].footprint.centre)

    def stands(self, id):
        return sorted(
            (round(s.centre.x, 1), round(s.centre.y, 1), round(s.facing) % 360)
            for s in self[id].stands
        )

    def foes(self, id):
        return sorted(self.state.layout.foes_of(id))

    @property
    def text(self):
        return "\n".join(report(self.events))
