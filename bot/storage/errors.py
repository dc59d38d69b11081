"""The ways in which the database can fail, whichever backend it has."""


class DatabaseUnavailable(Exception):
    """The work failed and none of it was saved, because of an outage, a full disk or a lock."""


class CommitUnconfirmed(DatabaseUnavailable):
    """The database went away during a commit, so nobody can yet say whether it was saved."""


class UnusableDatabase(Exception):
    """This cannot serve as this release's database. The message says why."""


class ShardsTaken(Exception):
    """Another process holds one of these shards, or has another count. The message says which."""


class ShardHeld(ShardsTaken):
    """Another process holds one of these shards, which will be free once that process stops."""

    def __init__(self, shard: int) -> None:
        super().__init__(
            f"Another process already holds shard {shard}. Stop it, or give each process its own "
            "WORDCODE_SHARDS."
        )
