"""The sizes of a match, how long its phases last, and how many matches may be open."""

from bot.game.days import DAY, HOUR, MINUTE
from bot.game.errors import BadOption
from bot.game.messages import Plural
from bot.services.context import Actor, Transaction
from bot.services.errors import TooMany
from bot.storage.queries import matches, players, servers

ROUNDS = MINUTES = range(1, 11)
DEFAULT_ROUNDS = DEFAULT_MINUTES = 3
DEFAULT_LENGTH, DEFAULT_GUESSES = 5, 6
FEWEST_PLAYERS, MOST_PLAYERS = 2, 50

LOBBY_LASTS = 15 * MINUTE
COUNTDOWN_LASTS = 5
BREAK_LASTS = 15
CLOSED_LOBBIES_KEPT = DAY

MAX_OPEN_A_STARTER = 3
MAX_AN_HOUR = 20
MAX_OPEN_A_SERVER = 25
MAX_OPEN_IN_NO_SERVER = 100
"""Anyone can become a new guest, so the matches outside servers have one limit between them."""


def check_size(rounds: int, minutes: int) -> None:
    if rounds not in ROUNDS:
        raise BadOption(
            Plural(
                "A match has {low} to {count} round.",
                "A match has {low} to {count} rounds.",
                max(ROUNDS),
                low=min(ROUNDS),
            )
        )
    if minutes not in MINUTES:
        raise BadOption(
            Plural(
                "A round lasts {low} to {count} minute.",
                "A round lasts {low} to {count} minutes.",
                max(MINUTES),
                low=min(MINUTES),
            )
        )


def check_room_for_match(tx: Transaction, actor: Actor) -> None:
    players.lock(tx.db, actor.id)
    own = matches.started_by(tx.db, actor.id, tx.now - HOUR)
    if sum(not each.is_over for each in own) >= MAX_OPEN_A_STARTER:
        raise TooMany(
            Plural(
                "You have {count} match open, which is the limit. End one first.",
                "You have {count} matches open, which is the limit. End one first.",
                MAX_OPEN_A_STARTER,
            )
        )
    if sum(tx.is_recent(each.created_at, HOUR) for each in own) >= MAX_AN_HOUR:
        raise TooMany(
            Plural(
                "The limit is {count} match an hour. Try again later.",
                "The limit is {count} matches an hour. Try again later.",
                MAX_AN_HOUR,
            )
        )
    if (server_id := actor.place.server_id) is None:
        if matches.count_unfinished_in_no_server(tx.db) >= MAX_OPEN_IN_NO_SERVER:
            raise TooMany("Too many matches are being played. Try again in a few minutes.")
        return
    servers.lock(tx.db, server_id)
    if len(matches.unfinished_in_server(tx.db, server_id)) >= MAX_OPEN_A_SERVER:
        raise TooMany(
            Plural(
                "This server has {count} match open, which is the limit. Join one, or wait.",
                "This server has {count} matches open, which is the limit. Join one, or wait.",
                MAX_OPEN_A_SERVER,
            )
        )
