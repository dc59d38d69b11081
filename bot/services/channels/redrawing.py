"""Bringing waiting rounds up to date after a change to a server's filter, language or lists."""

from bot.game.own_list import ReadList
from bot.model.events import ChannelChanged
from bot.services.access import managed_server_id
from bot.services.channels import rounds
from bot.services.context import Actor, Transaction
from bot.services.lists import own_lists, previews
from bot.services.play import drawing
from bot.storage.queries import game_channels, games, list_puzzles, word_filters
from wordlists.languages import language


def apply_settings(tx: Transaction, server_id: int) -> None:
    """A round with a guess keeps its words, but stops showing a clue that is now refused."""
    _redraw_unplayed_rounds(tx, server_id)
    word_filter = word_filters.of_server(tx.db, server_id)
    for puzzle_id, code, clue in list_puzzles.clues_in_play(tx.db, server_id):
        if drawing.clue_is_refused(tx, word_filter, clue, language(code)):
            list_puzzles.remove_clue(tx.db, puzzle_id)


def save_list(tx: Transaction, actor: Actor, pending: previews.Pending, words: ReadList) -> bool:
    previews.close(tx, actor, pending.preview.id)
    replaced = own_lists.add(tx, actor, pending.draft, words)
    _redraw_unplayed_rounds(tx, managed_server_id(actor))
    return replaced


def remove_list(tx: Transaction, actor: Actor, name: str) -> own_lists.Contents:
    removed = own_lists.remove(tx, actor, name)
    _redraw_unplayed_rounds(tx, removed.stored.server_id)
    return removed


def _redraw_unplayed_rounds(tx: Transaction, server_id: int) -> None:
    for channel_id, rules in game_channels.of_server(tx.db, server_id).items():
        game = games.open_in(tx.db, channel_id)
        if game and not game.play.rows and drawing.is_outdated(tx, server_id, game.play, rules):
            rounds.drop(tx, game.id)
            try:
                rounds.start_next(tx, channel_id)
            except drawing.NoSecretsLeft:
                # The change stands, and the channel is told why it has no round.
                tx.record(ChannelChanged(channel_id))
