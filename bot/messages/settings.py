"""A player's settings, in words."""

from bot import clock
from bot.delivery import time_zones
from bot.messages.text import escape, when
from db.players import Preferences
from rules.core.text.words import count


def preferences(chosen: Preferences) -> str:
    """Every setting, whether or not it was just changed, so that a mistake is seen."""
    most = count(chosen.most_reminders, "reminder")
    lines = [
        f"While a battle waits for you, I remind you every {count(chosen.remind_hours, 'hour')}, "
        f"and stop after {most}."
        if chosen.remind_hours
        else "Reminders are off. You are still pinged once when your turn comes. "
        f"If you turn them on, I stop after {most}.",
        f"Your quiet hours are {chosen.quiet_from:02}:00 to {chosen.quiet_until:02}:00."
        if chosen.has_quiet_hours
        else "You have no quiet hours.",
        _zone(chosen.time_zone),
        "I also tell you of your turn by direct message."
        if chosen.turn_dms
        else "I send you no turn notices by direct message.",
    ]
    if chosen.paused_until > clock.now():
        lines.append(
            f"Reminders are paused, and resume {when(chosen.paused_until)}. Deadlines still run. "
            "`/holiday` stops those."
        )
    if time_zones.is_offset(chosen.time_zone):
        lines.append("-# To follow daylight saving, give your city as `time_zone`.")
    return "\n".join(lines)


def zone_notice(chosen: Preferences) -> str | None:
    """What to add to a reminder, for a player who has yet to hear that their zone may be wrong."""
    if time_zones.may_have_wrong_sign(chosen.time_zone) and not chosen.told_of_zone:
        return _zone(chosen.time_zone)
    return None


def _zone(zone: str) -> str:
    now = time_zones.local_time(zone, clock.now())
    if not time_zones.may_have_wrong_sign(zone):
        return f"Your time zone is {escape(time_zones.label(zone))}, where it is {now:%H:%M} now."
    return (
        f"⚠️ Your time zone may be wrong: an earlier version mixed up + and −. It is {zone}, "
        f"which means {time_zones.find(zone)}, where it is {now:%H:%M} now. "
        "Please set it again with `/settings time_zone`."
    )
