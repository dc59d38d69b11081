"""Recording which game a player has chosen, and which they have used. `game_choice` reads this.

A player *uses* a game by any command, button or typed guess that concerns it. They *choose* one by
starting or joining it, opening its private board, or guessing in it by command, form or DM. They
*pick* one by answering the bot's question. All of these stand even if the request is then refused.
"""

from bot.game.days import MINUTE
from bot.model.challenges import Challenge
from bot.model.games import Game, Mode
from bot.services.context import Actor, Transaction
from bot.storage.queries import current_games, game_uses
from bot.storage.queries.game_uses import Use

RECENT = 10 * MINUTE


def subject_of(target: Game | Challenge) -> str:
    """Name a game or a prompt. The games of one channel, assignment or match share a name."""
    if isinstance(target, Challenge):
        return f"prompt {target.id}"
    if target.match_id is not None:
        return _match_subject(target.match_id)
    if target.assignment_id is not None:
        return f"homework {target.assignment_id}"
    return f"channel {target.channel_id}" if target.mode is Mode.SHARED else f"game {target.id}"


def _match_subject(match_id: int) -> str:
    return f"match {match_id}"


def recent_uses(tx: Transaction, player_id: int) -> list[Use]:
    """Return the newest first."""
    found = game_uses.of_player(tx.db, player_id)
    return [each for each in found if tx.is_recent(each.used_at, RECENT)]


def use(tx: Transaction, actor: Actor, target: Game | Challenge) -> None:
    used = Use(subject_of(target), actor.place.channel_id or 0, tx.now)
    tx.keep_if_refused(lambda db: game_uses.add(db, actor.id, used))


def choose(tx: Transaction, actor: Actor, target: Game | Challenge) -> None:
    subject, now = subject_of(target), tx.now
    if isinstance(target, Challenge):
        tx.keep_if_refused(lambda db: current_games.set_chosen(db, actor.id, subject))
    else:
        tx.keep_if_refused(lambda db: current_games.set_game(db, actor.id, subject, target.id, now))
    use(tx, actor, target)


def choose_match(tx: Transaction, actor: Actor, match_id: int) -> None:
    """Choose a match in which the player has no open game yet."""
    subject = _match_subject(match_id)
    current_games.set_chosen(tx.db, actor.id, subject)
    game_uses.add(tx.db, actor.id, Use(subject, actor.place.channel_id or 0, tx.now))


def begin_round(tx: Transaction, player_id: int, game: Game) -> None:
    """A match's new game counts as used. So a player who has turned to another game is asked."""
    subject = subject_of(game)
    if current_games.load(tx.db, player_id).chosen == subject:
        current_games.set_game(tx.db, player_id, subject, game.id, tx.now)
    game_uses.add(tx.db, player_id, Use(subject, game.channel_id or 0, tx.now))


def forget(tx: Transaction, actor: Actor, prompt: Challenge) -> None:
    """A prompt that the player has cancelled raises no doubt about their next word."""
    game_uses.forget_one(tx.db, actor.id, subject_of(prompt))


def pick(tx: Transaction, actor: Actor, game: Game) -> None:
    """The player has said which game they mean, so their earlier uses raise no more doubt."""
    tx.keep_if_refused(lambda db: game_uses.forget(db, actor.id))
    choose(tx, actor, game)
