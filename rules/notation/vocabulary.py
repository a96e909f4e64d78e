"""The words that players use about dice, which a comment without “#” may not hold.

They come from many games and languages, and are written without accents. A word that ends in *
also stands for every word that begins with it.
"""

import re
import unicodedata
from functools import cache

from rapidfuzz.distance import OSA

# These change a roll wherever they stand.
_RULES = """
    dice reroll* rerolling rerolled rolloff explode* exploding explosion* imploding compounding
    openended ace aces acing drop dropping dropped discard* remove removing ignore* ignoring
    exclude* excluding except keeping kept highest lowest higher lower best worst biggest smallest
    largest greatest median middle average avg mean max maximum maximi* maxed min minimum minimi*
    capped floor ceil rounded rounding count counting counted tally each apiece separately
    individually unique plus minus add adding added subtract* times multipl* divide* dividing half
    halve* halving quarter double* doubling triple* twice thrice squared percent bonus penalty
    modifier* modified unmodified mod extra additional fewer less above below exactly natural nat
    nats odds evens pair pairs zero one two three four five six seven eight nine ten eleven twelve
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty hundred
    dozen ones twos threes fours fives sixes tens twenties advantage* disadvantage* adv dis disad
    disadv vantage crit crits critical* critting fumble* botch* resistance resistant resisted
    vulnerable vulnerability bless guidance inspiration bardic proficiency proficient prof expertise
    gwf gwm halfling lucky lethal* letal* sustained* sustain sus devastating* dev devs devwound*
    twin twinlink* linked tl ap rend rending pierce armourbane fleshbane fnp invuln* invul inv
    autohit* autowound* auto automatic* anti melta rapidfire cleave crushing thunderous cs tc
    vicious swiftstride shred shredding mastercrafted transhuman ie kh kl dh dl rr ro cf

    wurf* wuerf* wiederhol* vorteil nachteil hochste* niedrigste* streich* doppelt* halbier*
    todlich* kritisch* explodier* eins einsen zwei drei vier funf sechs sechsen erfolg* relance*
    avantage* desavantage* meilleur* pire garder moitie critique* explosif* explosivo* fois moins
    deux trois quatre cinq perforant* soutenu* devastat* jumel* reussite* dados repet* repit*
    ventaja* desventaja* descart* doble* mitad critic* menos sostenid* devastador* uno unos dos tres
    cuatro cinco seis seises exitos mayor menor vantagem desvantagem rerrol* rerol* dobro metade
    maior sucessos dois quatro dadi ritir* rilanc* vantaggio svantaggio scart* doppio meno quattro
    cinque successi herwerp* voordeel nadeel hoogste laagste dubbel* przerzu* kosci przewag* omslag
    tarning* переброс* перебрас* рерол* кубик* кости преимуществ* помех* крит* взрыв* летальн* плюс
    минус единиц* шестер* успех* удво* половин* лучш* худш*
"""
# These are also what units and places are called, so "for the elite guard" is a comment.
_RULES_OR_NAMES = """
    keep top bottom high low wild elite brutal savage reliable bane boon blast blessed hatred
    empowered exploded versatile
"""
# These only label a sum, as in "2d6 fire damage". After a target they ask for more dice.
_AFTER_A_TARGET = """
    wound wounds wounding lh sh dw rf piercing poison* conversion save saves saved saving
    unsaved sv armour armor ward wards warded regen regeneration regenerate defence defense def
    toughness tough strength str damage dmg dam mortal mortals mw mws pain penetration pen miss
    misses missed fail fails failed failure failures total sum summed added cover obscured stealth
    overwatch indirect hazardous torrent precision rapid stationary moved moving hindered ensnare
    phalanx frenzy frenzied furious relentless deadly killing multiple ethereal unrendable reroll
    again more over under better worse beat beats versus difficulty dc ac with without using but if
    unless when only no not per every instead also then

    verwund* blessure* blesser herir herida* ferire ferit* schaden rettung* rustung* deckung degat*
    sauvegarde* armure* couvert dano danos danno danni salvacion* armadura* cobertura salvezza
    armatura schade obrazen* mit ohne avec sans con sin ранен* урон* спас* сейв* брон*
"""
_NAMES_AFTER_A_TARGET = "heavy lance lances oath tesla gauss shock flaming shield shields guided"
# One target is taken as the roll to hit. In a chain, these may speak of a stage that was missed.
_AFTER_A_CHAIN = "hit hits hitting treff* touche* impacto* impactar colpire попадан*"
# A sum of the dice is not what these ask for.
_AFTER_A_SUM = "successes failures"

_PHRASES = (
    r"re[- ]+r[aeiou]?[ol]\w+|feel no pain|great weapon|elven accuracy|open[- ]ended"
    r"|master[- ]crafted|round(?:s|ing)? (?:up|down)|all[- ]out (?:attack|defen[cs]e)"
    r"|at (?:least|most)|(?:or|and) (?:more|better|worse|up|over|under)"
    r"|cold[- ]blooded|snake ?eyes|box ?cars|(?:long|half) range"
    r"|重投|重掷|重骰|优势|劣势|暴击|致命|伤害|振り直|クリティカル"
)
NUMBERED = r"(?:turn|round|game|battle|unit|squad|player|team|objective|table|phase|wave|room)"
_HARMLESS = re.compile(
    rf"\b(?:{NUMBERED} (?:one|two|three|four|five|six)|(?:the|this|that)(?: [a-z]+)? one"
    r"|drop ?(?:pod|ship)s?"
    r"|feeling lucky|best of luck|total (?:hits|wounds|successes)|with (?:my|our|his|her|their))\b"
)
_NAMING = re.compile(r"\b(?:the|my|our|your|his|her|their|those|these|for|at) $")
# Everyday words that are one slip away from a word above.
_NOT_TYPOS = """
    access addition aiding armored armory armoured armoury batter beast beater bellow bets bitter
    butter camped cleaver cleavers convert counter covert crashing dearly difficult discord divine
    divining doubted dripping dubbed elven elvens exits explore explorer exploring filed flailed
    foaming foiled garden halting hated having hither lancer lancers lanes liked lined massed masses
    media messed moral morals mortar mortars piece pier prison prisons proof provision quarters
    reading remote remnant rusting salvage salvation scarred saying senses shade shedding square
    squares stretch success summer teens there thirsty thrive thunders torment trees trifle turning
    verses vintage warden warder warmed warned warped
"""


def first_rule_word(comment: str, *, stages: int) -> int | None:
    """Find where a comment first speaks of dice. `stages` is how many targets the roll has."""
    text = _HARMLESS.sub(lambda found: "_" * len(found[0]), _folded(comment))
    rules = [_RULES, _AFTER_A_TARGET if stages else _AFTER_A_SUM]
    rules += [_AFTER_A_CHAIN] if stages > 1 else []
    names = [_RULES_OR_NAMES, _NAMES_AFTER_A_TARGET] if stages else [_RULES_OR_NAMES]
    starts = [found.start() for found in re.finditer(rf"(?<![a-z])(?:{_PHRASES})", text)]
    for found in re.finditer(r"[^\W\d_]+", text):
        lists = rules if _NAMING.search(text, 0, found.start()) else rules + names
        if any(_is_among(found[0], words) for words in lists):
            starts.append(found.start())
            break
    return min(starts, default=None)


def _is_among(typed: str, words: str) -> bool:
    whole, beginnings = _parse_list(words)
    if typed in whole or typed.startswith(beginnings):
        return True
    return typed not in _parse_list(_NOT_TYPOS)[0] and any(_is_typo(typed, word) for word in whole)


def _is_typo(typed: str, word: str) -> bool:
    """Allow fewer slips in a shorter word, since more real words lie near it."""
    if len(word) < 4 or typed[0] != word[0]:
        return False
    if len(word) < 6:
        swapped = sorted(typed) == sorted(word) and OSA.distance(typed, word) == 1
        return swapped or re.sub(r"(.)\1", r"\1", typed) == word
    return OSA.distance(typed, word) <= (1 if len(word) < 10 else 2)


@cache
def _parse_list(words: str) -> tuple[frozenset[str], tuple[str, ...]]:
    """Split a list into its whole words, and those of them that may go on."""
    listed = _folded(words).split()
    beginnings = tuple(each[:-1] for each in listed if each.endswith("*"))
    # The usual endings are spelt out, so that their typos are known too.
    ended = [form for word in beginnings for form in (f"{word}s", f"{word.removesuffix('e')}ed")]
    return frozenset([*(each.rstrip("*") for each in listed), *ended]), beginnings


def _folded(text: str) -> str:
    """Put text in lower case without accents, one character for one."""
    return "".join(unicodedata.normalize("NFKD", letter)[0].lower() for letter in text)
