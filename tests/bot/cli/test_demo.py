"""The demo, in a real browser."""

import os
import re
import shutil
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
BROWSER = next(filter(None, map(shutil.which, BROWSERS)), None)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture
def demo_url(tmp_path):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", "--two-players"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield re.search(r"http\S+", demo.stdout.readline())[0]
        finally:
            demo.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)


def give_order(page, text):
    """As a person would: each key waits for what the last one opens."""
    page.locator("#channel-composer-input").fill("/order")
    page.get_by_role("option", name=re.compile("Give any order")).click()
    page.keyboard.type(text)
    page.get_by_role("option", name=re.compile(f"^{text}")).first.click()
    page.locator("#send-message").click()


@pytest.mark.skipif(not BROWSER and not os.environ.get("CI"), reason="needs Chromium on the PATH")
def test_an_order_given_in_the_demo_brings_a_new_board(demo_url):
    assert demo_url.startswith("http://127.0.0.1:")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE)
        page = browser.new_page(viewport={"width": 390, "height": 844})
        page.goto(demo_url)
        expect.set_options(timeout=60_000)
        expect(page.get_by_alt_text("Deployment").last).to_have_js_property("naturalWidth", 1536)
        expect(page.get_by_role("button", name="Accept the automatic line")).to_be_in_viewport()

        give_order(page, "auto deploy; ready")
        expect(page.get_by_text("Red has deployed").last).to_be_attached()
        page.locator("#viewer-picker").select_option(index=1)
        expect(page.locator("#channel-message-list").get_by_text("Only you")).to_have_count(0)
        give_order(page, "auto deploy; ready")

        board = page.get_by_alt_text(re.compile(r"Turn 1 of 7.*R1 .*B1 ")).last
        board.scroll_into_view_if_needed()
        expect(board).to_have_js_property("naturalWidth", 1536)
