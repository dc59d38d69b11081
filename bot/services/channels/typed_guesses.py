"""Ordinary messages in a server. Everyone has seen such a word, so it goes to the shared game.

The exception is a word that is typed under the player's own board, which is held for a question.
"""

from bot.game import phrases
from bot.game.errors import NextStep
from bot.game.rules import Rules
from bot.model.games import Game
from bot.services import access
from bot.services.context import Actor, Transaction
from bot.services.errors import NoGame
from bot.services.lists import lexicons
from bot.services.play import attention, game_choice, guessing
from bot.services.play.boards import Board
from bot.services.play.game_choice import GameChoice
from bot.storage.queries import game_channels, games


def is_guess(tx: Transaction, actor: Actor, text: str, *, to_bot: bool) -> bool:
    """Whether a message is a guess. This only reads, so chat costs no write.

    One word that is addressed to the bot is a guess in any channel. Between two rounds of a game
    channel nothing is, and neither is anything from a banned player.
    """
    channel_id = access.channel_of(actor)
    if access.is_banned(tx, actor.place.server_id, actor.id):
        return False
    is_game_channel = game_channels.rules_of(tx.db, channel_id) is not None
    shared = games.open_in(tx.db, channel_id)
    possible = [*filter(None, [shared]), *game_choice.private_games_used_here(tx, actor)]
    if to_bot and len(text.split()) == 1:
        return bool(possible) or not is_game_channel
    if to_bot and any(_is_divided_like(game.play.rules, text) for game in possible):
        return True
    return (to_bot or is_game_channel) and any(fits(tx, game, text) for game in possible)


def is_in_open_round(tx: Transaction, actor: Actor, typed_at: float) -> bool:
    """Whether a word that is now being corrected was first typed during the open game."""
    game = games.open_in(tx.db, access.channel_of(actor))
    return game is not None and game.started_at <= typed_at


def guess(tx: Transaction, actor: Actor, text: str) -> Board | GameChoice | None:
    """Returns None if the round ended while the word was on its way."""
    channel_id = access.channel_of(actor)
    if game_choice.private_games_used_here(tx, actor):
        open_games = games.playable(tx.db, channel_id, actor.id)
        return guessing.hold(tx, actor, game_choice.ask(tx, actor, open_games, None), text)
    if game := games.open_in(tx.db, channel_id):
        attention.use(tx, actor, game)
        return guessing.play_move(tx, actor, game, text)
    if game_channels.rules_of(tx.db, channel_id) is None:
        raise NoGame("No shared game is open in this channel.", next_step=NextStep.START_GAME)
    return None


def fits(tx: Transaction, game: Game, text: str) -> bool:
    """Whether a message that is not addressed to the bot is a guess in this game."""
    rules = game.play.rules
    return rules.is_bare_guess(text, lexicons.of_rules(tx, rules)) or _is_listed(tx, rules, text)


def _is_listed(tx: Transaction, rules: Rules, text: str) -> bool:
    """Several words are chat, as `good game` is, unless the list has them as a phrase."""
    language = rules.language
    typed = "".join(phrases.words_of(text, language))
    words = lexicons.own_words(tx, rules)
    codes = {e for e in language.readings(typed) if len(e) == rules.length and e in words}
    return bool(codes) and any(
        entry.letters in codes and phrases.shape_of(entry.spelling, language)
        for entry in lexicons.own_entries(tx, rules)
    )


def _is_divided_like(rules: Rules, text: str) -> bool:
    typed = [len(word) for word in phrases.words_of(text, rules.language)]
    return bool(rules.shape) and typed == phrases.word_lengths(rules.shape)
