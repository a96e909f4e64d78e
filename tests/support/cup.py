"""An event on the club's server, and short ways to play its battles."""

from bot.events.loaded import LoadedEvent
from db.games import Status
from rules.registry import FLAGSHIP
from tests.support.club import ARMIES, said, text_of

NAMES = "ann", "bob", "cal", "dee", "eve", "fay", "gus", "hal", "ivy"
POINTS = next(army.points for army in FLAGSHIP.armoury().armies() if army.name == ARMIES[0])


class Cup:
    def __init__(self, club, name="Winter Cup"):
        self.club, self.name, self.members = club, name, {}
        self.channel = self.parent = club.channel

    async def open(self, format, players, **options):
        """Create the event, and sign up so many players or those named, in order of rating."""
        club, options = self.club, {"points": POINTS} | options
        await self.says(club.moderator, "event create", name=self.name, format=format, **options)
        self.post = self.posts[-1]
        ((self.id,),) = await club.sql("SELECT max(id) FROM events")
        for seed, name in enumerate(NAMES[:players] if isinstance(players, int) else players):
            member = self.add_member(name)
            rated = "INSERT INTO records (guild_id, user_id, wins, losses, draws, rating) VALUES"
            await club.sql(f"{rated} (?, ?, 0, 0, 0, ?)", club.guild.id, member.id, 1400 - seed)
            assert "✓" in await self.press(member, "Join")
        return self

    async def start(self, format, players, **options):
        await self.open(format, players, **options)
        assert "✓" in await self.says(self.club.moderator, "event start", name=self.name)
        return self

    def add_member(self, name):
        self.members[name] = self.club.guild.add_member(self.club.env.create_user(name))
        return self.members[name]

    def __getitem__(self, name):
        return self.members[name]

    async def says(self, member, command, /, **options):
        return said(await member.slash(self.channel, command, **options))

    async def confirms(self, member, label, command, /, **options):
        question = await member.slash(self.channel, command, **options)
        await member.click(question.response, label=label)
        return said(question)

    async def press(self, member, label):
        return said(await member.click(self.post, label=label))

    @property
    def posts(self):
        return posts_in(self.channel)

    @property
    def texts(self):
        return [text_of(post) for post in self.posts]

    async def loaded(self):
        async with self.club.bot.database.reading() as tx:
            return await LoadedEvent.read(tx, self.id)

    async def waiting(self):
        """The battles that are yet to be decided, as the names of Red and Blue."""
        loaded = await self.loaded()
        return [tuple(map(loaded.name_of, each.players)) for each in loaded.undecided]

    async def game(self, name):
        return (await self.session(name)).game

    async def session(self, name):
        """A player's latest battle."""
        loaded = await self.loaded()
        seed = loaded.entrant_of(self[name].id).seed
        own = [each for each in loaded.pairings if seed in each.players and each.game_id]
        return await self.club.bot.sessions.load(own[-1].game_id)

    async def thread(self, name):
        channel_id = (await self.game(name)).channel_id
        return next(each for each in self.parent.threads if each.id == channel_id)

    async def choose(self, name, army=ARMIES[0]):
        game, thread = await self.game(name), await self.thread(name)
        post = next(each for each in thread.history() if each.id == game.challenge_id)
        return await self[name].select(post, [army])

    async def begin(self, name):
        """Have both players of somebody's battle choose their armies."""
        session = await self.session(name)
        for seat, army in zip(session.seats.values(), ARMIES, strict=True):
            if not seat.army:
                await self.choose(seat.name, army)
        assert (await self.game(name)).status is Status.PLAYING
        return await self.thread(name)

    async def deploy(self, name):
        thread = await self.begin(name)
        for _ in range(2):
            session = await self.session(name)
            player = self[session.seats[session.decision.sides[0]].name]
            await player.slash(thread, "order", text="auto deploy; ready")

    async def loses(self, name):
        question = await self[name].slash(await self.begin(name), "battle concede")
        await self[name].click(question.response, label="Concede")

    async def draws(self, name):
        moderator = self.club.moderator
        question = await moderator.slash(await self.begin(name), "battle award", winner="draw")
        await moderator.click(question.response, label="Award")

    async def play_round(self):
        """Have the later name of each battle concede."""
        for names in await self.waiting():
            await self.loses(max(names))

    async def corrects(self, name, result, **options):
        moderator = self.club.moderator
        return await self.says(
            moderator, "event correct", player=self[name], result=result, **options
        )


def posts_in(channel):
    """What everybody can see, apart from Discord's own notes of new threads."""
    return [post for post in channel.history() if not (post.flags.ephemeral or post.is_system())]
