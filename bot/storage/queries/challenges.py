"""Challenges and races, from the prompt that asks for a secret until they close."""

from bot.game.rules import Rules
from bot.model.challenges import Challenge, Entry, Stage
from bot.model.games import Status
from bot.model.matches import Match, MatchRound
from bot.storage.database import Connection, NamedRow, named_rows
from bot.storage.queries.players import display_name_sql
from bot.storage.queries.puzzles import decode, encode

_SELECT = f"""
    SELECT h.id, race, code, puzzle_id, secret, clue, par, status, h.rules,
        setter_id, {display_name_sql("setter_id", "c.server_id")} AS setter,
        opponent_id, {display_name_sql("opponent_id", "c.server_id")} AS opponent,
        h.channel_id, c.server_id, c.player_id IS NOT NULL AS in_dm, created_at, closes_at,
        reachable, card_id, revision, shown, ping_due, setter_message_id, withdrawn_by_moderator,
        invitation, match_id, match_round,
        (SELECT rounds FROM matches WHERE id = match_id) AS match_rounds,
        (SELECT m.invitation IS NOT NULL FROM matches m WHERE m.id = match_id) AS match_has_guests,
        (SELECT {display_name_sql("m.starter_id", "c.server_id")}
            FROM matches m WHERE m.id = match_id) AS match_starter
    FROM challenges h
        LEFT JOIN puzzles p ON p.id = puzzle_id LEFT JOIN channels c ON c.id = h.channel_id
    WHERE """


def _challenge(row: NamedRow) -> Challenge:
    return Challenge(
        id=row["id"],
        race=bool(row["race"]),
        code=row["code"],
        puzzle_id=row["puzzle_id"],
        secret=row["secret"],
        clue=row["clue"],
        par=row["par"],
        setter_id=row["setter_id"],
        setter=row["setter"],
        opponent_id=row["opponent_id"],
        opponent=row["opponent"],
        channel_id=row["channel_id"],
        server_id=row["server_id"],
        in_dm=bool(row["in_dm"]),
        created_at=row["created_at"],
        closes_at=row["closes_at"],
        reachable=bool(row["reachable"]),
        card_id=row["card_id"],
        revision=row["revision"],
        shown=row["shown"],
        ping_due=bool(row["ping_due"]),
        setter_message_id=row["setter_message_id"],
        stage=Stage(row["status"]),
        rules=decode(row["rules"]),
        withdrawn_by_moderator=bool(row["withdrawn_by_moderator"]),
        invitation=row["invitation"],
        match=_match_round(row),
    )


def _match_round(row: NamedRow) -> MatchRound | None:
    if row["match_id"] is None:
        return None
    return MatchRound(
        match_id=row["match_id"],
        number=row["match_round"],
        rounds=row["match_rounds"],
        allows_guests=bool(row["match_has_guests"]),
        starter=row["match_starter"],
    )


def _all(db: Connection, where: str, *values: object) -> list[Challenge]:
    return [_challenge(row) for row in named_rows(db.execute(_SELECT + where, values))]


def _first(db: Connection, where: str, *values: object) -> Challenge | None:
    return next(iter(_all(db, where, *values)), None)


def load(db: Connection, challenge_id: int) -> Challenge | None:
    return _first(db, "h.id = ?", challenge_id)


def by_code(db: Connection, code: str) -> Challenge | None:
    return _first(db, "code = ? AND status != 'prompt'", code)


def by_invitation(db: Connection, invitation: str) -> Challenge | None:
    return _first(db, "invitation = ? AND status != 'prompt'", invitation)


def open_rematches(db: Connection, challenge_id: int, now: float) -> list[Challenge]:
    where = "rematch_of = ? AND status = 'open' AND closes_at + 0 > ? ORDER BY h.id DESC"
    return _all(db, where, challenge_id, now)


def with_guests_of(db: Connection, player_id: int) -> list[Challenge]:
    """Return those that allow guests, and that this player set or joined, newest first."""
    where = """invitation IS NOT NULL AND status != 'prompt' AND h.id IN (
            SELECT id FROM challenges WHERE setter_id = ?
            UNION SELECT joined.id FROM games g
                CROSS JOIN challenges joined ON joined.puzzle_id = g.puzzle_id
            WHERE g.player_id = ?)
        ORDER BY h.id DESC"""
    return _all(db, where, player_id, player_id)


def by_puzzle(db: Connection, puzzle_id: int) -> Challenge | None:
    return _first(db, "puzzle_id = ?", puzzle_id)


def of_round(db: Connection, match_id: int, number: int) -> Challenge | None:
    return _first(db, "match_id = ? AND match_round = ?", match_id, number)


def rounds_of(db: Connection, match_id: int) -> list[Challenge]:
    return _all(db, "match_id = ? ORDER BY match_round", match_id)


def prompt_of(db: Connection, setter_id: int) -> Challenge | None:
    return _first(db, "setter_id = ? AND status = 'prompt' AND NOT race", setter_id)


def set_by(db: Connection, setter_id: int, since: float = 0) -> list[Challenge]:
    where = "setter_id = ? AND created_at >= ? AND status != 'prompt' ORDER BY created_at, h.id"
    return _all(db, where, setter_id, since)


def set_for(db: Connection, opponent_id: int) -> list[Challenge]:
    return _all(db, "opponent_id = ? AND status != 'prompt' ORDER BY h.id", opponent_id)


def open_in_server(db: Connection, server_id: int, now: float) -> list[Challenge]:
    where = "c.server_id = ? AND status = 'open' AND closes_at > ? AND match_id IS NULL"
    found = _all(db, where, server_id, now)
    return sorted(found, key=lambda each: each.id)


def recent_in_server(db: Connection, server_id: int, since: float) -> list[Challenge]:
    """Return the challenges whose deadlines are after `since`, even if they have ended early."""
    return _all(db, "c.server_id = ? AND closes_at > ? AND match_id IS NULL", server_id, since)


def out_of_reach(db: Connection, server_id: int, since: float) -> list[Challenge]:
    """Return the challenges whose cards wait for the bot to be allowed to post."""
    where = """c.server_id = ? AND NOT reachable AND closes_at > ? AND match_id IS NULL
        AND (status = 'open' OR (card_id IS NOT NULL AND shown < revision))"""
    return _all(db, where, server_id, since)


def waiting_for(db: Connection, player_id: int, channel_id: int, now: float) -> list[Challenge]:
    """Return a channel's open challenges and races that are for this player, and not yet begun."""
    where = """h.channel_id = ? AND status = 'open' AND closes_at > ? AND match_id IS NULL
        AND (race OR setter_id != ?) AND (opponent_id IS NULL OR opponent_id = ?)
        AND NOT EXISTS (
            SELECT 1 FROM games g WHERE g.puzzle_id = h.puzzle_id AND g.player_id = ?)"""
    return _all(db, where, channel_id, now, player_id, player_id, player_id)


def overdue(db: Connection, now: float, most: int) -> list[Challenge]:
    # The index covers both statuses, and SQLite uses it only if the query names both.
    where = """status IN ('prompt', 'open') AND status != 'prompt' AND closes_at <= ?
        AND match_id IS NULL LIMIT ?"""
    return _all(db, where, now, most)


def delete_prompts_ended_before(db: Connection, moment: float) -> None:
    db.execute(
        """DELETE FROM challenges
           WHERE status IN ('prompt', 'open') AND status != 'open' AND closes_at <= ?""",
        (moment,),
    )


def stale(db: Connection) -> dict[int, int | None]:
    """Return the server of each challenge with a ping due, or a reachable card that is behind."""
    rows = db.execute(
        """SELECT h.id, server_id FROM challenges h LEFT JOIN channels c ON c.id = channel_id
           WHERE (reachable AND shown < revision) OR ping_due ORDER BY h.id"""
    )
    return dict(rows.fetchall())


def entries(db: Connection, challenge: Challenge) -> list[Entry]:
    rows = db.execute(
        f"""SELECT id, g.player_id, assisted, ended_at, status,
                {display_name_sql("g.player_id", ":server")} AS name,
                (SELECT count(*) FROM guesses WHERE game_id = g.id) AS guesses,
                coalesce(ended_at - started_at, 0) AS seconds
            FROM games g WHERE puzzle_id = :puzzle ORDER BY id""",
        {"puzzle": challenge.puzzle_id, "server": challenge.server_id},
    )
    return [
        Entry(
            game_id=row["id"],
            player_id=row["player_id"],
            name=row["name"],
            assisted=bool(row["assisted"]),
            guesses=row["guesses"],
            seconds=row["seconds"],
            ended_at=row["ended_at"],
            status=Status(row["status"]),
        )
        for row in named_rows(rows)
    ]


def count_finishers(db: Connection, challenge: Challenge) -> int:
    row = db.execute(
        "SELECT count(*) FROM games WHERE puzzle_id = ? AND status NOT IN ('open', 'void')",
        (challenge.puzzle_id,),
    ).fetchone()
    return int(row[0])


def count_played_out(db: Connection, puzzle_id: int) -> int:
    """Return how many players found the secret or used every guess."""
    sql = "SELECT count(*) FROM games WHERE puzzle_id = ? AND status IN ('won', 'lost')"
    return int(db.execute(sql, (puzzle_id,)).fetchone()[0])


def is_being_played(db: Connection, puzzle_id: int) -> bool:
    sql = "SELECT 1 FROM games WHERE puzzle_id = ? AND status = 'open' LIMIT 1"
    return db.execute(sql, (puzzle_id,)).fetchone() is not None


def points_on_words_of(db: Connection, setter_id: int, player_id: int) -> int:
    """Return the total points that a player has scored on this setter's counted challenges."""
    row = db.execute(
        """SELECT coalesce(sum(points), 0) FROM challenges h
               CROSS JOIN games g ON g.puzzle_id = h.puzzle_id AND g.player_id = :player
               CROSS JOIN results r ON r.game_id = g.id AND r.player_id = :player
           WHERE setter_id = :setter AND NOT race AND invitation IS NULL""",
        {"setter": setter_id, "player": player_id},
    ).fetchone()
    return int(row[0])


def create_prompt(
    db: Connection,
    *,
    race: bool,
    code: str,
    rules: Rules,
    clue: str | None,
    setter_id: int,
    opponent_id: int | None,
    channel_id: int | None,
    reachable: bool,
    invitation: str | None,
    rematch_of: int | None,
    now: float,
    closes_at: float,
) -> Challenge:
    (challenge_id,) = db.execute(
        """INSERT INTO challenges (status, race, code, rules, clue, setter_id, opponent_id,
               channel_id, reachable, invitation, rematch_of, created_at, closes_at)
           VALUES ('prompt', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        (
            *(race, code, encode(rules), clue, setter_id, opponent_id),
            *(channel_id, reachable, invitation, rematch_of, now, closes_at),
        ),
    ).fetchone()
    return _all(db, "h.id = ?", challenge_id)[0]


def create_round(db: Connection, match: Match, *, code: str, puzzle_id: int, rules: Rules) -> None:
    """Create the race of the round that the match has just begun."""
    db.execute(
        """INSERT INTO challenges (status, race, reachable, code, rules, puzzle_id, channel_id,
               created_at, closes_at, match_id, match_round)
           VALUES ('open', TRUE, FALSE, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            *(code, encode(rules), puzzle_id, match.channel_id),
            *(match.deadline_set_at, match.deadline, match.id, match.round),
        ),
    )


def delete_prompt(db: Connection, challenge_id: int) -> None:
    db.execute("DELETE FROM challenges WHERE id = ? AND status = 'prompt'", (challenge_id,))


def open_on(
    db: Connection, challenge_id: int, puzzle_id: int, rules: Rules, closes_at: float
) -> Challenge:
    db.execute(
        """UPDATE challenges SET status = 'open', puzzle_id = ?, rules = ?, closes_at = ?,
               revision = revision + 1 WHERE id = ?""",
        (puzzle_id, encode(rules), closes_at, challenge_id),
    )
    return _all(db, "h.id = ?", challenge_id)[0]


def revise(db: Connection, challenge_id: int, stage: Stage | None = None) -> None:
    """Mark the card as out of date, and change the challenge's stage if one is given."""
    db.execute(
        "UPDATE challenges SET revision = revision + 1, status = coalesce(?, status) WHERE id = ?",
        (stage, challenge_id),
    )


def mark_shown(db: Connection, challenge_id: int, revision: int, card_id: int | None) -> None:
    db.execute(
        "UPDATE challenges SET shown = ?, card_id = coalesce(?, card_id) WHERE id = ?",
        (revision, card_id, challenge_id),
    )


def mark_unreachable(db: Connection, challenge_id: int) -> None:
    db.execute("UPDATE challenges SET reachable = FALSE WHERE id = ?", (challenge_id,))


def mark_reachable(db: Connection, challenge_id: int) -> None:
    db.execute("UPDATE challenges SET reachable = TRUE WHERE id = ?", (challenge_id,))


def set_ping_due(db: Connection, challenge_id: int, *, due: bool) -> None:
    db.execute("UPDATE challenges SET ping_due = ? WHERE id = ?", (due, challenge_id))


def set_setter_message(db: Connection, challenge_id: int, message_id: int) -> None:
    db.execute(
        "UPDATE challenges SET setter_message_id = ? WHERE id = ?", (message_id, challenge_id)
    )


def set_deadline(db: Connection, challenge_id: int, closes_at: float) -> None:
    db.execute("UPDATE challenges SET closes_at = ? WHERE id = ?", (closes_at, challenge_id))


def mark_moderated(db: Connection, challenge_id: int) -> None:
    """Record that a moderator withdrew the challenge, and remove its clue."""
    db.execute(
        "UPDATE challenges SET clue = NULL, withdrawn_by_moderator = TRUE WHERE id = ?",
        (challenge_id,),
    )


def set_par(db: Connection, challenge_id: int, par: int) -> None:
    db.execute("UPDATE challenges SET par = ? WHERE id = ?", (par, challenge_id))
