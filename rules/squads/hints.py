"""A line of advice at each kind of decision, for somebody's first battle."""

BID = "First places a unit first, and opens round 1. Second picks an edge, and gets the last word."
EDGE = "Red always plays from the bottom. If you swap, the map is turned round."
DEPLOY = "Press Orders, then Auto deploy. Or pick a unit, to place it yourself."
ACTIVATE = (
    "You take turns, one unit at a time. Press Orders, pick a unit, pick a ghost, and Confirm.",
    "A unit can move and shoot in one order: pick a move, then choose from “And then…”.",
    "From round 2 on, each objective scores for whoever has more bases in its ring.",
    "Enough hits shake a unit even if it saves them all, and a Shaken unit holds no objective.",
    "Cover makes a unit harder to hit, and so does long range.",
    "`/unit` shows a unit's stats, and `/rules` explains any word.",
)
