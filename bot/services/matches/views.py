"""What a match shows. A `MatchState` is the same for everyone, so one read serves every view."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace

from bot.game.rules import Rules
from bot.model.challenges import Challenge, Stage
from bot.model.games import Status
from bot.model.lists import ListOrigin
from bot.model.matches import Match, Phase, Presence, RoundGame
from bot.model.players import UNKNOWN_NAME
from bot.services import access
from bot.services.challenges.cards import common_answers
from bot.services.context import Actor, Transaction
from bot.services.errors import NoGame
from bot.services.lists.lexicons import Answer
from bot.services.matches import loading, scoring
from bot.services.play import boards
from bot.services.play.boards import Board
from bot.storage.queries import (
    bans,
    challenges,
    games,
    list_puzzles,
    match_players,
    matches,
    word_lists,
)


@dataclass(frozen=True)
class Grid:
    """One player's game in the latest round."""

    game_id: int
    status: Status
    marks: tuple[str, ...]
    guesses: tuple[str, ...] = field(repr=False)
    """This is empty until the round is over."""
    points: int
    seconds: float | None
    """The time that the player took to find the secret, if they have."""


@dataclass(frozen=True)
class Standing:
    """The points and the time include the round that is being played."""

    player_id: int
    name: str
    rank: int
    points: int
    seconds: float
    has_left: bool
    won: bool
    grid: Grid | None
    """This is None for a player who waits for their first round."""


@dataclass(frozen=True)
class Round:
    number: int
    rules: Rules
    clue: str | None
    is_over: bool
    answers: tuple[Answer, ...] = field(repr=False)
    """The secrets, once the round is over, if they were the same for every player."""


@dataclass(frozen=True)
class MatchState:
    """While a round is being played, this holds no letter of any secret or guess."""

    match: Match
    now: float
    """The server's time, against which to count down to the deadline."""
    list_name: str | None
    standings: tuple[Standing, ...]
    """The leader is first. Until someone scores, the order is that of joining."""
    round: Round | None
    """The latest round that has begun."""
    all_rounds: tuple[Round, ...]
    """This is filled in for the podium."""
    rematch: Match | None

    @property
    def guesses_made(self) -> int:
        return sum(len(each.grid.marks) for each in self.standings if each.grid)

    @property
    def card_is_behind(self) -> bool:
        match = self.match
        return match.shown < match.revision or match.shown_guesses != self.guesses_made

    def standing_of(self, player_id: int) -> Standing | None:
        return next((each for each in self.standings if each.player_id == player_id), None)


def state(tx: Transaction, match_id: int) -> MatchState:
    """This checks nobody's access. It is for the card, and for pages that `watch` has let in."""
    return _state(tx, loading.load_match(tx, match_id))


def with_new_rows(tx: Transaction, earlier: MatchState, game_ids: Container[int]) -> MatchState:
    """Bring a state up to date after `MatchGuessed`, which is much less to read than all of it."""

    def with_its_rows(standing: Standing) -> Standing:
        grid = standing.grid
        if grid is None or grid.game_id not in game_ids:
            return standing
        return replace(standing, grid=replace(grid, marks=games.marks_of(tx.db, grid.game_id)))

    return replace(earlier, now=tx.now, standings=tuple(map(with_its_rows, earlier.standings)))


def watch(tx: Transaction, actor: Actor, match_id: int) -> MatchState:
    return _state(tx, loading.visible_match(tx, actor, match_id))


def watch_by_invitation(tx: Transaction, invitation: str) -> MatchState:
    """Whoever holds the link may watch, as a big screen does."""
    return _state(tx, loading.by_invitation(tx, invitation))


def open_to(tx: Transaction, actor: Actor) -> list[Match]:
    """Return the player's unfinished matches, and then the others in their channel."""
    found = matches.unfinished_of(tx.db, actor.id)
    if actor.place.channel_id is not None:
        here = matches.unfinished_in_channel(tx.db, actor.place.channel_id)
        found += [each for each in here if each not in found]
    return [each for each in found if not _is_kept_out(tx, each, actor.id)]


def open_board(tx: Transaction, actor: Actor, match_id: int) -> Board:
    """Return the player's board in the latest round, and make it their current game."""
    match = loading.visible_match(tx, actor, match_id)
    race = loading.latest_race(tx, match)
    if race and (game := games.of_player_on_puzzle(tx.db, race.puzzle_id or 0, actor.id)):
        return boards.open_for(tx, actor, game)
    if not match.has_round_to_come:
        raise NoGame("You have no board in this match.")
    player = match_players.load(tx.db, match, actor.id)
    if player is None or player.presence is not Presence.PLAYING:
        raise NoGame("Join the match first.")
    raise NoGame("You get your board when the next round begins.")


def boards_of(tx: Transaction, match_id: int, player_ids: Iterable[int]) -> dict[int, Board]:
    """Return these players' boards in the latest round. Each is for its own player's eyes only."""
    race = loading.latest_race(tx, loading.load_match(tx, match_id))
    if race is None:
        return {}
    found = {
        each: games.of_player_on_puzzle(tx.db, race.puzzle_id or 0, each) for each in player_ids
    }
    return {each: boards.view(tx, each, game) for each, game in found.items() if game}


def _is_kept_out(tx: Transaction, match: Match, player_id: int) -> bool:
    player = match_players.load(tx.db, match, player_id)
    was_removed = player is not None and player.presence is Presence.REMOVED
    return was_removed or access.is_banned(tx, match.server_id, player_id)


def _state(tx: Transaction, match: Match) -> MatchState:
    race = loading.latest_race(tx, match)
    stored = match.rules.word_list and word_lists.load(tx.db, match.rules.word_list.id)
    finished = challenges.rounds_of(tx.db, match.id) if match.phase is Phase.PODIUM else ()
    return MatchState(
        match=match,
        now=tx.now,
        list_name=stored.name if stored else None,
        standings=_standings(tx, match, race),
        round=_round(tx, race) if race else None,
        all_rounds=tuple(_round(tx, each) for each in finished),
        rematch=matches.rematch_of(tx.db, match.id) if match.is_over else None,
    )


def _standings(tx: Transaction, match: Match, race: Challenge | None) -> tuple[Standing, ...]:
    players = match_players.of_match(tx.db, match)
    banned = bans.banned_among(tx.db, match.server_id or 0, (each.id for each in players))
    players = [each for each in players if each.id not in banned]
    played = match_players.games_on(tx.db, race.puzzle_id or 0) if race else {}
    if match.phase is Phase.ROUND:
        players = [scoring.with_round(match, each, played.get(each.id)) for each in players]
    return tuple(
        Standing(
            player_id=player.id,
            name=player.name or UNKNOWN_NAME,
            rank=rank,
            points=player.points,
            seconds=seconds,
            has_left=player.presence is Presence.LEFT,
            won=player.won,
            grid=_grid(match, played[player.id]) if player.id in played else None,
        )
        for rank, player, seconds in scoring.in_rank_order(match, players)
    )


def _grid(match: Match, game: RoundGame) -> Grid:
    return Grid(
        game_id=game.id,
        status=game.status,
        marks=tuple(row.marks for row in game.rows),
        guesses=() if match.phase is Phase.ROUND else tuple(row.guess for row in game.rows),
        points=scoring.round_points(match.rules, game),
        seconds=scoring.round_seconds(match, game),
    )


def _round(tx: Transaction, race: Challenge) -> Round:
    assert race.match is not None and race.puzzle_id is not None
    is_over = race.stage is Stage.CLOSED
    origin: ListOrigin | None = None
    if race.rules.word_list is not None:
        origin = list_puzzles.origin(tx.db, race.puzzle_id)
    return Round(
        number=race.match.number,
        rules=race.rules,
        clue=origin.clue if origin else None,
        is_over=is_over,
        answers=common_answers(tx, race) if is_over else (),
    )
