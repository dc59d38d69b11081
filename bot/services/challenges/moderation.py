"""What a moderator can do about a challenge or race, and refusing one person's challenges."""

from dataclasses import dataclass

from bot.game.rules import Rules
from bot.model.challenges import Challenge, Stage
from bot.model.games import Game, Status
from bot.services.challenges.loading import check_open, load_challenge
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.play import finishing
from bot.services.revisions import revise_challenge
from bot.storage.queries import challenges, current_games, games, tombstones


@dataclass(frozen=True)
class SeenSecret:
    rules: Rules
    secret: str
    ended_game: bool
    is_own: bool


def moderates(actor: Actor, challenge: Challenge) -> bool:
    """Manage Messages counts only in the card's own channel, and only in a server."""
    in_its_channel = actor.place.channel_id == challenge.channel_id
    return actor.moderator and in_its_channel and actor.place.server_id is not None


def withdraw(tx: Transaction, challenge: Challenge) -> None:
    """Take a challenge down with its clue. Any unfinished games on it end unscored."""
    assert challenge.puzzle_id is not None
    check_open(tx, challenge)
    for game in games.unfinished_on(tx.db, challenge.puzzle_id):
        finishing.finish(tx, game, Status.VOID)
    challenges.mark_moderated(tx.db, challenge.id)
    revise_challenge(tx, challenge.id, Stage.WITHDRAWN)


def remove_player(tx: Transaction, server_id: int, player_id: int) -> None:
    """Withdraw a banned player's challenges, and end their games on others' without a score."""
    for challenge in challenges.open_in_server(tx.db, server_id, tx.now):
        assert challenge.puzzle_id is not None
        if not challenge.race and player_id in (challenge.setter_id, challenge.opponent_id):
            withdraw(tx, challenge)
        elif game := games.of_player_on_puzzle(tx.db, challenge.puzzle_id, player_id):
            if game.open:
                finishing.finish(tx, game, Status.VOID)
            revise_challenge(tx, challenge.id)


def seeing_ends_a_game(tx: Transaction, actor: Actor, challenge_id: int) -> bool:
    return _open_game(tx, actor, _visible_secret(tx, actor, challenge_id)) is not None


def see_secret(tx: Transaction, actor: Actor, challenge_id: int) -> SeenSecret:
    challenge = _visible_secret(tx, actor, challenge_id)
    assert challenge.puzzle_id is not None and challenge.secret is not None
    if game := _open_game(tx, actor, challenge):
        finishing.finish(tx, game, Status.VOID)
        current_games.mark_end_seen(tx.db, actor.id, game.id)
    tombstones.add_tombstone(tx.db, actor.id, challenge.puzzle_id, challenge.closes_at)
    is_own = challenge.setter_id == actor.id
    return SeenSecret(challenge.rules, challenge.secret, game is not None, is_own)


def refuse_setter(tx: Transaction, actor: Actor, challenge_id: int) -> None:
    """Refuse this setter's future challenges, and decline those of theirs that are waiting."""
    setter_id = _setter_of_own_challenge(tx, actor, challenge_id)
    tombstones.add_tombstone(tx.db, actor.id, tombstones.blocks(setter_id), None)
    for challenge in challenges.set_for(tx.db, actor.id):
        waiting = challenge.setter_id == setter_id and challenge.stage is Stage.OPEN
        if waiting and not challenges.entries(tx.db, challenge):
            revise_challenge(tx, challenge.id, Stage.DECLINED)


def allow_setter(tx: Transaction, actor: Actor, challenge_id: int) -> None:
    setter_id = _setter_of_own_challenge(tx, actor, challenge_id)
    tombstones.remove_tombstone(tx.db, actor.id, tombstones.blocks(setter_id))


def _setter_of_own_challenge(tx: Transaction, actor: Actor, challenge_id: int) -> int:
    challenge = load_challenge(tx, challenge_id)
    if challenge.opponent_id != actor.id:
        raise NotAllowed("That button is for the player who was challenged.")
    if challenge.setter_id is None:
        raise NotAllowed("Whoever set that challenge has had their data deleted.")
    return challenge.setter_id


def _visible_secret(tx: Transaction, actor: Actor, challenge_id: int) -> Challenge:
    challenge = load_challenge(tx, challenge_id)
    if challenge.race:
        raise NotAllowed("Nobody sees a race's answer before the race closes.")
    if not (moderates(actor, challenge) or challenge.setter_id == actor.id):
        raise NotAllowed("That button is for moderators: it needs Manage Messages in this channel.")
    return challenge


def _open_game(tx: Transaction, actor: Actor, challenge: Challenge) -> Game | None:
    assert challenge.puzzle_id is not None
    game = games.of_player_on_puzzle(tx.db, challenge.puzzle_id, actor.id)
    return game if game and game.open else None
