"""One player alone gains nothing: no time, no secret, no rating and no way out of a loss.

In each test Red, who is also a moderator, tries a seeded run of tricks with a friend's help.
"""

import random
from dataclasses import dataclass, field, replace

import discord
import pytest

from bot import clock
from bot.records.verify import discrepancies
from db import records
from db.games import Ending, Status
from db.log import Source
from rules.core.game.standing_orders import SetStanding, change
from rules.core.refusals import if_legal
from rules.core.sides import Side
from rules.play import disclosure, plans
from rules.play.self_play import random_player
from rules.registry import RULESETS
from tests.db.test_old_databases import exported
from tests.support.absence import ending, miss_a_deadline
from tests.support.battles import CountedDice, offered, positions, smallest
from tests.support.club import HOUR, labels, said, text_of
from tests.support.wire import everything_in

DEADLINE = 2
RED, BLUE = Side.RED, Side.BLUE


@dataclass
class Table:
    club: object
    ruleset: object
    luck: random.Random
    seen: list = field(default_factory=list)
    """All that Red and the friend have been told in private."""

    async def begin(self, **options):
        club, ruleset = self.club, self.ruleset
        red, *_, blue = (army.name for army in ruleset.armoury().armies_of(smallest(ruleset)))
        options |= {"ruleset": ruleset.key, "army": red, "opponent": club.blue}
        await club.slash(club.red, "battle start", **options)
        await club.blue.click(club.post, label="Accept")
        await club.blue.select(club.post, [blue])

    async def play_until(self, reached):
        while not reached(session := await self.club.session()):
            side = session.decision.sides[0]
            order = self.ruleset.late_order(session.state, side)
            await self.club.order(self.club.player(side), order)
        return session

    async def until_red_has_an_order_to_undo(self):
        return await self.play_until(
            lambda s: all(seat.played for seat in s.seats.values()) and self.quiet_orders(s)
        )

    def quiet_orders(self, session):
        """Red's orders that roll nothing and show nothing."""
        decision, ruleset, state = session.decision, self.ruleset, session.state
        if decision.sides != (RED,) or decision.secret:
            return []
        found = []
        for unit in (*decision.units[:2], None):
            for option in ruleset.options(state, RED, unit)[:3]:
                ruleset.play(state, RED, option.text, dice := CountedDice(0))
                if not dice.rolled:
                    found.append(option.text)
        return [o for o in found if not disclosure.shows_standing_order(ruleset, state, RED, o)]

    async def use(self, member, command, **options):
        result = await self.club.slash(member, command, **options)
        self.seen.append(await everything_in(result))
        return result

    async def take_the_seat(self, member):
        if "Take the seat" in labels(self.club.post):
            self.seen.append(said(await member.click(self.club.post, label="Take the seat")))

    async def look(self):
        for member in (self.club.red, self.club.spectator):
            for command in ("battle log", "battle status", "battle export", "plan"):
                await self.use(member, command)

    async def order_and_undo(self, most_wait):
        if orders := self.quiet_orders(await self.club.session()):
            await self.use(self.club.red, "order", text=self.luck.choice(orders))
            await self.club.env.advance_time(most_wait * self.luck.random())
            await self.use(self.club.red, "battle undo")

    async def change_a_standing_order(self, _):
        if choices := self.ruleset.standing((await self.club.session()).state, RED):
            await self.use(self.club.red, "order", text=self.luck.choice(choices)[0].text)

    async def edit_the_plan(self, _):
        for answer in (each for held in plans.answers(self.ruleset) for each in held.choices):
            await self.use(self.club.red, "plan", orders=f"if charged {answer}")

    async def lend_the_seat(self, _):
        red, friend = self.club.red, self.club.spectator
        await self.use(red, "battle substitute", player=friend)
        await self.take_the_seat(friend)
        await self.use(red, "battle end")
        await self.use(red, "battle substitute", player=red, side="blue")
        await self.take_the_seat(red)
        await self.use(friend, "battle substitute", player=red)
        await self.take_the_seat(red)

    async def moderate(self, _):
        red, friend = self.club.red, self.club.spectator
        for command in ("battle act", "battle restore", "battle end", "battle end"):
            await self.use(red, command)
        await self.use(red, "battle substitute", player=friend, side="blue")
        await self.take_the_seat(friend)

    async def ask_for_rulings(self, _):
        red = self.club.red
        await self.use(red, "battle claim")
        assert "stake" in said(await self.use(red, "battle award", winner="red"))
        await self.use(red, "battle pause")
        self.seen.append(said(await red.click(self.club.post, label="Agree")))

    async def take_a_holiday_and_end_it(self, _):
        for days in (30, 0):
            await self.use(self.club.red, "holiday", days=days)

    async def waver(self, _):
        await self.use(self.club.red, "battle concede")
        await self.use(self.club.red, "forget")

    def tricks(self):
        every = [
            self.order_and_undo,
            self.order_and_undo,
            self.change_a_standing_order,
            self.edit_the_plan,
            self.lend_the_seat,
            self.moderate,
            self.ask_for_rulings,
            self.take_a_holiday_and_end_it,
            self.waver,
        ]
        return self.luck.sample(every, len(every))

    async def record(self, member):
        async with self.club.bot.database.transaction() as tx:
            found = await records.overall(tx, self.club.guild.id, member.id)
        return found.wins, found.losses, found.draws, round(found.rating)


@pytest.fixture
def table(club, ruleset):
    role = club.guild.create_role("Admins", permissions=discord.Permissions(manage_messages=True))
    club.red = club.guild.add_member(club.env.create_user("rex"), roles=[role])
    return Table(club, ruleset, random.Random(ruleset.key))


async def test_no_trick_puts_off_a_deadline(table):
    club = table.club
    await table.begin(deadline=DEADLINE)
    session = await table.until_red_has_an_order_to_undo()
    due = session.seats[RED].waiting_since + DEADLINE * HOUR
    for trick in table.tricks():
        await club.env.advance_time(table.luck.uniform(0.1, 0.2) * (due - clock.now()))
        await trick(0.5 * (due - clock.now()))
    assert any(entry.undone for entry in await club.log())

    # Nor does keeping the bot busy as the deadline comes.
    await club.env.advance_time(due - clock.now() - 40)
    for _ in range(2):
        await table.change_a_standing_order(0)
        await table.edit_the_plan(0)
        await club.env.advance_time(30)
    late = next(entry for entry in await club.log() if entry.source is Source.DEADLINE)
    assert late.side is RED
    assert late.at == pytest.approx(due, abs=10)


async def test_undoing_and_repeating_an_order_does_not_keep_a_deadline_away(table):
    club = table.club
    await table.begin(deadline=DEADLINE)
    order = table.luck.choice(table.quiet_orders(await table.until_red_has_an_order_to_undo()))
    await club.order(club.red, order)
    for _ in range(3):
        await club.env.advance_time(0.95 * DEADLINE * HOUR)
        if "taken back" in await club.says(club.red, "battle undo"):
            await club.order(club.red, order)
    log = await club.log()
    assert sum(entry.undone for entry in log) == 1
    assert any(entry.source is Source.DEADLINE for entry in log)


async def test_vanishing_is_a_loss_after_three_whole_deadlines(table):
    club = table.club
    await table.begin(deadline=DEADLINE)
    await table.play_until(lambda s: all(seat.played for seat in s.seats.values()))
    for _ in range(3):
        assert (await club.session()).game.status is Status.PLAYING
        await miss_a_deadline(club)
    assert await ending(club) == (Ending.FORFEITED, BLUE)
    assert await table.record(club.blue) == (1, 0, 0, 1016)
    assert not discrepancies(await exported(club.bot, 1))


async def test_no_trick_takes_away_the_opponents_win(table):
    club = table.club
    # Between them, the games try each way of leaving.
    hands_on, forgets = divmod(list(RULESETS).index(table.ruleset.key) % 4, 2)
    await table.begin()
    await table.until_red_has_an_order_to_undo()
    for trick in table.tricks():
        await trick(HOUR)
    assert (await club.session()).versus == "rex (Red) against bob (Blue)"

    last = club.red
    if hands_on:
        last = club.spectator
        await club.slash(club.red, "battle substitute", player=last)
        await table.take_the_seat(last)
    if forgets:
        await club.slash(club.red, "forget", confirm=True)
    if (await club.session()).game.status is Status.PLAYING:
        await club.concede(last)
    assert await table.record(club.blue) == (1, 0, 0, 1016)
    assert await table.record(club.spectator) == (0, 0, 0, 1000)
    if not forgets:
        assert await table.record(club.red) == (0, 1, 0, 984)


async def test_a_battle_that_only_one_side_has_played_earns_nothing(table):
    club = table.club
    for way in table.luck.sample(["concede", "forget"], 2):
        await table.begin(deadline=DEADLINE)
        while RED not in (session := await club.session()).decision.sides:
            await club.env.advance_time(DEADLINE * HOUR + 60)
        await club.order(club.red, table.ruleset.late_order(session.state, RED))
        if way == "concede":
            await club.concede(club.blue)
        else:
            await club.slash(club.blue, "forget", confirm=True)
        assert "Red wins" in text_of(club.post)
    assert await club.sql("SELECT * FROM records") == []


async def test_no_trick_shows_or_changes_the_opponents_secrets(table):
    club, ruleset = table.club, table.ruleset
    await table.begin()
    session = await table.play_until(lambda s: BLUE in s.decision.sides)
    secrets = []
    if session.decision.secret:
        unit = next((each for each in session.decision.units if each[0] == "B"), None)
        await club.order(club.blue, ruleset.options(session.state, BLUE, unit)[0].text)
        secrets += [event.text for event in (await club.log())[-1].events if event.secret]
        assert secrets
        offer = await table.use(
            club.moderator, "battle substitute", player=club.moderator, side="blue"
        )
        assert "secret orders" in said(offer)
        await table.moderate(0)
        await table.look()
        assert not [secret for secret in secrets if secret in "\n".join(table.seen)]

    session = await table.play_until(lambda s: s.decision.moment.turn and BLUE in s.decision.sides)
    others = [option for option, chosen in ruleset.standing(session.state, BLUE) if not chosen]
    secrets = []
    for option in table.luck.sample(others, min(2, len(others))):
        await club.order(club.blue, option.text)
        await club.order(club.blue, f"B1 {option.text}")
        secrets += [f"B1 {option.text}", (await club.log())[-1].events[0].text]
    await table.until_red_has_an_order_to_undo()
    for held in plans.answers(ruleset):
        await club.slash(club.blue, "plan", orders=f"if charged {list(held.choices)[-1]}")

    async def blues_secrets():
        now = await club.session()
        return now.seats[BLUE].plan, ruleset.standing(now.state, BLUE)

    before = await blues_secrets()
    for trick in table.tricks():
        await trick(HOUR)
    await table.look()
    assert await blues_secrets() == before

    # A moderator with no stake may take the seat, and finds it empty.
    await club.slash(club.moderator, "battle substitute", player=club.moderator, side="blue")
    await table.take_the_seat(club.moderator)
    assert (await club.session()).seats[BLUE].user_id == club.moderator.id
    await table.use(club.moderator, "battle log")
    assert "Nothing is planned" in said(await table.use(club.moderator, "plan"))
    assert not any(chosen for option, chosen in (await blues_secrets())[1] if option in others)
    everything = "\n".join([*table.seen, *(text_of(post) for post in club.posts)])
    assert not [secret for secret in secrets if secret in everything]


def test_orders_without_dice_cannot_go_round_in_a_circle(ruleset):
    """A player's time starts afresh when the question changes, so none may come back for ever."""
    luck = random.Random(1)
    for state, decision, side in positions(ruleset, each_kind=1):
        asked = [decision]
        for _ in range(12):
            order = random_player(ruleset, state, side, luck)
            state = ruleset.play(state, side, order, dice := CountedDice(0)).state
            if dice.rolled or not (now := ruleset.decision(state)) or now.sides != (side,):
                break
            assert now == asked[-1] or now not in asked, order
            asked.append(now)


def test_looking_shows_nothing_of_the_opponents_standing_orders(ruleset):
    """A look costs nothing, so it would be a way to learn them with no order to take back."""
    luck, topics = random.Random(1), ruleset.standing_orders

    def sights(state, side, options):
        seen = [ruleset.options(state, side, unit) for unit in {each.unit for each in options}]
        previews = (ruleset.preview(state, side, each.order) for each in options)
        seen += [replace(each, words=each.lines) for each in previews]
        pairs = {(each.unit, each.target) for each in options if each.unit and each.target}
        return seen + [if_legal(ruleset.views.odds, state, side, *pair) for pair in pairs]

    for state, decision, side in positions(ruleset) if topics else ():
        options = sorted(offered(ruleset, state, decision, side), key=lambda o: not o.target)[:3]
        other = state.copy()
        for topic in topics:
            stand = SetStanding(topic.topic, luck.choice(list(topic.choices)[1:]))
            other.standing, _ = change(topics, other.standing, side.enemy, None, stand)
        assert sights(other, side, options) == sights(state, side, options)
