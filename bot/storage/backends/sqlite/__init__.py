"""The SQLite backend: connections, migrations, file locks and backups."""
