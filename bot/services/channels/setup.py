"""Making a channel a game channel, changing its rules, and turning it back."""

from dataclasses import dataclass, replace

from bot.game.family import FAMILY
from bot.game.language import ENGLISH
from bot.game.messages import ChannelLink, Plural
from bot.game.rules import LENGTHS, Rules
from bot.model.events import (
    ChannelChanged,
    ChannelStopped,
    ServerChanged,
)
from bot.services import access
from bot.services.channels import rounds
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed, TooMany
from bot.services.lists import languages
from bot.services.play.game_options import GameOptions, rules_here
from bot.storage.queries import game_channels, games, servers, word_lists

MAX_GAME_CHANNELS = 25
DEFAULT_LENGTH = 5
"""Much of chat is four-letter words, such as "nice" and "same", which would count as guesses."""


@dataclass(frozen=True)
class ChannelSetup:
    channel_id: int
    rules: Rules | None
    """This is None if the channel is no longer a game channel."""
    game_goes_on: bool
    """Whether a game that has guesses stays open under the rules that it began with."""
    quiet_everywhere: bool = False
    list_name: str | None = None
    dropped_list: bool = False


def enable(
    tx: Transaction, actor: Actor, channel_id: int, variant: str | None, options: GameOptions
) -> ChannelSetup:
    """A variant or an option that is None keeps the channel's earlier choice, if it has one."""
    server_id = access.managed_server_id(actor)
    servers.lock(tx.db, server_id)
    existing = game_channels.of_server(tx.db, server_id)
    if channel_id not in existing and len(existing) >= MAX_GAME_CHANNELS:
        raise TooMany(
            Plural(
                "A server can have {count} game channel. Turn one off first.",
                "A server can have {count} game channels. Turn one off first.",
                MAX_GAME_CHANNELS,
            )
        )
    kept_rules, kept_code = game_channels.take_stopped(tx.db, channel_id)
    earlier = existing.get(channel_id) or kept_rules
    if earlier is not None and variant in (None, earlier.name):
        options = _with_defaults(tx, options, earlier)
    elif variant is not None:
        options = replace(options, variant=variant)
    code = options.language or game_channels.chosen_language(tx.db, channel_id) or kept_code
    if FAMILY[options.variant].uses_words and options.list_name is None:
        options = replace(options, language=code or languages.of_server(tx, server_id).code)
    rules = rules_here(tx, actor, options)
    is_plain = rules.name == Rules.name and rules.word_list is None
    if is_plain and not options.length and rules.length != servers.load(tx.db, server_id).length:
        rules = replace(rules, length=DEFAULT_LENGTH)
    game_channels.save(tx.db, server_id, channel_id, rules, code)
    setup = _drop_unplayed_game(tx, channel_id, rules)
    rounds.start_next(tx, channel_id)
    tx.record(ServerChanged(server_id))
    tx.record(ChannelChanged(channel_id))
    stored = word_lists.load(tx.db, rules.word_list.id) if rules.word_list else None
    dropped_list = earlier is not None and earlier.word_list is not None and stored is None
    return replace(setup, list_name=stored.name if stored else None, dropped_list=dropped_list)


def _with_defaults(tx: Transaction, options: GameOptions, earlier: Rules) -> GameOptions:
    """Choosing a language ends the channel's use of a list. Choosing a list frees the length."""
    source, list_name = earlier.word_list, options.list_name
    keeps_length = list_name is None and not (source and source.any_length)
    if source and list_name is None and options.language is None:
        stored = word_lists.load(tx.db, source.id)
        list_name = stored.name if stored and stored.version_id is not None else None
    if options.language not in (None, ENGLISH.code) and earlier.length not in LENGTHS:
        keeps_length = False
    return replace(
        options,
        variant=earlier.name,
        length=options.length or (earlier.length if keeps_length else None),
        limit=options.limit or earlier.limit,
        hard=earlier.hard if options.hard is None else options.hard,
        list_name=list_name,
    )


def disable(tx: Transaction, actor: Actor, channel_id: int) -> ChannelSetup:
    server_id = access.managed_server_id(actor)
    if channel_id not in game_channels.of_server(tx.db, server_id):
        channel = ChannelLink(channel_id)
        raise NotAllowed(
            "{channel} is not a game channel, so nothing was changed.", channel=channel
        )
    game_channels.stop(tx.db, channel_id, tx.now)
    tx.record(ServerChanged(server_id))
    tx.record(ChannelStopped(channel_id))
    setup = _drop_unplayed_game(tx, channel_id, None)
    return replace(setup, quiet_everywhere=access.public_channels(tx, server_id) == ())


def _drop_unplayed_game(tx: Transaction, channel_id: int, rules: Rules | None) -> ChannelSetup:
    """A game with no guess has nothing to lose, so the change need not wait for its end."""
    game = games.open_in(tx.db, channel_id)
    if game is None or game.play.rows:
        return ChannelSetup(channel_id, rules, game_goes_on=game is not None)
    rounds.drop(tx, game.id)
    return ChannelSetup(channel_id, rules, game_goes_on=False)
