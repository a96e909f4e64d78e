"""Battles from the challenge to the result, through the real cogs."""

import hashlib
import io
import random
import re

import pytest
from PIL import Image

from db.games import Status
from rules.core.chance.dice import SealedDice
from rules.core.game.answers import Action
from rules.play.self_play import random_player
from rules.registry import FLAGSHIP
from tests.support.club import ARMIES, labels, said, text_of


def as_short_command(option):
    """The slash command that a player would use for an option."""
    match option.action:
        case Action.MOVE:
            return "move", {"unit": option.unit, "how": option.words}
        case Action.SHOOT | Action.CHARGE:
            return option.action.value, {"unit": option.unit, "target": option.target}
        case Action.ABILITY:
            target = {"target": option.target} if option.target else {}
            return "ability", {"unit": option.unit, "ability": option.ability, **target}
        case Action.RALLY:
            return "rally", {"unit": option.unit}
    return ("pass", {}) if option.text == "pass" else ("order", {"text": option.text})


@pytest.mark.draws_boards
async def test_a_whole_battle_by_slash_commands_with_a_restart(club):
    await club.begin(map="Miller's Green", scenario="objectives")
    opening = club.post
    for member in (club.red, club.blue):
        await club.order(member, "auto deploy")
        await club.order(member, "ready")

    luck, used, restarted = random.Random(1), set(), False
    while decision := (session := await club.session()).decision:
        side = decision.sides[0]
        if decision.moment.turn == 3 and not restarted:
            await club.restart()
            restarted = True
        options = FLAGSHIP.options(session.state, side, luck.choice(decision.units))
        command, given = as_short_command(luck.choice(options[:3]))
        before = club.post.attachments[0].id
        assert "✓" in await club.says(club.player(side), command, **given)
        used.add(command)

        (board,) = club.post.attachments
        assert board.id != before
        assert Image.open(io.BytesIO(await board.read())).width >= 1400
        assert "The board" in board.description

    assert restarted
    assert {"move", "shoot"} <= used
    assert session.game.status is Status.FINISHED
    assert session.state.result.verdict in text_of(club.post)
    seed = bytes.fromhex(re.search("seed was ([0-9a-f]{64})", text_of(club.post))[1])
    assert hashlib.sha256(seed).hexdigest() in text_of(opening)

    # Anybody with the log and the seed can play the battle again, die for die.
    state = (await club.bot.sessions.load(session.game.id, revision=1)).state
    for entry in (await club.log())[1:]:
        dice = SealedDice(seed, entry.first_die, entry.cause)
        outcome = FLAGSHIP.play(state, entry.side, entry.order_text, dice)
        assert outcome.events == entry.events
        state = outcome.state
    assert state == session.state


async def test_a_whole_battle_by_taps_alone(club):
    await club.slash(club.red, "battle start", points=500)
    challenge = club.post
    await club.blue.click(challenge, label="Accept")
    await club.blue.select(challenge, [ARMIES[1]])
    await club.red.select(challenge, [ARMIES[0]])

    for member in (club.red, club.blue):
        panel = (await member.click(club.post, label="Orders")).response
        own = labels(panel)[0]
        for label in (own, "1", "Shift →", "Confirm", "Auto deploy", "Confirm"):
            await member.click(panel, label=label)

    while decision := (await club.session()).decision:
        member, before = club.player(decision.sides[0]), await club.revision()
        if decision.reaction:
            await member.click(club.post, label=labels(club.post)[0])
        else:
            panel = (await member.click(club.post, label="Orders")).response
            assert panel.ephemeral
            for label in (labels(panel)[0], "Confirm"):
                assert await club.revision() == before
                assert panel.attachments
                await member.click(panel, label=label)
        assert await club.revision() == before + 1
    assert labels(club.post) == ["Rematch", "Replay", "Step through"]


async def test_a_whole_battle_against_the_computer(club):
    await club.begin(opponent=None, level="easy")
    luck = random.Random(2)
    assert "💡" in text_of(club.post)
    while decision := (session := await club.session()).decision:
        assert [side.value for side in decision.sides] == ["red"]
        idle = decision.moment.turn > 1 and not decision.reaction
        order = "pass" if idle else random_player(FLAGSHIP, session.state, decision.sides[0], luck)
        await club.order(club.red, order)

    assert sum(entry.source == "computer" for entry in await club.log()) > 10
    assert not any(club.pings)
    assert "0 losses" in await club.says(club.red, "record")

    assert "✓" in said(await club.red.click(club.post, label="Rematch"))
    rematch = await club.session()
    assert rematch.game.status is Status.PLAYING
    assert rematch.viewer(club.red.id).value == "blue"
    assert "💡" not in text_of(club.post)
