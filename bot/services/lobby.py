"""Finding and starting games on the page, which has no cards to press and no channel to read."""

from dataclasses import dataclass

from bot.game.rules import Rules
from bot.model.challenges import Challenge
from bot.model.games import Game, Mode, Status
from bot.model.homework import Assignment
from bot.model.matches import Match, Presence
from bot.services import access, calendar
from bot.services.challenges import respond
from bot.services.context import Actor, Transaction
from bot.services.daily import dailies
from bot.services.errors import NotAllowed
from bot.services.homework import progress
from bot.services.homework.progress import Report
from bot.services.lists import languages
from bot.services.matches import views as match_views
from bot.services.play import attention, boards, finishing, lookup, start
from bot.services.play.boards import Board
from bot.services.play.game_options import GameOptions, rules_here
from bot.storage.queries import assignments, challenges, current_games, games, match_players

FIRST_GAME = GameOptions(length=dailies.RULES.length, limit=dailies.RULES.limit)
"""A guest who asks for nothing gets the size of game that most people know."""


@dataclass(frozen=True)
class Lobby:
    daily: int | None
    """The number of today's daily, unless that is among the open games or this is a guest."""
    has_done_daily: bool
    boards: list[Board]
    challenges: list[Challenge]
    """Those that this player could join here."""
    homework: list[Assignment]
    """Those that have no open game among the boards."""
    matches: list[Match]
    """The player's own, and those in their channel. A round's board is not among the boards."""


def view(tx: Transaction, actor: Actor) -> Lobby:
    found = _open_games(tx, actor)
    shown = [boards.view(tx, actor.id, game) for game in found]
    shown = [each for each in shown if not each.match]
    matches = match_views.open_to(tx, actor)
    if actor.person.is_guest:
        return Lobby(
            None, has_done_daily=False, boards=shown, challenges=[], homework=[], matches=matches
        )
    status, language = calendar.daily_status(tx, actor.id), languages.of_private_game(tx, actor)
    is_open = any(each.daily == status.today and each.rules.language == language for each in shown)
    under_way = {game.assignment_id for game in found}
    return Lobby(
        None if is_open else status.today,
        has_done_daily=not is_open and (status.today, language.code) in status.begun,
        boards=shown,
        challenges=_joinable(tx, actor),
        homework=[each for each in _homework(tx, actor) if each.id not in under_way],
        matches=matches,
    )


def own_match(tx: Transaction, actor: Actor) -> Match | None:
    """A match waits for nobody, so the page opens it before any other game."""
    for match in match_views.open_to(tx, actor):
        player = match_players.load(tx.db, match, actor.id)
        if player.presence is Presence.PLAYING if player else match.starter_id == actor.id:
            return match
    return None


def home(tx: Transaction, actor: Actor, *, guests_may_start: bool) -> Board | None:
    """Open the game that the player has just been playing, or else the daily, or else any."""
    found, current = _open_games(tx, actor), current_games.load(tx.db, actor.id)
    chosen = next((game for game in found if game.id == current.game_id), None)
    if chosen and tx.is_recent(current.used_at, attention.RECENT):
        return boards.open_for(tx, actor, chosen)
    other = chosen or next(iter(found), None)
    if not actor.person.is_guest:
        try:
            daily = dailies.begin(tx, actor)
        except NotAllowed:
            # The player had their try today, and then deleted their data.
            daily = None
        if daily and (daily.open or other is None):
            return daily
    if other:
        return boards.open_for(tx, actor, other)
    return practise(tx, actor, FIRST_GAME) if guests_may_start and actor.person.is_guest else None


def shared_round(tx: Transaction, actor: Actor) -> Board | None:
    found = (game for game in _open_games(tx, actor) if game.mode is Mode.SHARED)
    return next((boards.view(tx, actor.id, game) for game in found), None)


def usual_rules(tx: Transaction, actor: Actor, variant: str) -> Rules:
    """Return the rules of a practice game for which nothing else is chosen."""
    return _practice_rules(tx, actor, GameOptions(variant))


def has_practice(tx: Transaction, actor: Actor) -> bool:
    """Whether the player has guessed in a practice game that is still open."""
    game = games.open_practice_of(tx.db, actor.id)
    return game is not None and bool(game.play.rows)


def would_give_up(tx: Transaction, actor: Actor, options: GameOptions) -> bool:
    """Whether practising with these options would end a game in which the player has guessed."""
    rules, game = _practice_rules(tx, actor, options), games.open_practice_of(tx.db, actor.id)
    return game is not None and bool(game.play.rows) and game.play.rules != rules


def practise(tx: Transaction, actor: Actor, options: GameOptions) -> Board:
    """An open practice game is carried on if it has these rules, and is otherwise given up."""
    rules, game = _practice_rules(tx, actor, options), games.open_practice_of(tx.db, actor.id)
    if game is not None and game.play.rules != rules:
        finishing.finish(tx, game, Status.GIVEN_UP)
    return start.start_practice(tx, _privately(actor), rules).board


def again(tx: Transaction, actor: Actor, game_id: int) -> Board:
    game = lookup.finished_game(tx, actor, game_id)
    if game.daily is not None:
        return dailies.begin_another(tx, actor, game.play.rules.language.code)
    # A link from a server must not turn a game from a DM into a public one.
    if game.mode is Mode.SHARED or (game.mode is Mode.SOLO and actor.place.dm):
        return start.start_again(tx, actor, game_id).board
    if game.mode not in (Mode.PRACTICE, Mode.SOLO):
        raise NotAllowed("That game can be played only once.")
    return start.start_again(tx, _privately(actor), game_id, practice=True).board


def join(tx: Transaction, actor: Actor, challenge_id: int) -> Board:
    """Ids can be counted through, so a challenge must be one whose card the player could press."""
    if challenge_id not in (each.id for each in _joinable(tx, actor)):
        raise NotAllowed("That challenge or race is not open to you here.")
    return respond.accept(tx, actor, challenge_id)


def do_homework(
    tx: Transaction, actor: Actor, assignment_id: int, *, retry: bool
) -> Board | Report:
    has_begun = bool(assignments.tries(tx.db, assignment_id, actor.id))
    if not has_begun and assignment_id not in (each.id for each in _homework(tx, actor)):
        raise NotAllowed("That homework can be started only from the channel that it was set in.")
    return (progress.retry if retry else progress.start)(tx, actor, assignment_id)


def _practice_rules(tx: Transaction, actor: Actor, options: GameOptions) -> Rules:
    if options.language is None:
        options = start.in_accepted_language(options, languages.accepted_since(tx, actor, 0))
    return rules_here(tx, actor, options)


def _privately(actor: Actor) -> Actor:
    """In a DM, practice would be the solo game, which is scored."""
    return actor._replace(place=actor.place._replace(dm=False))


def _open_games(tx: Transaction, actor: Actor) -> list[Game]:
    is_banned = access.is_banned(tx, actor.place.server_id, actor.id)
    channel_id = None if is_banned else actor.place.channel_id
    found = games.playable(tx.db, channel_id or 0, actor.id)
    return [game for game in found if game.expires_at is None or tx.now < game.expires_at]


def _joinable(tx: Transaction, actor: Actor) -> list[Challenge]:
    place = actor.place
    if place.channel_id is None or access.is_banned(tx, place.server_id, actor.id):
        return []
    return challenges.waiting_for(tx.db, actor.id, place.channel_id, tx.now)


def _homework(tx: Transaction, actor: Actor) -> list[Assignment]:
    place = actor.place
    if place.server_id is None or access.is_banned(tx, place.server_id, actor.id):
        return []
    begun = {each.id for each, _ in assignments.of_player(tx.db, actor.id)}
    found = assignments.open_in_server(tx.db, place.server_id, tx.now)
    return [each for each in found if each.channel_id == place.channel_id or each.id in begun]
