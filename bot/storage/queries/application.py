"""The Discord application that this database belongs to."""

from bot.storage.database import Connection


def load_id(db: Connection) -> int | None:
    row = db.execute("SELECT id FROM application").fetchone()
    return row[0] if row else None


def save_id(db: Connection, application_id: int) -> None:
    db.execute("INSERT INTO application (id) VALUES (?)", (application_id,))
