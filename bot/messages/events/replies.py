"""The private answers to `/event` and to its buttons."""

from collections.abc import Sequence

from bot.events.loaded import LoadedEvent
from bot.messages.events import wording
from bot.messages.message import MAX_LAYOUT_TEXT, Button, Layout, Message, Style
from bot.messages.presses import ConfirmCancel, ConfirmCorrection, ConfirmDrop
from bot.messages.text import channel_link, escape
from db.events import ClubEvent, Pairing, Stage
from rules.competitions import progress
from rules.competitions.competition import Format, Verdict
from rules.core.text.words import clip, count


def created(event: ClubEvent) -> str:
    return (
        f"✓ {escape(event.name)} is open. Press Join on its post to play in it yourself, and use "
        "`/event start` once everybody is in."
    )


def started(loaded: LoadedEvent, wanted: int | None) -> str:
    event = loaded.event
    players, rounds = count(len(loaded.entrants), "player"), count(event.rounds or 0, "round")
    text = f"✓ {escape(event.name)} has begun, with {players} and {rounds}."
    if wanted and wanted != event.rounds:
        text += f" With {wanted}, somebody would have met the same opponent twice."
    return f"{text} I am opening its battles under <#{event.parent_id}>."


def joined(loaded: LoadedEvent) -> str:
    late = loaded.event.stage is Stage.RUNNING
    news = "You play from the next round." if late else "I will ping you when you have a battle."
    return f"✓ You are in {escape(loaded.event.name)}. {news}"


def dropped(event: ClubEvent, user_id: int, own: bool) -> str:
    return f"✓ {'You are' if own else f'<@{user_id}> is'} out of {escape(event.name)}."


def confirm_drop(loaded: LoadedEvent, user_id: int, own: bool) -> Message:
    event, entrant = loaded.event, loaded.entrant_of(user_id)
    what = "Withdraw" if own else f"Drop <@{user_id}>"
    lines = [f"{what} from {escape(event.name)}? Results so far stand."]
    if entrant and (pairing := loaded.battle_of(entrant.seed)):
        (opponent,) = (each for each in pairing.players if each != entrant.seed)
        lines.append(f"The battle with {escape(loaded.name_of(opponent))} is forfeited.")
    may_rejoin = own and loaded.can_be_joined_late
    lines.append("You can rejoin until the last round." if may_rejoin else "This cannot be undone.")
    button = Button(
        "Withdraw" if own else "Drop them", ConfirmDrop(event.id, user_id), Style.danger
    )
    return Message(" ".join(lines), rows=[[button]])


def confirm_cancel(event: ClubEvent) -> Message:
    text = f"Cancel {escape(event.name)}? This cannot be undone, and it will have no champion."
    if event.stage is Stage.RUNNING:
        text += " Battles that have begun can be played out as friendly ones."
    return Message(text, rows=[[Button("Cancel the event", ConfirmCancel(event.id), Style.danger)]])


def corrected(loaded: LoadedEvent, pairing_id: int) -> str:
    pairing = loaded.pairing(pairing_id)
    text = f"✓ {wording.result(loaded, pairing)} Ratings are not changed."
    later = pairing.round < loaded.competition.latest_round
    if later and loaded.event.format is not Format.KNOCKOUT:
        text += " Nor are the rounds that have been paired since."
    return text


def confirm_correction(
    loaded: LoadedEvent, pairing_id: int, verdict: Verdict, undone: Sequence[Pairing]
) -> Message:
    lines = [
        "That changes who goes through. These battles would no longer count, and any that is "
        "being played would end. I would then pair the right players.",
        *(wording.pairing_line(loaded, each) for each in undone),
    ]
    press = ConfirmCorrection(loaded.event.id, pairing_id, verdict, max(each.id for each in undone))
    return Layout("\n".join(lines), rows=[[Button("Correct it", press, Style.danger)]])


def event_list(listed: Sequence[LoadedEvent], user_id: int) -> Message:
    if not listed:
        return Message("This server has no event. A moderator makes one with `/event create`.")
    return Layout(clip("\n".join(_summary(each, user_id) for each in listed), MAX_LAYOUT_TEXT))


def _summary(loaded: LoadedEvent, user_id: int) -> str:
    event, entrant = loaded.event, loaded.entrant_of(user_id)
    facts = [wording.champions(loaded) or wording.stage(loaded)]
    if entrant and event.is_open:
        pairing = loaded.battle_of(entrant.seed)
        if pairing and (channel_id := loaded.channels.get(pairing.game_id or 0)):
            facts.append(f"[your battle]({channel_link(event.guild_id, channel_id)})")
        elif event.stage is Stage.SIGN_UP or entrant.seed in progress.still_in(loaded.competition):
            facts.append("you are in")
    if event.trouble:
        facts.append("⚠ held up: see `/event standings`")
    title = f"**{escape(event.name)}** in <#{event.channel_id}>"
    return f"{title}\n{' · '.join(facts)}\n-# {wording.kind(event)}"
