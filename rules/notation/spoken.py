"""Plain dice as people say them, rewritten as our notation: "need a 9 on two dice"."""

import re

from rules.notation.attacks.grammar.spelling import in_figures

_DICE = r"(?:\d* ?d\d+|\d+ dice)"
_SUM = r"(?: ?[-+] ?\d+)"
_TEST = r"(?:(?:roll )?2d6 )?"
_AGAIN = r"(?P<again>,? (?:with (?:a )?)?re-?roll(?:s|ing|able)?)?"
_CHARGE = r'(?P<n>\d+)(?: ?(?:"|”|in|inch(?:es)?)|-inch)?'
_NERVE = r"(?:leadership|ld|discipline|command)(?: (?:test|check|roll))?(?: (?:of|on|at|is))? ?"
_SHOCK = r"(battle[- ]?shock)(?: test)?"
_DAMAGE = (
    r"(?:slashing|piercing|bludgeoning|fire|cold|acid|lightning|thunder|necrotic|radiant|force"
    r"|psychic|poison|sneak attack|sneak|smite)(?: damage)?"
)
_WHY = r"(?P<why>(?:[a-z-]+ ){0,2}?)"
_ON = r"(?:(?:vs\.?|v|against|on|at|with) )?"

_REWRITES = (
    (r"\b(?:an?) (?=d\d)", ""),
    (r"^(?:/?roll|throw|give)(?: me)? (?=\d|d\d)", ""),
    # A test is passed by rolling low, unless its number has a plus or it is for battle-shock.
    (
        rf"^{_TEST}{_SHOCK} {_TEST}{_ON}(?:{_NERVE})?(\d+)\+?$",
        r"2d6 total \2+ battleshock",
    ),
    (rf"^{_TEST}{_WHY}{_TEST}{_ON}{_NERVE}(?P<n>\d+)\+$", r"2d6 total \g<n>+ \g<why>"),
    (rf"^{_TEST}{_WHY}{_TEST}{_ON}{_NERVE}(?P<n>\d+)(?: test)?$", r"2d6 <=\g<n> \g<why>"),
    (rf"^(3d6,? (?:drop|discard|k)[a-z\d ]*?),? {_ON}{_NERVE}(\d+)$", r"\1 total <=\2"),
    (r"^2d6 (re-?roll(?:ing)?) (?:for|on) (?:an? )?(.* charge)$", r"\2 \1"),
    (rf"^(?:an? )?{_CHARGE} charge{_AGAIN}$", r"charge \g<n>\g<again>"),
    (
        rf"^{_TEST}charge(?: roll)? (?:of |need(?:s|ing)? (?:an? )?)?{_CHARGE}\+?{_AGAIN}$",
        lambda found: f"2d6 total {found['n']}+{' reroll fails' if found['again'] else ''} charge",
    ),
    (
        rf"^(?:i )?(?:need(?:s|ing)?|(?:chance|odds) of(?: rolling)?) (?:an? )?(\d+)"
        rf"(?:\+| or (?:more|better))? (?:on|with) ((?:2 ?d6|2 dice|3d6|1?d\d+){_SUM}?)$",
        r"\2 total \1+",
    ),
    (r"^(morale|quality)(?: test)? (?:on )?([2-6])\+$", r"d6 \2+ \1"),
    (rf"^how many (\d(?:\+|s)) (?:on|in|from|out of) ({_DICE})\??$", r"\2 count \1"),
    (r"^(?:(?:flip|toss) (?:a )?coin|coin ?(?:flip|toss)?)$", "d2 coin"),
    (r"(?<=\d) (?:[a-z]+ )?(?:save|saving throw|check|to hit),? ((?:vs\.? )?[ad]c ?\d+)$", r" \1"),
    (rf"^(.*?\d) ({_DAMAGE}) ?(\+ ?\d.*)", r"\1 \3, \2"),
    (r"(?<=\d) plus (?=\d*d\d|\d+$)", " + "),
    (r"(?<=\d) minus (?=\d*d\d|\d+$)", " - "),
    (r"(?<=\d\+),? (?:re-?rollable|with (?:full )?re-?rolls)$", " reroll fails"),
    (r"\btwice$", "2 times"),
    (r"^(init(?:iative)?) ?([-+] ?\d+)$", r"d20\2 \1"),
    # The re-roll of "2d6+3 reroll 1s" can only be for the dice.
    (rf"^({_DICE})({_SUM}+),? (re-?roll(?:ing)? \ds(?: and \ds)?)$", r"\1 \3\2"),
    (r"^(\d+) ?(?:x|times) (\d*d\d.*)", r"\1 (\2)"),
    (r"^(\d*d\d[^()]*?),? (\d+) times$", r"\2 (\1)"),
    (r"^((?:scatter|artillery)(?: di[ec]e?)?) (?:x ?(\d+)|(\d+) times)$", r"\2\3 \1"),
)
_MAY_BE_A_NUMBER = re.compile(r"\b[a-z]+(?= (?:d\d|di[ec]|times))|(?:plus|minus) [a-z]+$", re.I)
_REPEATED = re.compile(r"(\d*d\d+(?: ?[-+] ?\d+| ?(?:drop|keep|[kd][hl])[a-z\d ]*?)) x(\d+)", re.I)
_LABEL = re.compile(r"([^\W\d_](?:[^\W\d_]|['’ -]){1,40}?)[:,]? (\d*d[\d%].*|\d+ dice\b.*)", re.I)


def rewritten(line: str) -> str:
    """Give a line that could not be read as it stands, in the notation that it amounts to."""
    line = _MAY_BE_A_NUMBER.sub(lambda word: in_figures(word[0]), line)
    for pattern, ours in _REWRITES:
        line = re.sub(pattern, ours, line, flags=re.IGNORECASE)
    return line.strip()


def with_repeats_first(line: str) -> str:
    """Read the "x6" of "4d6 drop lowest x6" as six rolls, since nobody multiplies such a roll."""
    found = _REPEATED.fullmatch(line)
    return f"{found[2]} ({found[1]})" if found else line


def split_label(line: str) -> tuple[str, str]:
    """Take the words from before the dice, as in "advance roll d6"."""
    found = _LABEL.fullmatch(line)
    return (found[1], found[2]) if found else ("", line)


def split_rolls(line: str) -> list[str]:
    """Cut "d20+6 to hit, 2d6+3 damage" where a comma stands between a comment and more dice."""
    return re.split(r"(?i)(?<=[a-z]{3}), (?:and |then )?(?=\d*d\d)", line)
