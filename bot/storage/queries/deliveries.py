"""When the bot first tried to send each message that must arrive exactly once."""

from bot.storage.database import Connection


def tried_at(db: Connection, nonce: str) -> float | None:
    row = db.execute("SELECT tried_at FROM deliveries WHERE nonce = ?", (nonce,)).fetchone()
    return row[0] if row else None


def add(db: Connection, nonce: str, now: float) -> None:
    db.execute("INSERT INTO deliveries VALUES (?, ?) ON CONFLICT (nonce) DO NOTHING", (nonce, now))


def delete(db: Connection, nonce: str) -> None:
    db.execute("DELETE FROM deliveries WHERE nonce = ?", (nonce,))


def prune(db: Connection, before: float) -> None:
    db.execute("DELETE FROM deliveries WHERE tried_at < ?", (before,))
