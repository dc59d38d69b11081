"""Turning a command's options into rules, with the defaults that apply where it was run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.game.family import FAMILY, make_rules
from bot.game.rules import Rules
from bot.services.context import Actor, Transaction
from bot.services.words import languages
from bot.storage.queries import servers


@dataclass(frozen=True)
class GameOptions:
    """An option that is None takes its default."""

    variant: str = Rules.name
    length: int | None = None
    limit: int | None = None
    hard: bool | None = None
    language: str | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)
    """The options that only some variants have, such as `colours`."""


def rules_here(tx: Transaction, actor: Actor, options: GameOptions) -> Rules:
    """For Word Code itself, the server's default game fills in the missing options."""
    length, limit, language = options.length, options.limit, None
    if options.variant == Rules.name and actor.place.server_id is not None:
        server = servers.load(tx.db, actor.place.server_id)
        length, limit = length or server.length, limit or server.limit
    if options.language or FAMILY[options.variant].uses_words:
        language = languages.here(tx, actor, options.language)
    chosen = {"length": length, "limit": limit, "hard": options.hard, "language": language}
    return make_rules(options.variant, **chosen, **options.extra)
