"""Deciding which game a player means when they have not pressed a button on its board.

A wrong guess cannot be taken back, and a question costs one tap, so doubt leads to a question.
The word itself never decides: a slip in the daily must not become a public guess.
docs/playing.md states the rule for players.
"""

from dataclasses import dataclass

from bot.model.challenges import Challenge
from bot.model.games import Game, Mode
from bot.model.matches import Match, Presence
from bot.services import access
from bot.services.context import Actor, Transaction
from bot.services.play import attention, boards, finishing
from bot.services.play.attention import RECENT, subject_of
from bot.services.play.boards import Board
from bot.storage.queries import (
    challenges,
    current_games,
    game_channels,
    games,
    match_players,
    matches,
)
from bot.storage.queries.current_games import Current

BETWEEN_SHARED_GAMES = 30
"""Seconds after a shared game ends in which a word is not passed to the channel's next one."""
MAX_OFFERED = 9


@dataclass(frozen=True)
class GameChoice:
    """The player must say which game they mean, or learn that they have none."""

    boards: tuple[Board, ...] = ()
    prompt: Challenge | None = None
    """A prompt that the word could be the secret for."""
    prompt_ended: bool = False
    ended: Board | None = None
    """The player's current game, if they may not know that it is over."""
    in_game_channel: bool = False
    invitation: Challenge | None = None
    """A challenge or race in this channel that the player could begin, if they have no game."""
    match: Match | None = None
    """A match that the player is in, or one in this channel, if they have no game."""
    presence: Presence | None = None
    """Whether the player is in that match, has left it or was removed, if they ever joined it."""


def find_game(tx: Transaction, actor: Actor) -> int | GameChoice:
    """Return the id of the game that `/board`, `/hint` or `/giveup` means, or a question."""
    finishing.expire_games_of(tx, actor.id)
    chosen = choose(tx, actor, prompt=None)
    return chosen if isinstance(chosen, GameChoice) else chosen.id


def choose(
    tx: Transaction, actor: Actor, prompt: Challenge | None
) -> Game | Challenge | GameChoice:
    """Apply the rule. `prompt` is the player's prompt for a secret, if they are in their DM."""
    current = current_games.load(tx.db, actor.id)
    open_games = games.playable(tx.db, access.channel_of(actor), actor.id)
    candidates: list[Game | Challenge] = [*open_games]
    if prompt is not None and tx.now < prompt.closes_at:
        candidates.append(prompt)
    elif prompt is not None and subject_of(prompt) == current.chosen:
        return ask(tx, actor, open_games, prompt)

    used = [each.subject for each in attention.recent_uses(tx, actor.id)]
    meant = _meant_without_doubt(candidates, used, current)
    if meant is not None and _was_just_chosen(meant, used, current):
        return meant
    ended = _ended_game_to_mention(tx, actor, current, open_games)
    ended = ended or _shared_game_just_missed(tx, actor, open_games)
    if meant is not None and ended is None:
        return meant
    offers_prompt = prompt in candidates or not open_games
    return ask(tx, actor, open_games, prompt if offers_prompt else None, ended)


def private_games_used_here(tx: Transaction, actor: Actor) -> list[Game]:
    """Return the unfinished private games whose boards the player may be typing under."""
    channel_id = access.channel_of(actor)
    uses = attention.recent_uses(tx, actor.id)
    used = {each.subject for each in uses if each.channel_id == channel_id}
    open_games = games.playable(tx.db, channel_id, actor.id)
    return [game for game in open_games if game.mode.private and subject_of(game) in used]


def ask(
    tx: Transaction,
    actor: Actor,
    open_games: list[Game],
    prompt: Challenge | None,
    ended: Game | None = None,
) -> GameChoice:
    """Build the question, and remember that the player has now been told what has ended."""
    if not open_games:
        # Each thing that the answer would suggest instead is refused to a banned player.
        access.check_not_banned(tx, actor.place.server_id, actor.id)
    prompt_ended = prompt is not None and tx.now >= prompt.closes_at
    if prompt_ended:
        current_games.set_chosen(tx.db, actor.id, None)
    if ended is not None:
        current_games.mark_end_seen(tx.db, actor.id, ended.id)
    offered = tuple(boards.view(tx, actor.id, game) for game in open_games[:MAX_OFFERED])
    ended_board = ended and boards.view(tx, actor.id, ended)
    in_game_channel = game_channels.rules_of(tx.db, access.channel_of(actor)) is not None
    invitation = None if open_games else _invitation(tx, actor)
    match = None if open_games else _match(tx, actor)
    presence = _presence(tx, actor, match) if match else None
    return GameChoice(
        offered, prompt, prompt_ended, ended_board, in_game_channel, invitation, match, presence
    )


def _match(tx: Transaction, actor: Actor) -> Match | None:
    """Prefer a match that the player is in."""
    for match in matches.unfinished_of(tx.db, actor.id):
        if _presence(tx, actor, match) is Presence.PLAYING:
            return match
    here = matches.unfinished_in_channel(tx.db, access.channel_of(actor))
    return next((each for each in here if each.has_round_to_come), None)


def _presence(tx: Transaction, actor: Actor, match: Match) -> Presence | None:
    player = match_players.load(tx.db, match, actor.id)
    return player.presence if player else None


def _invitation(tx: Transaction, actor: Actor) -> Challenge | None:
    """Prefer one that names the player, and then the newest."""
    found = challenges.waiting_for(tx.db, actor.id, access.channel_of(actor), tx.now)
    return max(found, key=lambda each: (each.opponent_id == actor.id, each.id), default=None)


def _meant_without_doubt(
    candidates: list[Game | Challenge], used: list[str], current: Current
) -> Game | Challenge | None:
    """`used` holds the subjects of the last ten minutes, with the newest first."""
    by_subject = {subject_of(each): each for each in candidates}
    if used and used[0] == current.chosen and used[0] in by_subject:
        meant = by_subject[used[0]]
    elif len(candidates) == 1 and set(used) <= by_subject.keys():
        meant = candidates[0]
    else:
        return None
    others_in_use = [
        each
        for each in candidates
        if isinstance(each, Game) and each is not meant and subject_of(each) in used
    ]
    is_public = isinstance(meant, Game) and meant.mode is Mode.SHARED
    if is_public and any(each.mode.private for each in others_in_use):
        return None
    # A round's clock is running, and a player can go back to watching it without any request.
    return None if any(each.match_id is not None for each in others_in_use) else meant


def _was_just_chosen(meant: Game | Challenge, used: list[str], current: Current) -> bool:
    """This is false for a later shared game in the channel that the player chose."""
    is_same_game = isinstance(meant, Challenge) or meant.id == current.game_id
    return is_same_game and subject_of(meant) == current.chosen and current.chosen in used


def _shared_game_just_missed(tx: Transaction, actor: Actor, open_games: list[Game]) -> Game | None:
    """A word that was being typed as the shared game ended must not fall into a private game."""
    if actor.place.server_id is None or any(each.mode is Mode.SHARED for each in open_games):
        return None
    game = games.last_shared_in(tx.db, access.channel_of(actor))
    if game is None or game.ended_at is None:
        return None
    return game if tx.is_recent(game.ended_at, BETWEEN_SHARED_GAMES) else None


def _ended_game_to_mention(
    tx: Transaction, actor: Actor, current: Current, open_games: list[Game]
) -> Game | None:
    game = games.load(tx.db, current.game_id) if current.game_id else None
    if game is None or game.ended_at is None:
        return None
    if game.mode is not Mode.SHARED:
        missed = game.status.cut_short and not current.end_seen
        return game if missed or tx.is_recent(game.ended_at, RECENT) else None
    if game.channel_id != access.channel_of(actor):
        return None
    has_next = any(each.mode is Mode.SHARED for each in open_games)
    lasts = BETWEEN_SHARED_GAMES if has_next else RECENT
    return game if tx.is_recent(game.ended_at, lasts) else None
