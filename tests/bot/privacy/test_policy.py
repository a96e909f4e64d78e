"""The privacy policy that `/help` leads to."""

from bot.delivery import scheduler
from bot.privacy import forgetting
from tests.support.club import DAY, labels, said
from tests.support.paths import ROOT

PAGE = (ROOT / "docs/privacy.md").read_text(encoding="utf-8")


async def test_a_host_who_sets_nothing_shows_the_whole_page_of_the_manual(club):
    manual = await club.slash(club.red, "help")
    shown = said(await club.red.click(manual.response, label="Privacy policy"))
    assert shown.split() == PAGE.split()
    assert "own host, who is responsible" in shown


def test_the_page_gives_the_times_that_the_bot_keeps():
    assert f"goes {forgetting.DAYS_KEPT} days after" in PAGE
    assert f"goes after {scheduler.STASH_LIFE // DAY} days" in PAGE


async def test_a_hosts_own_address_takes_its_place(club, monkeypatch):
    monkeypatch.setenv("WARHERALD_PRIVACY_URL", "https://example.org/our_policy")
    await club.restart()
    manual = await club.slash(club.red, "help")
    assert "<https://example.org/our_policy>" in said(manual)
    assert "Privacy policy" not in labels(manual.response)


def test_an_address_that_is_not_one_is_refused(warherald, monkeypatch):
    monkeypatch.setenv("WARHERALD_PRIVACY_URL", "privacy.md")
    assert "WARHERALD_PRIVACY_URL" in warherald("serve", exits=2)
