"""A game as one viewer may see it. It has the secret only once its players may know it."""

from dataclasses import dataclass, replace

from bot.game.days import Streak
from bot.game.language import Language
from bot.game.marks import BETWEEN_BOARDS, Row
from bot.game.rules import Rules
from bot.game.word_filter import NO_FILTER, WordFilter
from bot.model.challenges import Challenge
from bot.model.games import Game, Mode, Status
from bot.model.homework import HomeworkStep
from bot.model.lists import ListOrigin
from bot.model.matches import MatchRound
from bot.model.players import UNKNOWN_NAME
from bot.model.scores import Badge, Uncounted
from bot.services import calendar
from bot.services.context import Actor, Transaction
from bot.services.lists import languages, lexicons
from bot.services.lists.lexicons import Answer
from bot.services.play import attention, daily_places
from bot.storage.queries import (
    assignments,
    badges,
    challenges,
    current_games,
    daily_servers,
    games,
    list_puzzles,
    players,
    results,
)


@dataclass(frozen=True)
class Rivalry:
    """The points that two players have scored on each other's words."""

    player: str
    points: int
    rival: str
    rival_points: int


@dataclass(frozen=True)
class ChallengeInfo:
    """The challenge or race that a game belongs to."""

    id: int
    setter: str
    clue: str | None
    par: int | None = None
    rivalry: Rivalry | None = None
    allows_guests: bool = False
    match: MatchRound | None = None
    """This is set if the race is a round of a match, which has no setter."""
    closes_at: float = 0


@dataclass(frozen=True)
class Helper:
    """A player who scored in a game without making its winning guess."""

    name: str
    points: int


@dataclass(frozen=True, repr=False)
class Board:
    id: int
    mode: Mode
    status: Status
    rules: Rules
    rows: tuple[Row, ...]
    authors: tuple[str, ...]
    given: str
    secret: str | None
    assisted: bool
    theme: str
    """The viewer's theme."""
    stage: int = 0
    """The `Game.stage` that this board shows."""
    answers: tuple[Answer, ...] = ()
    """The spelling and meaning of each board's secret, once the game is over."""
    fitting: int | None = None
    """How many codes still fit, in a variant that says so."""
    origin: ListOrigin | None = None
    word_filter: WordFilter = NO_FILTER
    in_game_channel: bool = False
    daily: int | None = None
    challenge: ChallengeInfo | None = None
    points: int = 0
    helpers: tuple[Helper, ...] = ()
    badges: tuple[tuple[Badge, tuple[str, ...]], ...] = ()
    """Each badge that this game earned, with the names of those who earned it."""
    uncounted: tuple[Uncounted, tuple[str, ...]] | None = None
    """Why points that were scored are not on the leaderboard, and whose they are."""
    help_ends_streak: bool = False
    """Whether the solver's help ends the streak. It is set for a hint and for an assisted win."""
    grid_is_shown: bool = False
    """Whether this daily's marks go on a server's card."""
    in_no_server: bool = False
    """Whether this is a finished daily that was not played in any server."""
    counted_language: Language | None = None
    """The language of the daily that counts where this one was begun, if that is another."""
    streak: Streak | None = None
    asks_zone_at: float | None = None
    """The time now, if this is a finished daily and its viewer has chosen no time zone."""
    next_daily_at: float | None = None
    """When the next daily opens. It is None if the viewer has not begun today's."""
    homework: HomeworkStep | None = None

    def __repr__(self) -> str:
        """Leave out the rows and the secret, so that no log can show them."""
        return f"<Board of game {self.id}>"

    @property
    def open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def shared(self) -> bool:
        return self.mode is Mode.SHARED

    @property
    def match(self) -> MatchRound | None:
        return self.challenge.match if self.challenge else None


def view(tx: Transaction, viewer_id: int, game: Game) -> Board:
    play = game.play
    board = Board(
        id=game.id,
        mode=game.mode,
        status=game.status,
        rules=play.rules,
        rows=play.rows,
        authors=tuple(author.name or UNKNOWN_NAME for author in game.authors),
        given=play.rules.given(play.secret),
        secret=None,
        assisted=game.assisted,
        theme=players.theme(tx.db, viewer_id),
        stage=game.stage,
        fitting=play.rules.count_fitting(play.secret, play.rows),
        origin=list_puzzles.origin(tx.db, game.puzzle_id) if play.rules.word_list else None,
        word_filter=play.word_filter,
        in_game_channel=game.in_game_channel,
        daily=game.daily,
        challenge=_challenge_info(tx, game) if game.mode in (Mode.CHALLENGE, Mode.RACE) else None,
        grid_is_shown=game.mode is Mode.DAILY
        and daily_servers.any_has_card(tx.db, game.id, play.rules.language.code)
        and bool(players.preferences(tx.db, viewer_id).show_grid),
        counted_language=_counted_language(tx, game),
        homework=assignments.step_of(tx.db, game.id) if game.assignment_id else None,
    )
    if keeps_secret(tx, game):
        return board
    board = _with_outcome(tx, game, board)
    return _with_daily_status(tx, viewer_id, board) if game.mode is Mode.DAILY else board


def keeps_secret(tx: Transaction, game: Game) -> bool:
    """A race's secret is kept until the close, or a player could give up and pass it on."""
    if game.open:
        return True
    if game.mode is not Mode.RACE or game.play.won:
        return False
    race = challenges.by_puzzle(tx.db, game.puzzle_id)
    return race is not None and race.is_open_at(tx.now)


def help_ends_streak(tx: Transaction, player_id: int, board: Board) -> bool:
    """A win in that day's daily of another language keeps the streak going."""
    if board.mode is not Mode.DAILY or board.daily is None:
        return False
    best = results.dailies(tx.db, player_id).get(board.daily)
    return best is None or not best.points


def open_for(tx: Transaction, actor: Actor, game: Game, *, chooses: bool = True) -> Board:
    """Return the board. Opening an unfinished game of their own chooses it, or else only uses it.

    A finished private game comes without its badges, which were announced when it ended.
    """
    if not game.open:
        current_games.mark_end_seen(tx.db, actor.id, game.id)
    elif game.mode is Mode.SHARED or not chooses:
        attention.use(tx, actor, game)
    else:
        attention.choose(tx, actor, game)
    if game.open:
        daily_places.note(tx, actor, game)
    board = view(tx, actor.id, game)
    return board if board.shared else replace(board, badges=())


def rivalry(tx: Transaction, challenge: Challenge, player_id: int) -> Rivalry | None:
    player = players.find(tx.db, player_id, challenge.server_id)
    if challenge.race or challenge.allows_guests or challenge.setter_id is None or player is None:
        return None
    return Rivalry(
        player.nickname,
        challenges.points_on_words_of(tx.db, challenge.setter_id, player_id),
        challenge.setter or UNKNOWN_NAME,
        challenges.points_on_words_of(tx.db, player_id, challenge.setter_id),
    )


def _with_outcome(tx: Transaction, game: Game, board: Board) -> Board:
    """Add what only a finished game shows: its secret, points and badges."""
    play = game.play
    finder = game.authors[-1].id if play.won else None
    points, answers = results.points_in(tx.db, game.id), play.answers
    return replace(
        board,
        secret=BETWEEN_BOARDS.join(answers) or None,
        assisted=game.assisted or (play.won and finder in games.assisted_players(tx.db, game.id)),
        answers=tuple(lexicons.answer(tx, play.rules, each, game.puzzle_id) for each in answers),
        points=0 if finder is None else points.get(finder, 0),
        helpers=_helpers(game, finder, points),
        uncounted=_uncounted(tx, game, points),
        badges=_badges(tx, game) if play.won else (),
    )


def _with_daily_status(tx: Transaction, viewer_id: int, board: Board) -> Board:
    status = calendar.daily_status(tx, viewer_id)
    has_begun_today = (status.today, board.rules.language.code) in status.begun
    return replace(
        board,
        in_no_server=not daily_servers.of_game(tx.db, board.id),
        streak=status.streak,
        asks_zone_at=None if board.open or status.has_own_zone else tx.now,
        help_ends_streak=board.assisted
        and board.status is Status.WON
        and help_ends_streak(tx, viewer_id, board),
        next_daily_at=status.next_at if has_begun_today else None,
    )


def _counted_language(tx: Transaction, game: Game) -> Language | None:
    if game.mode is not Mode.DAILY or game.server_id is None:
        return None
    counted = languages.of_server(tx, game.server_id)
    return None if counted == game.play.rules.language else counted


def _helpers(game: Game, finder: int | None, points: dict[int, int]) -> tuple[Helper, ...]:
    """List the helpers with the most points first, and otherwise in the order of their guesses."""
    found = {
        author.id: Helper(author.name or UNKNOWN_NAME, points[author.id])
        for author in game.authors
        if author.id is not None and author.id != finder and points.get(author.id)
    }
    return tuple(sorted(found.values(), key=lambda helper: -helper.points))


def _uncounted(
    tx: Transaction, game: Game, points: dict[int, int]
) -> tuple[Uncounted, tuple[str, ...]] | None:
    if not (game.is_ranked and any(points.values())):
        return None
    reasons = results.uncounted_in(tx.db, game.id)
    names = {
        author.id: author.name or UNKNOWN_NAME
        for author in game.authors
        if author.id in reasons and points[author.id]
    }
    # Only a shared game has several players, and only the daily limit applies to it.
    return (next(iter(reasons.values())), tuple(names.values())) if names else None


def _badges(tx: Transaction, game: Game) -> tuple[tuple[Badge, tuple[str, ...]], ...]:
    earned = badges.earned_in(tx.db, game.id)
    names = {author.id: author.name or UNKNOWN_NAME for author in game.authors}
    earners = {
        badge: tuple(name for player_id, name in names.items() if (player_id, badge) in earned)
        for badge in (Badge if earned else ())
    }
    return tuple((badge, found) for badge, found in earners.items() if found)


def _challenge_info(tx: Transaction, game: Game) -> ChallengeInfo:
    challenge = challenges.by_puzzle(tx.db, game.puzzle_id)
    assert challenge is not None and game.player_id is not None
    setter = challenge.setter or UNKNOWN_NAME
    info = ChallengeInfo(
        challenge.id,
        setter,
        challenge.clue,
        allows_guests=challenge.allows_guests,
        match=challenge.match,
        closes_at=challenge.closes_at,
    )
    if game.open:
        return info
    return replace(info, par=challenge.par, rivalry=rivalry(tx, challenge, game.player_id))
