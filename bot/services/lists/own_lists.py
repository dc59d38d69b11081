"""Adding, finding, showing and removing a server's own word lists."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game.errors import BadOption, NextStep
from bot.game.language import Language
from bot.game.list_entry import ListEntry
from bot.game.messages import Plural
from bot.game.own_list import ReadList
from bot.game.rules import Lexicon
from bot.game.word_filter import WordFilter
from bot.model.events import (
    ListChanged,
)
from bot.model.lists import StoredList
from bot.services.access import managed_server_id
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed, TooMany
from bot.services.lists import languages, lexicons
from bot.storage.queries import game_channels, list_previews, servers, word_filters, word_lists

MAX_LISTS = 25
MAX_NAME = 40


@dataclass(frozen=True)
class Draft:
    """What is needed to read a new list. That is slow, so it happens outside any transaction."""

    name: str
    language: Language
    lexicon: Lexicon
    word_filter: WordFilter
    replaces: bool
    """Whether the server already has a list with this name."""


@dataclass(frozen=True)
class Contents:
    stored: StoredList
    entries: Sequence[ListEntry]
    former_channels: tuple[int, ...] = ()
    """The game channels that played this list until it was removed."""


def prepare(tx: Transaction, actor: Actor, name: str, code: str | None) -> Draft:
    """With no `code`, a new version keeps its list's language, and a new list takes the usual."""
    server_id, name = managed_server_id(actor), " ".join(name.split())
    _check_name(name)
    earlier = _named(tx, server_id, name)
    if earlier is None and len(word_lists.of_server(tx.db, server_id)) >= MAX_LISTS:
        raise TooMany(
            Plural(
                "A server can have {count} list.", "A server can have {count} lists.", MAX_LISTS
            ),
            next_step=NextStep.REMOVE_LIST,
        )
    language = languages.here(tx, actor, code or (earlier.language if earlier else None))
    word_filter = word_filters.of_server(tx.db, server_id)
    name = earlier.name if earlier else name
    lexicon = lexicons.of_language(tx, language)
    return Draft(name, language, lexicon, word_filter, replaces=earlier is not None)


def add(tx: Transaction, actor: Actor, draft: Draft, words: ReadList) -> bool:
    """Store the words. Returns True if they replace an earlier version."""
    prepare(tx, actor, draft.name, draft.language.code)
    if not words.entries:
        raise BadOption("I found no word that I could take, so nothing was changed.")
    server_id = managed_server_id(actor)
    servers.lock(tx.db, server_id)
    earlier = _named(tx, server_id, draft.name, with_removed=True)
    list_id = earlier.id if earlier else word_lists.create(tx.db, server_id, draft.name)
    word_lists.add_version(tx.db, list_id, draft.language.code, words.entries)
    tx.record(ListChanged(list_id))
    return earlier is not None and earlier.version_id is not None


def find(tx: Transaction, actor: Actor, name: str, *, with_removed: bool = False) -> StoredList:
    if (server_id := actor.place.server_id) is None:
        raise NotAllowed("Lists belong to servers, and can be played only there.")
    if found := _named(tx, server_id, name, with_removed=with_removed):
        return found
    waiting = list_previews.of_player(tx.db, actor.id)
    if _key(name) in (_key(each.name) for each in waiting if each.server_id == server_id):
        raise BadOption("That list is not saved yet. Press `Save` on its preview first.")
    raise BadOption("This server has no list with that name. Pick one of those offered.")


def complete(
    tx: Transaction, server_id: int, text: str, *, with_removed: bool = False
) -> list[str]:
    """Return at most as many names as a server can have lists. Removed lists come last."""
    lists = word_lists.of_server(tx.db, server_id, with_removed=with_removed)
    ordered = sorted(lists, key=lambda each: (each.version_id is None, _key(each.name)))
    return [each.name for each in ordered if _key(text) in _key(each.name)][:MAX_LISTS]


def contents(tx: Transaction, actor: Actor, name: str) -> Contents:
    stored = find(tx, actor, name)
    assert stored.version_id is not None
    return Contents(stored, word_lists.entries_of(tx.db, stored.version_id))


def remove(tx: Transaction, actor: Actor, name: str) -> Contents:
    """Open games keep their words. The list's game channels go back to the bot's own words."""
    removed = contents(tx, actor, name)
    stored, former = removed.stored, []
    word_lists.remove(tx.db, stored.id)
    for channel_id, rules in game_channels.of_server(tx.db, stored.server_id).items():
        if rules.word_list is not None and rules.word_list.id == stored.id:
            game_channels.save(
                tx.db, stored.server_id, channel_id, replace(rules, word_list=None), None
            )
            former.append(channel_id)
    return replace(removed, former_channels=tuple(former))


def _check_name(name: str) -> None:
    if len(name) > MAX_NAME:
        raise BadOption(
            Plural(
                "A list's name can have {count} character, and that one has {found}.",
                "A list's name can have {count} characters, and that one has {found}.",
                MAX_NAME,
                found=len(name),
            )
        )
    if not any(map(str.isalnum, name)):
        raise BadOption("A list's name needs a letter or a digit.")
    # Some emoji are made of several, with a joiner between them.
    if not name.replace("\N{ZERO WIDTH JOINER}", "").isprintable():
        raise BadOption("That name has an invisible character. Type it instead of pasting it.")


def _named(
    tx: Transaction, server_id: int, name: str, *, with_removed: bool = False
) -> StoredList | None:
    lists = word_lists.of_server(tx.db, server_id, with_removed=with_removed)
    return next((each for each in lists if _key(each.name) == _key(name)), None)


def _key(name: str) -> str:
    return " ".join(name.casefold().split())
