"""Every clause that an attack can have. Where two fit, the earlier one is taken."""

from rules.notation.attacks.grammar import counts, modifiers, rolls, special_rules, stats
from rules.notation.attacks.grammar.clauses import (
    Clause,
    says,
)
from rules.notation.attacks.tokens import (
    Game,
    Pause,
)

_GAMES = {
    Game.FORTY_K: r"(?:warhammer |wh)?40k|(?:9|10)th(?: ed(?:ition)?)?",
    Game.SIGMAR: r"aos(?:4)?|(?:age of )?sigmar|spearhead",
    Game.OLD_WORLD: r"tow|(?:warhammer )?(?:the )?old world|wh?fb|warhammer fantasy",
    Game.KINGS: r"kow|kings of war",
    Game.ONE_PAGE: r"opr|one page(?: rules)?|grimdark future|age of fantasy",
}
_FILLER = """
    a an the with w/ @ he she you me us ive theyre hes will would can be at on of to for from in
    by my our their his her its i im we they them it is are has have having get gets got need
    needs needing roll rolls rolling please pls each all both using shoot shoots shooting fire
    fires firing fight fights fighting attack attacks attacking shots melee ranged combat weapon
    weapons unit squad target targets enemy model models that which who also make makes making
    take takes taking do does doing deal deals dealing so per\\smodel apiece whats what odds
    chance
"""
_JOINS = [
    Clause(r"VERSUS|targeting|shooting at", says(Pause.VERSUS), common=True),
    Clause(r"-*>+|→\ufe0f?", says(Pause.ARROW), common=True),
    Clause(r"[,./&|!?·]|-(?=\s)|\+(?=\s)|and|then|but|plus", says(Pause.COMMA), common=True),
    Clause(r"how many (?:die|dead|slain|kills|do i kill)|no rerolls?", says(), common=True),
    Clause("|".join(_FILLER.split()), says(), common=True),
]

CLAUSES = (
    *(Clause(words, says(game)) for game, words in _GAMES.items()),
    counts.OPENING_MORTALS,
    *special_rules.CLAUSES,
    *modifiers.REROLLS,
    *counts.CLAUSES,
    *stats.CLAUSES,
    *modifiers.CHANGES,
    *rolls.CLAUSES,
    *_JOINS,
)
