"""Starting a shared game in a channel, a solo game in a DM, or a private practice game."""

from dataclasses import dataclass, replace

from bot.game.errors import NextStep
from bot.game.family import FAMILY
from bot.game.rules import LENGTHS, Rules
from bot.model.games import Mode
from bot.services import access
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.lists import languages
from bot.services.play import attention, boards, drawing, giving_up, lookup, new_games
from bot.services.play.boards import Board
from bot.services.play.game_options import GameOptions, rules_here
from bot.storage.queries import game_channels, games


@dataclass(frozen=True)
class Started:
    board: Board
    new: bool
    other_rules: bool = False
    """Whether the player asked for rules that the open game does not have."""
    may_give_up: bool = True


def start_chosen(
    tx: Transaction, actor: Actor, options: GameOptions, *, practice: bool = False
) -> Started:
    if practice and options.language is None and options.list_name is None:
        options = in_accepted_language(options, languages.accepted_since(tx, actor, 0))
    return (start_practice if practice else start_game)(tx, actor, rules_here(tx, actor, options))


def start_game(tx: Transaction, actor: Actor, rules: Rules) -> Started:
    place, channel_id = actor.place, access.channel_of(actor)
    if not place.dm and place.server_id is None:
        raise NotAllowed(
            "Shared games need a server that has added me.", next_step=NextStep.RACE_HERE
        )
    access.check_not_banned(tx, place.server_id, actor.id)
    access.check_public_play(tx, actor)
    if game := games.open_in(tx.db, channel_id):
        usual = rules_here(tx, actor, GameOptions())
        other_rules = rules not in (usual, game.play.rules)
        return Started(
            boards.open_for(tx, actor, game),
            new=False,
            other_rules=other_rules,
            may_give_up=giving_up.may_give_up(tx, actor, game),
        )
    if game_channels.rules_of(tx.db, channel_id) is not None:
        drawing.check_secrets_left(tx, channel_id)
        raise NotAllowed("The next round starts by itself in a few seconds.")
    mode = Mode.SOLO if place.dm else Mode.SHARED
    puzzle_id = drawing.draw_puzzle(tx, channel_id, rules).puzzle_id
    game = new_games.create(
        tx, puzzle_id, mode, hard=rules.hard, player_id=actor.id, channel_id=channel_id
    )
    attention.choose(tx, actor, game)
    return Started(boards.view(tx, actor.id, game), new=True)


def start_practice(tx: Transaction, actor: Actor, rules: Rules) -> Started:
    """Start a practice game, or show the player's open one. In a DM, this is the solo game."""
    if actor.place.dm:
        return start_game(tx, actor, rules)
    if game := games.open_practice_of(tx.db, actor.id):
        return Started(boards.open_for(tx, actor, game), new=False)
    puzzle_id = drawing.draw_practice_puzzle(tx, actor, rules).puzzle_id
    channel_id = actor.place.channel_id
    game = new_games.create(
        tx, puzzle_id, Mode.PRACTICE, hard=rules.hard, player_id=actor.id, channel_id=channel_id
    )
    return Started(boards.open_for(tx, actor, game), new=True)


def start_again(tx: Transaction, actor: Actor, game_id: int, *, practice: bool = False) -> Started:
    game = lookup.accessible_game(tx, actor, game_id)
    start = start_practice if practice or game.mode is Mode.PRACTICE else start_game
    rules = game.play.rules
    code = languages.accepted_since(tx, actor, game.started_at)
    if code and game.mode is not Mode.SHARED and rules.uses_words and not rules.word_list:
        options = GameOptions(rules.name, rules.length, rules.limit, rules.hard)
        rules = rules_here(tx, actor, in_accepted_language(options, code))
    return start(tx, actor, rules)


def in_accepted_language(options: GameOptions, code: str | None) -> GameOptions:
    """Only English has words of every length, so a game of another length stays as it is."""
    fits = FAMILY[options.variant].uses_words and options.length in (None, *LENGTHS)
    return replace(options, language=code) if fits else options
