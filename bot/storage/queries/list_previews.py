"""The uploads that wait to be saved as lists."""

import json

from bot.game.list_upload import Row, Sheet, Upload
from bot.model.lists import ListPreview
from bot.storage.database import Connection

_COLUMNS = ", ".join(ListPreview._fields)


def add(db: Connection, preview: ListPreview, upload: Upload) -> None:
    db.execute(
        f"INSERT INTO list_previews ({_COLUMNS}, upload) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (*preview, json.dumps(upload._asdict(), ensure_ascii=False)),
    )


def of_player(db: Connection, player_id: int) -> list[ListPreview]:
    """Return the newest first."""
    rows = db.execute(
        f"SELECT {_COLUMNS} FROM list_previews WHERE player_id = ? ORDER BY created_at DESC, id",
        (player_id,),
    )
    found = map(ListPreview._make, rows)
    return [each._replace(by_manager=bool(each.by_manager)) for each in found]


def upload_of(db: Connection, preview_id: int) -> Upload:
    (text,) = db.execute("SELECT upload FROM list_previews WHERE id = ?", (preview_id,)).fetchone()
    stored = json.loads(text)
    sheets = (Sheet(name, list(map(Row._make, rows))) for name, rows in stored["sheets"])
    return Upload(stored["text"], tuple(sheets))


def delete(db: Connection, preview_id: int) -> None:
    db.execute("DELETE FROM list_previews WHERE id = ?", (preview_id,))


def prune(db: Connection, before: float) -> None:
    """Each may hold megabytes, so only a few go at a time."""
    db.execute(
        """DELETE FROM list_previews WHERE id IN (
               SELECT id FROM list_previews WHERE created_at < ? LIMIT 50)""",
        (before,),
    )
