"""The verbs of an order, in lists as `vocabulary` has them. Each is known with its endings too."""

from collections.abc import Iterator, Mapping

from rules.play.language.vocabulary import Do

VERBS: Mapping[str, str] = {
    Do.MOVE: "move, advance, adv, mv, mov, go, walk, head, push, press, proceed, step, ride, drive,"
    " fly, roll, bring, send, get, take, come, trot, creep, inch, edge, nudge, shuffle, crawl,"
    " stride, sneak, travel, hop, jump, continue, carry on, keep going, keep moving,"
    " keep advancing, reposition, relocate, trundle, lumber, shamble, goto, pull, duck, tuck,"
    " manoeuvre, maneuver, swoop, plod, stomp, scoot, canter, amble, stroll, wander, saunter, jog,"
    " slog, trudge, tramp, scurry, scuttle, scamper, skitter, slither, lurch, lope, prowl, stalk,"
    " glide, float, hover, soar, rumble, surge, leap, bound, shove, bump, budge, shunt, bung,"
    " chuck, swing up, wade, venture, scout, zoom, sweep, lead on",
    Do.RUN: "run, march, sprint, dash, gallop, hurry, race, double move, double time, quick march,"
    " forced march, force march, march move, leg it, hustle, book it, hoof it",
    Do.SIDESTEP: "sidestep, side step, shift, slide, strafe, sidle, drift, move over",
    Do.RETREAT: "retreat, fall back, fallback, fell back, withdraw, retire, pull out, disengage,"
    " break off, break away, draw off, give ground, leave combat, leave fight",
    Do.FLANK: "outflank, line up flank charge, set up flank charge, go for flank",
    Do.DEPLOY: "deploy, place, put, set up, setup, set, position, drop, station, redeploy, start,"
    " stick, plonk, plop, pop, park, post, lay out",
    Do.TURN: "turn, wheel, whl, piv, rot, pivot, rotate, swing, spin, swivel, veer, angle,"
    " bear, reface",
    Do.FACE: "face, look, point, orient, line up, square up",
    Do.REFORM: "reform, re form, form, form up, change formation, change frontage, redress ranks,"
    " widen, narrow, expand, contract, go into formation,"
    " change to, change into",
    Do.CHARGE: "charge, chg, rush, assault, declare charge, declare charges, slam, crash, pile in,"
    " pile into, storm, make charge, attempt charge, double charge, multi charge, combo charge,"
    " ram, tank shock, barrel, plough, plow, thunder, pounce, get stuck in, get stuck into,"
    " go for charge, launch charge, sound charge, into combat, into melee, into contact,"
    " declare, declare against",
    Do.SHOOT: "shoot, fire, target, open fire, open up, loose, volley, blast, snipe, bombard,"
    " rain arrows, fire everything, fire all weapons, fire all guns,"
    " shell, aim, pepper, unload, gun down, shoot up, take shot, take aim, let fly, let loose,"
    " light up, lob, fire volley, loose volley, fire at will, fire away, focus fire,"
    " concentrate fire, return fire, shot, potshot, pot shot, take potshot, take pot shot,"
    " take shots, plink, dakka, hose, spray, pelt, barrage, pour fire, lay fire,"
    " put fire, put shots,"
    " dump, dump everything, unload everything, unleash, blaze away, loose arrows,"
    " shoot everything, focus, focus down, concentrate",
    Do.FIGHT: "fight, strike, melee, fight on, keep fighting, punch, stab, bash, swing at,"
    " in melee,"
    " in close combat, in hand to hand",
    Do.ATTACK: "attack, atk, hit, engage, kill, smash, take out, take on, finish off,"
    " have go at, have at, have crack at, wipe out, destroy, hammer, smack",
    Do.CAST: "cast, use, invoke, trigger, throw, hurl",
    Do.HOLD: "hold, stay, wait, stand, halt, stop, remain, rest, sit, keep, brace, idle,"
    " hold position, hold positions, hold ground, hold your ground, hold its ground,"
    " hold their ground, hold line, hold fire, hold your fire, hold still, hold fast, hold steady,"
    " hold firm, hold back, hold in place, hold formation, stay put, stay still, stay back,"
    " stay in place, stay where you are, stay where it is, stay where they are, stay in position,"
    " remain in place, remain stationary, stay stationary, stand still, stand fast, stand firm,"
    " stand ground, stand your ground, stand its ground, stand their ground, stand by, standby,"
    " stand pat, sit tight, sit still, hang back, do nothing, dont move, do not move, doesnt move,"
    " does not move, wont move, no move, take charge, receive charge, accept charge,"
    " dig in, brace for impact, brace for charge, take no action,"
    " stand and take it, stands and takes it, take it,"
    " leave, leave be, leave alone, chill, camp, do nowt, stay in cover, stand our ground,"
    " hold our ground, cease fire, ceasefire, hold their fire, hold its fire,"
    " hunker down, skip its turn, skip their turn, skip its go, pass its turn",
    Do.DONE: "done, finish, im done, i am done, all done, thats it, thats all, thats me, end,"
    " nothing else, nothing more, im finished,"
    " nothing else to do, nothing to do, thats me done, thats everything, thats lot, im good,"
    " that will do, thatll do, no more",
    "pass": "pass, skip, end phase, end this phase, end my phase, next phase, skip phase,"
    " pass phase, skip this phase, finish phase, pass this phase, done with this phase,"
    " on to next phase, move on to next phase, go to next phase",
    "end turn": "end turn, end my turn, end of turn, end of my turn, end our turn, end this turn,"
    " finish turn, finish my turn, pass turn, pass my turn, skip turn, skip my turn, your turn,"
    " your go, over to you, next turn, turn over, turn done, eot, endturn, end round,"
    " thats my turn, done with my turn, end my go, thats my go, thats my go done, my go done,"
    " thats my turn done, my turn is over, my turn is done, youre up, back to you, pass round,"
    " pass rest of round, pass rest of turn, pass rest of my turn, pass for round",
    "counter-charge": "counter charge, countercharge, counter, charge back, counterattack,"
    " charge them back, charge it back,"
    " counter attack, meet charge",
    "flee": "flee, run away, run for it, flee from charge, flee charge, rout, escape",
    "evade": "evade, dodge",
    "rally": "rally, regroup, recover, unshake, remove shaken, clear shaken, shake it off",
    "pursue": "pursue, chase, follow up, run down, give chase",
    "join": "join, attach, join up, link up, accompany, lead",
    "support": "support, assist, help, reinforce",
    "follow": "follow, keep up, tag along, follow army, keep up with army",
    "climb": "climb, garrison, man, mount, scale",
    "home back": "home back, home, fly home, return",
    "general": "make general, name general, is general, is my general, as general, as my general,"
    " be general, be my general, general is, general will be, nominate, pick general,"
    " is my warlord, as my warlord, as warlord, be my warlord, is my commander, is my leader,"
    " leads army, leads my army, is in command",
    "auto deploy": "auto deploy, autodeploy, auto, auto place, deploy automatically, deploy for me,"
    " set my army up, set up my army, auto setup, auto set up, automatic deployment,"
    " auto deployment, default deployment,"
    " deploy rest automatically, deploy everything automatically, auto deploy rest",
    "ready": "ready, im ready, i am ready, done deploying, finished deploying, deployment done,"
    " end deployment, finish deployment, all set, im all set, good to go, im happy with that,"
    " lock it in, lock in",
    "go first": "go first, first turn, take first turn, play first, move first, first",
    "go second": "go second, second turn, take second turn, play second, move second, second,"
    " you go first, you first, after you, you can go first",
    "keep edge": "keep edge, keep this edge, keep my edge, keep side, keep sides, keep this side,"
    " keep my side, keep edges, stay on this side",
    "swap edges": "swap edges, swap edge, swap sides, swap side, swap, switch sides, switch edges,"
    " change sides, change edges, take other edge, take other side, other side, other edge",
    "roll off": "roll off, rolloff, roll for first turn, roll for sides, roll for it",
}
VERBS_WITH_A_WORD: Mapping[tuple[Do, str], str] = {
    (Do.MOVE, "toward"): "approach, close, close in, close with, close on, close in on, make for,"
    " go after, make beeline for, beeline for, beeline, bear down on, hunt, hunt down",
    (Do.MOVE, "to"): "enter, occupy, seize, grab, capture, claim, contest, secure, hide, shelter,"
    " collect, pick up, loot, defend",
    (Do.MOVE, "back"): "reverse, back up, backup, back off, backpedal, backstep, drop back",
    (Do.MOVE, "forward"): "move up, push up, step up, walk up, bring up, move out, move on,"
    " push on, press on, move in",
    (Do.MOVE, "out of"): "move out of",
    (Do.MOVE, "from"): "back away, avoid",
    (Do.MOVE, "in front of"): "screen, shield, block, move in front of",
    (Do.FACE, "from"): "turn its back on, turn their back on, turn their backs on, turn back on,"
    " turn its back to, turn their backs to",
    (Do.TURN, "around"): "about face, about turn, u turn, turn back, face about, do 180, pull 180",
}
"""Each of these says as much as a plain verb and the word after it."""
THROWING = "throw, hurl, fling, toss, chuck, launch, lob, sling"
"""With a missile, each of these is a shot."""
LOOSE = "go after, hunt, hunt down, bear down on, lead on, tank shock, ram"
"""These verbs could mean more than one thing, so their orders are previewed."""
PHASES: Mapping[str, str] = {
    "move": "move, moves, moving, movement, command, orders, strategic",
    "charge": "charge, charges, charging",
    "shoot": "shoot, shooting, shots, firing, targets",
    "ability": "magic, spells, casting",
    "fight": "combat, fighting, fight",
}
"""These name a phase, by the kind of action that it is for."""
ENDING_A_PHASE = (
    "end {}, end my {}, end of {}, skip {}, skip my {}, done {}, done with {}, im done {},"
    " finished {}, finish {}, {} done, no {}, no more {}, pass on {}, no further {},"
    " done with my {}, finished with {}, finished with my {}, im finished {}, im done with {},"
    " im finished with {}, im finished with my {}, im done with my {}, thats it for {},"
    " thats all for {}, thats it for my {}, thats my {} done, thats {} done, {} over, {} is done,"
    " {} complete, nothing in {}, pass {}, not {}, im not {}, nobody {}, no one {},"
    " nothing to {}, wont {}, i wont {}, will not {}, thats all my {}, thats all {}"
)
STARTING_A_PHASE = "on to {}, onto {}, move on to {}, go to {}, go on to {}, skip to {}"
"""These are read as a `pass`, which is previewed, since the phase may not be the next one."""
SPELLS: Mapping[str, str] = {"mend": "heal heals", "bolt": "zap zaps", "ward": "protect protects"}
"""These plain words stand for a spell, in a battle that has it."""


def with_endings(phrase: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Give a verb's other forms. Those that are not English do no harm."""
    for index in {0, len(phrase) - 1}:
        word = phrase[index]
        stems = word, word.removesuffix("e"), word + word[-1]
        forms = [
            f"{word}s",
            f"{word}es",
            f"{word[:-1]}ies",
            *(f"{stem}{ending}" for stem in stems for ending in ("ing", "ed")),
        ]
        if len(word) > 1 and word not in ("on", "in", "it", "up"):
            yield from ((*phrase[:index], form, *phrase[index + 1 :]) for form in forms)
