"""The settings of a server, and resetting its leaderboards."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bot.game.errors import BadOption
from bot.game.language import ENGLISH
from bot.game.messages import Plural
from bot.game.rules import Rules
from bot.model.events import (
    ServerChanged,
)
from bot.model.servers import Server
from bot.services import access
from bot.services.access import managed_server_id
from bot.services.accounts import zones
from bot.services.channels import redrawing
from bot.services.context import Actor, Transaction
from bot.services.daily import cards, recap_channels, recaps
from bot.services.daily.recap_channels import RecapChannels
from bot.services.revisions import revise_daily_cards
from bot.storage.queries import champions, credits, game_channels, servers
from wordlists.languages import language

MAX_RESULT_CHANNELS = 25
ANY_LANGUAGE = "any"


@dataclass(frozen=True)
class Changes:
    values: Mapping[str, Any] = field(default_factory=dict)
    """New values for the fields of `Server`, by name. None leaves a field as it is.

    A zone is given as it was typed, and a language may be `ANY_LANGUAGE`.
    """
    stop_recap: bool = False
    stop_champion_role: bool = False
    read_channel_id: int | None = None
    unread_channel_id: int | None = None


@dataclass(frozen=True)
class ServerSettings:
    server: Server
    result_channels: tuple[int, ...]
    now: float
    game_channels: dict[int, Rules]
    recap_channels: RecapChannels


@dataclass(frozen=True)
class ReplySettings:
    language: str | None
    game_channels: dict[int, Rules]
    public_channels: tuple[int, ...] | None
    """The only channels where the bot may speak in public, or None if it may anywhere."""


def for_replies(tx: Transaction, server_id: int) -> ReplySettings:
    return ReplySettings(
        servers.load(tx.db, server_id).language,
        game_channels.of_server(tx.db, server_id),
        access.public_channels(tx, server_id),
    )


def settings(tx: Transaction, actor: Actor) -> ServerSettings:
    server_id = managed_server_id(actor)
    return ServerSettings(
        servers.load(tx.db, server_id),
        servers.result_channels(tx.db, server_id),
        tx.now,
        game_channels.of_server(tx.db, server_id),
        recap_channels.of_server(tx, servers.load(tx.db, server_id)),
    )


def configure(tx: Transaction, actor: Actor, changes: Changes) -> ServerSettings:
    given = {name: value for name, value in changes.values.items() if value is not None}
    if changes.stop_recap and "recap_channel_id" in given:
        raise BadOption("Give either `recap_channel` or `stop_recap`, but not both.")
    if changes.stop_champion_role and "champion_role_id" in given:
        raise BadOption("Give either `champion_role` or `stop_champion_role`, but not both.")
    old = servers.load(tx.db, managed_server_id(actor))
    new = replace(old, **given)
    if "zone" in given:
        new = replace(new, zone=zones.read_zone(new.zone))
    if changes.stop_recap:
        new = replace(new, recap_channel_id=None, recap_stopped=True)
    if "recap_channel_id" in given:
        new = replace(new, recap_stopped=False)
    if new.language == ANY_LANGUAGE:
        new = replace(new, language=None)
    if "length" in given and new.length and default_length(new) != new.length:
        raise BadOption(
            Plural(
                "I have no words of {count} letter in {language}. Choose another length.",
                "I have no words of {count} letters in {language}. Choose another length.",
                new.length,
                language=language(new.language or ENGLISH.code),
            )
        )
    if changes.stop_champion_role:
        new = replace(new, champion_role_id=None)
    new = _without_backlog(tx, old, new)
    servers.save(tx.db, new)
    if new.recap_channel_id not in (None, old.recap_channel_id):
        cards.follow_channel(tx, new)
    if new.champion_role_id != old.champion_role_id:
        champions.replace(tx.db, new.id, new.champion_role_id, champions.current(tx.db, new.id))
    for channel_id, reads in ((changes.read_channel_id, True), (changes.unread_channel_id, False)):
        if channel_id is not None:
            servers.set_result_channel(tx.db, new.id, channel_id, reads=reads)
            servers.mark_results_read(tx.db, channel_id, tx.now)
    if (new.family_friendly, new.language) != (old.family_friendly, old.language):
        redrawing.apply_settings(tx, new.id)
    tx.record(ServerChanged(new.id))
    chosen = settings(tx, actor)
    if len(chosen.result_channels) > MAX_RESULT_CHANNELS:
        raise BadOption(
            Plural(
                "I read results in at most {count} channel of a server.",
                "I read results in at most {count} channels of a server.",
                MAX_RESULT_CHANNELS,
            )
        )
    return chosen


def default_length(server: Server) -> int:
    """The length of `/play`. A server's choice may be one that only English has words of."""
    allowed = Rules(language=language(server.language or ENGLISH.code)).allowed_lengths
    return server.length if server.length and server.length in allowed else Rules.length


def _without_backlog(tx: Transaction, old: Server, new: Server) -> Server:
    """A server that turns recaps or seasons on gets none for the time when they were off."""
    is_new = not old.seasons_settled
    if not (old.recap_stopped or is_new):
        return new
    caught_up = recaps.without_backlog(replace(new, champion_role_id=old.champion_role_id), tx.now)
    return replace(caught_up, champion_role_id=new.champion_role_id)


def claim_welcome(tx: Transaction, server_id: int) -> bool:
    """Return True once each time the bot joins, unless the server wants no public messages."""
    return (
        servers.claim_welcome(tx.db, server_id)
        and not servers.load(tx.db, server_id).quiet_elsewhere
    )


def claim_late_welcome(tx: Transaction, server_id: int) -> bool:
    """A server in which somebody has already used the bot needs no late introduction."""
    return not servers.channel_ids(tx.db, server_id) and claim_welcome(tx, server_id)


def reset(tx: Transaction, actor: Actor, player_id: int | None) -> bool:
    """Clear a leaderboard, a batch at a time. Returns True if it must be called again."""
    server_id = managed_server_id(actor)
    if credits.clear_batch(tx.db, server_id, player_id):
        return True
    credits.clear(tx.db, server_id, player_id, tx.now)
    revise_daily_cards(tx, server_id)
    return False
