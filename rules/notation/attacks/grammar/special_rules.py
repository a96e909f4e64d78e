"""The clauses that name a special rule, or spell out what a critical roll does."""

from rules.notation.attacks.attack import NEVER, fixed
from rules.notation.attacks.grammar.clauses import (
    Clause,
    Found,
    Reader,
    fact,
    refuses,
    says,
    states,
)
from rules.notation.attacks.tokens import (
    Change,
    Choices,
    Faces,
    Fact,
    Game,
    Name,
    Reroll,
    Roll,
    Rule,
    Target,
    Token,
)

_SIXES = (
    r"(?<!ing\son\s)(?<!hit\son\s)(?<!its\son\s)(?<!und\son\s)(?<!nds\son\s)"
    r"(?:(?:any|each|every|all) )?(?:NATURAL )?(?:(?P<before>hit|wound) rolls of (?:an? )?)?"
    r"(?P<face>5s (?:and|&|or) 6s|6s?|(?:(?<=unmodified\s)|(?<=natural\s)|(?<=of\s))[456][+s]"
    r"|crit(?:ical)?s?(?: (?P<kind>hit|wound)s?\b)?)(?: (?:to|on) (?P<after>hit|wound)s?)?"
)
_ON_SIXES = (
    r"(?:on|for|with) (?:an? |each |every )?(?:NATURAL )?"
    r"(?P<face>5s (?:and|&|or) 6s|[456][+s]|6|crits?)"
    r"(?: to (?P<after>hit|wound)(?! (?:on )?TARGET(?! (?:to )?ROLL)))?"
)
_VERB = (
    r"(?:(?:are|is|do|does|deal|cause|score|give|add|generate|inflict|become|get|count as|counts as"
    r"|explode (?:into|for))s?\s)"
)
_MORE = r"(?:extra|additional|bonus|more)"

# Each of these is written with the sixes that set it off, before it or after it.
_EFFECTS = (
    (r"auto(?:matic(?:ally)?)? wound(?:s|ing)?|wounds? automatically", Rule.LETHAL),
    (rf"(?:an?|\+?AMOUNT)? {_MORE} hits?", Rule.SUSTAINED),
    (r"(?:(?<=add\s)|(?<=adds\s))(?:an?|another|AMOUNT) hits?", Rule.SUSTAINED),
    (r"2 hits|hits? twice|double(?: hits)?|\+1 hit", Rule.SUSTAINED),
    (rf"(?:an?|1)? {_MORE} (?:ATTACKS|dice|die|hit rolls?)", Rule.EXTRA_ATTACK),
    (r"MORTALS|mortal(?! wound\b)", Rule.MORTAL),
    (
        r"(?:allow |have )?no saves?(?: allowed)?"
        r"|(?:ignor|bypass|skip)(?:es?|ing)? (?:all |the )?saves?"
        r"|(?:cant|cannot) be saved|unsave?able",
        Rule.DEVASTATING,
    ),
    (
        r"(?:ignor|bypass)(?:es?|ing)? armour(?: saves?)?|(?:allow )?no armour saves?",
        Rule.ARMOUR_BANE,
    ),
)
# These are known by their names alone.
_NAMED = (
    (r"lethals?(?: hits?)?|lh", Rule.LETHAL, Game.FORTY_K),
    (
        r"(?:sustained|sustain|sus|sust|sh)(?: hits?)?"
        r"(?: AMOUNT(?! ATTACKS\b)"
        r"(?! (?:DAMAGE|wounds|w|rend|ap)\b(?! on\b| -?\d++(?!\+)| d\d)))?",
        Rule.SUSTAINED,
        Game.FORTY_K,
    ),
    (r"(?:devastating|dev)(?: wounds?)?|devs|dw", Rule.DEVASTATING, Game.FORTY_K),
    (r"poison(?:ed|ous)?(?: attacks)?", Rule.POISON, None),
)
_ON_A_WOUND = (Rule.DEVASTATING, Rule.ARMOUR_BANE)


def _critical(rule: Rule) -> Reader:
    def read(found: Found) -> Choices:
        typed = found.groupdict()
        named = typed.get("before") or typed.get("kind") or typed.get("after")
        effect = Rule.DEVASTATING if rule is Rule.MORTAL and named == "wound" else rule
        on_a_wound = effect in _ON_A_WOUND
        if named and (named == "wound") != on_a_wound:
            return refuses(f"is not something that I can do on the roll to {named}.")(found)
        roll = Roll.CRITICAL_WOUND if on_a_wound else Roll.CRITICAL_HIT
        tokens: list[Token] = [fact(found, effect, NEVER if rule is Rule.ARMOUR_BANE else 1)]
        if not (face := typed.get("face")):
            if found.string[found.end() :].lstrip()[:2] in ("5+", "6+", "5s", "6s"):
                return [tokens, [*tokens, Name(roll, leads=True, doubtful=True)]]
        elif face[0].isdigit():
            tokens.append(Target(int(face[0]), roll))
        return [tokens]

    return read


def _anti(found: Found) -> Choices:
    return [[Target(int(found["least"]), Roll.CRITICAL_WOUND)]]


def _to_wound(why: str) -> Reader:
    return lambda found: [[Change(int(found["amount"] or 1), Roll.WOUND, why)]]


def _changes(by: int, roll: Roll) -> Reader:
    return lambda found: [[Change(by, roll, found[0].strip())]]


def _cover(found: Found) -> Choices:
    thick = found["kind"] in ("hard", "heavy", "full")
    return [[Fact(Rule.COVER, fixed(2 if thick else 1))]]


_NOT_A_NAME = r"(?<!the\s)(?<!vs\s)(?<!into\s)(?<!against\s)"
CLAUSES = (
    Clause(rf"crit 2 hits(?: {_ON_SIXES})?", _critical(Rule.SUSTAINED), Game.SIGMAR),
    Clause(rf"crit auto wounds?(?: {_ON_SIXES})?", _critical(Rule.LETHAL), Game.SIGMAR),
    Clause(
        rf"crit (?:MORTALS|mortal(?: wound)?|mw)(?: {_ON_SIXES})?",
        _critical(Rule.MORTAL),
        Game.SIGMAR,
    ),
    *(Clause(rf"{_SIXES} {_VERB}?(?:{words})", _critical(rule)) for words, rule in _EFFECTS),
    *(Clause(rf"(?:{words}) {_ON_SIXES}", _critical(rule)) for words, rule in _EFFECTS),
    *(Clause(rf"{_SIXES} {_VERB}(?:{words})", _critical(r), game) for words, r, game in _NAMED),
    *(Clause(rf"(?:{words})(?: {_ON_SIXES})?", _critical(r), game) for words, r, game in _NAMED),
    Clause(
        rf"{_SIXES} {_VERB}[^,]{{0,20}}?(?= [a-z]{{3}}|,|$)",
        refuses("is an effect of critical rolls that I lack."),
        common=True,
    ),
    Clause(
        r"(?:explod(?:ing|es?)(?: on)?(?: (?P<face>[56][s+])| hits)?|6s explode)"
        r"(?: to (?P<after>hit|wound)(?! (?:on )?TARGET))?",
        _critical(Rule.SUSTAINED),
        common=True,
    ),
    Clause(r"e(?P<face>[56])", _critical(Rule.EXTRA_ATTACK), common=True),
    Clause(
        r"anti(?: (?!on\b)[a-z]+)?(?: on)? -?(?P<least>[2-6])(?:[+s]|(?! rend))",
        _anti,
        Game.FORTY_K,
    ),
    Clause(r"twin(?: link(?:ed)?)?|tl", says(Reroll(Faces.FAILURES, Roll.WOUND)), Game.FORTY_K),
    Clause(r"oaths?(?: of (?:the )?moment)?", says(Reroll(Faces.FAILURES, Roll.HIT)), Game.FORTY_K),
    Clause(r"fish(?:ing)?(?: for (?:crits|6s|lethals))", says(Reroll(Faces.NOT_CRITICAL))),
    Clause(r"torrent", states(Rule.TORRENT), Game.FORTY_K),
    Clause(
        r"auto(?:matic(?:ally)?)? hit(?:s|ting)?|hit(?:s|ting)? automatically"
        r"|no (?:hit roll|roll to hit)",
        states(Rule.TORRENT),
    ),
    Clause(
        r"great ?(?:weapon|sword|axe)s?|halberds?|flails?|(?:additional|extra|two) hand weapons?",
        refuses("changes the stats. Leave it out, and give the Strength, AP and attacks with it."),
    ),
    Clause(r"overwatch", refuses("differs between games. Give its roll, as in “hit 6+”.")),
    Clause(
        r"blast(?: (?P<amount>DICE|NUMBER)(?! (?:DAMAGE|ATTACKS|models)\b ALONE))?",
        states(Rule.BLAST, 0),
    ),
    Clause(r"melta VALUE(?! ATTACKS)", states(Rule.MELTA), Game.FORTY_K),
    Clause(r"(?:rapid fire|rf)(?: VALUE(?! ATTACKS))?", states(Rule.RAPID_FIRE), Game.FORTY_K),
    Clause(r"(?:with)?in (?:half|melta|rapid fire) range|half range", states(Rule.HALF_RANGE)),
    Clause(
        r"ignor(?:es?|ing) cover|(?:no|without|not in) cover|in the open",
        states(Rule.IGNORES_COVER),
    ),
    Clause(
        r"(?:benefit of |behind )?(?:(?P<kind>soft|light|partial|hard|heavy|full) )?cover", _cover
    ),
    Clause(r"ignor(?:es?|ing) armour(?: saves?)?", states(Rule.AP, NEVER)),
    Clause(r"heavy(?! armour| [a-z]*(?:bolter|flamer|stubber|gun|cannon))", states(Rule.HEAVY)),
    Clause(
        r"(?:remained |stood )?(?:stationary|still)|(?:did not|didnt) move", states(Rule.MOVED, 0)
    ),
    Clause(r"mov(?:ed|ing)(?: (?:and|&) (?:shoot(?:ing)?|shot))?", states(Rule.MOVED)),
    Clause(r"long range", states(Rule.LONG_RANGE), Game.OLD_WORLD),
    Clause(r"lance", states(Rule.LANCE)),
    Clause(r"stealthy?|ensnared?", _changes(-1, Roll.HIT)),
    Clause(r"all out attack|aoa", _changes(1, Roll.HIT), Game.SIGMAR),
    Clause(r"all out defen[cs]e|aod", _changes(1, Roll.SAVE), Game.SIGMAR),
    Clause(r"armour bane(?: -?VALUE(?! ATTACKS))?", states(Rule.ARMOUR_BANE), Game.OLD_WORLD),
    Clause(r"ab VALUE", states(Rule.ARMOUR_BANE), Game.OLD_WORLD),
    Clause(r"killing blow|kb", states(Rule.KILLING_BLOW), Game.OLD_WORLD),
    Clause(r"hatred", says(Reroll(Faces.FAILURES, Roll.HIT)), Game.OLD_WORLD),
    Clause(
        r"(?:crushing(?: strength)?|cs)(?: \+?VALUE(?! ATTACKS))?",
        _to_wound("crushing"),
        Game.KINGS,
    ),
    Clause(r"(?<!armour\s)piercing(?: \+?VALUE(?! ATTACKS))?", _to_wound("piercing"), Game.KINGS),
    Clause(
        r"(?:thunderous(?: charge)?|tc)(?: \+?VALUE(?! ATTACKS))?",
        states(Rule.THUNDEROUS),
        Game.KINGS,
    ),
    Clause(r"hindered(?: charge)?", states(Rule.HINDERED), Game.KINGS),
    Clause(rf"{_NOT_A_NAME}elite", says(Reroll(Faces.ONES, Roll.HIT)), Game.KINGS),
    Clause(rf"{_NOT_A_NAME}vicious", says(Reroll(Faces.ONES, Roll.WOUND)), Game.KINGS),
    Clause(r"rending", states(Rule.RENDING)),
    Clause(r"bane", states(Rule.BANE)),
    Clause(r"reliable", states(Rule.RELIABLE), Game.ONE_PAGE),
    Clause(r"furious(?! charge)|surge|relentless", states(Rule.SUSTAINED), Game.ONE_PAGE),
    Clause(r"charg(?:e[ds]?|ing)", states(Rule.CHARGED), common=True),
    Clause(r"before modifiers", states(Rule.BEFORE_MODIFIERS)),
    Clause(
        r"no (?:spill|carry)(?: over)?|(?:excess|overkill)(?: DAMAGE)? (?:is )?(?:lost|wasted)",
        states(Rule.SPILLS, 0),
    ),
    Clause(r"(?:DAMAGE )?(?:spill(?:s|ing)?(?: over)?|carr(?:y|ies) over)", states(Rule.SPILLS)),
)
