"""How everyone did in the challenge or race that a player has finished."""

from dataclasses import dataclass

from bot.game.errors import Refusal
from bot.model.challenges import Entry
from bot.model.games import Status
from bot.services.challenges import cards, respond
from bot.services.challenges.loading import load_challenge
from bot.services.context import Actor, Transaction
from bot.services.paging import page_of
from bot.services.play import boards, lookup
from bot.services.play.boards import Board
from bot.storage.queries import bans, challenges, games

PLAYERS_A_PAGE = 12


@dataclass(frozen=True)
class Standing:
    rank: int | None
    """Only those who found the secret have a rank."""
    entry: Entry
    board: Board | None
    """This is None if the viewer may not see the guesses yet."""


@dataclass(frozen=True)
class Standings:
    own: Board
    shown: tuple[Standing, ...]
    shows_guesses: bool
    page: int
    pages: int


def of_game(tx: Transaction, actor: Actor, game_id: int, page: int) -> Standings:
    """The player names a game of their own, because challenges' ids can be counted through."""
    own = boards.view(tx, actor.id, lookup.finished_game(tx, actor, game_id))
    if own.challenge is None:
        raise Refusal("Only a challenge or a race has results.")
    challenge = load_challenge(tx, own.challenge.id)
    entries = cards.in_rank_order(challenges.entries(tx.db, challenge))
    banned = bans.banned_among(tx.db, challenge.server_id or 0, (e.player_id for e in entries))
    ranked = list(enumerate((each for each in entries if each.player_id not in banned), 1))
    listed, page, pages = page_of(ranked, page, PLAYERS_A_PAGE)
    shows_guesses = respond.may_see_guesses(tx, challenge, actor.id, own.status)

    def standing(rank: int, entry: Entry) -> Standing:
        game = games.load(tx.db, entry.game_id) if shows_guesses else None
        board = game and boards.view(tx, actor.id, game)
        return Standing(rank if entry.status is Status.WON else None, entry, board)

    return Standings(own, tuple(standing(*each) for each in listed), shows_guesses, page, pages)
