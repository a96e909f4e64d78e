"""Installs Warherald as a host would, and runs it away from the checkout.

    python scripts/check_install.py [wheel] [git]

`wheel` builds a wheel from the files as they are. `git` installs the last commit, by its URL.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

CHECKOUT = Path(__file__).resolve().parents[1]
TIMEOUT = 300


class Install:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        venv.create(folder / "venv", with_pip=True)
        self.programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")

    def start(self, program: str, *arguments: str) -> subprocess.Popen[str]:
        command = [self.programs / program, *arguments]
        environment = os.environ | {"PYTHONPATH": "", "TMPDIR": str(self.folder)}
        return subprocess.Popen(
            command, cwd=self.folder, env=environment, stdout=subprocess.PIPE, text=True
        )

    def run(self, program: str, *arguments: str) -> str:
        process = self.start(program, *arguments)
        printed, _ = process.communicate()
        require(not process.returncode, f"{program} {' '.join(arguments)} failed.\n{printed}")
        return printed


def from_wheel(install: Install) -> str:
    install.run("pip", "wheel", "--quiet", "--no-deps", str(CHECKOUT))
    (wheel,) = install.folder.glob("warherald-*.whl")
    return wheel.as_uri()


def from_git(install: Install) -> str:
    # Older versions of pip want a host in a URL that follows a name.
    return CHECKOUT.as_uri().replace("file://", "git+file://localhost", 1)


SOURCES = {"wheel": from_wheel, "git": from_git}


def check(source: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        install = Install(Path(folder))
        url = SOURCES[source](install)
        # First without the extra, so that the live bot is known not to need it.
        install.run("pip", "install", "--quiet", f"warherald @ {url}")
        where, *rulesets = install.run("python", "-c", _LIST_RULESETS).splitlines()
        require(Path(folder).resolve() in Path(where).resolve().parents, f"It ran from {where}.")
        for ruleset in rulesets:
            simulate(install, ruleset)
        install.run("pip", "install", "--quiet", f"warherald[demo] @ {url}")
        for ruleset in rulesets:
            demo(install, ruleset)
    print(f"From {source}, simulate and demo work for: {', '.join(rulesets)}.")


_LIST_RULESETS = """
import bot.serve, cogs, rules.registry
rules.registry.index()
print(cogs.__file__, *rules.registry.RULESETS, sep="\\n")
"""


def simulate(install: Install, ruleset: str) -> None:
    options = "--games", "1", "--red", "easy", "--blue", "random", "--json"
    summary = json.loads(install.run("warherald", "simulate", "--ruleset", ruleset, *options))
    require(summary["finished"] == 1, f"A battle of {ruleset} did not finish.")


def demo(install: Install, ruleset: str) -> None:
    with install.start("warherald", "demo", "--ruleset", ruleset, "--no-browser") as process:
        watchdog = threading.Timer(TIMEOUT, process.kill)
        watchdog.start()
        try:
            assert process.stdout
            found = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())
            require(bool(found), f"The demo of {ruleset} did not start.")
            assert found
            with build_opener(ProxyHandler({})).open(found[0], timeout=TIMEOUT) as page:
                require(b"<html" in page.read().lower(), f"The demo of {ruleset} has no page.")
        finally:
            watchdog.cancel()
            process.terminate()


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        sys.exit(otherwise)


if __name__ == "__main__":
    require(set(sys.argv[1:]) <= set(SOURCES), __doc__)
    for name in sys.argv[1:] or SOURCES:
        check(name)
