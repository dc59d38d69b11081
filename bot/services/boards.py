"""A game as one viewer may see it. The secret is in it only once the game is over."""

from dataclasses import dataclass, field

from bot.game.days import Streak
from bot.game.marks import Row
from bot.game.rules import Rules
from bot.services import calendar
from bot.services.context import Actor, Tx
from bot.storage import challenges, games, players, results, whereabouts
from bot.storage.challenges import Challenge
from bot.storage.games import Game, Mode, Status
from bot.storage.whereabouts import Posted

NOBODY = "someone"
"""Stands for the name of a player who has had their data deleted."""


@dataclass(frozen=True)
class Rivalry:
    """The points that two players have scored on each other's words."""

    player: str
    points: int
    rival: str
    rival_points: int


@dataclass(frozen=True)
class Origin:
    """The challenge or race that a game belongs to."""

    id: int
    setter: str
    clue: str | None
    par: int | None = None
    rivalry: Rivalry | None = None


@dataclass(frozen=True)
class Board:
    id: int
    mode: Mode
    status: Status
    rules: Rules
    rows: tuple[Row, ...] = field(repr=False)
    authors: tuple[str, ...]
    given: str
    secret: str | None = field(repr=False)
    assisted: bool
    theme: str
    """The viewer's own."""
    daily: int | None = None
    origin: Origin | None = None
    points: int = 0
    streak: Streak | None = None
    next_daily_at: float | None = None
    """None while the daily of today has yet to be begun."""

    @property
    def open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def shared(self) -> bool:
        return self.mode is Mode.SHARED

    @property
    def stage(self) -> int:
        """Rises with every change, so that of two boards the later can be told."""
        return len(self.rows) + (not self.open)


def view(tx: Tx, viewer_id: int, game: Game) -> Board:
    play = game.play
    finder = game.authors[-1].id if play.won else None
    score = results.score(tx.db, finder, game.id) if finder is not None else None
    standing = None
    if game.mode is Mode.DAILY and not game.open:
        standing = calendar.standing(tx, viewer_id)
    return Board(
        id=game.id,
        mode=game.mode,
        status=game.status,
        rules=play.rules,
        rows=play.rows,
        authors=tuple(author.name or NOBODY for author in game.authors),
        given=play.rules.given(play.secret),
        secret=None if game.open else play.secret,
        assisted=game.assisted or (play.won and finder in games.assisted_players(tx.db, game.id)),
        theme=players.theme(tx.db, viewer_id),
        daily=game.daily,
        origin=_origin(tx, game) if game.mode in (Mode.CHALLENGE, Mode.RACE) else None,
        points=score.points if score else 0,
        streak=standing.streak if standing else None,
        next_daily_at=standing.next_at if standing and standing.today in standing.begun else None,
    )


def opened(tx: Tx, actor: Actor, game: Game) -> Board:
    """The board, which is now where this player's next guess here goes."""
    if game.open:
        whereabouts.focus(tx.db, actor.place.channel_id, actor.id, game.id)
    return view(tx, actor.id, game)


def rivalry(tx: Tx, challenge: Challenge, player_id: int) -> Rivalry | None:
    player = players.find(tx.db, player_id, challenge.server_id)
    if challenge.race or challenge.setter_id is None or player is None:
        return None
    return Rivalry(
        player.nickname,
        challenges.points_off(tx.db, challenge.setter_id, player_id),
        challenge.setter or NOBODY,
        challenges.points_off(tx.db, player_id, challenge.setter_id),
    )


def keep_latest(tx: Tx, game_id: int, posted: Posted) -> Posted | None:
    return whereabouts.keep_latest(tx.db, game_id, posted)


def _origin(tx: Tx, game: Game) -> Origin:
    challenge = challenges.by_puzzle(tx.db, game.puzzle_id)
    assert challenge is not None and game.player_id is not None
    setter = challenge.setter or NOBODY
    if game.open:
        return Origin(challenge.id, setter, challenge.clue)
    score = rivalry(tx, challenge, game.player_id)
    return Origin(challenge.id, setter, challenge.clue, challenge.par, score)
