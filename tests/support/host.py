"""Runs `warherald serve` in a process of its own, which can reach the stand-in and nothing else."""

import multiprocessing
import os
import sys
from contextlib import asynccontextmanager

import discord
import yarl

from bot.cli import main
from tests.support.stand_in import TOKEN

MAP = "Miller's Green"
# Each process is forked from one that has done the slow start-up, and has never touched a database.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(["tests.support.warm"])


@asynccontextmanager
async def serving(stand_in, folder, log="bot.log", **settings):
    """The bot's process. If it is still running when the block ends, it gets SIGKILL."""
    environment = {"DISCORD_TOKEN": TOKEN} | settings
    process = _PROCESSES.Process(target=_serve, args=(stand_in.address, folder, log, environment))
    process.start()
    try:
        yield process
    finally:
        process.kill()
        await stand_in.until(lambda: process.exitcode is not None)


def _serve(address, folder, log, environment):
    os.chdir(folder)
    os.environ.clear()  # Nothing of the developer's, such as a real token or a proxy.
    os.environ.update(environment)
    with (folder / log).open("a") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)

    origin = "{}:{}".format(*address)
    discord.http.Route.BASE = f"http://{origin}/api"
    discord.Asset.BASE = f"http://{origin}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{origin}/gateway")

    def stay_home(event, arguments):
        connects = event == "socket.connect" and arguments[1] != address
        looks_up = event == "socket.getaddrinfo" and arguments[0] != address[0]
        if connects or looks_up:
            raise SystemExit(f"The bot tried to reach something other than the stand-in: {event}")

    sys.addaudithook(stay_home)
    sys.argv = ["warherald", "serve"]
    main.main()
