"""The words that a server has blocked from its games and clues."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.game.errors import NextStep
from bot.game.language import Language
from bot.game.messages import Plural
from bot.game.word_filter import read_words
from bot.services.access import managed_server_id
from bot.services.channels import redrawing
from bot.services.context import Actor, Transaction
from bot.services.errors import TooMany
from bot.services.lists import languages
from bot.storage.queries import word_filters

MAX_BLOCKED = 1000


@dataclass(frozen=True)
class BlockChange:
    changed: int
    unchanged: int
    """How many of the given words were already as the manager wanted them."""
    total: int


def blocked(tx: Transaction, actor: Actor) -> frozenset[str]:
    return word_filters.of_server(tx.db, managed_server_id(actor)).blocked


def block(tx: Transaction, actor: Actor, text: str) -> BlockChange:
    before, words = blocked(tx, actor), read_words(text, _language(tx, actor))
    after = before | words
    if len(after) > MAX_BLOCKED:
        raise TooMany(
            Plural(
                "A server can block {count} word, and this would make {found}. Nothing was "
                "changed.",
                "A server can block {count} words, and this would make {found}. Nothing was "
                "changed.",
                MAX_BLOCKED,
                found=len(after),
            ),
            next_step=NextStep.UNBLOCK_WORDS,
        )
    _save(tx, managed_server_id(actor), after)
    return BlockChange(len(words - before), len(words & before), len(after))


def unblock(tx: Transaction, actor: Actor, text: str) -> BlockChange:
    """A word is unblocked with or without the accents that the server's language ignores."""
    language, before = _language(tx, actor), blocked(tx, actor)
    words = set(map(language.fold, read_words(text, language)))
    after = {word for word in before if language.fold(word) not in words}
    _save(tx, managed_server_id(actor), after)
    unknown = words - set(map(language.fold, before))
    return BlockChange(len(before) - len(after), len(unknown), len(after))


def _save(tx: Transaction, server_id: int, words: Iterable[str]) -> None:
    word_filters.save_blocked(tx.db, server_id, words)
    redrawing.apply_settings(tx, server_id)


def _language(tx: Transaction, actor: Actor) -> Language:
    return languages.of_server(tx, managed_server_id(actor))
