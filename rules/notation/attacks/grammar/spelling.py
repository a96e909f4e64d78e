"""Puts the many ways to write one thing into the one way that the grammar knows."""

import re

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: number for number, word in enumerate(_SMALL.split())}
_NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_NUMBER = re.compile(
    rf"\b(?:({'|'.join(_TENS.split())})[- ](?=(?:{'|'.join(_SMALL.split()[1:10])})\b))?"
    rf"({'|'.join(_NUMBERS)})(?:e?(s))?\b(?! page)"
)

_CHANGE = r"[-+]\d(?: (?:to )?(?:hit|wound|save)s?)?"
_REASON = (
    r"(?:(?:soft|hard|light|heavy|partial|full) )?cover|long range|stealth|mov(?:ed|ing)|heavy"
    r"|lance|hindered|ensnare|all out (?:attack|defen[cs]e)"
)
_SPELLINGS = (
    (r"(?<=\d)['’]s\b", "s"),
    (r"(?<=[a-z])['’](?=[a-z])", ""),
    (r"(?<=[a-z])-(?=[a-z]{2})|(?<=\d)-(?=[a-z]{3})", " "),
    (r"\bre ?roll", "reroll"),
    (r"\barmor", "armour"),
    (r"\b(?:heavy|light|full plate|plate) (?=armour (?:save )?\d)", ""),
    (r"\b(?:hiting|hittin|hittng|htiting)\b", "hitting"),
    (r"\bat+a(?:ck|k|kc|c)(s?)\b", r"attack\1"),
    (r"^(\d+) (?=d[36]\b)", r"\1"),
    (r"(?<=\d)(vs?)(?=(?:t|ws)\d)", r" \1 "),
    (r"\bor (?=\d\+\+|(?:an? )?(?:\d\+ )?inv)", ""),
    (r"\ba dozen\b", "12"),
    (r"\bminus ?(?=\d)", "-"),
    (r"(?<=d[36]) plus (?=\d(?! to))", "+"),
    (r"\bplus ?(?=\d (?:to|on) )", "+"),
    (r"(?<=\d) ?(?:\+(?! ?\d|\+)|(?:plus|ups?|or (?:more|better|higher)|and up)\b)", "+"),
    # Elsewhere a sign with a space after it only separates: "save 4+ - 2 damage".
    (r"(?<![\d+])([-+]) (?=\d to (?:hit|wound|save))", r"\1"),
    (r"\b(ap|rend) ?- (?=\d(?![\d+]))", r"\1 -"),
    (r"(d[36]) ?\+ (?=\d(?![\d+]))", r"\1+"),
    (r"\badd(?:ing)? (?=\d to )", "+"),
    (r"\bsubtract(?:ing)? (\d) from", r"-\1 to"),
    (r"\bto be (hit|wound)(?:ed)?", r"to \1"),
    (r"\b(sustained(?: hits)?)-(?=\d)", r"\1 "),
    (r"(?:>=|≥) ?(\d)\+?", r" \1+"),
    # A second re-roll may leave out its verb: "reroll 1s to hit and failed wounds".
    (
        r"(reroll[a-z\d ]{0,24}(?:hit|wound)s?(?: rolls)?(?: of 1s?)?) ?(?:and|&|,) "
        r"(?=all (?:wound|failed)|failed |1s to |(?:hit|wound) rolls of 1)",
        r"\1, reroll ",
    ),
    # A modifier that comes with its reason is one modifier: "-1 to hit for cover".
    (rf"({_CHANGE}) ?(?:for|from|due to|because of|\() ?(?:being )?(?:in )?(?:{_REASON})\b", r"\1"),
    (rf"\b(?:{_REASON}) ?(?:\(|:|gives|giving|for|so) ?([-+]\d (?:to )?(?:hit|wound|save))", r"\1"),
    (r"\b(long range|stealth|mov(?:ed|ing)|hindered|ensnare) ?\(?-1\b(?! ?[a-z])", r"\1"),
    (r"[()\[\]:=]", " "),
    (r" +", " "),
)


def respell(text: str) -> str:
    text = in_figures(text)
    for pattern, spelt in _SPELLINGS:
        text = re.sub(pattern, spelt, text)
    return text.strip()


def in_figures(text: str) -> str:
    return _NUMBER.sub(_figure, text)


def _figure(found: re.Match[str]) -> str:
    return f"{_NUMBERS.get(found[1], 0) + _NUMBERS[found[2]]}{found[3] or ''}"
