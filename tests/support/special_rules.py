"""Gives units special rules, or a pack's equipment, in the games whose units fight as one body."""

from dataclasses import is_dataclass, replace

from rules.core.armies.lists import ArmyList, Choice, PackForm
from rules.core.game import auras
from rules.core.sides import Side
from rules.core.special_rules.rule import Rule


def change(stat, by=0, **keys):
    return {"change": stat, **({"by": by} if by else {}), **keys}


def refit(game, id, **fields):
    unit = game[id]
    key = "sheet" if hasattr(unit, "sheet") else "profile"
    old = getattr(unit, key)
    setattr(
        unit, key, replace(old, **fields) if is_dataclass(old) else old.model_copy(update=fields)
    )
    auras.spread(game.state)
    return game


def ruled(game, id, *effects):
    rule = Rule.model_validate({"name": "Knack", "effects": effects})
    return refit(game, id, rules=(game.ruleset.armoury().vocabulary.spelt(rule, ["Aerial"]),))


def from_template(ruleset, entry, *options, more=""):
    """Muster one unit of a game's TOML template, with `more` added to the file."""
    text = ruleset.armoury().template(PackForm.TOML) + more
    pack = ruleset.armoury().read_pack(text.encode(), "pack.toml")
    choice = Choice(entry=entry, options=options)
    armoury = ruleset.armoury([pack])
    army = ArmyList(name="Test", faction=pack.name, points=500, units=[choice])
    return armoury.muster(army, Side.RED)[0]
