"""The words that an event's posts share: its terms, its rounds and its results."""

from bot.events.loaded import LoadedEvent
from bot.messages.text import BADGES, MARKDOWN, channel_link, escape
from db.events import ClubEvent, Pairing, Stage
from rules.competitions import knockout, progress
from rules.competitions.competition import DRAW, WIN, Format, Manner, Verdict
from rules.core.sides import Side
from rules.core.text.words import clip, count, listing, number
from rules.play.report import Markup
from rules.registry import RULESETS

_LONGEST_NAMES = 60
_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")
_MANNERS = {
    Manner.CONCEDED: ", who conceded",
    Manner.FORFEIT: " by forfeit",
    Manner.AWARDED: " by a moderator's ruling",
    Manner.UNPLAYED: " by withdrawal",
}


def kind(event: ClubEvent) -> str:
    ruleset = RULESETS[event.terms.ruleset]
    size = ruleset.armoury().money(event.terms.points)
    return f"{event.format.capitalize()} · {ruleset.title}, {size}"


def round_name(event: ClubEvent, round: int) -> str:
    if event.format is not Format.KNOCKOUT:
        return f"Round {round} of {event.rounds}"
    left = (event.rounds or 0) - round
    return _LAST_ROUNDS[left] if left < len(_LAST_ROUNDS) else f"Round {round}"


def stage(loaded: LoadedEvent) -> str:
    """Say how far an event has got."""
    event, undecided = loaded.event, loaded.undecided
    if event.stage is Stage.SIGN_UP:
        return f"Signing up, with {count(len(loaded.entrants), 'player')}"
    if event.stage is not Stage.RUNNING:
        return event.stage.capitalize()
    if not undecided:
        return "Being paired"
    return f"{round_name(event, undecided[0].round)}, {count(len(undecided), 'battle')} to finish"


def tie_breaks(loaded: LoadedEvent) -> str:
    event = loaded.event
    if event.format is Format.KNOCKOUT:
        return (
            "A draw goes to the higher score. If that is level, the battle is replayed once, "
            "and then the better seed goes through. Seeds go by rating."
        )
    even = event.format is Format.LEAGUE and not event.rounds
    if event.stage is not Stage.SIGN_UP and loaded.pairings:
        even = loaded.competition.all_play_all
    return (
        f"A win{'' if even else ' or a bye'} is {WIN} points, and a draw {DRAW}. Ties go to "
        + ("" if even else "the sum of your opponents' points (Opp.), then ")
        + "the battles between those tied, then total score."
    )


def champions(loaded: LoadedEvent) -> str:
    """Name whoever has won, or give nothing if nobody has."""
    finished = loaded.event.stage is Stage.FINISHED
    if not (finished and (players := progress.champions(loaded.competition))):
        return ""
    return f"🏆 {escape(clip(listing(map(loaded.name_of, players)), _LONGEST_NAMES))}"


def round_lines(loaded: LoadedEvent, round: int, markup: Markup = MARKDOWN) -> list[str]:
    """Give a line for each battle of a round, and one for all of its byes."""
    pairings = [each for each in loaded.pairings if each.round == round]
    lines = [pairing_line(loaded, each, markup) for each in pairings if each.blue is not None]
    byes = [each.red for each in pairings if each.blue is None and each.winner is not None]
    if byes:
        names = listing(markup.text(loaded.name_of(player)) for player in byes)
        lines.append(f"{names} {'has' if len(byes) == 1 else 'have'} a bye.")
    return lines


def pairing_line(loaded: LoadedEvent, pairing: Pairing, markup: Markup = MARKDOWN) -> str:
    if pairing.verdict:
        return result(loaded, pairing, markup)
    red, blue = (markup.text(loaded.name_of(player)) for player in pairing.players)
    line = f"{BADGES[Side.RED]} {red} v {BADGES[Side.BLUE]} {blue}"
    if channel_id := loaded.channels.get(pairing.game_id or 0):
        link = channel_link(loaded.event.guild_id, channel_id)
        line += f" · [{'replay' if pairing.replay else 'battle'}]({link})"
    return line


def result(loaded: LoadedEvent, pairing: Pairing, markup: Markup = MARKDOWN) -> str:
    first, second = (
        reversed(pairing.players) if pairing.verdict is Verdict.BLUE else pairing.players
    )
    one, other = markup.text(loaded.name_of(first)), markup.text(loaded.name_of(second))
    if pairing.verdict is Verdict.BOTH_LOSE:
        line = f"{one} and {other} both lost"
    elif pairing.verdict is Verdict.DRAW:
        line = f"{one} and {other} drew"
    else:
        line = f"{markup.strong(loaded.name_of(first))} beat {other}"
    scores = "–".join(number(pairing.score_of(player), 2) for player in (first, second))
    line += _MANNERS.get(pairing.manner, f", {scores}")
    return f"{'Replay: ' if pairing.replay else ''}{line}.{_after_draw(loaded, pairing, markup)}"


def _after_draw(loaded: LoadedEvent, pairing: Pairing, markup: Markup) -> str:
    if loaded.event.format is not Format.KNOCKOUT or pairing.verdict is not Verdict.DRAW:
        return ""
    level = pairing.red_score == pairing.blue_score
    if level and not pairing.replay:
        return " They play again."
    through = markup.strong(loaded.name_of(knockout.ahead_in_draw(pairing)))
    return f" {through} goes through {'as the better seed' if level else 'on score'}."
