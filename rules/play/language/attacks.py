"""Turns a command to charge, shoot, fight or cast into a game's own step."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rules.core.orders.steps import Charge, Step
from rules.core.refusals import Ambiguous, Illegal, Malformed, OutOfTurn, Refusal
from rules.core.sides import Side
from rules.core.text.words import listing, quoted
from rules.play.language import goals, intents, search
from rules.play.language.commands import Command
from rules.play.language.parts import required, takes
from rules.play.language.phrases import Noun, Phrase, out_of_place
from rules.play.language.situation import Instead, Meant, Situation
from rules.play.language.vocabulary import Do, Kind, Link

AT = (None, Link.TO, Link.TOWARD, Link.WITH)
_WAYS_TO_ATTACK = {
    Do.CHARGE: ("charge",),
    Do.SHOOT: ("shoot",),
    Do.FIGHT: ("fight",),
    Do.ENGAGE: ("fight", "charge"),
    Do.ATTACK: ("fight", "charge", "shoot"),
}


def attack(situation: Situation, command: Command) -> Meant:
    verbs = [verb for verb in _WAYS_TO_ATTACK[Do(command.verb or "")] if situation.has(verb)]
    nouns, arc = _targets(command)
    enemy = situation.side.enemy
    if not verbs:
        charges = (
            [situation.step("charge", id)] for noun in nouns for id in situation.units(noun, enemy)
        )
        raise Instead(situation.lacking(command.verb or ""), charges)
    if arc and "charge" not in verbs:
        raise out_of_place(arc)
    verbs = ["charge"] if arc else verbs
    names_nobody = not (nouns or situation.last_target or arc or verbs[1:])
    if names_nobody and (bare := situation.step(verbs[0])) and situation.allows(bare):
        return Meant((bare,), inferred=False)
    if len(nouns) > 1 or (nouns and len(nouns[0].ids) > 1):
        return _on_several(situation, verbs, nouns)
    noun = nouns[0] if nouns else situation.last_target or Noun("", owner="enemy")
    targets = situation.units(noun, enemy)
    steps = [(id, step) for id in targets for verb in verbs if (step := situation.step(verb, id))]
    if not steps:  # The verb takes no target in this game.
        return Meant((required(situation, verbs[0]),))
    id, step = _pick(situation, noun, steps, lambda: _other_ways(situation, verbs, targets[0]))
    if arc:
        _require_arc(situation, id, step, arc)
    is_sure = nouns and intents.is_exact(noun, situation) and len(verbs) == 1 and not arc
    passed_over = noun.nearest and id != targets[0]
    note = f"{id} is the nearest that {situation.subject} can take." if passed_over else ""
    return Meant((step,), not is_sure, note)


def _targets(command: Command) -> tuple[list[Noun], str | None]:
    """Give the units that an attack is on, and the side that it is to hit."""
    takes(command, Kind.DIRECTION, Kind.AMOUNT, objects=True)
    for kind, plain in (Kind.DIRECTION, "forward"), (Kind.AMOUNT, 1):
        if command.value(kind) not in (None, plain):
            raise out_of_place(command.parts[kind].text)
    for each in command.objects:
        is_a_place = each.noun and each.noun.is_place and not each.noun.named
        if is_a_place or each.gap or each.reach or (each.link not in AT and not each.arc):
            raise Malformed(f"An attack is on a unit, so I can't follow {quoted(each.text)}.")
    arcs = [each.arc for each in command.objects if each.arc]
    if arcs[1:]:
        raise out_of_place(arcs[1])
    nouns = [replace(each.noun, landmark=None) for each in command.objects if each.noun]
    return nouns, next(iter(arcs), None)


def _on_several(situation: Situation, verbs: Sequence[str], nouns: Sequence[Noun]) -> Meant:
    """Let a brigade take several targets, and ask a single unit which."""
    named = [
        id
        for noun in nouns
        for id in situation.units(noun, situation.side.enemy)[: len(noun.ids) or 1]
    ]
    if len(situation.ids) > 1 and (step := situation.step(verbs[0], " ".join(named))):
        return Meant((step,))
    why = Illegal(f"{situation.subject} takes one target, and that names {listing(named)}.")
    raise Instead(why, ([situation.step(verb, id)] for id in named for verb in verbs))


def _pick(
    situation: Situation,
    noun: Noun,
    steps: Sequence[tuple[str, Step]],
    other_ways: Callable[[], Iterator[list[Step | None]]],
) -> tuple[str, Step]:
    """Pick the one step that is legal, from some that are listed with their targets."""
    legal = (each for each in steps if situation.allows(each[1]))
    if not (first := next(legal, None)):
        why = situation.attempt(steps[0][1])
        assert isinstance(why, Refusal)
        raise Instead(why, other_ways())
    if situation.in_a_crowd:
        return first
    if noun.nearest:
        legal = (
            each
            for each in steps
            if each[0] == first[0] and each != first and situation.allows(each[1])
        )
    if others := list(legal):
        ids = list(dict.fromkeys(id for id, _ in (first, *others)))
        why = (
            situation.which(noun, ids)
            if len(ids) > 1
            else Ambiguous("That could mean more than one order.")
        )
        raise Instead(why, ([step] for _, step in (first, *others)))
    return first


def _other_ways(
    situation: Situation, verbs: Sequence[str], target: str
) -> Iterator[list[Step | None]]:
    """List what comes nearest to an attack that cannot be made, with the nearest first."""
    for verb in verbs:
        attack = situation.step(verb, target)
        for first in situation.step("face", target), situation.step("toward", target):
            if situation.allows(first, attack):
                yield [first, attack]
                break
        enemies = (id for id, unit in situation.shown.items() if unit.side is not situation.side)
        others = (situation.step(verb, id) for id in situation.by_distance(enemies)[:4])
        yield [next((each for each in others if _is_worth_offering(situation, each)), None)]
    yield [situation.step("charge" if "fight" in verbs else "fight", target)]
    yield [situation.step("toward", target)]


def _is_worth_offering(situation: Situation, step: Step | None) -> bool:
    """Say whether a step is legal. A charge must also bring no caution, such as falling short."""
    run = situation.run(step)
    return run is not None and not (isinstance(step, Charge) and any(run.cautions))


def _require_arc(situation: Situation, id: str, charge: Step, arc: str) -> None:
    piece = situation.piece(id)
    if not piece.faces or piece.footing == "loose":
        raise Instead(Illegal("In this game a charge is the same from every side."), [[charge]])
    if (edge := piece.block.arc_of(situation.block().centre)) not in goals.ARCS[arc]:
        why = Illegal(
            f"{situation.subject} is in the arc of {id}'s {edge}, so that is where it would hit."
        )
        raise Instead(why, [[charge]])


def flank(situation: Situation, command: Command) -> Meant:
    """Charge a flank if that can be done now, and otherwise move to where it could."""
    takes(command, Kind.DIRECTION, objects=True)
    way = command.value(Kind.DIRECTION)
    if way not in (None, "left", "right") or len(command.objects) > 1:
        raise out_of_place([*command.parts.values(), *command.objects][-1].text)
    arc = f"{way} flank" if way else "flank"
    objects = [
        replace(each, arc=each.arc or arc) for each in command.objects or [Phrase(command.said)]
    ]
    try:
        return attack(situation, replace(command, verb=Do.CHARGE, objects=objects, parts={}))
    except (Instead, Refusal) as no_charge:
        try:
            return search.best_step(situation, intents.goal(situation, objects, None, None))
        except OutOfTurn:
            raise no_charge from None


def cast(situation: Situation, command: Command) -> Meant:
    takes(command, Kind.ABILITY, objects=True)
    unit, named = situation.battle.units[situation.ids[0]], command.value(Kind.ABILITY)
    if not situation.has("use"):
        raise situation.lacking("cast")
    for phrase in command.objects:
        if (
            phrase is not command.objects[0]
            or not phrase.noun
            or phrase.link not in AT
            or phrase.arc
            or phrase.gap
            or phrase.reach
            or phrase.noun.is_place
        ):
            raise out_of_place(phrase.text)
    noun = command.objects[0].noun if command.objects else None
    abilities = [str(named)] if named else list(unit.abilities)
    if not abilities:
        raise Illegal(f"{unit} has no abilities or spells.")
    if noun:
        sides = [situation.units(noun, side) for side in (situation.side.enemy, situation.side)]
        own = [id for id in situation.matching(noun, situation.side) if id in situation.ids]
        targets = list(dict.fromkeys([*sides[0], *sides[1], *own]))
        targets.sort(key=lambda id: id not in noun.named)
    else:
        targets = ["", *_enemies_first(situation)]

    def casting(ability: str, id: str) -> Step:
        verb = "use" if command.said.startswith("us") or not situation.has("cast") else "cast"
        step = situation.step(verb, f"{ability.casefold()} on {id}" if id else ability.casefold())
        assert step
        return step

    if not noun and named and situation.allows(alone := casting(str(named), "")):
        return Meant((alone,), inferred=False)
    steps = [(id or unit.id, casting(ability, id)) for ability in abilities for id in targets]
    if noun and noun.pronoun == "self":
        steps = [
            (unit.id, casting(ability, ""))
            for ability in abilities
            if situation.allows(casting(ability, ""))
        ] or steps
    on_offer = (
        list[Step | None]([casting(a, id)])
        for a in abilities
        for id in _enemies_first(situation)
        if not noun or id[0] == targets[0][0]
    )
    _, step = _pick(situation, noun or Noun(""), steps, lambda: on_offer)
    return Meant((step,), not (named and intents.is_exact(noun, situation)))


def _enemies_first(situation: Situation) -> list[str]:
    return sorted(
        situation.by_distance(situation.shown), key=lambda id: Side.of(id) is situation.side
    )
