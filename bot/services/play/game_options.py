"""Turning a command's options into rules, with the defaults that apply where it was run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.game.errors import BadOption
from bot.game.family import FAMILY, make_rules
from bot.game.rules import ListChoice, Rules
from bot.services.context import Actor, Transaction
from bot.services.lists import languages, own_lists
from bot.storage.queries import servers


@dataclass(frozen=True)
class GameOptions:
    """An option that is None takes its default."""

    variant: str = Rules.name
    length: int | None = None
    limit: int | None = None
    hard: bool | None = None
    language: str | None = None
    list_name: str | None = None
    custom: bool = False
    extra: Mapping[str, Any] = field(default_factory=dict)
    """The options that only some variants have, such as `colours`."""


def rules_here(tx: Transaction, actor: Actor, options: GameOptions) -> Rules:
    """For Word Code itself, the server's default game fills in the missing options."""
    chosen = {"length": options.length, "limit": options.limit, "hard": options.hard}
    words = _choice_of_words(tx, actor, options)
    if options.variant == Rules.name and actor.place.server_id is not None:
        server = servers.load(tx.db, actor.place.server_id)
        # The server's default length may be one that only English has words of.
        usual = server.length if server.length in Rules(**words).allowed_lengths else None
        chosen |= {"length": options.length or usual, "limit": options.limit or server.guess_limit}
    return make_rules(options.variant, **chosen, **words, **options.extra)


def _choice_of_words(tx: Transaction, actor: Actor, options: GameOptions) -> dict[str, Any]:
    words: dict[str, Any] = {"custom": options.custom}
    code = options.language
    if options.list_name is not None:
        stored = own_lists.find(tx, actor, options.list_name)
        if code not in (None, stored.language):
            raise BadOption("A list has a language of its own, so leave out `language`.")
        assert stored.version_id is not None
        words["word_list"] = ListChoice(stored.id, stored.version_id, options.length is None)
        code = stored.language
    if code or FAMILY[options.variant].uses_words:
        words["language"] = languages.here(tx, actor, code)
    return words
