"""Exporting a player's data as JSON."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import orjson

from bot.model.challenges import Challenge
from bot.model.games import Game
from bot.model.homework import HomeworkStep
from bot.model.lists import ListPreview
from bot.model.matches import Match
from bot.services.context import Actor, Transaction
from bot.services.errors import TooMany
from bot.services.play import boards
from bot.services.runner import Services
from bot.storage.queries import (
    assignments,
    badges,
    challenges,
    champions,
    current_games,
    daily_servers,
    game_uses,
    games,
    guests,
    held_guesses,
    launches,
    list_previews,
    list_puzzles,
    match_players,
    matches,
    players,
    privacy,
    reminders,
    results,
    web_sessions,
)

JSON_NAME, ZIP_NAME = "word-code.json", "word-code.zip"
GAMES_A_READ = 100


class Export(NamedTuple):
    name: str
    data: bytes


async def export_file(services: Services, actor: Actor, max_bytes: int) -> Export:
    """Return the player's data as one JSON file, which is zipped if it is over `max_bytes`."""
    data = await export_json(services, actor)
    if len(data) <= max_bytes:
        return Export(JSON_NAME, data)
    zipped = await asyncio.to_thread(_zip, data)
    if len(zipped) > max_bytes:
        raise TooMany(
            "Even zipped, your data is larger than the files that Discord allows here. "
            "Try again in a server that allows larger files, or ask this bot's operator."
        )
    return Export(ZIP_NAME, zipped)


async def export_json(services: Services, actor: Actor) -> bytes:
    """The games are read a few at a time, so that other players' reads can run in between."""
    profile = await services.read(_profile, actor)
    ids = await services.read(lambda tx: privacy.game_ids(tx.db, actor.id))
    lines: list[bytes] = []
    for start in range(0, len(ids), GAMES_A_READ):
        lines += await services.read(_game_lines, actor, ids[start : start + GAMES_A_READ])
    # One line for each game is easy to read, and is a third smaller than indenting every field.
    profile["games"] = orjson.Fragment(b"[\n" + b",\n".join(lines) + b"\n]")
    return orjson.dumps(profile, option=orjson.OPT_INDENT_2)


def _zip(data: bytes) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        archive.writestr(JSON_NAME, data)
    return buffer.getvalue()


def _game_lines(tx: Transaction, actor: Actor, ids: Sequence[int]) -> list[bytes]:
    found = (games.load(tx.db, game_id) for game_id in ids)
    # The rules of a game on a list hold a named tuple, which orjson does not write by itself.
    return [orjson.dumps(_game(tx, actor, game), default=list) for game in found if game]


def _profile(tx: Transaction, actor: Actor) -> dict[str, Any]:
    """Return everything but the games."""
    person = players.find(tx.db, actor.id, None)
    chosen = players.preferences(tx.db, actor.id)
    involved = challenges.set_by(tx.db, actor.id) + challenges.set_for(tx.db, actor.id)
    current = current_games.load(tx.db, actor.id)
    reminder = reminders.load(tx.db, actor.id)
    guest_seen_at = guests.seen_at(tx.db, actor.id)
    dm_channel_id = players.dm_channel_id(tx.db, actor.id)
    return {
        "id": str(actor.id),
        "name": person and person.name,
        "locale": players.locale(tx.db, actor.id) or None,
        "dm_channel": dm_channel_id and str(dm_channel_id),
        "guest_last_seen": guest_seen_at and _time(guest_seen_at),
        "names_by_server": privacy.server_names(tx.db, actor.id),
        "servers_left": [str(each) for each in daily_servers.left_by(tx.db, actor.id)],
        "settings": {
            "theme": chosen.theme,
            "timezone": chosen.zone,
            "borrowed_timezone": chosen.borrowed_zone,
            "language_offered": chosen.language_offered_at and _time(chosen.language_offered_at),
            "language_accepted": chosen.language_accepted_at and _time(chosen.language_accepted_at),
            "challenges": bool(chosen.challengeable),
            "language": chosen.language,
            "grid": bool(chosen.show_grid),
        },
        "reminder": reminder
        and {
            "hour": reminder.hour,
            "chosen": _time(reminder.chosen_at),
            "stopped": reminder.stopped,
        },
        "badges": {
            str(badge): _time(at) for badge, at in badges.of_player(tx.db, actor.id).items()
        },
        "champion_in": [str(each) for each in champions.servers_of(tx.db, actor.id)],
        "last_played": _time(current.used_at) if current.game_id else None,
        "recently_used": [
            {"game": each.subject, "channel": str(each.channel_id), "at": _time(each.used_at)}
            for each in game_uses.of_player(tx.db, actor.id)
        ],
        "waiting_words": [
            {"word": text, "at": _time(at)} for text, at in held_guesses.of_player(tx.db, actor.id)
        ],
        "challenges": [_challenge(actor, challenge) for challenge in involved],
        "matches": [_match(tx, actor, each) for each in matches.of_player(tx.db, actor.id)],
        "homework": [
            {
                "assignment": each.id,
                "server": str(each.server_id),
                "list": each.list_name,
                "finished": finished,
            }
            for each, finished in assignments.of_player(tx.db, actor.id)
        ],
        "wordle": [
            {"number": each.number, "won_in": each.won_in or None, "hard": each.hard}
            for each in results.pasted(tx.db, actor.id)
        ],
        "wordle_posted_at": {
            str(number): _time(at) for number, at in results.posting_times(tx.db, actor.id).items()
        },
        "wordle_messages": results.pasted_messages(tx.db, actor.id),
        "list_previews": [_preview(tx, each) for each in list_previews.of_player(tx.db, actor.id)],
        "browsers": [
            {"signed_in": _time(began), "until": _time(ends), "activity": instance}
            for began, ends, instance in web_sessions.of_player(tx.db, actor.id)
        ],
        "launch": _launch(tx, actor.id),
        "leaderboards": privacy.leaderboard_totals(tx.db, actor.id),
    }


def _launch(tx: Transaction, player_id: int) -> dict[str, Any] | None:
    if (launch := launches.load(tx.db, player_id)) is None:
        return None
    return {
        "channel": str(launch.channel_id),
        "game": launch.game_id,
        "match": launch.match_id,
        "until": _time(launch.expires_at),
    }


def _preview(tx: Transaction, preview: ListPreview) -> dict[str, Any]:
    upload = list_previews.upload_of(tx.db, preview.id)
    return {
        "server": str(preview.server_id),
        "name": preview.name,
        "language": preview.language,
        "as_manager": preview.by_manager,
        "at": _time(preview.created_at),
        "text": upload.text,
        "sheets": {sheet.name: [row.cells for row in sheet.rows] for sheet in upload.sheets},
    }


def _game(tx: Transaction, actor: Actor, game: Game) -> dict[str, Any]:
    rules = game.play.rules
    score = results.score(tx.db, actor.id, game.id)
    turns = enumerate(zip(game.play.rows, game.authors, strict=True), 1)
    spelling = list_puzzles.spelling(tx.db, game.puzzle_id) if rules.word_list else None
    secret = spelling or ",".join(game.play.answers)
    step = assignments.step_of(tx.db, game.id) if game.assignment_id else None
    return {
        "mode": game.mode,
        **({"homework": _homework(step)} if step else {}),
        **({"match": game.match_id} if game.match_id else {}),
        "rules": {"name": rules.name, **rules.options()},
        "daily": game.daily,
        "daily_channels_by_server": {
            str(server_id): channel_id and str(channel_id)
            for server_id, channel_id in daily_servers.channels_of_game(tx.db, game.id).items()
        },
        "server": game.server_id and str(game.server_id),
        "channel": game.channel_id and str(game.channel_id),
        "started": _time(game.started_at),
        "status": game.status,
        "secret": None if boards.keeps_secret(tx, game) else secret,
        "assisted": bool(game.assisted) or actor.id in games.assisted_players(tx.db, game.id),
        "points": score.points if score else 0,
        "uncounted": results.uncounted_in(tx.db, game.id).get(actor.id),
        "guesses": [
            {"turn": turn, "guess": row.guess, "marks": row.marks, "at": _time(author.at)}
            for turn, (row, author) in turns
            if author.id == actor.id
        ],
    }


def _homework(step: HomeworkStep) -> dict[str, int]:
    return {
        "assignment": step.assignment_id,
        "attempt": step.attempt,
        "word": step.number,
        "of": step.total,
    }


def _challenge(actor: Actor, challenge: Challenge) -> dict[str, Any]:
    mine = challenge.setter_id == actor.id
    return {
        "kind": "race" if challenge.race else "challenge",
        "role": "setter" if mine else "opponent",
        "status": challenge.stage,
        "created": _time(challenge.created_at),
        "clue": challenge.clue,
        "guests": challenge.allows_guests,
        "secret": challenge.secret if mine and not challenge.race else None,
    }


def _match(tx: Transaction, actor: Actor, match: Match) -> dict[str, Any]:
    player = match_players.load(tx.db, match, actor.id)
    return {
        "match": match.id,
        "server": match.server_id and str(match.server_id),
        "channel": match.channel_id and str(match.channel_id),
        "created": _time(match.created_at),
        "phase": match.phase,
        "guests": match.allows_guests,
        "starter": match.starter_id == actor.id,
        "player": player
        and {
            "presence": player.presence,
            "rounds_played": player.played,
            "rounds_won": player.found,
            "seconds_in_rounds_won": player.seconds,
            "points": player.points,
            "won": player.won,
        },
    }


def _time(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
