"""Playing a guess."""

from bot.game.days import MINUTE
from bot.game.errors import NotACode, Refusal
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.play import boards, endings, game_choice, lookup
from bot.services.play.boards import Board
from bot.services.play.game_choice import GameChoice
from bot.storage.queries import daily_servers, focus, games, held_guesses, servers
from bot.storage.queries.games import Author, Game, Mode, Status

IDLE_AFTER = 10 * MINUTE


def guess(tx: Transaction, actor: Actor, game_id: int, text: str) -> Board:
    game = lookup.unfinished_game(tx, actor, game_id)
    focus.set_focus(tx.db, actor.place.channel_id, actor.id, game.id)
    return _play_guess(tx, actor, game, text)


def guess_here(tx: Transaction, actor: Actor, text: str) -> Board | GameChoice:
    if game := games.in_focus(tx.db, actor.place.channel_id, actor.id):
        return _play_guess(tx, actor, game, text)
    candidates = game_choice.candidate_games(tx, actor)
    if not any(game.mode is Mode.SHARED for game in candidates):
        game_choice.refuse_if_shared_game_just_ended(tx, actor)
    if len(candidates) == 1:
        return guess(tx, actor, candidates[0].id, text)
    choice = game_choice.choice_between(tx, actor, candidates)
    try:
        candidates[0].play.rules.read(text)
    except NotACode:
        candidates[1].play.rules.read(text)  # Chat is refused here, and so is never stored.
    held_guesses.hold(tx.db, actor.event_id, actor.id, text)
    return choice


def guess_held(tx: Transaction, actor: Actor, game_id: int, event_id: int) -> Board:
    text = held_guesses.release(tx.db, event_id, actor.id)
    if text is None:
        raise Refusal("That guess is no longer waiting. Send it again.")
    return guess(tx, actor, game_id, text)


def _play_guess(tx: Transaction, actor: Actor, game: Game, text: str) -> Board:
    _check_turn(tx, actor, game)
    play = game.play.guess(text, tx.lexicon)
    author = Author(actor.id, actor.person.nickname, tx.now)
    game = game._replace(play=play, authors=(*game.authors, author))
    games.add_last_guess(tx.db, game)
    if game.mode is Mode.DAILY and actor.place.server_id is not None:
        daily_servers.add(tx.db, game.id, actor.place.server_id)
    if play.over:
        game = endings.finish(tx, game, Status.WON if play.won else Status.LOST)
    return boards.view(tx, actor.id, game)


def _check_turn(tx: Transaction, actor: Actor, game: Game) -> None:
    """Enforce the server's limit on guesses in a row. It lifts after ten minutes with no guess."""
    if game.mode is not Mode.SHARED or game.server_id is None:
        return
    if not game.authors or game.authors[-1].id != actor.id or tx.now >= game.moved_at + IDLE_AFTER:
        return
    most = servers.in_a_row(tx.db, game.server_id)
    if most and [author.id for author in game.authors[-most:]] == [actor.id] * most:
        raise NotAllowed(
            f"Let someone else guess: this server allows {most} in a row. "
            f"If nobody does, you can go again <t:{game.moved_at + IDLE_AFTER:.0f}:R>."
        )
