"""The daily puzzle: one word for everybody, and one try each."""

from bot.game import days, draw
from bot.game.errors import Refusal
from bot.game.rules import Rules
from bot.services import boards, calendar
from bot.services.boards import Board
from bot.services.calendar import Standing
from bot.services.context import Actor, Tx
from bot.services.play import NotAllowed
from bot.storage import games, privacy, puzzles, whereabouts
from bot.storage.games import Mode

RULES = Rules(length=5, limit=6)
GRACE = days.DAY
"""How long after its day an unfinished daily can still be played."""


def begin(tx: Tx, actor: Actor, hard: bool, number: int | None) -> Board:
    """Today's, or a past one. A player who has begun it gets that same game back."""
    standing = calendar.standing(tx, actor.id)
    if number is not None and not 1 <= number <= standing.today:
        raise Refusal(f"Dailies run from number 1 to today's, which is {standing.today}.")
    return _begin(tx, actor, standing, number or standing.today, hard)


def begin_another(tx: Tx, actor: Actor) -> Board:
    """The latest daily that this player has not tried."""
    standing = calendar.standing(tx, actor.id)
    for number in range(standing.today, 0, -1):
        if number not in standing.begun:
            return _begin(tx, actor, standing, number, hard=False)
    raise Refusal("You have tried every daily so far. `/play` has no end of words.")


def _begin(tx: Tx, actor: Actor, standing: Standing, number: int, hard: bool) -> Board:
    puzzle_id = puzzles.daily(tx.db, number) or _draw(tx, number)
    if game := games.attempt(tx.db, puzzle_id, actor.id):
        return boards.opened(tx, actor, game)
    if privacy.buried(tx.db, actor.id, puzzle_id):
        raise NotAllowed(
            f"You have had your try at daily {number}. The next comes <t:{standing.next_at:.0f}:R>."
        )
    mode = Mode.DAILY if number == standing.today else Mode.ARCHIVE
    place = actor.place
    game = games.create(
        tx.db, puzzle_id, mode, hard, actor.id, place.channel_id, tx.now, standing.next_at + GRACE
    )
    if mode is Mode.DAILY and place.server_id is not None:
        whereabouts.add_venue(tx.db, game.id, place.server_id)
    return boards.opened(tx, actor, game)


def _draw(tx: Tx, number: int) -> int:
    secret = draw.least_used(RULES.secrets(tx.lexicon), puzzles.daily_uses(tx.db), tx.choose)
    return puzzles.create(tx.db, RULES, secret, daily=number)
