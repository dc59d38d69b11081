"""The daily puzzle: one word for everybody in each language, and one try each."""

from dataclasses import replace

from bot.game import days, draw
from bot.game.errors import NextStep, Refusal
from bot.game.language import Language
from bot.game.messages import Moment
from bot.game.rules import Rules
from bot.model.games import Mode
from bot.services import access, calendar
from bot.services.calendar import DailyStatus
from bot.services.context import Actor, Transaction
from bot.services.daily import borrowed_zones
from bot.services.errors import NotAllowed
from bot.services.lists import languages, lexicons
from bot.services.play import boards, new_games
from bot.services.play.boards import Board
from bot.storage.queries import begun_dailies, games, puzzles, tombstones

RULES = Rules(length=5, limit=6)
GRACE = days.DAY
"""How long after the end of its day an unfinished daily can still be played."""


def begin(
    tx: Transaction,
    actor: Actor,
    number: int | None = None,
    code: str | None = None,
    *,
    hard: bool | None = None,
) -> Board:
    """Begin today's daily or a past one. A player who has begun it gets that game back.

    Until their first guess, `hard` turns hard mode on or off. None leaves it as it is.
    """
    borrowed_zones.borrow(tx, actor)
    status = calendar.daily_status(tx, actor.id)
    if number is not None and not 1 <= number <= status.today:
        raise Refusal(
            "Dailies run from number 1 to today's, which is {today}.", today=str(status.today)
        )
    return _begin(
        tx,
        actor,
        status,
        number or status.today,
        languages.of_private_game(tx, actor, code),
        hard=hard,
    )


def begin_another(tx: Transaction, actor: Actor, code: str | None = None) -> Board:
    """Begin the newest daily that this player has not tried.

    `code` is the language of a finished daily. A language accepted since then replaces it.
    """
    begun_at = [
        each.started_at
        for each in begun_dailies.of_player(tx.db, actor.id)
        if each.language == code
    ]
    code = languages.accepted_since(tx, actor, max(begun_at, default=0)) or code
    borrowed_zones.borrow(tx, actor)
    status, language = (
        calendar.daily_status(tx, actor.id),
        languages.of_private_game(tx, actor, code),
    )
    for number in range(status.today, 0, -1):
        begun = (number, language.code) in status.begun
        if not (begun or _tried_before_deletion(tx, actor, number, language)):
            return _begin(tx, actor, status, number, language, hard=None)
    raise Refusal("You have tried every daily so far.", next_step=NextStep.PLAY_MORE_WORDS)


def _tried_before_deletion(tx: Transaction, actor: Actor, number: int, language: Language) -> bool:
    puzzle_id = puzzles.daily(tx.db, number, language.code)
    return puzzle_id is not None and tombstones.has_tombstone(tx.db, actor.id, puzzle_id)


def _begin(
    tx: Transaction,
    actor: Actor,
    status: DailyStatus,
    number: int,
    language: Language,
    *,
    hard: bool | None,
) -> Board:
    # Anyone could learn the word as a guest, and then play it under their own name.
    access.check_not_guest(actor)
    puzzle_id = puzzles.daily(tx.db, number, language.code) or _draw(tx, number, language)
    if game := games.of_player_on_puzzle(tx.db, puzzle_id, actor.id):
        if hard is not None and game.open and not game.play.rows:
            game = games.set_hard_mode(tx.db, game.id, hard=hard)
        return boards.open_for(tx, actor, game)
    if _tried_before_deletion(tx, actor, number, language):
        when = Moment(status.next_at)
        raise NotAllowed(
            "You have had your try at daily {number}. The next comes {when}.",
            number=str(number),
            when=when,
        )
    mode = Mode.DAILY if number == status.today else Mode.ARCHIVE
    channel_id, expires_at = actor.place.channel_id, status.next_at + GRACE
    game = new_games.create(
        tx,
        puzzle_id,
        mode,
        hard=bool(hard),
        player_id=actor.id,
        channel_id=channel_id,
        expires_at=expires_at,
    )
    return boards.open_for(tx, actor, game)


def _draw(tx: Transaction, number: int, language: Language) -> int:
    rules = replace(RULES, language=language)
    pool = rules.secrets(lexicons.of_rules(tx, rules))
    secret = draw.least_used(pool, puzzles.daily_uses(tx.db, language.code), tx.choose)
    return puzzles.create(tx.db, rules, secret, daily=number)
