"""What a battle's last post gives its players, so that they can check its record."""

from db.games import Game


def proofs(game: Game) -> list[str]:
    lines = [f"-# The dice seed was {game.seed.hex()}"]
    if game.fingerprint:
        lines.append(f"-# The record's fingerprint is {game.fingerprint}")
    return lines
