"""Joining and leaving a match, and removing a player from one."""

from bot.game.messages import Plural
from bot.model.games import Game, Status
from bot.model.matches import Match, Phase, Presence
from bot.services import access
from bot.services.challenges import guests
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed, TooMany
from bot.services.matches import loading, views
from bot.services.matches.limits import MOST_PLAYERS
from bot.services.matches.views import MatchState
from bot.services.play import attention, finishing
from bot.services.revisions import revise_match
from bot.storage.queries import games, match_players, matches

ERASED_A_BATCH = 50


def join(tx: Transaction, actor: Actor, match_id: int) -> MatchState:
    """Join from the next round on. Joining again changes nothing."""
    return admit(tx, actor, loading.visible_match(tx, actor, match_id))


def join_by_invitation(
    tx: Transaction, actor: Actor, invitation: str, name: str | None = None
) -> MatchState:
    """`name` counts only for a guest who is not playing in the match yet."""
    return admit(tx, actor, loading.by_invitation(tx, invitation), name)


def check_newcomer(tx: Transaction, invitation: str, name: str) -> str:
    """Return the name of a visitor who could join, so that a refused one never becomes a guest."""
    match = loading.by_invitation(tx, invitation)
    _check_round_to_come(match)
    _check_room(tx, match)
    return guests.read_name(tx, name, match.server_id, match.rules)


def admit(tx: Transaction, actor: Actor, match: Match, name: str | None = None) -> MatchState:
    """The caller has checked that this player may see the match."""
    access.check_not_banned(tx, match.server_id, actor.id)
    player = match_players.load(tx.db, match, actor.id)
    if player and player.presence is Presence.REMOVED:
        raise NotAllowed("You were removed from this match.")
    if player is None or player.presence is Presence.LEFT:
        _check_round_to_come(match)
        if player is None:
            _check_room(tx, match)
        rivals = [each.name for each in match_players.of_match(tx.db, match) if each.id != actor.id]
        guests.introduce(tx, actor, name, match.server_id, match.rules, rivals)
        revise_match(tx, match.id)
        match_players.add(tx.db, match.id, actor.id)
    if game := _open_game(tx, match, actor.id):
        attention.choose(tx, actor, game)
    elif not match.is_over:
        attention.choose_match(tx, actor, match.id)
    return views.state(tx, match.id)


def leave(tx: Transaction, actor: Actor, match_id: int) -> MatchState:
    """Give up the round that is being played. The player keeps their points, and may come back."""
    match = loading.visible_match(tx, actor, match_id)
    loading.check_not_over(match)
    player = match_players.load(tx.db, match, actor.id)
    if player is None or player.presence is not Presence.PLAYING:
        raise NotAllowed("You are not playing in this match.")
    race = loading.latest_race(tx, match)
    if player.played or (race and games.of_player_on_puzzle(tx.db, race.puzzle_id or 0, actor.id)):
        match_players.set_presence(tx.db, match.id, actor.id, Presence.LEFT)
    else:
        match_players.delete(tx.db, match.id, actor.id)
    revise_match(tx, match.id)
    if game := _open_game(tx, match, actor.id):
        finishing.finish(tx, game, Status.GIVEN_UP)
    return views.state(tx, match.id)


def remove(tx: Transaction, actor: Actor, match_id: int, player_id: int) -> MatchState:
    """Take a player off the standings, and keep them out of the match and its rematches."""
    match = loading.match_to_run(tx, actor, match_id)
    if player_id == actor.id:
        raise NotAllowed("You can't remove yourself, but you can leave.")
    player = match_players.load(tx.db, match, player_id)
    if player is None or player.presence is Presence.REMOVED:
        raise NotAllowed("That player is not in this match.")
    _take_out(tx, match, player_id)
    return views.state(tx, match.id)


def remove_banned(tx: Transaction, server_id: int, player_id: int) -> None:
    for match in matches.unfinished_in_server(tx.db, server_id):
        # The match's row is written even if they are not in it, in case they are joining just now.
        _take_out(tx, match, player_id)


def erase_batch(tx: Transaction, player_id: int) -> bool:
    """Take a player who is being deleted out of some of their matches. True if more may remain."""
    found = matches.some_of_player(tx.db, player_id, ERASED_A_BATCH)
    for match in found:
        _take_out(tx, match, player_id)
        match_players.delete(tx.db, match.id, player_id)
        matches.forget_starter(tx.db, match.id, player_id)
    return len(found) == ERASED_A_BATCH


def _take_out(tx: Transaction, match: Match, player_id: int) -> None:
    revise_match(tx, match.id)
    match_players.set_presence(tx.db, match.id, player_id, Presence.REMOVED)
    if game := _open_game(tx, match, player_id):
        finishing.finish(tx, game, Status.VOID)


def _open_game(tx: Transaction, match: Match, player_id: int) -> Game | None:
    race = loading.latest_race(tx, match) if match.phase is Phase.ROUND else None
    game = games.of_player_on_puzzle(tx.db, race.puzzle_id or 0, player_id) if race else None
    return game if game and game.open else None


def _check_round_to_come(match: Match) -> None:
    loading.check_not_over(match)
    if not match.has_round_to_come:
        raise NotAllowed("The last round has begun, so it is too late to join. Wait for a rematch.")


def _check_room(tx: Transaction, match: Match) -> None:
    if len(match_players.of_match(tx.db, match)) >= MOST_PLAYERS:
        raise TooMany(
            Plural(
                "This match has {count} player, which is the limit.",
                "This match has {count} players, which is the limit.",
                MOST_PLAYERS,
            )
        )
