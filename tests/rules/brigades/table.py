"""Small positions to test on. Red faces up the table, and Blue down it."""

from rules.brigades.ruleset import Brigades
from tests.support import game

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


def ruled(*effects, name="Knack"):
    """Give the keys for a unit with one rule. A word stands for the grant of that built-in."""
    effects = [{"grant": each} if isinstance(each, str) else each for each in effects]
    return {"rules": [{"name": name, "effects": effects}]}


def hits(count, out_of):
    return [6] * count + [1] * (out_of - count)


class Game(game.Game):
    """It takes units and terrain in one list. An unscripted die passes any order, and misses."""

    ruleset = RULES
    BYSTANDERS = tuple(
        levy(f"{side}{90 + n}", 173, y + 3 * n)
        for side, y in (("R", 2), ("B", 109))
        for n in range(4)
    )

    def __init__(self, *things, **keys):
        terrain = [thing for thing in things if "kind" in thing]
        super().__init__(*(thing for thing in things if "id" in thing), terrain=terrain, **keys)

    def attack(self, unit):
        """Give how many dice a unit rolled to hit, and what they needed."""
        return [(len(roll.dice), roll.target) for roll in self.rolls("hit", unit)]

    def targets(self, unit):
        return [event.target for event in self.all("attack") if event.unit == unit]

    def needs(self, order):
        """Give the roll that an order takes, or None if it takes none."""
        return next((roll.target for roll in self.at(self.state).apply(order).rolls("order")), None)

    def centre(self, id):
        return tuple(round(value, 1) for value in self[id].footprint.centre)

    def stands(self, id):
        return sorted(
            (round(s.centre.x, 1), round(s.centre.y, 1), round(s.facing) % 360)
            for s in self[id].stands
        )

    def foes(self, id):
        return sorted(self.state.layout.foes_of(id))
