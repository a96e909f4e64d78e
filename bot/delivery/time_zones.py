"""Finds the time zone that a player means.

A zone is stored as its name in the tz database, such as "Europe/Paris", or as "UTC+05:30".
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from rapidfuzz import fuzz, process

from bot import clock
from rules.core.refusals import Ambiguous, Malformed, Refusal
from rules.core.text.words import listing, quoted

# People say "EST" all year round, so each of these stands for a place and follows its clocks.
_SHORT_NAMES = {
    "UTC": "UTC, GMT, UT, Z, Zulu",
    "Europe/London": "BST, UK, GB, Britain, United Kingdom, England, Scotland, Wales",
    "Europe/Dublin": "IST",
    "Europe/Lisbon": "WET, WEST",
    "Europe/Paris": "CET, CEST, MEZ, MESZ, Central European",
    "Europe/Athens": "EET, EEST, Eastern European",
    "Europe/Moscow": "MSK",
    "Africa/Lagos": "WAT",
    "Africa/Maputo": "CAT",
    "Africa/Nairobi": "EAT",
    "Africa/Johannesburg": "SAST",
    "Asia/Jerusalem": "IST, IDT",
    "Asia/Riyadh": "AST",
    "Asia/Karachi": "PKT",
    "Asia/Kolkata": "IST",
    "Asia/Bangkok": "ICT",
    "Asia/Jakarta": "WIB",
    "Asia/Shanghai": "CST, Beijing",
    "Asia/Hong_Kong": "HKT",
    "Asia/Singapore": "SGT",
    "Asia/Manila": "PHT",
    "Asia/Seoul": "KST",
    "Asia/Tokyo": "JST",
    "Australia/Perth": "AWST",
    "Australia/Darwin": "ACST",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Brisbane": "AEST",
    "Australia/Sydney": "AEST, AEDT, AET",
    "Pacific/Auckland": "NZST, NZDT, NZT, NZ",
    "Pacific/Honolulu": "HST",
    "America/Anchorage": "AKST, AKDT",
    "America/Los_Angeles": "PST, PDT, PT, Pacific",
    "America/Phoenix": "MST",
    "America/Denver": "MST, MDT, MT, Mountain",
    "America/Chicago": "CST, CDT, CT, Central",
    "America/New_York": "EST, EDT, ET, Eastern",
    "America/Halifax": "AST, ADT, Atlantic",
    "America/St_Johns": "NST, NDT",
    "America/Sao_Paulo": "BRT",
    "America/Argentina/Buenos_Aires": "ART",
}
_OFFSET = re.compile(r"(etc/)?(?:utc|gmt|ut)?([-+])(\d{1,2})([:.,h]\d{1,2}|\d\d)?h?", re.ASCII)
_MINUTES = {"": 0, "0": 0, "00": 0, "30": 30, ".5": 30, ".50": 30, "45": 45, ".75": 45}
_EARLIEST, _LATEST = timedelta(hours=-12), timedelta(hours=14)
_MOST_NAMED = 5
_EXAMPLES = "Try a city, as in `Paris`, or an offset, as in `UTC+2`."


def find(typed: str) -> str:
    """Give the zone to store for a city, a country, an abbreviation or an offset."""
    if (offset := _typed_offset(typed)) is not None:
        return str(timezone(offset))
    zones = _meanings().get(_plain(typed))
    if not zones:
        names = list(_meanings())
        near = process.extractOne(_plain(typed), names, scorer=fuzz.ratio, score_cutoff=85)
        hint = f"Did you mean `{label(_meanings()[near[0]][0])}`?" if near else _EXAMPLES
        raise Malformed(f"I don't know the time zone {quoted(typed)}. {hint}")
    if len(choices := _distinct(zones)) > 1:
        named = [f"`{label(zone)}`" for zone in choices[:_MOST_NAMED]]
        named += ["another city"] if len(choices) > _MOST_NAMED else []
        raise Ambiguous(f"Which do you mean by {quoted(typed)}: {listing(named, 'or')}?")
    return zones[0]


def suggest(typed: str) -> list[str]:
    """List the zones that the text names, and then those whose names contain it."""
    try:
        named = [find(typed)]
    except Refusal:
        named = _distinct(_meanings().get(_plain(typed), ()))
    words = _plain(typed).split()
    if not words:
        return list(_SHORT_NAMES)
    return named + [zone for zone in _places() if all(word in _plain(zone) for word in words)]


def label(zone: str) -> str:
    return zone.replace("_", " ")


def is_offset(zone: str) -> bool:
    return zone.startswith("UTC")


def local_time(zone: str, at: float) -> datetime:
    return datetime.fromtimestamp(at, _rules(zone))


def may_have_wrong_sign(zone: str) -> bool:
    """Version 0.1.0 dropped the sign of "GMT+2". No later one stores a name of this kind."""
    return bool(re.fullmatch(r"Etc/GMT[-+][1-9]\d?", zone))


def _rules(zone: str) -> tzinfo:
    return timezone(_typed_offset(zone) or timedelta()) if is_offset(zone) else ZoneInfo(zone)


def _typed_offset(typed: str) -> timedelta | None:
    text = re.sub("[−–—‐‑]", "-", "".join(unicodedata.normalize("NFKC", typed).lower().split()))
    if not (found := _OFFSET.fullmatch(text)):
        return None
    official, sign, hours, part = found.groups("")
    minutes = _MINUTES.get(part.replace(",", "."), _MINUTES.get(part.lstrip(":.,h")))
    # The tz database's own names run backwards: Etc/GMT-2 is two hours ahead.
    ahead = (sign == "+") != bool(official)
    offset = timedelta(hours=int(hours), minutes=minutes or 0) * (1 if ahead else -1)
    if minutes is None or not _EARLIEST <= offset <= _LATEST:
        raise Malformed(f"No time zone has the offset {quoted(typed)}. {_EXAMPLES}")
    return offset


def _plain(text: str) -> str:
    """Drop case, accents, punctuation and the word "time", so that São Paulo is Sao_Paulo."""
    bare = re.sub("[\u0300-\u036f'’.]", "", unicodedata.normalize("NFKD", text).casefold())
    words = re.findall(r"[^\W_]+", bare)
    return " ".join(word for word in words if word not in ("time", "standard", "daylight"))


def _distinct(zones: Iterable[str]) -> list[str]:
    """Keep the first of each set of zones whose clocks agree all through the coming year."""
    weeks = [clock.now() + week * 7 * clock.DAY for week in range(52)]
    first: dict[tuple[timedelta | None, ...], str] = {}
    for zone in zones:
        first.setdefault(tuple(local_time(zone, at).utcoffset() for at in weeks), zone)
    return list(first.values())


@cache
def _places() -> list[str]:
    return sorted(zone for zone in available_timezones() if re.match(r"(?!Etc/)[A-Z]\w+/", zone))


@cache
def _meanings() -> dict[str, list[str]]:
    """Map every name that a player might type to the zones that it could mean."""
    places, short = defaultdict(list), defaultdict(list)
    countries = {code: name for code, name, *_ in _table("iso3166.tab")}
    for code, _, zone, *_ in _table("zone.tab"):
        places[_plain(zone.rpartition("/")[2])].append(zone)
        places[_plain(countries[code])].append(zone)
    for zone in _places():
        places[_plain(zone)].append(zone)
        places[_plain(zone.rpartition("/")[2])].append(zone)
    for zone, names in _SHORT_NAMES.items():
        for name in names.split(", "):
            short[_plain(name)].append(zone)
    short["etc utc"] = short["etc gmt"] = ["UTC"]
    return {**places, **short}


def _table(name: str) -> list[list[str]]:
    lines = (files("tzdata.zoneinfo") / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
