"""Loading a game by its id, for a player who is allowed to see it."""

from contextlib import suppress

from bot.game.errors import GameOver, NextStep, Refusal
from bot.model.games import Game, Mode, Status
from bot.services import access
from bot.services.context import Actor, Transaction
from bot.services.errors import NoGame, NotAllowed
from bot.services.play import attention, boards, lookup
from bot.services.play.boards import Board
from bot.storage.queries import challenges, games


def accessible_game(tx: Transaction, actor: Actor, game_id: int) -> Game:
    """Load a game, refusing it unless it is this channel's shared game or this player's own."""
    game = games.load(tx.db, game_id)
    if game is None:
        raise NoGame("That game is no longer stored.", next_step=NextStep.START_ANOTHER)
    if game.mode is Mode.SHARED:
        if game.channel_id != access.channel_of(actor):
            raise NotAllowed("That game belongs to another channel.")
        access.check_not_banned(tx, game.server_id, actor.id)
    elif game.player_id != actor.id:
        raise NotAllowed("That is someone else's game.")
    return game


def unfinished_game(tx: Transaction, actor: Actor, game_id: int) -> Game:
    game = accessible_game(tx, actor, game_id)
    if not game.open:
        raise _game_over_error(game)
    if game.expires_at is not None and tx.now >= game.expires_at:
        raise GameOver("That game is over: its time ran out.")
    check_round_has_time(tx, game)
    return game


def check_round_has_time(tx: Transaction, game: Game) -> None:
    """A move in a match is too late from the deadline on, even if the round is not closed yet."""
    race = challenges.by_puzzle(tx.db, game.puzzle_id) if game.match_id else None
    if race is not None and tx.now >= race.closes_at:
        raise GameOver("That round is over: its time ran out.")


def use_game(tx: Transaction, actor: Actor, game_id: int) -> None:
    """Note a button or command that concerns a game, but changes nothing in it."""
    with suppress(Refusal):
        attention.use(tx, actor, unfinished_game(tx, actor, game_id))


def pick_game(tx: Transaction, actor: Actor, game_id: int) -> None:
    """Note the player's answer to the question of which game they mean."""
    with suppress(Refusal):
        attention.pick(tx, actor, unfinished_game(tx, actor, game_id))


def open_board(tx: Transaction, actor: Actor, game_id: int) -> Board:
    return boards.open_for(tx, actor, accessible_game(tx, actor, game_id))


def reopen_board(tx: Transaction, actor: Actor, game_id: int) -> Board:
    """A phone reloads a forgotten tab by itself, so this must not decide where a word goes."""
    return boards.open_for(tx, actor, accessible_game(tx, actor, game_id), chooses=False)


def view_board(tx: Transaction, actor: Actor, game_id: int) -> Board:
    return boards.view(tx, actor.id, accessible_game(tx, actor, game_id))


def _game_over_error(game: Game) -> GameOver:
    if game.mode is Mode.HOMEWORK and game.status is Status.EXPIRED:
        return GameOver("That homework has closed.")
    if game.mode is Mode.HOMEWORK:
        return GameOver("You have finished that word of your homework.")
    if game.match_id is not None and game.status is Status.VOID:
        return GameOver("That round of the match is over.")
    if game.match_id is not None:
        return GameOver("You have finished that round of the match.")
    if game.in_game_channel:
        return GameOver("That round is over. A new one starts by itself after each round.")
    if game.mode is Mode.SHARED and game.play.won:
        if game.play.rules.uses_words:
            return GameOver(
                "That game is over: the word was already found.", next_step=NextStep.START_ANOTHER
            )
        return GameOver(
            "That game is over: the code was already found.", next_step=NextStep.START_ANOTHER
        )
    if game.status is Status.VOID and game.mode is Mode.CHALLENGE:
        return GameOver("That game was ended by a moderator, so it is not scored.")
    if game.status is Status.VOID:
        return GameOver("That race has closed, so your game is over.")
    if game.status is Status.EXPIRED:
        return GameOver("That game is over: its time ran out.")
    return GameOver("That game is over.", next_step=NextStep.START_ANOTHER)


def finished_game(tx: Transaction, actor: Actor, game_id: int | None) -> Game:
    """Load the finished game with this id, or the player's last one if there is no id."""
    if game_id is None:
        game = games.last_finished(tx.db, actor.id)
        if game is None:
            raise NoGame("You haven't finished a game yet.", next_step=NextStep.START_GAME)
        return game
    game = lookup.accessible_game(tx, actor, game_id)
    if game.open:
        raise Refusal("That game isn't finished yet.")
    return game
