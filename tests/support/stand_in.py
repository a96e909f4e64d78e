"""Just enough of Discord, on loopback, for discord.py's own network code to talk to."""

import asyncio
import itertools
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from bot.client import PERMISSIONS
from bot.messages.custom_ids import CustomId
from tests.support import limits

TOKEN = "a-token-that-only-the-stand-in-knows"
BOT, GUILD = 900, 800
NAMES = {BOT: "Warherald", 1: "ann", 2: "bob"}
PATIENCE = 120
AUTHENTICATION_FAILED = 4004
HANG_UP = "closed before HELLO"
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


def user(user_id):
    name, bot = NAMES[user_id], user_id == BOT
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": bot}


@dataclass
class Asked:
    """An interaction, and what the bot has said to it."""

    payload: dict
    replies: list = field(default_factory=list)

    @property
    def id(self):
        return self.payload["id"]


class StandIn:
    def __init__(self, latency=0):
        self._latency = latency
        self.token = TOKEN
        self.shards = 1
        self.requests = []
        """The method and path of each, and the status that it got."""
        self.greetings = []
        """Each IDENTIFY and RESUME, with the path that it came by."""
        self.commands = []
        self.posts = {}
        """Each message by its channel and nonce. A repeated nonce makes no second message."""
        self.repeats = self.edits = 0
        self.breaches = []
        self.gateway = None
        self.open = asyncio.Event()
        """While this is clear, a post is held up on its way."""
        self.open.set()
        self.sockets = []
        """What becomes of the next ones: a status that refuses it, or `HANG_UP`."""
        self.retry_after = 0.05
        self._faults, self._asked = [], {}
        self._ids, self._sequence = itertools.count(1 << 40), itertools.count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * limits.MIB)
        app.router.add_get("/{door:gateway|resume}", self._socket)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = self._runner.addresses[0]
        self.origin = "{}:{}".format(*self.address)
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            while not (found := holds()):  # noqa: ASYNC110  It also watches files and processes.
                await asyncio.sleep(0.02)
        return found

    def fail(self, method, pattern, *statuses):
        """Answer the next matching requests with these."""
        self._faults += [(method, pattern, status) for status in statuses]

    def messages_in(self, channel_id):
        return [each for (channel, _), each in self.posts.items() if channel == channel_id]

    async def slash(self, user_id, channel_id, command, **given):
        name, *sub = command.split()
        options = [
            {"name": key, "type": 6 if value in NAMES else 3, "value": str(value)}
            for key, value in given.items()
        ]
        data = {
            "name": name,
            "options": [{"name": sub[0], "type": 1, "options": options}] if sub else options,
            "resolved": {"users": {str(each): user(each) for each in NAMES}},
        }
        return await self._interact(2, user_id, channel_id, data)

    async def press(self, user_id, channel_id, press):
        data = {"custom_id": str(CustomId.of(press)), "component_type": 2}
        return await self._interact(3, user_id, channel_id, data)

    async def deliver(self, asked):
        await self._dispatch("INTERACTION_CREATE", asked.payload)

    async def _interact(self, kind, user_id, channel_id, data):
        number = next(self._ids)
        payload = {
            "id": str(number),
            "application_id": str(BOT),
            "type": kind,
            "token": f"interaction-token-{number}",
            "version": 1,
            "guild_id": str(GUILD),
            "channel": {"id": str(channel_id), "type": 0, "name": "war", "position": 0},
            "member": {"user": user(user_id), "roles": [], "flags": 0, "permissions": "0"},
            "app_permissions": str(PERMISSIONS.value),
            "attachment_size_limit": 10 * limits.MIB,
            "data": data,
        }
        asked = self._asked[payload["token"]] = Asked(payload)
        await self.deliver(asked)
        return asked

    async def _dispatch(self, event, data):
        frame = {"op": DISPATCH, "t": event, "s": next(self._sequence), "d": data}
        await self.gateway.send_json(frame)

    async def _socket(self, request):
        fate = self.sockets.pop(0) if self.sockets else None
        if isinstance(fate, int):
            return web.Response(status=fate)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        if fate == HANG_UP:
            await socket.close(code=4000)
            return socket
        with suppress(ConnectionError):  # The bot may be killed at any moment.
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45_000}})
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._hear(socket, request.path, **json.loads(frame.data))
        return socket

    async def _hear(self, socket, path, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op in (IDENTIFY, RESUME) and d["token"] != self.token:
            await socket.close(code=AUTHENTICATION_FAILED)
        elif op in (IDENTIFY, RESUME):
            self.gateway = socket
            ready = {
                "user": user(BOT),
                "guilds": [{"id": str(GUILD), "unavailable": True}],
                "shard": d.get("shard"),
                "session_id": "the-session",
                "resume_gateway_url": f"ws://{self.origin}/resume",
                "application": {"id": str(BOT), "flags": 0},
            }
            await self._dispatch(*(("READY", ready) if op == IDENTIFY else ("RESUMED", {})))
            self.greetings.append((path, op, d))

    async def _rest(self, request):
        method, path = request.method, f"/{request.match_info['path']}"
        try:
            body, uploads = await _read(request)
        except (ConnectionError, ValueError):  # The bot was killed in mid-sentence.
            return web.Response(status=400)
        self.breaches += limits.breaches(method, path, body, uploads)
        fault = next((f for f in self._faults if f[0] == method and re.search(f[1], path)), None)
        by_own_token = path.startswith(("/interactions", "/webhooks"))
        if fault:
            self._faults.remove(fault)
            status, answer = fault[2], {"message": "Not now", "retry_after": self.retry_after}
        elif not by_own_token and request.headers.get("Authorization") != f"Bot {self.token}":
            status, answer = 401, {"message": "401: Unauthorized"}
        else:
            status = 200
            answer = await self._answer(method, path.split("/")[1:], body, request.query)
        self.requests.append((method, path, status))
        await asyncio.sleep(self._latency)
        # discord.py wants exactly this type, and takes a 429 with no Via for a ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
        return web.Response(body=json.dumps(answer).encode(), status=status, headers=headers)

    async def _answer(self, method, path, body, query):
        message = {"id": str(next(self._ids)), "type": 0, "content": "", "author": user(BOT)}
        match path:
            case ["users", "@me"]:
                return user(BOT)
            case ["oauth2", "applications", "@me"]:
                blank = ["name", "description", "icon", "verify_key", "bot_require_code_grant"]
                return dict.fromkeys(blank) | {"id": str(BOT), "bot_public": True, "owner": user(1)}
            case ["gateway", "bot"]:
                url = f"ws://{self.origin}/gateway"
                return {"url": url, "shards": self.shards, "session_start_limit": {}}
            case ["applications", _, "commands"]:
                self.commands = [each["name"] for each in body]
                return [each | {"id": "1", "application_id": str(BOT)} for each in body]
            case ["interactions", number, _, "callback"]:
                return {"interaction": {"id": number}}
            case ["webhooks", _, token, *_]:
                self._asked[token].replies.append(body and words_in(body))
            case ["channels", channel_id, "messages", *edited]:
                channel = int(channel_id)
                if method == "GET":
                    return self.messages_in(channel)[::-1][: int(query["limit"])]
                message = await self._keep(channel, message, body, *edited)
            case _:
                self.breaches.append(f"The stand-in has no answer to {method} {path}")
        return message | {"channel_id": "0"}

    async def _keep(self, channel_id, blank, body, edited_id=None):
        if edited_id:
            self.edits += 1
            message = next((m for m in self.messages_in(channel_id) if m["id"] == edited_id), blank)
            message.update(_shown(body))
            return message
        await self.open.wait()
        self.repeats += (key := (channel_id, body["nonce"])) in self.posts
        return self.posts.setdefault(key, blank | _shown(body))


def _shown(body):
    """Discord numbers the components, and gives each attachment an address of its own."""
    sent = json.dumps(body.get("components") or ()).replace("attachment://", "https://cdn.invalid/")
    parts = [{"id": number} | each for number, each in enumerate(json.loads(sent), 1)]
    return {"content": body.get("content") or "", "components": parts}


def words_in(body):
    texts = [
        each["content"] for each in body.get("components") or () if each["type"] == limits.TEXT
    ]
    return body.get("content") or "\n".join(texts)


async def _read(request):
    """The JSON of a request, and the name and size of each of its files."""
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "null"), []
    form = dict(await request.post())
    body = json.loads(form.pop("payload_json"))
    uploads = []
    for each in form.values():
        with each.file:
            uploads.append((each.filename, len(each.file.read())))
    return body, uploads
