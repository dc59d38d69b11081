"""The ways in which the database can fail, whichever backend it has."""


class DatabaseUnavailable(Exception):
    """SQLite could not do the work (a full disk, a lock, damage), and nothing of it was saved."""


class UnusableDatabase(Exception):
    """The file cannot serve as this release's database. The message says why."""
