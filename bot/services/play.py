"""Starting a place's game, finding the game that a player means, guessing and giving up."""

from dataclasses import dataclass

from bot.game import draw
from bot.game.days import MINUTE
from bot.game.errors import GameOver, NotACode, Refusal
from bot.game.family import make_rules
from bot.game.rules import Rules
from bot.services import boards, endings
from bot.services.boards import Board
from bot.services.context import Actor, Tx
from bot.storage import events, games, puzzles, servers, whereabouts
from bot.storage.games import Author, Game, Mode, Status

IDLE = 10 * MINUTE
UNREPEATED = 200
JUST_NOW = 15
"""Seconds after a shared game's end in which a guess is taken to have been meant for it."""


class NoGame(Refusal):
    pass


class NotAllowed(Refusal):
    pass


@dataclass(frozen=True)
class Started:
    board: Board
    new: bool


@dataclass(frozen=True)
class Choice:
    """Two games could be meant, and the player must say which."""

    boards: tuple[Board, ...]


def start_standard(
    tx: Tx, actor: Actor, length: int | None, limit: int | None, hard: bool
) -> Started:
    """Word Code's own rules, with the server's defaults for what was left out."""
    if actor.place.server_id is not None:
        server = servers.load(tx.db, actor.place.server_id)
        length, limit = length or server.length, limit or server.limit
    return start(tx, actor, make_rules(Rules.name, length=length, limit=limit, hard=hard))


def start(tx: Tx, actor: Actor, rules: Rules) -> Started:
    place = actor.place
    if not place.dm and place.server_id is None:
        raise NotAllowed("Shared games need a server that has added me. Try `/race` here.")
    if game := games.open_in(tx.db, place.channel_id):
        return Started(boards.opened(tx, actor, game), new=False)
    mode = Mode.SOLO if place.dm else Mode.SHARED
    puzzle_id = draw_puzzle(tx, place.channel_id, rules)
    game = games.create(
        tx.db, puzzle_id, mode, rules.hard, actor.id, place.channel_id, tx.now, None
    )
    return Started(boards.opened(tx, actor, game), new=True)


def start_again(tx: Tx, actor: Actor, game_id: int) -> Started:
    return start(tx, actor, visible(tx, actor, game_id).play.rules)


def draw_puzzle(tx: Tx, channel_id: int, rules: Rules) -> int:
    pool = rules.secrets(tx.lexicon)
    count = min(UNREPEATED, len(pool) // 2)
    recent = puzzles.recent_secrets(tx.db, channel_id, rules.length, count)
    return puzzles.create(tx.db, rules, draw.fresh(pool, recent, tx.choose), channel_id=channel_id)


def visible(tx: Tx, actor: Actor, game_id: int) -> Game:
    """The game behind a button, if it is this channel's or this player's."""
    game = games.load(tx.db, game_id)
    if game is None:
        raise NoGame("That game is no longer stored. Start another with `/play`.")
    if game.mode is Mode.SHARED:
        if game.channel_id != actor.place.channel_id:
            raise NotAllowed("That game belongs to another channel.")
    elif game.player_id != actor.id:
        raise NotAllowed("That is someone else's game.")
    return game


def unfinished(tx: Tx, actor: Actor, game_id: int) -> Game:
    game = visible(tx, actor, game_id)
    if not game.open:
        raise _over(game)
    return game


def find(tx: Tx, actor: Actor) -> int | Choice:
    """The id of the unfinished game that a command with no button means."""
    if game := games.in_focus(tx.db, actor.place.channel_id, actor.id):
        return game.id
    candidates = _candidates(tx, actor)
    return candidates[0].id if len(candidates) == 1 else _choice(tx, actor, candidates)


def show(tx: Tx, actor: Actor, game_id: int) -> Board:
    return boards.opened(tx, actor, visible(tx, actor, game_id))


def look(tx: Tx, actor: Actor, game_id: int) -> Board:
    return boards.view(tx, actor.id, visible(tx, actor, game_id))


def guess(tx: Tx, actor: Actor, game_id: int, text: str) -> Board:
    game = unfinished(tx, actor, game_id)
    whereabouts.focus(tx.db, actor.place.channel_id, actor.id, game.id)
    return _move(tx, actor, game, text)


def guess_here(tx: Tx, actor: Actor, text: str) -> Board | Choice:
    if game := games.in_focus(tx.db, actor.place.channel_id, actor.id):
        return _move(tx, actor, game, text)
    candidates = _candidates(tx, actor)
    if not any(game.mode is Mode.SHARED for game in candidates):
        _refuse_if_pipped(tx, actor)
    if len(candidates) == 1:
        return guess(tx, actor, candidates[0].id, text)
    choice = _choice(tx, actor, candidates)
    try:
        candidates[0].play.rules.read(text)
    except NotACode:
        candidates[1].play.rules.read(text)  # Chat is refused here, and so is never stored.
    events.hold(tx.db, actor.event_id, actor.id, text)
    return choice


def guess_held(tx: Tx, actor: Actor, game_id: int, event_id: int) -> Board:
    text = events.release(tx.db, event_id, actor.id)
    if text is None:
        raise Refusal("That guess is no longer waiting. Send it again.")
    return guess(tx, actor, game_id, text)


def may_give_up(tx: Tx, actor: Actor, game_id: int) -> Board:
    return boards.view(tx, actor.id, _surrenderable(tx, actor, game_id))


def give_up(tx: Tx, actor: Actor, game_id: int) -> Board:
    game = endings.finish(tx, _surrenderable(tx, actor, game_id), Status.GIVEN_UP)
    return boards.view(tx, actor.id, game)


def _move(tx: Tx, actor: Actor, game: Game, text: str) -> Board:
    _check_turn(tx, actor, game)
    play = game.play.guess(text, tx.lexicon)
    author = Author(actor.id, actor.person.nickname, tx.now)
    game = game._replace(play=play, authors=(*game.authors, author))
    games.add_last_guess(tx.db, game)
    if game.mode is Mode.DAILY and actor.place.server_id is not None:
        whereabouts.add_venue(tx.db, game.id, actor.place.server_id)
    if play.over:
        game = endings.finish(tx, game, Status.WON if play.won else Status.LOST)
    return boards.view(tx, actor.id, game)


def _check_turn(tx: Tx, actor: Actor, game: Game) -> None:
    """Hold a player to the server's limit on guesses in a row, unless nobody else comes."""
    if game.mode is not Mode.SHARED or game.server_id is None:
        return
    if not game.authors or game.authors[-1].id != actor.id or tx.now >= game.moved_at + IDLE:
        return
    most = servers.in_a_row(tx.db, game.server_id)
    if most and [author.id for author in game.authors[-most:]] == [actor.id] * most:
        raise NotAllowed(
            f"Let someone else guess: this server allows {most} in a row. "
            f"If nobody does, you can go again <t:{game.moved_at + IDLE:.0f}:R>."
        )


def _surrenderable(tx: Tx, actor: Actor, game_id: int) -> Game:
    game = unfinished(tx, actor, game_id)
    if game.player_id != actor.id and not actor.moderator and tx.now < game.moved_at + IDLE:
        raise NotAllowed(
            "Only its starter, or someone with Manage Messages, can give up this game now. "
            "Anyone can after ten minutes with no guess."
        )
    return game


def _refuse_if_pipped(tx: Tx, actor: Actor) -> None:
    """Keep a guess that lost the race to a shared game's end from landing in a private game."""
    game = games.last_shared_in(tx.db, actor.place.channel_id)
    if game is None or game.ended_at is None or tx.now > game.ended_at + JUST_NOW:
        return
    mine = bool(game.authors) and game.authors[-1].id == actor.id
    if game.play.over and not mine:
        raise _over(game)


def _candidates(tx: Tx, actor: Actor) -> list[Game]:
    """What a player with no game in focus here could mean: none, one or two games."""
    found = games.open_in(tx.db, actor.place.channel_id), games.latest_private(tx.db, actor.id)
    return [game for game in found if game is not None]


def _choice(tx: Tx, actor: Actor, candidates: list[Game]) -> Choice:
    if not candidates:
        raise NoGame("No game is open here. Start one with `/play`, or try today's `/daily`.")
    return Choice(tuple(boards.view(tx, actor.id, game) for game in candidates))


def _over(game: Game) -> GameOver:
    if game.mode is Mode.SHARED and game.play.won:
        noun = game.play.rules.noun
        return GameOver(f"That game is over: the {noun} was already found. `/play` starts another.")
    if game.status in (Status.EXPIRED, Status.VOID):
        return GameOver("That game is over: its time ran out.")
    return GameOver("That game is over. `/play` starts another.")
