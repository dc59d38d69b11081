"""Playing a guess."""

from bot.game.errors import NextStep, NotACode, Refusal, WrongLength
from bot.model.challenges import Challenge
from bot.model.events import MatchChanged, MatchGuessed
from bot.model.games import Author, Game, Mode, Status
from bot.services import access
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.lists import lexicons
from bot.services.play import attention, boards, daily_places, finishing, game_choice, lookup, turns
from bot.services.play.boards import Board
from bot.services.play.game_choice import GameChoice
from bot.services.revisions import revise_game, revise_race_progress
from bot.storage.queries import assignments, challenges, games, held_guesses


def guess(tx: Transaction, actor: Actor, game_id: int, text: str) -> Board:
    """Play a guess in the game that a button or form names."""
    return play_guess(tx, actor, lookup.unfinished_game(tx, actor, game_id), text)


def guess_here(tx: Transaction, actor: Actor, text: str) -> Board | GameChoice:
    """Play `/guess` in the game that it means, or hold the word and ask."""
    prompt = challenges.prompt_of(tx.db, actor.id) if actor.place.dm else None
    chosen = game_choice.choose(tx, actor, prompt)
    if isinstance(chosen, Game):
        return _play_in_chosen_game(tx, actor, chosen, text)
    if isinstance(chosen, Challenge):
        # The player said "guess", so the word does not become a secret without their consent.
        open_games = games.playable(tx.db, access.channel_of(actor), actor.id)
        chosen = game_choice.ask(tx, actor, open_games, chosen)
    return hold(tx, actor, chosen, text)


def hold(tx: Transaction, actor: Actor, choice: GameChoice, text: str) -> GameChoice:
    """Keep the text until the player answers. Chat is refused here, so it is never stored."""
    refusals = []
    for option in filter(None, (*choice.boards, choice.prompt)):
        try:
            option.rules.read(text)
        except NotACode as refusal:
            refusals.append(refusal)
        else:
            held_guesses.hold(tx.db, actor.request_id, actor.id, text)
            return choice
    if refusals:
        raise refusals[0]
    return choice


def take_held_word(tx: Transaction, actor: Actor, request_id: int) -> str:
    text = held_guesses.release(tx.db, request_id, actor.id)
    if text is None:
        if held_guesses.is_waiting(tx.db, request_id):
            raise NotAllowed("That question is for the player who typed the word.")
        raise Refusal("That word is no longer waiting. Send it again.")
    return text


def guess_held(tx: Transaction, actor: Actor, game_id: int, request_id: int) -> Board:
    text = take_held_word(tx, actor, request_id)
    game = lookup.unfinished_game(tx, actor, game_id)
    attention.pick(tx, actor, game)
    return play_move(tx, actor, game, text)


def play_guess(tx: Transaction, actor: Actor, game: Game, text: str) -> Board:
    """Play a guess from a command, form or DM, which chooses its game even if it is refused."""
    attention.choose(tx, actor, game)
    return play_move(tx, actor, game, text)


def play_move(tx: Transaction, actor: Actor, game: Game, text: str) -> Board:
    access.check_not_banned(tx, _host_server_id(tx, game), actor.id)
    lookup.check_round_has_time(tx, game)
    rules = game.play.rules
    play = game.play.guess(text, lexicons.of_rules(tx, rules), lexicons.own_words(tx, rules))
    turns.check_turn(tx, actor, game)
    author = Author(actor.id, actor.person.nickname, tx.now)
    game = game._replace(play=play, authors=(*game.authors, author))
    games.add_last_guess(tx.db, game)
    revise_game(tx, game)
    if game.match_id is not None:
        # With several boards, a row can score without ending the game.
        may_score = play.over or rules.boards > 1
        tx.record(
            MatchChanged(game.match_id) if may_score else MatchGuessed(game.match_id, game.id)
        )
    elif game.mode is Mode.RACE and not play.over:
        revise_race_progress(tx, game.puzzle_id)
    daily_places.note(tx, actor, game)
    if play.over:
        game = finishing.finish(tx, game, Status.WON if play.won else Status.LOST)
    return boards.view(tx, actor.id, game)


def _host_server_id(tx: Transaction, game: Game) -> int | None:
    """The server whose game this is. A race belongs to its server even when played from a DM."""
    if game.assignment_id is not None:
        assignment = assignments.load(tx.db, game.assignment_id)
        return assignment.server_id if assignment else None
    if game.mode not in (Mode.CHALLENGE, Mode.RACE):
        return game.server_id if game.mode is Mode.SHARED else None
    challenge = challenges.by_puzzle(tx.db, game.puzzle_id)
    return challenge.server_id if challenge else None


def _play_in_chosen_game(tx: Transaction, actor: Actor, game: Game, text: str) -> Board:
    """A word of the wrong length may be meant for the channel, so say how to get it there."""
    try:
        return play_guess(tx, actor, game, text)
    except WrongLength as refusal:
        if game.mode.private and games.open_in(tx.db, access.channel_of(actor)):
            raise WrongLength(
                "{problem} Your current game is a private one.",
                next_step=NextStep.GUESS_ON_SHARED_BOARD,
                problem=refusal.message,
            ) from None
        raise
