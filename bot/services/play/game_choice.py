"""Deciding which game a player means when they have not pressed the button of one."""

from dataclasses import dataclass

from bot.services.context import Actor, Transaction
from bot.services.errors import NoGame
from bot.services.play import boards, lookup
from bot.services.play.boards import Board
from bot.storage.queries import games
from bot.storage.queries.games import Game

LATE_GUESS_SECONDS = 15
"""For this many seconds after a shared game ends, a guess is taken to be meant for it."""


@dataclass(frozen=True)
class GameChoice:
    """Two games could be meant, and the player must say which."""

    boards: tuple[Board, ...]


def find_game(tx: Transaction, actor: Actor) -> int | GameChoice:
    """Return the id of the unfinished game that a command means, or the games to choose from."""
    if game := games.in_focus(tx.db, actor.place.channel_id, actor.id):
        return game.id
    candidates = candidate_games(tx, actor)
    return candidates[0].id if len(candidates) == 1 else choice_between(tx, actor, candidates)


def refuse_if_shared_game_just_ended(tx: Transaction, actor: Actor) -> None:
    """Refuse a guess that arrived just too late, so that it is not played in a private game."""
    game = games.last_shared_in(tx.db, actor.place.channel_id)
    if game is None or game.ended_at is None or tx.now > game.ended_at + LATE_GUESS_SECONDS:
        return
    mine = bool(game.authors) and game.authors[-1].id == actor.id
    if game.play.over and not mine:
        raise lookup.game_over_error(game)


def candidate_games(tx: Transaction, actor: Actor) -> list[Game]:
    """The games that a player with no focus in this channel could mean. There are at most two."""
    found = games.open_in(tx.db, actor.place.channel_id), games.latest_private(tx.db, actor.id)
    return [game for game in found if game is not None]


def choice_between(tx: Transaction, actor: Actor, candidates: list[Game]) -> GameChoice:
    if not candidates:
        raise NoGame("No game is open here. Start one with `/play`, or try today's `/daily`.")
    return GameChoice(tuple(boards.view(tx, actor.id, game) for game in candidates))
