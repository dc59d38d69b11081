"""The Discord message that shows each game's board. The table is called `boards`."""

import json
from collections.abc import Iterable, Mapping, Sequence

from bot.model.messages import BoardMessage, OldBoard
from bot.storage.database import Connection


def latest(db: Connection, game_id: int) -> BoardMessage | None:
    return latest_of(db, [game_id]).get(game_id)


def latest_of(db: Connection, game_ids: Sequence[int]) -> dict[int, BoardMessage]:
    (found,) = db.execute(
        """SELECT json_group_array(json_array(game_id, stage, message_id, channel_id))
           FROM json_each(?) CROSS JOIN boards ON game_id = CAST(value AS BIGINT)""",
        (json.dumps(game_ids),),
    ).fetchone()
    return {game_id: BoardMessage(*rest) for game_id, *rest in json.loads(found or "[]")}


def save_latest(db: Connection, messages: Mapping[int, BoardMessage]) -> None:
    """Save each game's message, unless that game or channel has just been deleted."""
    db.execute(
        f"""INSERT INTO boards SELECT * FROM {_rows_of_four(len(messages))}
            WHERE EXISTS (SELECT 1 FROM games WHERE id = column1)
                AND EXISTS (SELECT 1 FROM channels WHERE id = column4)
            ON CONFLICT (game_id) DO UPDATE SET stage = excluded.stage,
                message_id = excluded.message_id, channel_id = excluded.channel_id""",
        [value for game_id, message in messages.items() for value in (game_id, *message)],
    )


def save_old(db: Connection, boards: Iterable[OldBoard], now: float) -> None:
    if distinct := {old.message_id: old for old in boards}.values():
        db.execute(
            f"""INSERT INTO old_boards SELECT * FROM {_rows_of_four(len(distinct))}
                WHERE EXISTS (SELECT 1 FROM channels WHERE id = column2)
                ON CONFLICT (message_id) DO UPDATE
                    SET wait = excluded.wait, retry_at = excluded.retry_at""",
            [value for old in distinct for value in (*old, now + old.wait)],
        )


def _rows_of_four(count: int) -> str:
    """Both backends call the columns of these rows `column1` to `column4`."""
    return f"(VALUES {', '.join(['(?, ?, ?, ?)'] * count)}) AS given"


def old_due(db: Connection, now: float, most: int) -> list[OldBoard]:
    rows = db.execute(
        """SELECT message_id, channel_id, wait FROM old_boards
           WHERE retry_at <= ? ORDER BY retry_at LIMIT ?""",
        (now, most),
    )
    return [OldBoard(*row) for row in rows]


def forget_old(db: Connection, message_ids: Sequence[int]) -> None:
    if message_ids:
        db.execute(
            """DELETE FROM old_boards
               WHERE message_id IN (SELECT CAST(value AS BIGINT) FROM json_each(?))""",
            (json.dumps(message_ids),),
        )
