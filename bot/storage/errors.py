"""The ways in which the database can fail, whichever backend it has."""


class DatabaseUnavailable(Exception):
    """The work failed and none of it was saved, because of a full disk, a lock or damage."""


class UnusableDatabase(Exception):
    """The file cannot serve as this release's database. The message says why."""
