"""The daily puzzle: one word for everybody, and one try each."""

from bot.game import days, draw
from bot.game.errors import Refusal
from bot.game.rules import Rules
from bot.services.context import Actor, Transaction
from bot.services.daily import calendar
from bot.services.daily.calendar import DailyStatus
from bot.services.errors import NotAllowed
from bot.services.play import boards
from bot.services.play.boards import Board
from bot.storage.queries import daily_servers, games, puzzles, tombstones
from bot.storage.queries.games import Mode

RULES = Rules(length=5, limit=6)
GRACE = days.DAY
"""How long after the end of its day an unfinished daily can still be played."""


def begin(tx: Transaction, actor: Actor, hard: bool | None, number: int | None) -> Board:
    """Begin today's daily or a past one. A player who has begun it gets that game back.

    Until their first guess, `hard` turns hard mode on or off. None leaves it as it is.
    """
    status = calendar.daily_status(tx, actor.id)
    if number is not None and not 1 <= number <= status.today:
        raise Refusal(f"Dailies run from number 1 to today's, which is {status.today}.")
    return _begin(tx, actor, status, number or status.today, hard)


def begin_another(tx: Transaction, actor: Actor) -> Board:
    """Begin the newest daily that this player has not tried."""
    status = calendar.daily_status(tx, actor.id)
    for number in range(status.today, 0, -1):
        if number not in status.begun and not _tried_before_deletion(tx, actor, number):
            return _begin(tx, actor, status, number, hard=None)
    raise Refusal("You have tried every daily so far. For more words, use `/play`.")


def _tried_before_deletion(tx: Transaction, actor: Actor, number: int) -> bool:
    puzzle_id = puzzles.daily(tx.db, number)
    return puzzle_id is not None and tombstones.has_tombstone(tx.db, actor.id, puzzle_id)


def _begin(
    tx: Transaction, actor: Actor, status: DailyStatus, number: int, hard: bool | None
) -> Board:
    puzzle_id = puzzles.daily(tx.db, number) or _draw(tx, number)
    if game := games.of_player_on_puzzle(tx.db, puzzle_id, actor.id):
        if hard is not None and game.open and not game.play.rows:
            game = games.set_hard_mode(tx.db, game.id, hard)
        return boards.open_for(tx, actor, game)
    if _tried_before_deletion(tx, actor, number):
        raise NotAllowed(
            f"You have had your try at daily {number}. The next comes <t:{status.next_at:.0f}:R>."
        )
    mode = Mode.DAILY if number == status.today else Mode.ARCHIVE
    place = actor.place
    expires_at = status.next_at + GRACE
    game = games.create(
        tx.db, puzzle_id, mode, bool(hard), actor.id, place.channel_id, tx.now, expires_at
    )
    if mode is Mode.DAILY and place.server_id is not None:
        daily_servers.add(tx.db, game.id, place.server_id)
    return boards.open_for(tx, actor, game)


def _draw(tx: Transaction, number: int) -> int:
    secret = draw.least_used(RULES.secrets(tx.lexicon), puzzles.daily_uses(tx.db), tx.choose)
    return puzzles.create(tx.db, RULES, secret, daily=number)
