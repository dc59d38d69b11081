"""Choosing the language of a new game. Discord's locale is never consulted."""

from bot.game.language import ENGLISH, Language
from bot.services.context import Actor, Transaction
from bot.storage.queries import current_games, game_channels, games, players, servers
from wordlists.languages import language


def here(tx: Transaction, actor: Actor, option: str | None = None) -> Language:
    """Take the command's option, or else the game channel's, the server's or the player's.

    A guest who has chosen none carries on in the language of the game that they last opened.
    """
    place = actor.place
    return language(
        option
        or (place.channel_id and game_channels.chosen_language(tx.db, place.channel_id))
        or (place.server_id and servers.load(tx.db, place.server_id).language)
        or players.preferences(tx.db, actor.id).language
        or (actor.person.is_guest and _of_last_game(tx, actor))
        or ENGLISH.code
    )


def _of_last_game(tx: Transaction, actor: Actor) -> str | None:
    game_id = current_games.load(tx.db, actor.id).game_id
    game = None if game_id is None else games.load(tx.db, game_id)
    return game.play.rules.language.code if game else None


def of_private_game(tx: Transaction, actor: Actor, option: str | None = None) -> Language:
    """A player who accepted the offer of their own language gets it in every server."""
    return here(tx, actor, option or accepted_since(tx, actor, 0))


def accepted_since(tx: Transaction, actor: Actor, moment: float) -> str | None:
    """Return the language whose offer the player accepted, unless that was before this moment."""
    chosen = players.preferences(tx.db, actor.id)
    accepted_at = chosen.language_accepted_at
    return chosen.language if accepted_at is not None and accepted_at >= moment else None


def of_server(tx: Transaction, server_id: int | None) -> Language:
    """The language whose daily counts in a server."""
    return language((server_id and servers.load(tx.db, server_id).language) or ENGLISH.code)
