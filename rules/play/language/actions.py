"""Turns any command into a game's own steps: attacks and spells here, and moves in `moves`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rules.core.orders.steps import HOLD, Step, written
from rules.core.refusals import Ambiguous, Illegal, Malformed, OutOfTurn, Refusal
from rules.core.sides import Side
from rules.core.text.words import listing, quoted
from rules.play.language import goals, intents, moves, search
from rules.play.language.moves import takes
from rules.play.language.phrases import Noun, Phrase, out_of_place
from rules.play.language.sentences import ATTACKS, Command
from rules.play.language.situation import Instead, Meant, Situation
from rules.play.language.vocabulary import Do, Kind, Link

_AT = (None, Link.TO, Link.TOWARD, Link.WITH)
_WAYS_TO_ATTACK = {
    Do.CHARGE: ("charge",),
    Do.SHOOT: ("shoot",),
    Do.FIGHT: ("fight",),
    Do.ATTACK: ("fight", "charge", "shoot"),
}


def meant(situation: Situation, command: Command) -> Meant:
    if not command.verb:
        example = situation.queue.ruleset.turns.phase(situation.queue.start).verbs[:1]
        hint = "".join(
            f", as in `{verb.example.replace('R1', situation.subject)}`" for verb in example
        )
        raise Malformed(f"I see no order for {situation.subject}. Say what it does{hint}.")
    read = _READERS.get(command.verb, _other)(situation, command)
    read = replace(read, inferred=read.inferred or command.guessed)
    times = command.value(Kind.TIMES)
    return (
        replace(read, steps=read.steps * times, inferred=True) if isinstance(times, int) else read
    )


def _attack(situation: Situation, command: Command) -> Meant:
    takes(command, Kind.DIRECTION, Kind.AMOUNT, objects=True)
    for kind, plain in (Kind.DIRECTION, "forward"), (Kind.AMOUNT, 1):
        if command.value(kind) not in (None, plain):
            raise out_of_place(command.parts[kind].text)
    verbs = [verb for verb in _WAYS_TO_ATTACK[Do(command.verb or "")] if situation.has(verb)]
    arcs = [each for each in command.objects if each.arc]
    for phrase in command.objects:
        if (
            phrase.gap
            or phrase.reach
            or (phrase.link not in _AT and not phrase.arc)
            or (phrase.noun and phrase.noun.is_place and not phrase.noun.named)
        ):
            raise Malformed(
                f"I can't tell what {quoted(phrase.text)} means there. An attack is on a unit."
            )
    nouns = [replace(each.noun, landmark=None) for each in command.objects if each.noun]
    if not verbs:
        charges = (
            [situation.step("charge", id)]
            for noun in nouns
            for id in situation.units(noun, situation.side.enemy)
        )
        raise Instead(situation.lacking(command.verb or ""), charges)
    if arcs[1:] or (arcs and "charge" not in verbs):
        raise out_of_place(arcs[-1].text)
    verbs = ["charge"] if arcs else verbs
    if not nouns and not situation.last_target and len(verbs) == 1 and not arcs:
        if (bare := situation.step(verbs[0])) and situation.allows(bare):
            return Meant((bare,), inferred=False)
    if len(nouns) > 1 or (nouns and len(nouns[0].ids) > 1):
        ids = [situation.units(noun, situation.side.enemy) for noun in nouns]
        named = [
            id
            for noun, found in zip(nouns, ids, strict=True)
            for id in (found if noun.ids else found[:1])
        ]
        if len(situation.ids) > 1 and (step := situation.step(verbs[0], " ".join(named))):
            return Meant((step,))
        why = Illegal(f"{situation.subject} takes one target, and that names {listing(named)}.")
        raise Instead(why, ([situation.step(verb, id)] for id in named for verb in verbs))
    noun = nouns[0] if nouns else situation.last_target or Noun("", owner="enemy")
    targets = situation.units(noun, situation.side.enemy)
    steps = [(id, step) for id in targets for verb in verbs if (step := situation.step(verb, id))]
    id, step = _pick(situation, noun, steps, lambda: _other_ways(situation, verbs, targets[0]))
    if arcs:
        _require_arc(situation, id, step, arcs[0].arc or "")
    is_sure = bool(nouns) and intents.is_exact(noun, situation) and len(verbs) == 1 and not arcs
    is_nearest = noun.nearest and id != targets[0]
    return Meant(
        (step,),
        not is_sure,
        f"{id} is the nearest that {situation.subject} can take." if is_nearest else "",
    )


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
        yield [next(filter(situation.allows, others), None)]
    yield [situation.step("charge" if "fight" in verbs else "fight", target)]
    yield [situation.step("toward", target)]


def _require_arc(situation: Situation, id: str, charge: Step, arc: str) -> None:
    piece = situation.piece(id)
    if not piece.faces or piece.footing == "loose":
        raise Instead(Illegal("In this game a charge is the same from every side."), [[charge]])
    if (edge := piece.block.arc_of(situation.block().centre)) not in goals.ARCS[arc]:
        why = Illegal(
            f"{situation.subject} is in the arc of {id}'s {edge}, so that is where it would hit."
        )
        raise Instead(why, [[charge]])


def _flank(situation: Situation, command: Command) -> Meant:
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
        return _attack(situation, replace(command, verb=Do.CHARGE, objects=objects, parts={}))
    except (Instead, Refusal) as no_charge:
        try:
            return search.best_step(situation, intents.goal(situation, objects, None, None))
        except OutOfTurn:
            raise no_charge from None


def _cast(situation: Situation, command: Command) -> Meant:
    takes(command, Kind.ABILITY, objects=True)
    unit, named = situation.battle.units[situation.ids[0]], command.value(Kind.ABILITY)
    if not situation.has("use"):
        raise situation.lacking("cast")
    for phrase in command.objects:
        if (
            phrase is not command.objects[0]
            or not phrase.noun
            or phrase.link not in _AT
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
    else:
        targets = ["", *_enemies_first(situation)]

    def casting(ability: str, id: str) -> Step:
        step = situation.step("use", f"{ability.casefold()} on {id}" if id else ability.casefold())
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


def _hold(situation: Situation, command: Command) -> Meant:
    """A unit that is told to hold or stay somewhere goes there, if it is not there yet."""
    if command.objects and not command.said.startswith(("do", "wont", "no")):
        first = command.objects[0]
        if first.link or (first.noun and first.noun.is_place):
            return replace(moves.move(situation, replace(command, verb=Do.MOVE)), inferred=True)
    if command.parts.keys() == {Link.FACING}:
        return moves.turn(situation, replace(command, verb=Do.FACE))
    takes(command)
    is_negated = command.said.endswith(("move", "fire"))  # The unit may have been meant to do more.
    return Meant((HOLD,), inferred=is_negated)


def _other(situation: Situation, command: Command) -> Meant:
    """Read a verb that takes little more than a unit, such as `join` or `rally`."""
    verb = command.verb or ""
    takes(command, Kind.NUMBER, Kind.WIDE, Link.FACING, objects=True)
    if extra := [
        each
        for index, each in enumerate(command.objects)
        if index or not each.noun or each.arc or each.gap or each.reach or each.link not in _AT
    ]:
        raise out_of_place(extra[0].text)
    friendly = verb not in ("counter-charge", "pursue")
    noun = command.objects[0].noun if command.objects else None
    found = noun and intents.target(
        situation, noun, lambda id: [situation.step(verb, id)], friendly
    )
    words = (
        [] if not found else [found if isinstance(found, str) else written(found.centre.rounded())]
    )
    words += (
        [f"facing {written(aim)}"]
        if (aim := moves.facing_of(situation, command)) is not None
        else []
    )
    words += [
        f"{written(token.value)}{' wide' if kind is Kind.WIDE else ''}"
        for kind in (Kind.NUMBER, Kind.WIDE)
        if (token := command.token(kind)) and token.kind is Kind.NUMBER
    ]
    step = situation.step(verb, *words)
    if step and (isinstance(found, str) or not found):
        if isinstance(why := situation.attempt(step), Refusal) and found:
            raise Instead(why, [[situation.step("toward", found)]])
        return Meant((step,), bool(noun) and not intents.is_exact(noun, situation))
    if verb == "pursue" and found and situation.allows(bare := situation.step(verb)) and bare:
        return Meant((bare,))
    if noun and verb in ("join", "support", "follow", "climb", "pursue", "home back"):
        links = {"join": Link.BESIDE, "support": Link.BESIDE, "follow": Link.BEHIND}
        going = Command(
            Do.MOVE,
            objects=[replace(command.objects[0], link=links.get(verb))],
            parts=command.parts,
        )
        near = moves.move(situation, going)
        if verb in ("join", "support"):
            raise Instead(situation.lacking(verb), [near.steps])
        return replace(near, inferred=True)
    if not situation.has(verb):
        raise situation.lacking(verb)
    own = next(each for each in situation.queue.ruleset.verbs if verb in each.phrases)
    friends = (id for id in situation.by_distance(situation.shown) if id not in situation.ids)
    ways = ([situation.step(verb, id)] for id in friends) if not words else [[situation.step(verb)]]
    raise Instead(Malformed(f"Write that like `{own.example}`."), ways)


_READERS: dict[str, Callable[[Situation, Command], Meant]] = {
    **dict.fromkeys((Do.MOVE, Do.RUN, Do.SIDESTEP), moves.move),
    **dict.fromkeys((Do.TURN, Do.FACE), moves.turn),
    **dict.fromkeys((Do.RETREAT, "flee", "evade"), moves.retreat),
    **dict.fromkeys(ATTACKS, _attack),
    Do.DEPLOY: moves.deploy,
    Do.REFORM: moves.reform,
    Do.FLANK: _flank,
    Do.CAST: _cast,
    Do.HOLD: _hold,
}
