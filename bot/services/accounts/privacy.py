"""Exporting a player's data, and deleting it."""

import json
from datetime import UTC, datetime
from typing import Any

from bot.services.challenges.limits import CHALLENGE_LASTS
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.storage.queries import (
    challenges,
    current_games,
    games,
    players,
    privacy,
    results,
    tombstones,
)
from bot.storage.queries.challenges import Challenge
from bot.storage.queries.games import Game


def export(tx: Transaction, actor: Actor) -> bytes:
    person = players.find(tx.db, actor.id, None)
    chosen = players.preferences(tx.db, actor.id)
    involved = challenges.set_by(tx.db, actor.id) + challenges.set_for(tx.db, actor.id)
    current = current_games.load(tx.db, actor.id)
    data = {
        "id": str(actor.id),
        "name": person and person.name,
        "names_by_server": privacy.server_names(tx.db, actor.id),
        "settings": {
            "theme": chosen.theme,
            "timezone": chosen.zone,
            "challenges": bool(chosen.challengeable),
        },
        "games": [_game(tx, actor, game) for game in games.involving(tx.db, actor.id)],
        "last_played": _time(current.used_at) if current.game_id else None,
        "challenges": [_challenge(actor, challenge) for challenge in involved],
        "wordle": [
            {"number": each.number, "won_in": each.won_in or None, "hard": each.hard}
            for each in results.pasted(tx.db, actor.id)
        ],
        "leaderboards": privacy.leaderboard_totals(tx.db, actor.id),
    }
    return json.dumps(data, ensure_ascii=False, indent=1).encode()


def delete(tx: Transaction, actor: Actor, player_id: int) -> None:
    if player_id != actor.id:
        raise NotAllowed(
            "That button is someone else's. `/privacy delete` gives you one of your own."
        )
    # Tombstones stop the player from trying again at a word that they know. They last as long as a
    # challenge does, because no puzzle stays open longer than that.
    for puzzle_id in privacy.puzzles_known(tx.db, actor.id, tx.now - CHALLENGE_LASTS):
        tombstones.add_tombstone(tx.db, actor.id, puzzle_id, tx.now + CHALLENGE_LASTS)
    tombstones.add_tombstone(tx.db, actor.id, tombstones.RESULTS, None)
    privacy.erase(tx.db, actor.id)


def _game(tx: Transaction, actor: Actor, game: Game) -> dict[str, Any]:
    rules = game.play.rules
    score = results.score(tx.db, actor.id, game.id)
    turns = enumerate(zip(game.play.rows, game.authors, strict=True), 1)
    return {
        "mode": game.mode,
        "rules": {"name": rules.name, **vars(rules)},
        "daily": game.daily,
        "server": game.server_id and str(game.server_id),
        "channel": game.channel_id and str(game.channel_id),
        "started": _time(game.started_at),
        "status": game.status,
        "secret": None if game.open else game.play.secret,
        "assisted": bool(game.assisted) or actor.id in games.assisted_players(tx.db, game.id),
        "points": score.points if score else 0,
        "guesses": [
            {"turn": turn, "guess": row.guess, "marks": row.marks, "at": _time(author.at)}
            for turn, (row, author) in turns
            if author.id == actor.id
        ],
    }


def _challenge(actor: Actor, challenge: Challenge) -> dict[str, Any]:
    mine = challenge.setter_id == actor.id
    return {
        "kind": "race" if challenge.race else "challenge",
        "role": "setter" if mine else "opponent",
        "status": challenge.stage,
        "created": _time(challenge.created_at),
        "clue": challenge.clue,
        "secret": challenge.secret if mine and not challenge.race else None,
    }


def _time(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
