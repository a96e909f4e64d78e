"""A line of advice at each kind of decision, for somebody's first battle."""

DEPLOY = "Press Orders, then Auto deploy, then Ready. Tap any unit to place it yourself."
CHARGE = "A charge from the flank or rear wins fights. Orders shows the odds of each charge."
REACT = "A counter-charge gives you the charge bonus too. A unit that flees has to rally later."
ACTIVATE = (
    "You take turns, one unit at a time. Press Orders, pick a unit, pick a ghost, and Confirm.",
    "Units go straight ahead, and turning costs Move. Keep your fronts toward the enemy.",
    "You can only charge at the start of a turn. End this one within your Move of the target.",
    "Shooters can move and shoot in one order: pick a move, then choose from “And then…”.",
    "A preview warns you of every enemy that could charge your unit where it ends.",
    "`/unit` shows a unit's stats, and `/rules` explains any word.",
)
